/* Where an executable starts on Windows. `main` gets its arguments in UTF-8, and a console shows that too. */
#include "system/windows/windows.h"

int main(int count, char **arguments);
int _configure_wide_argv(int mode);
int *__p___argc(void);
wide_char ***__p___wargv(void);

enum { WITHOUT_WILDCARDS = 1 };

void _start(void) {
    _configure_wide_argv(WITHOUT_WILDCARDS);
    int count = *__p___argc();
    char **arguments = calloc((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        arguments[i] = mgrt_narrow((*__p___wargv())[i]);
    }
    uint32_t usual = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = main(count, arguments);
    SetConsoleOutputCP(usual);
    ExitProcess((uint32_t)status);
}
