/* Calls a generated library from several threads, on good and on bad arguments. It compiles as C and as C++. */
#include "my-ops.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 75, THREADS = 3 };

static mg_tensor square;

static void *call(void *unused) {
    mg_tensor product = {NULL, 0, {0}}, same = product, total = product;
    assert(mg_my_ops_product(&square, &square, &product) == 0);
    assert(product.rank == 2 && product.shape[1] == SIZE && product.data[SIZE * SIZE - 1] == 4 * SIZE);
    assert(mg_my_ops_free(&square, &same, &total) == 0);
    assert(same.data != square.data && same.data[0] == 2 && total.rank == 0 && *total.data == 2 * SIZE * SIZE);

    mg_tensor row = {square.data, 2, {1, SIZE}}, none = {NULL, 0, {0}};
    assert(mg_my_ops_product(&row, &row, &none) != 0 && !none.data);
    assert(strstr(mgrt_my_ops_error(), "inner dimensions differ"));
    assert(mg_my_ops_product(&square, &square, &total) != 0);

    free(product.data);
    free(same.data);
    free(total.data);
    return unused;
}

int main(void) {
    mg_tensor twos = {(double *)malloc(SIZE * SIZE * sizeof(double)), 2, {SIZE, SIZE}};
    for (int i = 0; i < SIZE * SIZE; i++) {
        twos.data[i] = 2;
    }
    square = twos;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        pthread_create(&threads[i], NULL, call, NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    mgrt_my_ops_shutdown();
    call(NULL);
    free(twos.data);
    puts("ok");
}
