// Each kernel has one fault, on the line that its name marks. After a change, run remake-ptx.sh.
#define KERNEL extern "C" __global__ void
#define T threadIdx.x

KERNEL past_the_end(const double *in, double *out) {
  out[blockIdx.x * 64 + T] = in[blockIdx.x + T]; // past_the_end
}

KERNEL before_the_start(const double *in, double *out) {
  out[(int)T - 1] = in[T]; // before_the_start
}

KERNEL past_a_shared_array(const double *in, double *out) {
  __shared__ double first[40], second[64];
  second[T] = 0;
  first[T] = in[T]; // past_a_shared_array
  __syncthreads();
  out[T] = first[T / 2] + second[T / 2];
}

KERNEL past_a_local_array(const double *in, double *out) {
  volatile double own[8];
  own[T] = in[T]; // past_a_local_array
  out[T] = own[T];
}

KERNEL misaligned_pair(const double *in, double2 *out) {
  out[T] = *(const double2 *)(in + T); // misaligned_pair
}

KERNEL uninitialised_global(const double *in, double *out) {
  out[T] += in[T]; // uninitialised_global
}

KERNEL shared_from_an_earlier_block(const double *in, double *out) {
  __shared__ double tile[64];
  if (blockIdx.x == 0) tile[T] = in[T];
  __syncthreads();
  out[blockIdx.x * 64 + T] = tile[T]; // shared_from_an_earlier_block
}

KERNEL read_after_write(const double *in, double *out) {
  __shared__ double tile[64];
  tile[T] = in[T]; // before read_after_write
  if (T >= 32) out[T] = tile[T - 32]; // read_after_write
}

KERNEL write_after_read(const double *in, double *out) {
  __shared__ volatile double tile[64];
  tile[T] = in[T];
  __syncthreads();
  out[T] = tile[40]; // before write_after_read
  if (T == 40) tile[T] = 0; // write_after_read
}

KERNEL write_by_the_first_reader(const double *in, double *out) {
  __shared__ volatile double tile[64];
  tile[T] = in[T];
  __syncthreads();
  if (T < 2) out[T] = tile[0]; // before write_by_the_first_reader
  if (T == 0) tile[0] = 0; // write_by_the_first_reader
}

KERNEL lanes_in_lockstep(const double *in, double *out) {
  __shared__ volatile double tile[64];
  tile[T] = in[T]; // before lanes_in_lockstep
  out[T] = tile[T ^ 1]; // lanes_in_lockstep
}

KERNEL warp_barrier_for_a_block(const double *in, double *out) {
  __shared__ double tile[64];
  tile[T] = in[T]; // before warp_barrier_for_a_block
  __syncwarp();
  out[T] = tile[T % 32]; // warp_barrier_for_a_block
}

KERNEL warp_barrier_for_half(const double *in, double *out) {
  __shared__ double tile[64];
  tile[T] = in[T]; // before warp_barrier_for_half
  __syncwarp(T & 16 ? 0xffff0000 : 0xffff);
  out[T] = tile[T ^ 16]; // warp_barrier_for_half
}

KERNEL blocks_write_alike(const double *in, double *out) {
  out[T] = in[T]; // before blocks_write_alike // blocks_write_alike
}

KERNEL block_reads_anothers(const double *in, double *out) {
  if (blockIdx.x == 0) out[T] = in[T]; // before block_reads_anothers
  __syncthreads();
  if (blockIdx.x == 1) out[64 + T] = out[T]; // block_reads_anothers
}

KERNEL block_overwrites_input(double *in, double *out) {
  out[blockIdx.x * 64 + T] = blockIdx.x == 0 ? in[T] : 0; // before block_overwrites_input
  __syncthreads();
  if (blockIdx.x == 1) in[T] = 0; // block_overwrites_input
}

KERNEL stale_cache(const double *in, double *out) {
  out[T] = in[T]; // before stale_cache
  __syncthreads();
  asm volatile("ld.global.nc.f64 %0, [%1];" : "=d"(out[64 + T]) : "l"(out + T)); // stale_cache
}

KERNEL plain_read_among_atomics(unsigned long long *in, double *out) {
  if (T < 2) asm volatile("red.global.add.u64 [%0], 1;" ::"l"(in) : "memory"); // before plain_read_among_atomics
  if (T == 0) *out = *(volatile unsigned long long *)in; // plain_read_among_atomics
}

KERNEL barrier_for_some_lanes(const double *in, double *out) {
  if (T % 2) __syncthreads(); // barrier_for_some_lanes
  out[T] = in[T];
}

KERNEL barrier_for_one_warp(const double *in, double *out) {
  if (T >= 32) __syncthreads(); // barrier_for_one_warp
  out[T] = in[T];
}

KERNEL barrier_for_each_warp(const double *in, double *out) {
  if (T < 32) __syncthreads(); // before barrier_for_each_warp
  out[T] = in[T];
  if (T >= 32) __syncthreads(); // barrier_for_each_warp
}

KERNEL shuffle_from_absent_lane(const int *in, int *out) {
  int value = in[T];
  if (T < 16) asm volatile("shfl.sync.down.b32 %0, %0, 1, 31, -1;" : "+r"(value)); // shuffle_from_absent_lane
  out[T] = value;
}

KERNEL shuffle_outside_its_mask(const int *in, int *out) {
  asm volatile("shfl.sync.idx.b32 %0, %1, 0, 31, 0xffff;" : "=r"(out[T]) : "r"(in[T])); // shuffle_outside_its_mask
}

KERNEL shuffle_against_barrier(const int *in, int *out) {
  int value = in[T];
  if (T < 16) asm volatile("shfl.sync.idx.b32 %0, %0, 0, 31, -1;" : "+r"(value)); // shuffle_against_barrier
  __syncthreads();
  out[T] = value;
}

KERNEL divides_by_zero(const double *in, int *out) {
  out[T] = 100 / ((int)in[T] - 5); // divides_by_zero
}

KERNEL traps(const double *in, double *out) {
  if (in[T] == 33) asm volatile("trap;"); // traps
}
