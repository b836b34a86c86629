/* Loads NVIDIA's driver, and turns its result codes into messages that say what to do. */
#include "cuda.h"

enum { OLDEST_VERSION = 11000 };

typedef struct {
    /* A list that ends with 0. */
    short results[9];
    int32_t status;
    const char *problem, *remedy;
} explanation;

static const explanation EXPLANATIONS[] = {
    {{100, 101}, MGRT_NO_DEVICE, "the NVIDIA driver finds no GPU", "Check nvidia-smi and CUDA_VISIBLE_DEVICES"},
    {{34}, MGRT_NO_DEVICE, "libcuda.so.1 is only the toolkit's stub", "Take its folder off LD_LIBRARY_PATH"},
    {{803, 804},
     MGRT_NO_DEVICE,
     "libcuda.so.1 does not match the loaded NVIDIA driver",
     "Restart the machine or reinstall the driver"},
    {{46}, MGRT_NO_DEVICE, "the GPU is taken", "Wait for the program that nvidia-smi shows"},
    {{222}, MGRT_NO_DEVICE, "the NVIDIA driver is too old for this PTX", "Update the driver"},
    {{221}, MGRT_NO_DEVICE, "the NVIDIA driver lacks its PTX compiler", "Install libnvidia-ptxjitcompiler"},
    {{MGRT_CUDA_OUT_OF_MEMORY},
     MGRT_FAILED,
     "the GPU is out of memory",
     "Use smaller tensors, or stop other programs that nvidia-smi shows"},
    {{700, 710, 714, 715, 716, 717, 718, 719},
     MGRT_FAILED,
     "a kernel failed",
     "Run its source with mgc run --device sim to see where"},
    {{702}, MGRT_FAILED, "the driver stopped a slow kernel", "Use a GPU that drives no display"},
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

static const explanation *explain(const char *call, int result) {
    for (size_t i = 0; i < sizeof EXPLANATIONS / sizeof *EXPLANATIONS; i++) {
        for (const short *known = EXPLANATIONS[i].results; *known; known++) {
            if (*known == result) {
                return EXPLANATIONS + i;
            }
        }
    }
    static const explanation cannot_start = {{}, MGRT_NO_DEVICE, "the NVIDIA driver cannot start", "Check nvidia-smi"};
    return strcmp(call, "cuInit") == 0 ? &cannot_start : nullptr;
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
    const explanation *known = explain(call, result);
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
