/* What the C functions of a library have in common: checking the caller's tensors, and handing results over. */
#include "mgrt.h"

static thread_local char last_failure[MGRT_ERROR_BYTES];

mgrt_context *mgrt_enter(void) {
    mgrt_context *context = mgrt_open(0, MGRT_PRETTY, nullptr, nullptr);
    if (!context) {
        snprintf(last_failure, sizeof last_failure, "mg.alloc: not enough memory");
    }
    return context;
}

int32_t mgrt_leave(mgrt_context *context, int32_t status) {
    if (status != MGRT_OK) {
        memcpy(last_failure, context->error, sizeof last_failure);
    }
    mgrt_close(context);
    return status;
}

const char *mgrt_last_failure(void) {
    return last_failure;
}

mgrt_free mgrt_deallocator(void) {
    return free;
}

/* With `shape` null, any dimensions that a tensor can have will do. */
static bool fits(const mg_tensor *tensor, int64_t rank, const int64_t *shape) {
    if (!tensor || tensor->rank != rank) {
        return false;
    }
    double elements = 1;
    for (int64_t axis = 0; axis < rank; axis++) {
        int64_t size = tensor->shape[axis];
        if (size < 0 || size > MGRT_MAX_ELEMENTS || (shape && size != shape[axis])) {
            return false;
        }
        elements *= (double)size;
    }
    return elements == 0 || (tensor->data && elements <= (double)MGRT_MAX_ELEMENTS);
}

int32_t mgrt_check_argument(mgrt_context *context, const mg_tensor *argument, int64_t rank, const int64_t *shape,
                            const char *message) {
    return fits(argument, rank, shape) ? MGRT_OK : mgrt_fail(context, "%s", message);
}

int32_t mgrt_check_result(mgrt_context *context, const mg_tensor *result, int64_t rank, const int64_t *shape,
                          const char *message) {
    return result && !result->data ? MGRT_OK : mgrt_check_argument(context, result, rank, shape, message);
}

void mgrt_hand_over(mgrt_context *context, mg_tensor *result, double *data, int64_t rank, const int64_t *shape) {
    size_t elements = 1;
    for (int64_t axis = 0; axis < rank; axis++) {
        result->shape[axis] = shape[axis];
        elements *= (size_t)shape[axis];
    }
    result->rank = rank;
    if (result->data) {
        memcpy(result->data, data, elements * sizeof *data);
    } else {
        mgrt_disown(context, data);
        result->data = data;
    }
}
