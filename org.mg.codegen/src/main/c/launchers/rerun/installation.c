/* All of rerun that is particular to Linux. */
#include "rerun.h"
#include "system/linux/linux.h"

uint32_t geteuid(void);

enum { S_IWGRP = 020, S_IWOTH = 02 };

/* No copy of the jar keeps its inode and change time, and the CPU cannot change without a reboot. */
bool add_installation(checksum *sum, const char *jar) {
    struct statx status;
    if (statx(AT_FDCWD, jar, 0, STATX_BASIC_STATS, &status) != 0) {
        return false;
    }
    add_bytes(sum, &status.inode, sizeof status.inode);
    add_bytes(sum, &status.changed, sizeof status.changed);
    return add_file(sum, "/proc/sys/kernel/random/boot_id", -1);
}

bool is_private(const char *path, int kind, size_t *bytes) {
    struct statx status;
    if (statx(AT_FDCWD, path, 0, STATX_BASIC_STATS, &status) != 0) {
        return false;
    }
    *bytes = status.size;
    return (status.mode & S_IFMT) == kind && status.owner == geteuid() && !(status.mode & S_IWOTH) &&
           (!(status.mode & S_IWGRP) || status.group == status.owner);
}
