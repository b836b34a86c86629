/* What Windows' C library has under other names, or leaves to the files that Microsoft's compiler links in. */
#include "windows.h"

/* Of `printf`: return the length as C does, and round as the other systems do. */
enum { STANDARD_SNPRINTF = 0x2, STANDARD_ROUNDING = 0x20, SEARCH_DEFAULT_FOLDERS = 0x1000 };

void *malloc(size_t bytes);
char *_strdup(const char *text);
int __stdio_common_vsprintf(uint64_t options, char *to, size_t room, const char *format, void *locale, __builtin_va_list arguments);
handle LoadLibraryExA(const char *name, handle file, uint32_t flags);
void *GetProcAddress(handle library, const char *name);

/* Its aligned memory needs a `free` of its own, which a library's callers would not know of. */
void *mgrt_tensor_memory(size_t bytes) {
    return malloc(bytes);
}

char *strdup(const char *text) {
    return _strdup(text);
}

int vsnprintf(char *to, size_t room, const char *format, __builtin_va_list arguments) {
    return __stdio_common_vsprintf(STANDARD_SNPRINTF | STANDARD_ROUNDING, to, room, format, nullptr, arguments);
}

int snprintf(char *to, size_t room, const char *format, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    int length = vsnprintf(to, room, format, arguments);
    __builtin_va_end(arguments);
    return length;
}

int dprintf(int file, const char *format, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    size_t length = (size_t)vsnprintf(nullptr, 0, format, arguments);
    char *text = malloc(length + 1);
    int64_t written = text ? write(file, text, (size_t)vsnprintf(text, length + 1, format, arguments)) : -1;
    __builtin_va_end(arguments);
    free(text);
    return (int)written;
}

/* Never from the working directory. */
void *dlopen(const char *file, int) {
    return LoadLibraryExA(file, nullptr, SEARCH_DEFAULT_FOLDERS);
}

void *dlsym(void *library, const char *name) {
    return GetProcAddress(library, name);
}

/* Code that has floats refers to this. */
int _fltused;

/* The loader makes each thread's copy of the thread-local variables from what lies between these two. */
[[gnu::section(".tls")]] char _tls_start;
[[gnu::section(".tls$ZZZ")]] char _tls_end;
uint32_t _tls_index;
const struct {
    const void *start, *end, *index, *callbacks;
    uint32_t zero_fill, characteristics;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, nullptr, 0, 0};
