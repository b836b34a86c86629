/* Writes a record as a .npz file: a zip of .npy files, not compressed. All its sizes have 64 bits, so any will fit. */
#include "zip.h"

enum { FIRST_OF_1980 = 0x21 };

/* The members come first, and then the directory, which repeats what was measured for them. */
typedef struct {
    uint64_t size, offset;
    uint32_t crc;
} measured;

typedef struct {
    mgrt_sink sink;
    mgrt_tally written;
    measured *next;
} writer;

static uint64_t position(writer *zip) {
    mgrt_sink_flush(&zip->sink);
    return zip->written.bytes;
}

static void put_name(mgrt_sink *sink, const mgrt_member *member) {
    mgrt_put_member_name(sink, member);
    mgrt_put(sink, ".npy");
}

static zip_description describe(const mgrt_member *member, uint32_t crc, int wide_numbers) {
    size_t length = strlen("npy");
    for (const mgrt_member *part = member; part; part = part->outer) {
        length += strlen(part->item->name) + 1;
    }
    return (zip_description){.version = ZIP_VERSION_64, .flags = ZIP_UTF8_NAME, .date = FIRST_OF_1980, .crc = crc,
                             .packed_size = ZIP_SEE_64, .size = ZIP_SEE_64, .name_length = (unsigned short)length,
                             .extra_length = (unsigned short)(4 + 8 * wide_numbers)};
}

/* The size, the packed size, and for the directory the offset. */
static void put_wide_numbers(mgrt_sink *sink, const measured *member, int count) {
    uint64_t numbers[] = {member->size, member->size, member->offset};
    size_t bytes = (size_t)count * sizeof *numbers;
    mgrt_put_number(sink, ZIP_EXTRA_64, 2);
    mgrt_put_number(sink, bytes, 2);
    mgrt_put_bytes(sink, (const char *)numbers, bytes);
}

static void put_member(const mgrt_member *member, void *state) {
    writer *zip = state;
    mgrt_tally contents = {.takes_crc = true};
    mgrt_sink trial;
    mgrt_sink_tallying(&trial, &contents);
    mgrt_write_npy(&trial, member->item);
    mgrt_sink_flush(&trial);
    *zip->next = (measured){contents.bytes, position(zip), contents.crc};

    zip_local_header header = {ZIP_LOCAL_HEADER, describe(member, contents.crc, 2)};
    mgrt_put_bytes(&zip->sink, (const char *)&header, sizeof header);
    put_name(&zip->sink, member);
    put_wide_numbers(&zip->sink, zip->next++, 2);
    mgrt_write_npy(&zip->sink, member->item);
}

static void put_entry(const mgrt_member *member, void *state) {
    writer *zip = state;
    zip_directory_entry entry = {.signature = ZIP_DIRECTORY_ENTRY, .made_by = ZIP_VERSION_64,
                                 .member = describe(member, zip->next->crc, 3), .offset = ZIP_SEE_64};
    mgrt_put_bytes(&zip->sink, (const char *)&entry, sizeof entry);
    put_name(&zip->sink, member);
    put_wide_numbers(&zip->sink, zip->next++, 3);
}

void mgrt_write_npz(mgrt_sink *sink, const mgrt_item *record) {
    measured *members = calloc((size_t)(mgrt_next_item(record) - record), sizeof *members);
    if (!members) {
        sink->failure = ENOMEM;
        return;
    }
    writer zip = {.written = {.next = sink}, .next = members};
    mgrt_sink_tallying(&zip.sink, &zip.written);
    mgrt_visit_members(record, put_member, &zip);
    uint64_t count = (uint64_t)(zip.next - members), start = position(&zip);
    zip.next = members;
    mgrt_visit_members(record, put_entry, &zip);
    free(members);

    uint64_t end = position(&zip);
    zip_end_64 wide = {ZIP_END_64, sizeof wide - 12, ZIP_VERSION_64, ZIP_VERSION_64, 0, 0, count, count, end - start, start};
    zip_end_64_locator locator = {ZIP_END_64_LOCATOR, 0, end, 1};
    zip_end last = {ZIP_END, 0, 0, 0xffff, 0xffff, ZIP_SEE_64, ZIP_SEE_64, 0};
    mgrt_put_bytes(sink, (const char *)&wide, sizeof wide);
    mgrt_put_bytes(sink, (const char *)&locator, sizeof locator);
    mgrt_put_bytes(sink, (const char *)&last, sizeof last);
}
