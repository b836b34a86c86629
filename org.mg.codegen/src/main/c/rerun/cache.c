/* Reads the entries that LibraryCache writes. */
#include "rerun.h"

int memcmp(const void *left, const void *right, size_t count);
uint32_t geteuid(void);
int utimensat(int folder, const char *path, const void *times, int flags);

enum { S_IWGRP = 020, S_IWOTH = 02 };

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

static bool find_folder(char folder[static PATH_MAX]) {
    const char *own = setting("MGC_CACHE"), *caches = setting("XDG_CACHE_HOME"), *home = setting("HOME");
    const char *start = own ? own : caches ? caches : home;
    return start && snprintf(folder, PATH_MAX, "%s%s", start, own ? "" : caches ? "/mgc" : "/.cache/mgc") < PATH_MAX;
}

static bool is_private(const char *path, int kind, struct statx *status) {
    return statx(AT_FDCWD, path, 0, STATX_BASIC_STATS, status) == 0 && (status->mode & S_IFMT) == kind &&
           status->owner == geteuid() && !(status->mode & S_IWOTH) &&
           (!(status->mode & S_IWGRP) || status->group == status->owner);
}

static bool has_checksum(const cache_entry *entry) {
    unsigned char digest[DIGEST_BYTES];
    sha256 hash = sha256_start();
    sha256_add(&hash, entry->bytes, entry->count);
    sha256_finish(&hash, digest);
    return memcmp(digest, entry->bytes + entry->count, DIGEST_BYTES) == 0;
}

bool cache_read(const char *key, const char *ending, cache_entry *entry) {
    char folder[PATH_MAX];
    struct statx status;
    if (!find_folder(folder) || !is_private(folder, S_IFDIR, &status) ||
        snprintf(entry->path, PATH_MAX, "%s/%s%s", folder, key, ending) >= PATH_MAX ||
        !is_private(entry->path, S_IFREG, &status) || status.size <= DIGEST_BYTES) {
        return false;
    }
    entry->count = status.size - DIGEST_BYTES;
    entry->bytes = calloc(status.size, 1);
    int file = open(entry->path, O_RDONLY | O_CLOEXEC);
    bool is_whole = entry->bytes && !mgrt_read_exactly(file, entry->bytes, status.size) && has_checksum(entry);
    close(file);
    /* The entries that were used longest ago are deleted first. */
    return is_whole && utimensat(AT_FDCWD, entry->path, nullptr, 0) == 0;
}
