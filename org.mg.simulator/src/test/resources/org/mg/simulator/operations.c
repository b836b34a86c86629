// Compiled both for the CPU and to PTX. Nothing here is undefined or left to the machine, so all results must agree.
typedef unsigned long long u64;
typedef long long s64;
typedef unsigned u32;
typedef unsigned short u16;
typedef unsigned __int128 u128;

#define OPAQUE static __attribute__((noinline))

static double real(u64 bits) { return __builtin_bit_cast(double, bits); }
static u64 bits(double x) { return x != x ? 1 : __builtin_bit_cast(u64, x); }

static const short squares[8] = {0, -1, 4, -9, 16, -25, 36, -49};

typedef struct {
  double x;
  int tag;
  signed char small;
} record;

OPAQUE record make(u64 a, signed char small) { return (record){real(a), (int)(a >> 7), small}; }

OPAQUE u64 gcd(u64 a, u64 b) {
  while (b) {
    u64 rest = a % b;
    a = b, b = rest;
  }
  return a;
}

OPAQUE u64 choose(u64 a, u64 b, u64 c) {
  switch (c % 9) {
  case 0: return a + b;
  case 1: return a * b;
  case 2: return gcd(a, b);
  case 3: return a ^ b;
  case 4: return a / 7;
  case 5: return b >> 3;
  case 6: return gcd(b, 360) + 1;
  default: return ~a;
  }
}

#define INTEGERS(U, S, W)                                                                                              \
  {                                                                                                                    \
    U x = a, y = b, z = c;                                                                                             \
    S i = a, j = b;                                                                                                    \
    int n = c % W, divisible = j != 0 && j != -1;                                                                      \
    PUT((U)(x + y)) PUT((U)(x - y)) PUT((U)(1u * x * y)) PUT((U)(1u * x * y + z)) PUT((U)-x) PUT((U)~x)                \
    PUT(x & y) PUT(x | y) PUT(x ^ y) PUT((U)((u64)x << n)) PUT(x >> n) PUT(i >> n)                                     \
    PUT(y ? x / y : 0) PUT(y ? x % y : 0) PUT(divisible ? i / j : 0) PUT(divisible ? i % j : 0)                        \
    PUT(x / 7) PUT(x % 10) PUT(i / 7) PUT(i % 10) PUT(i / 8) PUT((x >> 3) & 0x1f) PUT((S)((u64)x << 3) >> 7)           \
    PUT(x < y ? x : y) PUT(x > y ? x : y) PUT(i < j ? i : j) PUT(i > j ? i : j) PUT(i < 0 ? (U)-x : x)                 \
    PUT(x < y) PUT(x <= y) PUT(x == y) PUT(i > j) PUT(i >= j) PUT((x < y) != (i < j)) PUT(i < j && y != z)             \
    PUT(__builtin_rotateleft##W(x, n)) PUT(__builtin_rotateright##W(x, n)) PUT(__builtin_rotateleft##W(x, 5))          \
    PUT(__builtin_bswap##W(x)) PUT(__builtin_bitreverse##W(x)) PUT(__builtin_popcountg(x))                             \
    PUT(__builtin_clzg(x, W)) PUT(__builtin_ctzg(x, W)) PUT((u64)x * y + c) PUT((u64)i * (u64)j + c)                   \
    PUT(__builtin_mul_overflow(x, y, &z)) PUT(__builtin_add_overflow(i, j, &i))                                        \
    PUT(bits(x)) PUT(bits(j)) PUT(bits((float)x)) PUT(bits((float)j))                                                  \
  }

#define REALS(T, F)                                                                                                    \
  {                                                                                                                    \
    T x = real(a), y = real(b), z = real(c), size = __builtin_fabs##F(x);                                              \
    PUT(bits(x + y)) PUT(bits(x - y)) PUT(bits(x * y)) PUT(bits(x / y)) PUT(bits(1 / x)) PUT(bits(-x)) PUT(bits(size)) \
    PUT(bits(__builtin_fma##F(x, y, z))) PUT(bits(__builtin_fma##F(x, y, -(x * y)))) PUT(bits(__builtin_sqrt##F(x)))   \
    PUT(bits(__builtin_floor##F(x))) PUT(bits(__builtin_ceil##F(x))) PUT(bits(__builtin_trunc##F(x)))                  \
    PUT(bits(__builtin_rint##F(x))) PUT(y == y ? bits(__builtin_copysign##F(x, y)) : 0)                                \
    PUT(x == y ? 0 : bits(__builtin_fmin##F(x, y))) PUT(x == y ? 0 : bits(__builtin_fmax##F(x, y)))                    \
    PUT(x < y) PUT(x <= y) PUT(x == y) PUT(x != y) PUT(!(x > y)) PUT(!(x >= y)) PUT(__builtin_isunordered(x, y))       \
    PUT(__builtin_islessgreater(x, y)) PUT(__builtin_isinf(x)) PUT(bits(x > y ? z : x))                                \
    PUT(size < 0x1p63 ? (s64)x : 0) PUT(size < 0x1p31 ? (int)x : 0) PUT(size < 0x1p15 ? (short)x : 0)                  \
    PUT(size < 0x1p64 ? (u64)size : 0) PUT(size < 0x1p32 ? (u32)size : 0)                                              \
  }

// Each result is followed by its line, for the report.
#define PUT(value) *out++ = (value), *out++ = __LINE__;

static void evaluate(u64 a, u64 b, u64 c, u64 *out) {
  INTEGERS(u16, short, 16)
  INTEGERS(u32, int, 32)
  INTEGERS(u64, s64, 64)
  REALS(float, f)
  REALS(double, )
  u128 wide = (u128)a << 64 | b, other = (u128)c << 64 | a;
  PUT((wide + other) >> 64) PUT((wide - other) >> 64) PUT(wide * other >> 64) PUT(wide >> c % 128)
  PUT((u128)a * b >> 64) PUT((__int128)(s64)a * (s64)b >> 64) PUT(wide < other)
  PUT(squares[a % 8]) PUT((signed char)a) PUT(choose(a, b, c))
  record made = make(a, b);
  PUT(bits(made.x)) PUT(made.tag) PUT(made.small)
  unsigned char digits[8];
  for (int i = 0; i < 8; i++) digits[(i + b) % 8] = a >> 8 * i;
  PUT(digits[c % 8])
}

#ifdef __NVPTX__
__attribute__((nvptx_kernel)) void run(const u64 *in, u64 *out, int room) {
  int i = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
  evaluate(in[3 * i], in[3 * i + 1], in[3 * i + 2], out + i * room);
}
#else
void run(const u64 *in, u64 *out, int room, int count) {
  for (int i = 0; i < count; i++) evaluate(in[3 * i], in[3 * i + 1], in[3 * i + 2], out + i * room);
}
#endif
