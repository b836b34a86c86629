/* Turns the elements of a .npy file into row-major floats or doubles. */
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

static uint64_t bits_of(const mgrt_npy *array, const unsigned char *element) {
    int bytes = array->element_bytes;
    uint64_t bits = 0;
    for (int i = 0; i < bytes; i++) {
        bits = bits << 8 | element[array->big_endian ? i : bytes - 1 - i];
    }
    return bits;
}

static double decode(const mgrt_npy *array, uint64_t bits) {
    int bytes = array->element_bytes, unused_bits = 64 - 8 * bytes;
    switch (array->kind) {
    case 'b':
        return bits != 0;
    case 'u':
        return (double)bits;
    case 'i':
        return (double)((int64_t)(bits << unused_bits) >> unused_bits);
    case 'B':
        return from_float(bits << 16, 4);
    default:
        return from_float(bits, bytes);
    }
}

/* A double holds 53 bits, from the highest that is set to the lowest. Rounding could make two ids equal. */
static bool is_rounded(const mgrt_npy *array, uint64_t bits) {
    uint64_t magnitude = array->kind == 'i' && bits >> 63 ? -bits : bits;
    return (array->kind == 'i' || array->kind == 'u') && magnitude >> 53 && magnitude >> __builtin_ctzll(magnitude) >> 53;
}

static const char *name_rounded(const mgrt_npy *array, uint64_t bits, int64_t offset, char *room) {
    bool is_negative = array->kind == 'i' && bits >> 63;
    int length = snprintf(room, MGRT_NPY_REASON_BYTES, "%s%llu at [", is_negative ? "-" : "", is_negative ? -bits : bits);
    for (int64_t axis = 0; axis < array->rank; axis++) {
        int64_t index = offset / mgrt_product(array->shape + axis + 1, array->rank - axis - 1) % array->shape[axis];
        length += snprintf(room + length, (size_t)(MGRT_NPY_REASON_BYTES - length), "%s%lld", axis ? ", " : "", index);
    }
    snprintf(room + length, (size_t)(MGRT_NPY_REASON_BYTES - length),
             "] is an integer past 2^53 that f64 cannot hold exactly; to have it rounded, save it with astype(float)");
    return room;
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

const char *mgrt_read_npy_elements(mgrt_source *source, const mgrt_npy *array, void *data, mgrt_type type,
                                   char room[static MGRT_NPY_REASON_BYTES]) {
    int64_t elements = mgrt_product(array->shape, array->rank);
    if (array->kind == 'f' && array->element_bytes == type && !array->big_endian && !array->fortran_order) {
        return mgrt_source_read(source, data, (size_t)(elements * type));
    }
    position at = {};
    for (int64_t axis = 0; axis < array->rank; axis++) {
        at.strides[axis] = mgrt_product(array->shape + axis + 1, array->rank - axis - 1);
    }
    unsigned char chunk[CHUNK_BYTES];
    int64_t per_chunk = CHUNK_BYTES / array->element_bytes;
    for (int64_t done = 0; done < elements; done += per_chunk) {
        int64_t count = elements - done < per_chunk ? elements - done : per_chunk;
        const char *reason = mgrt_source_read(source, chunk, (size_t)(count * array->element_bytes));
        if (reason) {
            return reason;
        }
        for (int64_t i = 0; i < count; i++) {
            uint64_t bits = bits_of(array, chunk + i * array->element_bytes);
            int64_t offset = array->fortran_order ? at.offset : done + i;
            if (is_rounded(array, bits)) {
                return name_rounded(array, bits, offset, room);
            }
            mgrt_set(data, type, offset, decode(array, bits));
            if (array->fortran_order) {
                advance(&at, array);
            }
        }
    }
    return nullptr;
}
