/* What the runtime uses of the C library and of the system. The bundled clang has no system headers.
 *
 * Linux and macOS have the POSIX functions of these headers themselves, and windows/ makes them of Windows' own. Each
 * system's folder, or posix/ for two of them, has the functions that start with mgrt_. */
#pragma once

typedef __SIZE_TYPE__ size_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef __INT32_TYPE__ int32_t;
typedef __UINT32_TYPE__ uint32_t;

/* For the functions that a host process looks up by name. */
#ifdef _WIN32
#define MGRT_EXPORT [[gnu::dllexport]]
#else
#define MGRT_EXPORT [[gnu::visibility("default")]]
#endif

void *realloc(void *memory, size_t bytes);
void *calloc(size_t count, size_t bytes);
void free(void *memory);
void *memcpy(void *to, const void *from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
/* Memory that suits a tensor, and that `free` takes; or null. */
void *mgrt_tensor_memory(size_t bytes);

int strcmp(const char *left, const char *right);
char *getenv(const char *name);
double strtod(const char *text, char **end);
int64_t strtoll(const char *text, char **end, int base);
[[gnu::format(printf, 3, 4)]] int snprintf(char *to, size_t room, const char *format, ...);
int vsnprintf(char *to, size_t room, const char *format, __builtin_va_list arguments);

enum { RTLD_NOW = 2 };
void *dlopen(const char *file, int flags);
void *dlsym(void *library, const char *name);

int getpid(void);
int usleep(unsigned microseconds);
/* Of a clock that never goes back. */
int64_t mgrt_nanoseconds(void);
