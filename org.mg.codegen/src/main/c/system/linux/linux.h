/* Linux's own calls, which rerun uses too. */
#pragma once

#include "system/system_files.h"

enum { AT_FDCWD = -100, AT_SYMLINK_NOFOLLOW = 0x100, AT_SYMLINK_FOLLOW = 0x400, STATX_BASIC_STATS = 0x7ff };

/* Unlike `struct stat`, this has the same layout on every CPU. */
struct statx {
    uint32_t before_owner[5], owner, group;
    unsigned short mode;
    uint64_t inode, size, after_size[6];
    struct {
        int64_t seconds;
        uint32_t nanoseconds, reserved;
    } changed;
    uint64_t after_changed[18];
};

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *status);
