/* The parts of Linux's C library that printing and data files use. */
#pragma once

#include "system.h"

size_t strlen(const char *text);
char *strchr(const char *text, int character);
char *strrchr(const char *text, int character);
int memcmp(const void *left, const void *right, size_t count);
int strncmp(const char *left, const char *right, size_t count);
char *strerror(int number);
int *__errno_location(void);
#define errno (*__errno_location())

enum { ENOENT = 2, EINTR = 4, ENOMEM = 12, EACCES = 13, EEXIST = 17, EISDIR = 21, EINVAL = 22, EPIPE = 32, ENAMETOOLONG = 36 };
enum { O_RDONLY = 0, O_WRONLY = 1, O_CREAT = 0100, O_EXCL = 0200, O_TRUNC = 01000, O_APPEND = 02000 };
enum { O_NONBLOCK = 04000, O_CLOEXEC = 02000000 };
enum { O_TMPFILE = 020200000, AT_SYMLINK_NOFOLLOW = 0x100, AT_SYMLINK_FOLLOW = 0x400 };
enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2 };
enum { S_IFMT = 0170000, S_IFDIR = 0040000, S_IFREG = 0100000 };
enum { AT_FDCWD = -100, STATX_BASIC_STATS = 0x7ff, F_OK = 0, W_OK = 2, NAME_MAX = 255, PATH_MAX = 4096 };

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
int access(const char *path, int mode);
char *realpath(const char *path, char *resolved);
long readlink(const char *path, char *target, size_t room);
int open(const char *path, int flags, ...);
long read(int file, void *bytes, size_t count);
long write(int file, const void *bytes, size_t count);
[[gnu::format(printf, 2, 3)]] int dprintf(int file, const char *format, ...);
long pread(int file, void *bytes, size_t count, long offset);
enum { PROT_READ = 1, MAP_PRIVATE = 2 };
void *mmap(void *address, size_t bytes, int protection, int flags, int file, long offset);
int munmap(void *address, size_t bytes);
int isatty(int file);
int fchmod(int file, unsigned mode);
int fchown(int file, uint32_t owner, uint32_t group);
int close(int file);
int rename(const char *from, const char *to);
int unlink(const char *path);
int fsync(int file);
int mkdir(const char *path, unsigned mode);
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags);

/* C's sigset_t. On Linux, sigprocmask changes the calling thread alone. */
typedef struct {
    uint64_t bits[16];
} mgrt_signals;

enum { BLOCK_SIGNALS = 0, SET_BLOCKED_SIGNALS = 2 };
int sigprocmask(int how, const mgrt_signals *signals, mgrt_signals *before);
char *strdup(const char *text);
long time(long *seconds);
int usleep(unsigned microseconds);
int pause(void);
