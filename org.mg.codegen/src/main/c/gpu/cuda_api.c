/* Loads NVIDIA's driver, and turns its result codes into messages that say what to do. */
#include "cuda.h"

enum { OLDEST_VERSION = 11000, CANNOT_START = -1, TOO_FULL = -2 };

/* The status with which each kind of error ends a program. */
enum { DEVICE_MISSING = MGRT_NO_DEVICE, OUT_OF_MEMORY = MGRT_FAILED, KERNEL_FAULT = MGRT_FAILED };

typedef struct {
    /* A list that ends with 0. */
    short results[9];
    int32_t status;
    const char *problem, *remedy;
} explanation;

static const explanation EXPLANATIONS[] = {
#define ROW(kind, problem, remedy, remedy_in_java, ...) {{__VA_ARGS__}, kind, problem, remedy},
#include "cuda_errors.inc"
};

int32_t mgrt_cuda_fail(mgrt_cuda_api *cuda, int32_t status, const char *format, ...) {
    if (cuda->status == MGRT_OK) {
        cuda->status = status;
        __builtin_va_list arguments;
        __builtin_va_start(arguments, format);
        vsnprintf(cuda->failure, sizeof cuda->failure, format, arguments);
        __builtin_va_end(arguments);
    }
    return MGRT_FAILED;
}

static const explanation *explain(int result) {
    for (size_t i = 0; i < sizeof EXPLANATIONS / sizeof *EXPLANATIONS; i++) {
        for (const short *known = EXPLANATIONS[i].results; *known; known++) {
            if (*known == result) {
                return EXPLANATIONS + i;
            }
        }
    }
    return nullptr;
}

int32_t mgrt_cuda_check(mgrt_cuda_api *cuda, const char *call, int result) {
    if (result == 0) {
        return MGRT_OK;
    }
    char number[24];
    const char *name = nullptr;
    if (cuda->cuGetErrorName(result, &name) != 0 || !name || name[0] != 'C') {
        snprintf(number, sizeof number, "error %d", result);
        name = number;
    }
    bool is_too_full = result == MGRT_CUDA_OUT_OF_MEMORY && strcmp(call, "cuDevicePrimaryCtxRetain") == 0;
    const explanation *known = explain(is_too_full ? TOO_FULL : result);
    if (!known && strcmp(call, "cuInit") == 0) {
        known = explain(CANNOT_START);
    }
    return known ? mgrt_cuda_fail(cuda, known->status, "%s (%s gave %s). %s", known->problem, call, name, known->remedy)
                 : mgrt_cuda_fail(cuda, MGRT_FAILED, "the NVIDIA driver refused: %s gave %s", call, name);
}

int32_t mgrt_cuda_load(mgrt_cuda_api *cuda) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library) {
        return mgrt_cuda_fail(cuda, MGRT_NO_DEVICE,
                              "there is no NVIDIA driver: libcuda.so.1 cannot be loaded. Install the driver");
    }
#define MGRT_FIND(name, ending, ...)                                                                                   \
    if (!(cuda->name = dlsym(library, #name ending))) {                                                                \
        return mgrt_cuda_fail(cuda, MGRT_NO_DEVICE, "the NVIDIA driver is too old: it lacks %s. Update the driver",    \
                              #name ending);                                                                           \
    }
    MGRT_CUDA_FUNCTIONS(MGRT_FIND)
    int version = 0;
    if (mgrt_cuda_check(cuda, "cuDriverGetVersion", cuda->cuDriverGetVersion(&version)) != MGRT_OK) {
        return MGRT_FAILED;
    }
    if (version < OLDEST_VERSION) {
        return mgrt_cuda_fail(cuda, MGRT_NO_DEVICE,
                              "the NVIDIA driver is too old: it has CUDA %d.%d, and %d.0 is needed. Update the driver",
                              version / 1000, version % 1000 / 10, OLDEST_VERSION / 1000);
    }
    return mgrt_cuda_check(cuda, "cuInit", cuda->cuInit(0));
}
