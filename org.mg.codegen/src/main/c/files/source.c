/* Reads a stretch of a file. The system's zlib is loaded only for a member that is deflated. */
#include "source.h"

enum { CHUNK_BYTES = 1 << 16, MOST_AT_ONCE = 1 << 30, RAW_DEFLATE = -15, Z_OK = 0, Z_STREAM_END = 1 };

/* zlib's z_stream. */
typedef struct {
    const unsigned char *next_in;
    unsigned avail_in;
    unsigned long total_in;
    unsigned char *next_out;
    unsigned avail_out;
    unsigned long total_out;
    void *zlibs_own[8];
} z_stream;

struct mgrt_inflater {
    z_stream stream;
    int (*inflate)(z_stream *stream, int flush);
    int (*end)(z_stream *stream);
    unsigned char chunk[CHUNK_BYTES];
};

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

static const char *take(mgrt_source *source, void *bytes, size_t count) {
    source->offset += count;
    return source->offset > source->end ? CUT_SHORT : mgrt_read_at(source->file, source->offset - count, bytes, count);
}

const char *mgrt_start_inflating(mgrt_source *source) {
    void *zlib = dlopen(MGRT_ZLIB, RTLD_NOW);
    if (!zlib) {
        return "it is compressed, and this machine has no " MGRT_ZLIB "; save it with numpy.savez";
    }
    int (*start)(z_stream *, int, const char *, int) = dlsym(zlib, "inflateInit2_");
    mgrt_inflater *inflater = calloc(1, sizeof *inflater);
    if (!inflater || start(&inflater->stream, RAW_DEFLATE, "1", sizeof(z_stream)) != Z_OK) {
        free(inflater);
        return "not enough memory";
    }
    inflater->inflate = dlsym(zlib, "inflate");
    inflater->end = dlsym(zlib, "inflateEnd");
    source->inflater = inflater;
    return nullptr;
}

static const char *unpack(mgrt_source *source, unsigned char *bytes, size_t count) {
    z_stream *stream = &source->inflater->stream;
    for (stream->next_out = bytes; stream->next_out < bytes + count;) {
        if (stream->avail_in == 0) {
            stream->next_in = source->inflater->chunk;
            stream->avail_in = (unsigned)__builtin_elementwise_min(source->end - source->offset, (uint64_t)CHUNK_BYTES);
            const char *reason = take(source, source->inflater->chunk, stream->avail_in);
            if (reason) {
                return reason;
            }
        }
        stream->avail_out = (unsigned)__builtin_elementwise_min((int64_t)(bytes + count - stream->next_out), (int64_t)MOST_AT_ONCE);
        int outcome = source->inflater->inflate(stream, 0);
        if (outcome != Z_OK && (outcome != Z_STREAM_END || stream->next_out < bytes + count)) {
            return "it is damaged";
        }
    }
    return nullptr;
}

const char *mgrt_source_read(mgrt_source *source, void *bytes, size_t count) {
    source->given += count;
    const char *reason = source->given > source->size ? CUT_SHORT
                         : source->inflater           ? unpack(source, bytes, count)
                                                      : take(source, bytes, count);
    if (reason || !source->is_checked) {
        return reason;
    }
    source->crc = mgrt_crc32(source->crc, bytes, count);
    return source->given == source->size && source->crc != source->expected_crc ? "it is damaged" : nullptr;
}

void mgrt_source_close(mgrt_source *source) {
    if (source->inflater) {
        source->inflater->end(&source->inflater->stream);
        free(source->inflater);
    }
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
