/* The parts of the program that runs a cached library without starting Java. */
#pragma once

#include "files/files.h"

enum { DIGEST_BYTES = 32, DIGEST_TEXT = 2 * DIGEST_BYTES + 1 };

/* sha256.c */
typedef struct {
    uint32_t state[8];
    unsigned char block[64];
    uint64_t length;
} sha256;

sha256 sha256_start(void);
void sha256_add(sha256 *hash, const void *bytes, size_t count);
/* With the null that ends it. */
void sha256_add_text(sha256 *hash, const char *text);
void sha256_finish(sha256 *hash, unsigned char digest[static DIGEST_BYTES]);
void sha256_finish_as_text(sha256 *hash, char text[static DIGEST_TEXT]);

/* cache.c */
typedef struct {
    char path[PATH_MAX];
    char *bytes;
    size_t count;
} cache_entry;

/* Fails unless the entry is whole, and nobody else can have written it. */
bool cache_read(const char *key, const char *ending, cache_entry *entry);

int main(int count, char **arguments);
