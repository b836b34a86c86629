/* A stretch of a file that is read from its start to its end: a whole file, or a member of an archive. */
#pragma once

#include "files.h"

typedef struct mgrt_inflater mgrt_inflater;

typedef struct {
    int file;
    /* Of the bytes in the file that are still to come. */
    uint64_t offset, end;
    /* Of all that it gives, once unpacked. */
    uint64_t size;
    /* Null unless it is deflated. */
    mgrt_inflater *inflater;
    /* A zip's member has a checksum. */
    bool is_checked;
    uint32_t expected_crc, crc;
    uint64_t given;
} mgrt_source;

static constexpr char MGRT_DAMAGED[] = "it is damaged";

/* inflate.c */
const char *mgrt_start_inflating(mgrt_source *source);
const char *mgrt_inflate(mgrt_source *source, unsigned char *bytes, size_t count);

/* source.c */
const char *mgrt_read_at(int file, uint64_t offset, void *bytes, size_t count);
/* The next bytes as the file has them. */
const char *mgrt_source_take(mgrt_source *source, void *bytes, size_t count);
/* The next bytes, unpacked. */
const char *mgrt_source_read(mgrt_source *source, void *bytes, size_t count);
/* Reads on to the checksum, if there is one: a damaged header can make an array end early. */
const char *mgrt_source_verify(mgrt_source *source);
void mgrt_source_close(mgrt_source *source);
/* Zip's checksum, continued from that of the bytes before. It starts at 0. */
uint32_t mgrt_crc32(uint32_t crc, const void *bytes, size_t count);
