/* Turns the elements of a .npy file into row-major doubles. */
#include "npy.h"

enum { CHUNK_BYTES = 16384 };

/* By hand: on older CPUs a _Float16 would need a helper from the compiler's own library. */
static double from_float16(uint64_t bits) {
    uint64_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent == 31  ? (fraction ? __builtin_nan("") : __builtin_inf())
                       : exponent == 0 ? (double)fraction * 0x1p-24
                                       : (double)((1024 + fraction) << exponent) * 0x1p-25;
    return bits >> 15 ? -magnitude : magnitude;
}

static double from_float(uint64_t bits, int bytes) {
    union {
        uint64_t bits;
        float single;
        double full;
    } view = {bits};
    return bytes == 2 ? from_float16(bits) : bytes == 4 ? view.single : view.full;
}

static double decode(const mgrt_npy *array, const unsigned char *element) {
    int bytes = array->element_bytes, unused_bits = 64 - 8 * bytes;
    uint64_t bits = 0;
    for (int i = 0; i < bytes; i++) {
        bits = bits << 8 | element[array->big_endian ? i : bytes - 1 - i];
    }
    switch (array->kind) {
    case 'b':
        return bits != 0;
    case 'u':
        return (double)bits;
    case 'i':
        return (double)((int64_t)(bits << unused_bits) >> unused_bits);
    default:
        return from_float(bits, bytes);
    }
}

/* Where the next element of a file in Fortran order, whose first axis runs fastest, belongs. */
typedef struct {
    int64_t index[MGRT_MAX_RANK], strides[MGRT_MAX_RANK];
    int64_t offset;
} position;

static void advance(position *at, const mgrt_npy *array) {
    for (int64_t axis = 0; axis < array->rank; axis++) {
        at->offset += at->strides[axis];
        if (++at->index[axis] < array->shape[axis]) {
            return;
        }
        at->offset -= at->strides[axis] * array->shape[axis];
        at->index[axis] = 0;
    }
}

const char *mgrt_read_npy_elements(int file, const mgrt_npy *array, double *data) {
    int64_t elements = mgrt_product(array->shape, array->rank);
    if (array->kind == 'f' && array->element_bytes == sizeof *data && !array->big_endian && !array->fortran_order) {
        return mgrt_read_exactly(file, data, (size_t)elements * sizeof *data);
    }
    position at = {};
    for (int64_t axis = 0; axis < array->rank; axis++) {
        at.strides[axis] = mgrt_product(array->shape + axis + 1, array->rank - axis - 1);
    }
    unsigned char chunk[CHUNK_BYTES];
    int64_t per_chunk = CHUNK_BYTES / array->element_bytes;
    for (int64_t done = 0; done < elements; done += per_chunk) {
        int64_t count = elements - done < per_chunk ? elements - done : per_chunk;
        const char *reason = mgrt_read_exactly(file, chunk, (size_t)(count * array->element_bytes));
        if (reason) {
            return reason;
        }
        for (int64_t i = 0; i < count; i++) {
            double value = decode(array, chunk + i * array->element_bytes);
            if (array->fortran_order) {
                data[at.offset] = value;
                advance(&at, array);
            } else {
                data[done + i] = value;
            }
        }
    }
    return nullptr;
}
