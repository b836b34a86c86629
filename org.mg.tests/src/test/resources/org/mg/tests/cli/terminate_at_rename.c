/* Preloaded, this sends its own process SIGTERM just before a draft becomes a.csv or a.mg.
 * It notes that in ../terminated, and a sync before then in ../synced. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int synced;

int fsync(int file) {
    synced = 1;
    return fdatasync(file);
}

int open(const char *path, int flags, ...) {
    if (LIKE_NFS && (flags & O_TMPFILE) == O_TMPFILE) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return openat(AT_FDCWD, path, flags, mode);
}

int rename(const char *from, const char *to) {
    if (strstr(to, "a.csv") || strstr(to, "a.mg")) {
        close(creat("../terminated", 0600));
        if (synced) {
            close(creat("../synced", 0600));
        }
        kill(getpid(), SIGTERM);
        /* Gives a JVM that does not wait the chance to end. */
        sleep(1);
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
