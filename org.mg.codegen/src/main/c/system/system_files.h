/* What printing and data files use. Paths are UTF-8 everywhere. */
#pragma once

#include "system.h"

size_t strlen(const char *text);
char *strchr(const char *text, int character);
char *strrchr(const char *text, int character);
char *strdup(const char *text);
int memcmp(const void *left, const void *right, size_t count);
int strncmp(const char *left, const char *right, size_t count);
char *strerror(int number);

enum { ENOENT = 2, EINTR = 4, ENOMEM = 12, EACCES = 13, EEXIST = 17, EISDIR = 21, EINVAL = 22, EPIPE = 32 };
enum { O_RDONLY = 0, O_WRONLY = 1, STANDARD_OUTPUT = 1, STANDARD_ERROR = 2 };
enum { S_IFMT = 0170000, S_IFDIR = 0040000, S_IFREG = 0100000 };
enum { F_OK = 0, W_OK = 2, NAME_MAX = 255, PATH_MAX = 4096 };

#ifdef __APPLE__
enum { O_NONBLOCK = 0x4, O_APPEND = 0x8, O_CREAT = 0x200, O_TRUNC = 0x400, O_EXCL = 0x800, O_CLOEXEC = 0x1000000 };
#else
enum { O_CREAT = 0100, O_EXCL = 0200, O_TRUNC = 01000, O_APPEND = 02000, O_NONBLOCK = 04000, O_CLOEXEC = 02000000 };
#endif

#if defined(__APPLE__)
#define MGRT_ERRNO_LOCATION __error
enum { ENAMETOOLONG = 63 };
#elif defined(_WIN32)
#define MGRT_ERRNO_LOCATION _errno
enum { ENAMETOOLONG = 38 };
#else
#define MGRT_ERRNO_LOCATION __errno_location
enum { ENAMETOOLONG = 36 };
#endif
int *MGRT_ERRNO_LOCATION(void);
#define errno (*MGRT_ERRNO_LOCATION())

int access(const char *path, int mode);
char *realpath(const char *path, char *resolved);
int64_t readlink(const char *path, char *target, size_t room);
int open(const char *path, int flags, ...);
int64_t read(int file, void *bytes, size_t count);
int64_t write(int file, const void *bytes, size_t count);
[[gnu::format(printf, 2, 3)]] int dprintf(int file, const char *format, ...);
int64_t pread(int file, void *bytes, size_t count, int64_t offset);
int isatty(int file);
int fchmod(int file, unsigned mode);
int fchown(int file, uint32_t owner, uint32_t group);
int close(int file);
int rename(const char *from, const char *to);
int unlink(const char *path);
int fsync(int file);
int mkdir(const char *path, unsigned mode);

typedef struct {
    uint32_t mode, owner, group;
    uint64_t size;
} mgrt_file_status;

/* As `stat`, or without following a link as `lstat`. */
int mgrt_stat(const char *path, bool follows_links, mgrt_file_status *status);
bool mgrt_is_absolute(const char *path);
/* For reading. Gives null and sets errno if it fails. */
void *mgrt_map_file(int file, size_t bytes);
void mgrt_unmap_file(void *address, size_t bytes);
/* A file for writing that vanishes with the process unless it is given a name, or -1 where there is no such thing. */
int mgrt_open_unnamed(const char *folder, unsigned mode);
bool mgrt_name_file(int file, const char *name);

/* Room for any system's sigset_t, in which signal n is bit n - 1. */
typedef struct {
    uint64_t bits[16];
} mgrt_signals;

/* For the calling thread alone. */
void mgrt_block_termination(mgrt_signals *before);
void mgrt_restore_signals(const mgrt_signals *before);
