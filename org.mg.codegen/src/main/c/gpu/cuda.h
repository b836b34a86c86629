/* NVIDIA's driver, for a program that `mgc build --device cuda` has made. It is loaded at run time, so that the
 * program links without it and can say that it is missing. */
#pragma once

#include "device.h"

enum { MGRT_CUDA_OUT_OF_MEMORY = 2 };

/* The driver API's functions in use, each with the ending of its symbol. A handle or a device address is a pointer. */
#define MGRT_CUDA_FUNCTIONS(F)                                                                                         \
    F(cuInit, "", unsigned flags)                                                                                      \
    F(cuDriverGetVersion, "", int *version)                                                                            \
    F(cuGetErrorName, "", int result, const char **name)                                                               \
    F(cuDeviceGet, "", int *device, int ordinal)                                                                       \
    F(cuDeviceGetAttribute, "", int *value, int attribute, int device)                                                 \
    F(cuDevicePrimaryCtxRetain, "", void **context, int device)                                                        \
    F(cuDevicePrimaryCtxRelease, "_v2", int device)                                                                    \
    F(cuCtxSetCurrent, "", void *context)                                                                              \
    F(cuCtxSynchronize, "", void)                                                                                      \
    F(cuMemAlloc, "_v2", void **address, size_t bytes)                                                                 \
    F(cuMemFree, "_v2", void *address)                                                                                 \
    F(cuMemcpyHtoD, "_v2", void *to, const void *from, size_t bytes)                                                   \
    F(cuMemcpyDtoH, "_v2", void *to, const void *from, size_t bytes)                                                   \
    F(cuMemcpyDtoD, "_v2", void *to, const void *from, size_t bytes)                                                   \
    F(cuModuleLoadDataEx, "", void **module, const char *ptx, unsigned count, const int *options, void **values)       \
    F(cuModuleGetFunction, "", void **kernel, void *module, const char *name)                                          \
    F(cuLaunchKernel, "", void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,           \
      unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream, const void **parameters, void **extra)

typedef struct {
#define MGRT_MEMBER(name, ending, ...) int (*name)(__VA_ARGS__);
    MGRT_CUDA_FUNCTIONS(MGRT_MEMBER)
#undef MGRT_MEMBER
    /* The first failure, after which the program only ends. */
    int32_t status;
    char failure[MGRT_ERROR_BYTES];
} mgrt_cuda_api;

/* cuda_api.c. A function that returns a status records its failure in the API. */
int32_t mgrt_cuda_load(mgrt_cuda_api *cuda);
int32_t mgrt_cuda_check(mgrt_cuda_api *cuda, const char *call, int result);
[[gnu::format(printf, 3, 4)]] int32_t mgrt_cuda_fail(mgrt_cuda_api *cuda, int32_t status, const char *format, ...);

/* cuda.c. Runs a program on the first GPU. The capability is that of its PTX: 80 for sm_80. */
int32_t mgrt_run_on_cuda(mgrt_context *context, mgrt_entry program, int64_t capability);
