/* The parts of Windows' API in use. Each is also listed in kernel32.def, or if it is of the C library in ucrtbase.def. */
#pragma once

#include "system/system_files.h"

typedef unsigned short wide_char;
typedef void *handle;

#define INVALID_HANDLE_VALUE ((handle)-1)
enum : uint32_t { CP_UTF8 = 65001, INFINITE = 0xffffffff, STD_INPUT_HANDLE = (uint32_t)-10 };

/* windows_files.c. Sets errno and gives false if the text does not fit. */
bool mgrt_widen(const char *text, wide_char *wide, int room);
/* In memory of its own. */
char *mgrt_narrow(const wide_char *wide);

int MultiByteToWideChar(uint32_t page, uint32_t flags, const char *text, int bytes, wide_char *wide, int room);
int WideCharToMultiByte(uint32_t page, uint32_t flags, const wide_char *wide, int count, char *text, int room,
                        const char *replacement, int *was_replaced);
uint32_t GetLastError(void);
handle GetStdHandle(uint32_t which);
int CloseHandle(handle object);
uint32_t WaitForSingleObject(handle object, uint32_t milliseconds);
uint32_t GetConsoleOutputCP(void);
int SetConsoleOutputCP(uint32_t page);
[[noreturn]] void ExitProcess(uint32_t status);
