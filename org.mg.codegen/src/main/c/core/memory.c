/* Tensor memory. Buffers carry no header, so that a library's caller can pass a result to `free`. Released ones are kept
 * for the next tensor of their size, even in the next call: fresh memory costs a page fault for every 4 KiB. */
#include "mgrt.h"

enum { MAX_SPARE_BUFFERS = 128 };
static constexpr int64_t MAX_SPARE_BYTES = (int64_t)128 << 20;

/* The spare buffers of the context that was closed last. */
static mgrt_buffers *bequest;

/* Frees the oldest spare buffers, so that keeping them adds little to the peak. */
static void trim(mgrt_buffers *spare) {
    int64_t bytes = 0;
    for (int64_t i = 0; i < spare->count; i++) {
        bytes += spare->items[i].bytes;
    }
    while (bytes > MAX_SPARE_BYTES || spare->count > MAX_SPARE_BUFFERS) {
        mgrt_buffer oldest = mgrt_take_at(spare, 0);
        bytes -= oldest.bytes;
        free(oldest.data);
    }
}

static void *obtain(mgrt_buffers *spare, int64_t bytes) {
    void *data = mgrt_take_sized(spare, bytes);
    if (data) {
        return data;
    }
    trim(spare);
    return mgrt_tensor_memory(bytes ? (size_t)bytes : 1);
}

double mgrt_elements(int64_t rank, const int64_t *shape) {
    double elements = 1;
    for (int64_t axis = 0; axis < rank; axis++) {
        elements *= (double)shape[axis];
    }
    return elements;
}

void mgrt_fail_allocation(mgrt_context *context, mgrt_type type, double elements, const char *site) {
    mgrt_fail(context, "mg.alloc: not enough memory\n  at %s: a tensor of %.0f elements needs %.4g GiB", site, elements,
              elements * (double)type / (1 << 30));
}

static bool is_within_limit(const mgrt_context *context, double bytes) {
    for (int64_t i = 0; context->memory_limit && i < context->live.count; i++) {
        bytes += (double)context->live.items[i].bytes;
    }
    return !context->memory_limit || bytes <= (double)context->memory_limit;
}

void *mgrt_allocate(mgrt_context *context, mgrt_type type, int64_t rank, const int64_t *shape, const char *site) {
    double elements = mgrt_elements(rank, shape);
    bool fits = elements <= (double)MGRT_MAX_ELEMENTS && is_within_limit(context, elements * (double)type) &&
                mgrt_reserve(&context->live);
    void *data = fits ? obtain(&context->spare, (int64_t)elements * type) : nullptr;
    if (!data) {
        mgrt_fail_allocation(context, type, elements, site);
        return nullptr;
    }
    context->live.items[context->live.count++] = (mgrt_buffer){data, (int64_t)elements * type};
    return data;
}

void mgrt_convert(void *to, mgrt_type to_type, const void *from, mgrt_type from_type, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        mgrt_set(to, to_type, i, mgrt_get(from, from_type, i));
    }
}

/* A loop for each type, which the compiler can vectorise. */
void mgrt_add(void *to, const void *from, mgrt_type type, int64_t count) {
    for (int64_t i = 0; type == MGRT_F32 && i < count; i++) {
        ((float *)to)[i] += ((const float *)from)[i];
    }
    for (int64_t i = 0; type == MGRT_F64 && i < count; i++) {
        ((double *)to)[i] += ((const double *)from)[i];
    }
}

void mgrt_will_overwrite(mgrt_context *context, const void *data) {
    mgrt_tell(context, MGRT_DISPOSAL, data, 0);
}

void mgrt_release(mgrt_context *context, void *data) {
    mgrt_will_overwrite(context, data);
    mgrt_buffer buffer = mgrt_take(&context->live, data);
    if (mgrt_reserve(&context->spare)) {
        context->spare.items[context->spare.count++] = buffer;
    } else {
        free(data);
    }
}

void mgrt_disown(mgrt_context *context, const void *data) {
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

static void discard(mgrt_buffers *buffers) {
    if (buffers) {
        free_buffers(buffers);
        free(buffers);
    }
}

void mgrt_bequeath(mgrt_context *context) {
    mgrt_buffers *left = calloc(1, sizeof *left);
    if (left) {
        trim(&context->spare);
        *left = context->spare;
        context->spare = (mgrt_buffers){};
        discard(__atomic_exchange_n(&bequest, left, __ATOMIC_ACQ_REL));
    }
}

void mgrt_inherit(mgrt_context *context) {
    mgrt_buffers *left = __atomic_exchange_n(&bequest, nullptr, __ATOMIC_ACQ_REL);
    if (left) {
        context->spare = *left;
        free(left);
    }
}

[[gnu::destructor]] void mgrt_free_bequest(void) {
    discard(__atomic_exchange_n(&bequest, nullptr, __ATOMIC_ACQ_REL));
}
