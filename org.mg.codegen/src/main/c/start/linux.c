/* Where an executable starts on Linux. It stands in for glibc's crt1.o, which the bundled LLVM lacks. */

int main(int count, char **arguments);
int __libc_start_main(typeof(main) *program, int count, char **arguments, void *initialise, void *finalise,
                      void *unload, void *stack_end);

/* The kernel leaves argc and argv on the stack, and the loader a function in a register. */
[[gnu::used]] static void start(long *stack, void *unload) {
    __libc_start_main(main, (int)stack[0], (char **)(stack + 1), nullptr, nullptr, unload, stack);
}

#ifdef __aarch64__
[[gnu::used, gnu::retain, gnu::section(".interp")]] static const char LOADER[] = "/lib/ld-linux-aarch64.so.1";

[[gnu::naked]] void _start(void) {
    __asm__("mov x29, #0; mov x30, #0; mov x1, x0; mov x0, sp; b start");
}
#else
[[gnu::used, gnu::retain, gnu::section(".interp")]] static const char LOADER[] = "/lib64/ld-linux-x86-64.so.2";

[[gnu::naked]] void _start(void) {
    __asm__("xor %ebp, %ebp; mov %rsp, %rdi; mov %rdx, %rsi; and $-16, %rsp; call start");
}
#endif
