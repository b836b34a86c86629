/* Compares this CPU with the one that the generated code was built for. The levels are those of Cpu.java. */
#include "machine.h"

#ifdef __aarch64__

/* Every one has NEON. */
const char *mgrt_cpu_objection(void) {
    return nullptr;
}

#else

enum { SSE2_LANES = 2, AVX2_LANES = 4, AVX512_LANES = 8 };

/* The doubles in a vector. Generated code defines its own, and this is for the runtime alone. */
[[gnu::weak]] const int64_t mgrt_lanes = SSE2_LANES;

/* Bits of ECX in CPUID's leaf 1, and of EBX in its leaf 7. */
static constexpr uint32_t FMA = 1u << 12, OSXSAVE = 1u << 27, AVX = 1u << 28;
static constexpr uint32_t AVX2 = 1u << 5, BMI2 = 1u << 8;
static constexpr uint32_t AVX512F = 1u << 16, AVX512DQ = 1u << 17, AVX512BW = 1u << 30, AVX512VL = 1u << 31;

/* Bits of XCR0, which tells the registers that the kernel has enabled. */
static constexpr uint32_t YMM_STATE = 0x06, ZMM_STATE = 0xe0;

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} registers;

static registers cpuid(uint32_t leaf) {
    registers answer;
    __asm__("cpuid" : "=a"(answer.eax), "=b"(answer.ebx), "=c"(answer.ecx), "=d"(answer.edx) : "a"(leaf), "c"(0));
    return answer;
}

/* Volatile, so that it stays behind the test for OSXSAVE, without which it is illegal. */
static uint32_t enabled_state(void) {
    uint32_t state;
    __asm__ volatile("xgetbv" : "=a"(state) : "c"(0) : "edx");
    return state;
}

static bool has(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

static int64_t lanes_of_this_cpu(void) {
    if (cpuid(0).eax < 7 || !has(cpuid(1).ecx, FMA | OSXSAVE | AVX)) {
        return SSE2_LANES;
    }
    uint32_t features = cpuid(7).ebx, state = enabled_state();
    if (!has(features, AVX2 | BMI2) || !has(state, YMM_STATE)) {
        return SSE2_LANES;
    }
    return has(features, AVX512F | AVX512DQ | AVX512BW | AVX512VL) && has(state, ZMM_STATE) ? AVX512_LANES : AVX2_LANES;
}

const char *mgrt_cpu_objection(void) {
    /* Asked once: in a virtual machine, CPUID takes longer than a small call of a library. */
    static _Atomic int64_t lanes;
    if (!lanes) {
        lanes = lanes_of_this_cpu();
    }
    return lanes >= mgrt_lanes   ? nullptr
           : lanes == AVX2_LANES ? "built for a CPU with AVX-512, which this one lacks; build with --cpu x86-64-v3"
                                 : "built for a CPU with AVX2 and FMA, which this one lacks; build with --cpu x86-64";
}

#endif
