/* Loads the shared library, as a program does that knows nothing of threads, and makes a call that starts some. */
#include "my-ops.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <stdio.h>

enum { SIZE = 200 };

int main(void) {
    void *library = dlopen("./libmy-ops.so", RTLD_NOW);
    if (!library) {
        puts(dlerror());
        return 1;
    }
    __typeof__(mg_my_ops_matmul) *matmul = dlsym(library, "mg_my_ops_matmul");
    static double values[SIZE * SIZE] = {3};
    mg_tensor square = {values, 2, {SIZE, SIZE}};
    int status = matmul(&square, &square, &square);
    printf("glibc %s: status %d, %g\n", gnu_get_libc_version(), status, values[0]);
    return dlclose(library);
}
