// Entry points around NVIDIA's own CUTLASS and CUB, so that the simulator runs code that we did not write.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cutlass/gemm/kernel/default_gemm.h>
#include <cutlass/gemm/threadblock/threadblock_swizzle.h>

using cutlass::gemm::GemmShape;
using Rows = cutlass::layout::RowMajor;

#if __CUDA_ARCH__ >= 900
using Instruction = GemmShape<16, 8, 4>;
#else
using Instruction = GemmShape<8, 8, 4>;
#endif

// Tiles of 64 x 64 x 16 in three stages of cp.async, which is 48 KB. What lies outside the matrices is filled with zeros.
using Gemm = cutlass::gemm::kernel::DefaultGemm<
    double, Rows, 1, double, Rows, 1, double, Rows, double, cutlass::arch::OpClassTensorOp, cutlass::arch::Sm80,
    GemmShape<64, 64, 16>, GemmShape<32, 32, 16>, Instruction,
    cutlass::epilogue::thread::LinearCombination<double, 1, double, double>,
    cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle<>, 3, false, cutlass::arch::OpMultiplyAdd,
    cutlass::gemm::SharedMemoryClearOption::kZfill>::GemmKernel;

extern "C" __global__ void __launch_bounds__(128) product(double *a, double *b, double *c, int m, int n, int k) {
    __shared__ Gemm::SharedStorage storage;
    Gemm::Params problem({m, n, k}, {(m + 63) / 64, (n + 63) / 64, 1}, {a, k}, {b, n}, {c, n}, {c, n});
    Gemm()(problem, storage);
}

extern "C" __global__ void sum(const double *in, double *out) {
    using Reduce = cub::BlockReduce<double, 256>;
    __shared__ Reduce::TempStorage storage;
    double total = Reduce(storage).Sum(in[blockIdx.x * 256 + threadIdx.x]);
    if (threadIdx.x == 0) {
        out[blockIdx.x] = total;
    }
}

extern "C" __global__ void scan(const double *in, double *out) {
    using Scan = cub::BlockScan<double, 256, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;
    Scan(storage).InclusiveSum(in[threadIdx.x], out[threadIdx.x]);
}
