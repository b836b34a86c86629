/* Reads the entries that LibraryCache writes. */
#include "rerun.h"

int utime(const char *path, const void *times);

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

static bool find_folder(char folder[static PATH_MAX]) {
    const char *own = setting("MGC_CACHE"), *caches = setting("XDG_CACHE_HOME"), *home = setting("HOME");
    const char *start = own ? own : caches ? caches : home;
    return start && snprintf(folder, PATH_MAX, "%s%s", start, own ? "" : caches ? "/mgc" : "/.cache/mgc") < PATH_MAX;
}

/* An entry ends in the checksum of the rest, lowest byte first. */
static bool has_checksum(const cache_entry *entry) {
    checksum found = EMPTY_CHECKSUM, stored;
    add_bytes(&found, entry->bytes, entry->count);
    memcpy(&stored, entry->bytes + entry->count, sizeof stored);
    return found == stored;
}

bool cache_read(const char *key, const char *ending, cache_entry *entry) {
    char folder[PATH_MAX];
    size_t size;
    if (!find_folder(folder) || !is_private(folder, S_IFDIR, &size) ||
        snprintf(entry->path, PATH_MAX, "%s/%s%s", folder, key, ending) >= PATH_MAX ||
        !is_private(entry->path, S_IFREG, &size) || size <= sizeof(checksum)) {
        return false;
    }
    entry->count = size - sizeof(checksum);
    entry->bytes = calloc(size, 1);
    int file = open(entry->path, O_RDONLY | O_CLOEXEC);
    bool is_whole = entry->bytes && !mgrt_read_exactly(file, entry->bytes, size) && has_checksum(entry);
    close(file);
    /* Marks the entry as used, since those that were used longest ago are deleted first. */
    return is_whole && utime(entry->path, nullptr) == 0;
}
