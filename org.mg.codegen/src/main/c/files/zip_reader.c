/* Finds a member of a .npz file through the directory at its end. */
#include "zip.h"

enum { MAX_COMMENT_BYTES = 65535, MAX_PACKING = 1032 };

static constexpr char DAMAGED[] = "it is damaged or cut short, or is no .npz archive";

static bool read_part(const mgrt_source *zip, uint64_t offset, void *part, size_t bytes) {
    return offset <= zip->size && !mgrt_read_at(zip->file, offset, part, bytes);
}

static bool find_directory(const mgrt_source *zip, uint64_t *offset) {
    zip_end end = {};
    uint64_t at = zip->size - sizeof end;
    for (int skipped = 0; read_part(zip, at, &end, sizeof end) && end.signature != ZIP_END; skipped++, at--) {
        if (skipped == MAX_COMMENT_BYTES) {
            return false;
        }
    }
    zip_end_64_locator locator;
    zip_end_64 wide;
    bool is_wide = read_part(zip, at - sizeof locator, &locator, sizeof locator) &&
                   locator.signature == ZIP_END_64_LOCATOR && read_part(zip, locator.offset, &wide, sizeof wide);
    *offset = is_wide ? wide.directory_offset : end.directory_offset;
    return end.signature == ZIP_END;
}

/* Replaces those of the size, the packed size and the offset that stand for wider ones. */
static bool widen(const mgrt_source *zip, uint64_t extra, uint64_t extra_end, uint64_t numbers[static 3]) {
    unsigned short field[2];
    for (; extra + sizeof field <= extra_end && read_part(zip, extra, field, sizeof field); extra += sizeof field + field[1]) {
        uint64_t next = extra + sizeof field;
        for (int i = 0; i < 3 && field[0] == ZIP_EXTRA_64; i++) {
            if (numbers[i] == ZIP_SEE_64) {
                if (!read_part(zip, next, numbers + i, sizeof *numbers)) {
                    return false;
                }
                next += sizeof *numbers;
            }
        }
    }
    return true;
}

static const char *narrow(mgrt_source *zip, const zip_directory_entry *entry, uint64_t extra) {
    zip_description member = entry->member;
    uint64_t numbers[] = {member.size, member.packed_size, entry->offset};
    zip_local_header local;
    if (!widen(zip, extra, extra + member.extra_length, numbers) || !read_part(zip, numbers[2], &local, sizeof local) ||
        local.signature != ZIP_LOCAL_HEADER || numbers[1] > zip->size || numbers[0] / MAX_PACKING > numbers[1]) {
        return DAMAGED;
    }
    if (member.flags & ZIP_ENCRYPTED || (member.method != ZIP_STORED && member.method != ZIP_DEFLATED)) {
        return "it is encrypted, or compressed in a way that NumPy does not use";
    }
    uint64_t start = numbers[2] + sizeof local + local.member.name_length + local.member.extra_length;
    *zip = (mgrt_source){.file = zip->file, .offset = start, .end = start + numbers[1], .size = numbers[0],
                         .is_checked = true, .expected_crc = member.crc};
    return member.method == ZIP_DEFLATED ? mgrt_start_inflating(zip) : nullptr;
}

static bool is_called(const mgrt_source *zip, uint64_t offset, size_t length, const char *member) {
    size_t stem = strlen(member);
    char name[length + 1];
    return length == stem + strlen(".npy") && read_part(zip, offset, name, length) && memcmp(name, member, stem) == 0 &&
           memcmp(name + stem, ".npy", length - stem) == 0;
}

const char *mgrt_find_in_npz(mgrt_source *source, const char *member) {
    uint64_t at;
    if (!find_directory(source, &at)) {
        return DAMAGED;
    }
    zip_directory_entry entry;
    while (read_part(source, at, &entry, sizeof entry) && entry.signature == ZIP_DIRECTORY_ENTRY) {
        uint64_t name = at + sizeof entry, extra = name + entry.member.name_length;
        if (is_called(source, name, entry.member.name_length, member)) {
            return narrow(source, &entry, extra);
        }
        at = extra + entry.member.extra_length + entry.comment_length;
    }
    return MGRT_NO_SUCH_MEMBER;
}
