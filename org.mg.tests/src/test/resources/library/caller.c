/* Calls two libraries from several threads, on good and on bad arguments. It compiles as C and as C++. */
#include "my-ops.h"
#include "2 größe.v1.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SECOND(name) mg_2_gru00f6u00dfe_v1_##name

enum { SIZE = 75, THREADS = 8 };

static const mg_tensor FRESH = {NULL, 0, {0}};
static mg_tensor square;

/* Frees the result, and leaves it ready for the next call. */
static double last(mg_tensor *result) {
    int64_t count = 1;
    for (int64_t axis = 0; axis < result->rank; axis++) {
        count *= result->shape[axis];
    }
    double value = result->data[count - 1];
    free(result->data);
    *result = FRESH;
    return value;
}

static void succeed(void) {
    mg_tensor a = FRESH, b = FRESH, corner = {square.data, 2, {2, 2}};
    assert(mg_my_ops_matmul(&square, &square, &a) == 0 && a.rank == 2 && a.shape[1] == SIZE && last(&a) == 4 * SIZE);
    assert(SECOND(matmul)(&square, &square, &a) == 0 && last(&a) == -4 * SIZE);
    assert(mg_my_ops_same(&square, &a) == 0 && a.data != square.data && last(&a) == 2);
    assert(mg_my_ops_double(&corner, &a) == 0 && last(&a) == 4);
    assert(mg_my_ops_exp(&square, &a) == 0 && last(&a) == 3);
    assert(mg_my_ops_free(&square, &a, &b) == 0 && b.rank == 0 && last(&a) == 2 && last(&b) == 2 * SIZE * SIZE);
    assert(SECOND(u03b8)(&a) == 0 && last(&a) == 7);
    assert(SECOND(u03b8_)(&a) == 0 && last(&a) == 6);
    assert(SECOND(BUFSIZ)(&a) == 0 && last(&a) == 8);
}

static void fail(void) {
    mg_tensor row = {square.data, 2, {1, SIZE}}, none = FRESH;
    assert(SECOND(scale)(&row, &row, &none) != 0);
    assert(mg_my_ops_late(&square, &row, &none) != 0 && !none.data);
    assert(strstr(mgrt_my_ops_error(), "inner dimensions differ"));
    assert(strcmp(mgrt_2_gru00f6u00dfe_v1_error(), "scale: argument 't' has the wrong shape: 1x75 where a x b x c is needed") == 0);
    assert(mg_my_ops_huge(&square, &none) != 0 && strstr(mgrt_my_ops_error(), "not enough memory"));
    assert(mg_my_ops_same(NULL, &none) != 0 && strcmp(mgrt_my_ops_error(), "same: argument 'a' is NULL") == 0);
    assert(mg_my_ops_same(&row, NULL) != 0 && strcmp(mgrt_my_ops_error(), "same: result 1 is NULL") == 0);
    assert(mg_my_ops_free(&square, &none, &row) != 0 && !none.data);
    assert(strcmp(mgrt_my_ops_error(), "free: result 2 has the wrong shape: 1x75 where [] is needed") == 0);
}

static void update_in_place(void) {
    double values[] = {1, 2, 3, 4};
    mg_tensor m = {values, 2, {2, 2}};
    assert(mg_my_ops_matmul(&m, &m, &m) == 0 && m.data == values);
    assert(values[0] == 7 && values[1] == 10 && values[2] == 15 && values[3] == 22);
}

static void *call(void *unused) {
    assert(!*mgrt_my_ops_error());
    succeed();
    fail();
    update_in_place();
    return unused;
}

int main(void) {
    double *block = (double *)malloc((1 + SIZE * SIZE) * sizeof(double));
    mg_tensor barely_aligned = {block + 1, 2, {SIZE, SIZE}};
    square = barely_aligned;
    for (int i = 0; i < SIZE * SIZE; i++) {
        square.data[i] = 2;
    }
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, call, NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    mgrt_my_ops_shutdown();
    call(NULL);
    free(block);
    puts("ok");
}
