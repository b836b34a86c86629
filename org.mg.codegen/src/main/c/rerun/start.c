/* What the C library's start files would give, on x86-64 Linux. The bundled LLVM has none. */
#include "rerun.h"

int __libc_start_main(typeof(main) *program, int count, char **arguments, void *initialise, void *finalise,
                      void *unload, void *stack_end);

[[gnu::used, gnu::retain, gnu::section(".interp")]] static const char LOADER[] = "/lib64/ld-linux-x86-64.so.2";

/* The kernel leaves the number of arguments on the stack, and then the arguments. */
[[gnu::used]] static void start(long *stack, void *unload) {
    __libc_start_main(main, (int)stack[0], (char **)(stack + 1), nullptr, nullptr, unload, stack);
}

[[gnu::naked]] void _start(void) {
    __asm__("xor %ebp, %ebp; mov %rsp, %rdi; mov %rdx, %rsi; and $-16, %rsp; call start");
}
