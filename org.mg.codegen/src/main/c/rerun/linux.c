/* All of rerun that is particular to Linux. */
#include "rerun.h"

uint32_t geteuid(void);
int __libc_start_main(typeof(main) *program, int count, char **arguments, void *initialise, void *finalise,
                      void *unload, void *stack_end);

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

/* The rest stands in for glibc's crt1.o, which the bundled LLVM lacks. The kernel leaves argc and argv on the stack. */
[[gnu::used]] static void start(long *stack, void *unload) {
    __libc_start_main(main, (int)stack[0], (char **)(stack + 1), nullptr, nullptr, unload, stack);
}

/* Only these two depend on the CPU. */
[[gnu::used, gnu::retain, gnu::section(".interp")]] static const char LOADER[] = "/lib64/ld-linux-x86-64.so.2";

[[gnu::naked]] void _start(void) {
    __asm__("xor %ebp, %ebp; mov %rsp, %rdi; mov %rdx, %rsi; and $-16, %rsp; call start");
}
