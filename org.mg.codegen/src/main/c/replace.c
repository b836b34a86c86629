/* Replaces a file atomically, by renaming a finished temporary file beside it. */
#include "files.h"

enum { PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666, PRIVATE_MODE = 0600, MAX_LINKS = 40 };
static const uint32_t SAME_ID = (uint32_t)-1;

static int32_t write_to_file(void *target, const char *bytes, size_t count) {
    const int *file = target;
    for (size_t done = 0; done < count;) {
        long written = write(*file, bytes + done, count - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Like realpath, for a file that is not there yet. Gives false if the path grows too long. */
static bool follow_links(const char *path, char *target) {
    bool fits = snprintf(target, PATH_MAX, "%s", path) < PATH_MAX;
    char next[PATH_MAX];
    long length;
    for (int links = 0; fits && links < MAX_LINKS && (length = readlink(target, next, sizeof next)) > 0; links++) {
        int kept = next[0] == '/' ? 0 : folder_length(target);
        fits = snprintf(target + kept, (size_t)(PATH_MAX - kept), "%.*s", (int)length, next) < PATH_MAX - kept;
    }
    return fits;
}

/* Takes the first free name, so that threads and processes that save into one folder never meet. */
static int create_beside(const char *path, unsigned mode, char *temporary, size_t room) {
    for (unsigned attempt = 0;; attempt++) {
        snprintf(temporary, room, "%.*s.mg-save-%d-%u", folder_length(path), path, getpid(), attempt);
        int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
}

const char *mgrt_replace_file(const char *path, mgrt_contents write_contents, const mgrt_item *tensor) {
    struct statx old;
    const char *reason = mgrt_inspect(path, &old);
    if (reason) {
        return reason;
    }
    bool exists = old.mode != 0;
    /* Renaming alone would overwrite a read-only file, and put a file in the place of a symbolic link. */
    char target[PATH_MAX];
    if (exists && (access(path, W_OK) != 0 || !realpath(path, target))) {
        return mgrt_reason(errno);
    }
    if (!exists && !follow_links(path, target)) {
        return "its path is too long";
    }

    char temporary[PATH_MAX + 32];
    int file = create_beside(target, exists ? PRIVATE_MODE : NEW_FILE_MODE, temporary, sizeof temporary);
    if (file < 0) {
        return mgrt_reason(errno);
    }
    if (exists) {
        /* What this user may not set, or the file system does not know, cannot be kept. */
        fchown(file, SAME_ID, old.group);
        fchown(file, old.owner, SAME_ID);
        fchmod(file, old.mode & PERMISSION_BITS);
    }
    mgrt_sink sink;
    mgrt_sink_open(&sink, write_to_file, &file);
    write_contents(&sink, tensor);
    int failure = mgrt_sink_flush(&sink);
    if (close(file) != 0 && !failure) {
        failure = errno;
    }
    if (!failure && rename(temporary, target) != 0) {
        failure = errno;
    }
    if (failure) {
        unlink(temporary);
    }
    return failure ? mgrt_reason(failure) : nullptr;
}
