/* NumPy's .npy format. The compiler's NpyHeader accepts the same files, and refuses with the same words. */
#pragma once

#include "source.h"

static constexpr char MGRT_NPY_MAGIC[] = "\x93NUMPY";
enum { MGRT_NPY_MAGIC_BYTES = sizeof MGRT_NPY_MAGIC - 1 };

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "'<f8' data is read and written as it lies in memory");

typedef struct {
    /* NumPy's letter: 'b' for bool, 'i', 'u' or 'f'; or 'B' for bfloat16. */
    char kind;
    int element_bytes;
    bool big_endian, fortran_order;
    int64_t rank, shape[MGRT_MAX_RANK];
} mgrt_npy;

/* npy_header.c. Leaves the source at its first element, having checked that all of them are there. */
const char *mgrt_read_npy_header(mgrt_source *source, mgrt_npy *array);
/* That the shape is within the limit, and its elements within so many bytes. */
const char *mgrt_check_npy_size(const mgrt_npy *array, uint64_t data_bytes);
/* npy_elements.c. A reason that names an element is written to `room`. */
enum { MGRT_NPY_REASON_BYTES = 320 };
const char *mgrt_read_npy_elements(mgrt_source *source, const mgrt_npy *array, void *data, mgrt_type type,
                                   char room[static MGRT_NPY_REASON_BYTES]);

/* npy_writer.c */
void mgrt_write_npy(mgrt_sink *sink, const mgrt_item *tensor);
