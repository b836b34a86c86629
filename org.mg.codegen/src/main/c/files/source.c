/* Reads a stretch of a file. */
#include "source.h"

static constexpr char CUT_SHORT[] = "it is cut short";

const char *mgrt_read_at(int file, uint64_t offset, void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        int64_t got = pread(file, (char *)bytes + done, count - done, (int64_t)(offset + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            return got == 0 ? CUT_SHORT : mgrt_reason(errno);
        }
    }
    return nullptr;
}

const char *mgrt_source_take(mgrt_source *source, void *bytes, size_t count) {
    source->offset += count;
    return source->offset > source->end ? CUT_SHORT : mgrt_read_at(source->file, source->offset - count, bytes, count);
}

const char *mgrt_source_read(mgrt_source *source, void *bytes, size_t count) {
    source->given += count;
    const char *reason = source->given > source->size ? CUT_SHORT
                         : source->inflater           ? mgrt_inflate(source, bytes, count)
                                                      : mgrt_source_take(source, bytes, count);
    if (reason || !source->is_checked) {
        return reason;
    }
    source->crc = mgrt_crc32(source->crc, bytes, count);
    return source->given == source->size && source->crc != source->expected_crc ? MGRT_DAMAGED : nullptr;
}

const char *mgrt_source_verify(mgrt_source *source) {
    const char *reason = nullptr;
    for (char rest[1 << 12]; !reason && source->is_checked && source->given < source->size;) {
        reason = mgrt_source_read(source, rest, __builtin_elementwise_min(source->size - source->given, (uint64_t)sizeof rest));
    }
    return reason;
}

void mgrt_source_close(mgrt_source *source) {
    free(source->inflater);
    close(source->file);
}

uint32_t mgrt_crc32(uint32_t crc, const void *bytes, size_t count) {
    constexpr uint32_t polynomial = 0xedb88320;
    uint32_t table[256] = {};
    /* A CRC is linear, so the entries for single bits give all the others. */
    for (uint32_t bit = 128, entry = polynomial; bit > 0; bit /= 2, entry = entry >> 1 ^ (entry & 1 ? polynomial : 0)) {
        for (uint32_t higher = 0; higher < 256; higher += 2 * bit) {
            table[higher + bit] = table[higher] ^ entry;
        }
    }
    crc = ~crc;
    for (size_t i = 0; i < count; i++) {
        crc = table[(crc ^ ((const unsigned char *)bytes)[i]) & 255] ^ crc >> 8;
    }
    return ~crc;
}
