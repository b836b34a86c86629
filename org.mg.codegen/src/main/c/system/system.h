/* The parts of the C library that the runtime uses. The bundled clang has no system headers. */
#pragma once

typedef __SIZE_TYPE__ size_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;

void *realloc(void *memory, size_t bytes);
void *calloc(size_t count, size_t bytes);
int posix_memalign(void **memory, size_t alignment, size_t bytes);
void free(void *memory);
enum { MADV_HUGEPAGE = 14 };
int madvise(void *memory, size_t bytes, int advice);
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);

int strcmp(const char *left, const char *right);
char *getenv(const char *name);
double strtod(const char *text, char **end);
long strtol(const char *text, char **end, int base);
[[gnu::format(printf, 3, 4)]] int snprintf(char *to, size_t room, const char *format, ...);
int vsnprintf(char *to, size_t room, const char *format, __builtin_va_list arguments);

enum { RTLD_NOW = 2 };
void *dlopen(const char *file, int flags);
void *dlsym(void *library, const char *name);

int sched_getaffinity(int process, size_t bytes, void *mask);
int getpid(void);
