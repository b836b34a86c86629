/* The parts of the program that runs a cached library without starting Java. */
#pragma once

#include "files/files.h"

/* The 64-bit FNV-1a hash, as in Checksum.java. It notices edits and damage; file permissions keep other users out. */
typedef uint64_t checksum;
static constexpr checksum EMPTY_CHECKSUM = 0xcbf29ce484222325;

static inline void add_bytes(checksum *sum, const void *bytes, size_t count) {
    checksum value = *sum;
    for (size_t i = 0; i < count; i++) {
        value = (value ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    }
    *sum = value;
}

/* rerun.c. Adds at most `limit` bytes of a file, or all of them if that is negative. */
bool add_file(checksum *sum, const char *path, long limit);
int main(int count, char **arguments);

/* cache.c */
typedef struct {
    char path[PATH_MAX];
    char *bytes;
    size_t count;
} cache_entry;

/* Fails unless the entry is whole, and nobody else can have written it. */
bool cache_read(const char *key, const char *ending, cache_entry *entry);

/* installation.c. Adds what tells this copy of the compiler, on this kind of CPU, from any other. */
bool add_installation(checksum *sum, const char *jar);
/* Whether the path is of this kind, S_IFDIR or S_IFREG, and only this user can write to it. */
bool is_private(const char *path, int kind, size_t *bytes);
