/* The driver behind a built program's `mgpu` calls. The program has one thread, one GPU and one module. */
#include "cuda.h"

enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76, JIT_ERROR_LOG = 5, JIT_ERROR_LOG_BYTES = 6 };
enum { OLDEST_CAPABILITY = 70, LOG_BYTES = 1024 };

#define CALL(function, ...) mgrt_cuda_check(&cuda, #function, cuda.function(__VA_ARGS__))

#define CALL_FOR_MEMORY(function, ...) check_for_memory(#function, cuda.function(__VA_ARGS__))

static mgrt_cuda_api cuda;
static void *module;
/* The latest call that needed memory, if it found no room. */
static const char *short_call;

static void append(char *text, size_t room, const char *separator, const char *more) {
    size_t length = __builtin_strlen(text);
    snprintf(text + length, room - length, "%s%s", separator, more);
}

/* A lack of memory is not recorded as a failure, since the caller may free some and try again. */
static int32_t check_for_memory(const char *call, int result) {
    short_call = result == MGRT_CUDA_OUT_OF_MEMORY ? call : nullptr;
    return short_call ? MGRT_NO_MEMORY : mgrt_cuda_check(&cuda, call, result);
}

static int32_t allocate(void **address, int64_t bytes) {
    return CALL_FOR_MEMORY(cuMemAlloc, address, (size_t)bytes);
}

static int32_t release(void *address) {
    return CALL(cuMemFree, address);
}

static int32_t copy(void *to, const void *from, int64_t bytes, mgrt_direction direction) {
    return direction == MGRT_TO_DEVICE ? CALL(cuMemcpyHtoD, to, from, (size_t)bytes)
           : direction == MGRT_TO_HOST ? CALL(cuMemcpyDtoH, to, from, (size_t)bytes)
                                       : CALL(cuMemcpyDtoD, to, from, (size_t)bytes);
}

static int32_t load(const char *ptx) {
    char log[LOG_BYTES + 1] = {};
    const int options[] = {JIT_ERROR_LOG, JIT_ERROR_LOG_BYTES};
    void *values[] = {log, (void *)LOG_BYTES};
    int32_t status = CALL_FOR_MEMORY(cuModuleLoadDataEx, &module, ptx, 2, options, values);
    if (status == MGRT_FAILED && log[0]) {
        append(cuda.failure, sizeof cuda.failure, "\n", log);
    }
    return status;
}

static int32_t find(void **kernel, const char *name) {
    return CALL_FOR_MEMORY(cuModuleGetFunction, kernel, module, name);
}

static int32_t launch(void *kernel, const int64_t *extents, const void **parameters) {
    return CALL_FOR_MEMORY(cuLaunchKernel, kernel, (unsigned)extents[0], (unsigned)extents[1], (unsigned)extents[2],
                           (unsigned)extents[3], (unsigned)extents[4], (unsigned)extents[5], 0, nullptr, parameters,
                           nullptr);
}

static int32_t synchronize(void) {
    return mgrt_cuda_check(&cuda, "cuCtxSynchronize", cuda.cuCtxSynchronize());
}

static const mgrt_driver DRIVER = {allocate, release, copy, load, find, launch, synchronize, .pools = true};

static int32_t choose_device(int *device, int64_t needed) {
    int major, minor;
    if (mgrt_cuda_load(&cuda) || CALL(cuDeviceGet, device, 0) ||
        CALL(cuDeviceGetAttribute, &major, CAPABILITY_MAJOR, *device) ||
        CALL(cuDeviceGetAttribute, &minor, CAPABILITY_MINOR, *device)) {
        return MGRT_FAILED;
    }
    int capability = 10 * major + minor;
    if (capability >= needed) {
        return MGRT_OK;
    }
    return mgrt_cuda_fail(&cuda, MGRT_NO_DEVICE, "the GPU is too old: it is sm_%d, and the kernels need sm_%lld. %s",
                          capability, needed,
                          capability >= OLDEST_CAPABILITY ? "Build the program again with --arch sm_70"
                                                          : "Choose another with CUDA_VISIBLE_DEVICES");
}

/* Puts the driver's reason, if it has one, into the context's message. */
static int32_t explain(mgrt_context *context, int32_t status) {
    if (cuda.status != MGRT_OK) {
        mgrt_fail(context, "%s%s", cuda.status == MGRT_FAILED ? "mg.gpu: " : "", cuda.failure);
        return cuda.status;
    }
    if (short_call) {
        mgrt_cuda_check(&cuda, short_call, MGRT_CUDA_OUT_OF_MEMORY);
        append(context->error, sizeof context->error, "\n  ", cuda.failure);
    }
    return status;
}

int32_t mgrt_run_on_cuda(mgrt_context *context, mgrt_entry program, int64_t capability) {
    int device;
    void *primary;
    if (choose_device(&device, capability) || CALL(cuDevicePrimaryCtxRetain, &primary, device)) {
        return explain(context, MGRT_FAILED);
    }
    int32_t status = CALL(cuCtxSetCurrent, primary);
    status = status == MGRT_OK ? mgrt_attach(context, &DRIVER) : status;
    status = explain(context, status == MGRT_OK ? program(context) : status);
    mgrt_detach(context);
    CALL(cuDevicePrimaryCtxRelease, device);
    return status == MGRT_OK ? explain(context, status) : status;
}
