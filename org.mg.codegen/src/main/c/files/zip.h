/* The parts of the zip format that a .npz file uses. Its numbers are little-endian. */
#pragma once

#include "archive.h"

enum {
    ZIP_LOCAL_HEADER = 0x04034b50,
    ZIP_DIRECTORY_ENTRY = 0x02014b50,
    ZIP_END = 0x06054b50,
    ZIP_END_64 = 0x06064b50,
    ZIP_END_64_LOCATOR = 0x07064b50
};
enum { ZIP_STORED = 0, ZIP_DEFLATED = 8, ZIP_ENCRYPTED = 1, ZIP_UTF8_NAME = 0x800, ZIP_EXTRA_64 = 1, ZIP_VERSION_64 = 45 };

/* A 32-bit size or offset that stands for one of 64 bits elsewhere. */
static constexpr uint32_t ZIP_SEE_64 = 0xffffffff;

/* What a local header and a directory entry have in common. */
typedef struct [[gnu::packed]] {
    unsigned short version, flags, method, time, date;
    uint32_t crc, packed_size, size;
    unsigned short name_length, extra_length;
} zip_description;

typedef struct [[gnu::packed]] {
    uint32_t signature;
    zip_description member;
} zip_local_header;

typedef struct [[gnu::packed]] {
    uint32_t signature;
    unsigned short made_by;
    zip_description member;
    unsigned short comment_length, disk, internal_attributes;
    uint32_t external_attributes, offset;
} zip_directory_entry;

typedef struct [[gnu::packed]] {
    uint32_t signature;
    uint64_t rest_bytes;
    unsigned short made_by, version;
    uint32_t disk, directory_disk;
    uint64_t entries_here, entries, directory_bytes, directory_offset;
} zip_end_64;

typedef struct [[gnu::packed]] {
    uint32_t signature, disk;
    uint64_t offset;
    uint32_t disks;
} zip_end_64_locator;

typedef struct [[gnu::packed]] {
    uint32_t signature;
    unsigned short disk, directory_disk, entries_here, entries;
    uint32_t directory_bytes, directory_offset;
    unsigned short comment_length;
} zip_end;
