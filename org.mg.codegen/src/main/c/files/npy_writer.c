/* Writes a .npy file of version 1. */
#include "npy.h"

enum { NPY_ALIGNMENT = 64, NPY_PREFIX_BYTES = MGRT_NPY_MAGIC_BYTES + 4 };

void mgrt_write_npy(mgrt_sink *sink, const mgrt_item *tensor) {
    char header[320];
    int length = snprintf(header, sizeof header, "{'descr': '<f%lld', 'fortran_order': False, 'shape': (", tensor->type);
    for (int64_t axis = 0; axis < tensor->rank; axis++) {
        const char *after = axis + 1 < tensor->rank ? ", " : tensor->rank == 1 ? "," : "";
        length += snprintf(header + length, sizeof header - (size_t)length, "%lld%s", tensor->shape[axis], after);
    }
    length += snprintf(header + length, sizeof header - (size_t)length, "), }");
    int padding = NPY_ALIGNMENT - 1 - (NPY_PREFIX_BYTES + length) % NPY_ALIGNMENT;
    int padded_length = length + padding + 1;
    char version_and_length[] = {1, 0, (char)padded_length, (char)(padded_length >> 8)};

    mgrt_put(sink, MGRT_NPY_MAGIC);
    mgrt_put_bytes(sink, version_and_length, sizeof version_and_length);
    mgrt_put(sink, header);
    mgrt_put_spaces(sink, padding);
    mgrt_put(sink, "\n");
    size_t elements = (size_t)mgrt_product(tensor->shape, tensor->rank);
    mgrt_put_bytes(sink, tensor->data, elements * (size_t)tensor->type);
}
