/* Calls defs with records: a tensor for each field, in the order that the header shows. */
#include "records.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const mg_tensor FRESH = {NULL, 0, {0}};

/* Frees the result, and leaves it ready for the next call. */
static double take(mg_tensor *result, int position) {
    double value = result->data[position];
    free(result->data);
    *result = FRESH;
    return value;
}

static void show_failure(int status) {
    assert(status != 0);
    puts(mgrt_records_error());
}

int main(void) {
    double values[] = {1, 2, 3, 4}, two = 2;
    mg_tensor w = {values, 2, {2, 2}}, pair = {values, 1, {2}}, three = {values, 1, {3}}, four = {values, 1, {4}};
    mg_tensor scale = {&two, 0, {0}}, none = {values, 1, {0}};
    mg_tensor r[4] = {FRESH, FRESH, FRESH, FRESH};

    assert(mg_records_step(&w, &pair, &scale, &pair, &r[0], &r[1], &r[2], &r[3]) == 0);
    assert(take(&r[0], 3) == 2 && take(&r[1], 1) == 1 && take(&r[2], 0) == -6 && take(&r[3], 0) == 37);
    assert(mg_records_halves(&four, &r[0], &r[1]) == 0 && r[1].shape[0] == 2);
    assert(take(&r[0], 1) == 2 && take(&r[1], 0) == 3);
    assert(mg_records_differences(&four, &pair, &r[0]) == 0 && r[0].shape[0] == 3 && take(&r[0], 2) == 3);
    assert(mg_records_report(&w, &pair, &r[0]) == 0 && take(&r[0], 1) == 2);

    show_failure(mg_records_step(&w, &three, &scale, &pair, &r[0], &r[1], &r[2], &r[3]));
    show_failure(mg_records_step(&w, &pair, &scale, &pair, &r[0], &three, &r[2], &r[3]));
    show_failure(mg_records_halves(&three, &r[0], &r[1]));
    show_failure(mg_records_differences(&none, &pair, &r[0]));
    show_failure(mg_records_differences(&four, &three, &r[0]));
    double start[] = {5, 2};
    mg_tensor x = {start, 1, {2}};
    show_failure(mg_records_countdown(&x, &r[0]));
    assert(r[0].data == NULL && r[2].data == NULL);
    return 0;
}
