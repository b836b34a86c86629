/* SHA-256, as FIPS 180-4 defines it. */
#include "rerun.h"

/* The fractions of the first primes' cube roots. */
static const uint32_t ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

sha256 sha256_start(void) {
    return (sha256){
        .state = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};
}

static uint32_t turned(uint32_t word, unsigned bits) {
    return __builtin_rotateright32(word, bits);
}

static void compress(sha256 *hash) {
    uint32_t words[64], v[8];
    for (int i = 0; i < 16; i++) {
        memcpy(&words[i], hash->block + 4 * i, 4);
        words[i] = __builtin_bswap32(words[i]);
    }
    for (int i = 16; i < 64; i++) {
        uint32_t far = words[i - 15], near = words[i - 2];
        words[i] = words[i - 16] + (turned(far, 7) ^ turned(far, 18) ^ (far >> 3)) + words[i - 7] +
                   (turned(near, 17) ^ turned(near, 19) ^ (near >> 10));
    }
    memcpy(v, hash->state, sizeof v);
#pragma unroll
    for (int i = 0; i < 64; i++) {
        uint32_t first = v[7] + (turned(v[4], 6) ^ turned(v[4], 11) ^ turned(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + ROUND_CONSTANTS[i] + words[i];
        uint32_t second =
            (turned(v[0], 2) ^ turned(v[0], 13) ^ turned(v[0], 22)) + ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        uint32_t next[8] = {first + second, v[0], v[1], v[2], v[3] + first, v[4], v[5], v[6]};
        memcpy(v, next, sizeof v);
    }
    for (int i = 0; i < 8; i++) {
        hash->state[i] += v[i];
    }
}

void sha256_add(sha256 *hash, const void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        size_t used = hash->length % sizeof hash->block;
        size_t taken = __builtin_elementwise_min(sizeof hash->block - used, count - done);
        memcpy(hash->block + used, (const char *)bytes + done, taken);
        done += taken;
        hash->length += taken;
        if (used + taken == sizeof hash->block) {
            compress(hash);
        }
    }
}

void sha256_add_text(sha256 *hash, const char *text) {
    sha256_add(hash, text, strlen(text) + 1);
}

void sha256_finish(sha256 *hash, unsigned char digest[static DIGEST_BYTES]) {
    uint64_t bits = __builtin_bswap64(8 * hash->length);
    sha256_add(hash, "\x80", 1);
    while ((hash->length + sizeof bits) % sizeof hash->block != 0) {
        sha256_add(hash, "", 1);
    }
    sha256_add(hash, &bits, sizeof bits);
    for (int i = 0; i < DIGEST_BYTES; i++) {
        digest[i] = (unsigned char)(hash->state[i / 4] >> (24 - 8 * (i % 4)));
    }
}

void sha256_finish_as_text(sha256 *hash, char text[static DIGEST_TEXT]) {
    unsigned char digest[DIGEST_BYTES];
    sha256_finish(hash, digest);
    for (int i = 0; i < DIGEST_BYTES; i++) {
        snprintf(text + 2 * i, 3, "%02x", digest[i]);
    }
}
