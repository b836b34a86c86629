// A test double of cuBLAS: a column-major product of untransposed matrices, through the driver double's memory.
// With SCALE defined, its results are off by that factor.
#include <stdint.h>
#include <stdlib.h>

#ifndef SCALE
#define SCALE 1
#endif

enum { INVALID_VALUE = 7, EXECUTION_FAILED = 13 };

int cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t size);
int cuMemcpyDtoH_v2(void *to, uint64_t from, size_t size);

static char the_handle;

int cublasCreate_v2(void **handle) {
  *handle = &the_handle;
  return 0;
}

int cublasDestroy_v2(void *handle) { return handle == &the_handle ? 0 : INVALID_VALUE; }

int cublasDgemm_v2(void *handle, int transposes_a, int transposes_b, int m, int n, int k, const double *alpha,
                   uint64_t a, int lda, uint64_t b, int ldb, const double *beta, uint64_t c, int ldc) {
  if (handle != &the_handle || transposes_a || transposes_b || *beta != 0 || lda != m || ldb != k || ldc != m) {
    return INVALID_VALUE;
  }
  double left[k][m], right[n][k], result[n][m];
  if (cuMemcpyDtoH_v2(left, a, sizeof left) || cuMemcpyDtoH_v2(right, b, sizeof right)) return EXECUTION_FAILED;
  for (int column = 0; column < n; column++) {
    for (int row = 0; row < m; row++) {
      double sum = 0;
      for (int i = 0; i < k; i++) sum += left[i][row] * right[column][i];
      result[column][row] = SCALE * *alpha * sum;
    }
  }
  return cuMemcpyHtoD_v2(c, result, sizeof result) ? EXECUTION_FAILED : 0;
}
