/* Calls a library in f32 and one in f64. */
#include <cassert>
#include <cstdio>

#include "single.h"

#include "my-ops.h"

int main() {
    float values[] = {1, 2, 3}, thirds[] = {0, 0, 0, -1};
    mg_tensor_f32 argument = {values, 1, {3}}, result = {thirds, 1, {3}};
    assert(mg_single_third(&argument, &result) == 0);
    assert(thirds[0] == 1.0f / 3 && thirds[2] == 1 && thirds[3] == -1);

    mg::Affine affine = {mg::MatrixF32(1, 2, {0.1f, 2}), 5};
    affine = mg::stretched(affine, 3);
    assert(affine.w(0, 0) == 0.1f * 3 && affine.b() == 15);
    assert(mg::third(mg::TensorF32({1}, {2}))(0) == 2.0f / 3);

    assert(mg::lib_my_ops::matmul(mg::Matrix(1, 1, {0.1}), mg::Matrix(1, 1, {3}))(0, 0) == 0.1 * 3);
    std::puts("ok");
}
