/* Tensor memory. Buffers carry no header, so that a library's caller can pass a result to `free`. */
#include "mgrt.h"

enum { ALIGNMENT = 64, MAX_SPARE_BUFFERS = 64 };
static constexpr int64_t MAX_SPARE_ELEMENTS = (int64_t)8 << 20;

/* Frees the oldest spare buffers, so that keeping them adds little to the peak. */
static void trim(mgrt_buffers *spare) {
    int64_t elements = 0;
    for (int64_t i = 0; i < spare->count; i++) {
        elements += spare->items[i].elements;
    }
    while (elements > MAX_SPARE_ELEMENTS || spare->count > MAX_SPARE_BUFFERS) {
        mgrt_buffer oldest = mgrt_take_at(spare, 0);
        elements -= oldest.elements;
        free(oldest.data);
    }
}

static double *obtain(mgrt_buffers *spare, int64_t elements) {
    double *kept = mgrt_take_sized(spare, elements);
    if (kept) {
        return kept;
    }
    trim(spare);
    void *data;
    size_t bytes = (size_t)(elements ? elements : 1) * sizeof(double);
    return posix_memalign(&data, ALIGNMENT, bytes) == 0 ? data : nullptr;
}

double mgrt_elements(int64_t rank, const int64_t *shape) {
    double elements = 1;
    for (int64_t axis = 0; axis < rank; axis++) {
        elements *= (double)shape[axis];
    }
    return elements;
}

void mgrt_fail_allocation(mgrt_context *context, double elements, const char *site) {
    mgrt_fail(context, "mg.alloc: not enough memory\n  at %s: a tensor of %.0f elements needs %.4g GiB", site, elements,
              elements * sizeof(double) / (1 << 30));
}

double *mgrt_allocate(mgrt_context *context, int64_t rank, const int64_t *shape, const char *site) {
    double elements = mgrt_elements(rank, shape);
    bool fits = elements <= (double)MGRT_MAX_ELEMENTS && mgrt_reserve(&context->live);
    double *data = fits ? obtain(&context->spare, (int64_t)elements) : nullptr;
    if (!data) {
        mgrt_fail_allocation(context, elements, site);
        return nullptr;
    }
    context->live.items[context->live.count++] = (mgrt_buffer){data, (int64_t)elements};
    return data;
}

void mgrt_release(mgrt_context *context, double *data) {
    mgrt_buffer buffer = mgrt_take(&context->live, data);
    if (mgrt_reserve(&context->spare)) {
        context->spare.items[context->spare.count++] = buffer;
    } else {
        free(data);
    }
}

void mgrt_disown(mgrt_context *context, const double *data) {
    mgrt_take(&context->live, data);
}

static void free_buffers(mgrt_buffers *buffers) {
    for (int64_t i = 0; i < buffers->count; i++) {
        free(buffers->items[i].data);
    }
    free(buffers->items);
    *buffers = (mgrt_buffers){};
}

void mgrt_free_all(mgrt_context *context) {
    free_buffers(&context->live);
    free_buffers(&context->spare);
}
