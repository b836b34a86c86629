// Correct kernels with known answers. After a change, run remake-ptx.sh.
#define KERNEL extern "C" __global__ void
#define ALL 0xffffffffu

KERNEL axpy(double a, const double *__restrict__ x, double *y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) y[i] = a * x[i] + y[i];
}

KERNEL swap_pairs(const double2 *in, double2 *out) {
  double2 pair = in[threadIdx.x];
  out[threadIdx.x] = make_double2(pair.y, pair.x);
}

KERNEL gather(const double *in, double *out, int stride) { out[threadIdx.x] = in[threadIdx.x * stride]; }

KERNEL coordinates(int *out) {
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int index = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out[index] = index;
}

template <int PADDING> __device__ void transpose(const double *in, double *out, int rows, int columns) {
  __shared__ double tile[32][32 + PADDING];
  int x = threadIdx.x, top = blockIdx.y * 32, left = blockIdx.x * 32;
  for (int y = threadIdx.y; y < 32; y += blockDim.y)
    if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < 32; y += blockDim.y)
    if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

KERNEL transpose_padded(const double *in, double *out, int rows, int columns) { transpose<1>(in, out, rows, columns); }

KERNEL transpose_unpadded(const double *in, double *out, int rows, int columns) { transpose<0>(in, out, rows, columns); }

// Square matrices, whose size is a multiple of 16.
KERNEL __launch_bounds__(256) product(const double *a, const double *b, double *c, int n) {
  __shared__ double left[16][16], right[16][16];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  double sum = 0;
#pragma unroll 1
  for (int start = 0; start < n; start += 16) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; k++) sum = fma(left[y][k], right[k][x], sum);
    __syncthreads();
  }
  c[row * n + column] = sum;
}

KERNEL row_sums(const double *in, double *out, int columns) {
  __shared__ double partial[32];
  double sum = 0;
#pragma unroll 1
  for (int i = threadIdx.x; i < columns; i += blockDim.x) sum += in[blockIdx.x * columns + i];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(ALL, sum, step);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  sum = threadIdx.x < blockDim.x / 32 ? partial[threadIdx.x] : 0;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(ALL, sum, step);
  if (threadIdx.x == 0) out[blockIdx.x] = sum;
}

KERNEL lanes(int *out) {
  int lane = threadIdx.x;
  out[lane] = __shfl_up_sync(ALL, lane, 3, 8);
  out[32 + lane] = __shfl_down_sync(ALL, lane, 3, 8);
  out[64 + lane] = __shfl_xor_sync(ALL, lane, 5);
  out[96 + lane] = __shfl_sync(ALL, lane, 18, 16);
  out[128 + lane] = __ballot_sync(ALL, lane % 4 == 0);
  out[160 + lane] = 2 * __any_sync(ALL, lane == 7) + __all_sync(ALL, lane != 7);
  out[192 + lane] = lane < 8 ? __shfl_sync(0xff, lane, 7) : -1;
}

KERNEL warp_sum(int *out) {
  __shared__ int sums[32];
  sums[threadIdx.x] = threadIdx.x;
  for (int step = 16; step > 0; step /= 2) {
    __syncwarp();
    if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
  }
  if (threadIdx.x == 0) *out = sums[0];
}

__device__ __noinline__ int collatz_steps(long long n) {
  int steps = 0;
  for (; n != 1; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

KERNEL collatz(int *out) { out[threadIdx.x] = collatz_steps(threadIdx.x + 1); }

__constant__ double coefficients[4] = {1, -2, 0.5};
__device__ int calls = 40;

KERNEL module_variables(double *out) {
  out[threadIdx.x] = coefficients[threadIdx.x];
  if (threadIdx.x == 0) out[4] = ++calls;
}

KERNEL sort_rows(double *rows, int n) {
  double sorted[16];
#pragma unroll 1
  for (int i = 0; i < n; i++) {
    double value = rows[threadIdx.x * n + i];
    int place = i;
    for (; place > 0 && sorted[place - 1] > value; place--) sorted[place] = sorted[place - 1];
    sorted[place] = value;
  }
#pragma unroll 1
  for (int i = 0; i < n; i++) rows[threadIdx.x * n + i] = sorted[i];
}

KERNEL histogram(int *counts) {
  __shared__ int own[3];
  if (threadIdx.x < 3) own[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&own[threadIdx.x % 3], 1);
  __syncthreads();
  if (threadIdx.x < 3) atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

KERNEL reverse_bytes(signed char *bytes, int *widened) {
  __shared__ signed char copy[64];
  copy[threadIdx.x] = bytes[threadIdx.x];
  __syncthreads();
  widened[threadIdx.x] = bytes[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

// Neighbouring lanes reach different state spaces through one generic pointer.
KERNEL either_space(double *in, double *out) {
  __shared__ double negated[32];
  negated[threadIdx.x] = -in[threadIdx.x];
  double *volatile pointer = threadIdx.x % 2 ? negated : in;
  out[threadIdx.x] = pointer[threadIdx.x];
}
