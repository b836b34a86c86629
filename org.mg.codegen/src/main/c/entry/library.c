/* What the C functions of a library have in common: checking the caller's tensors, and handing results over. */
#include "system/machine.h"

static thread_local char last_failure[MGRT_ERROR_BYTES];

mgrt_context *mgrt_enter(void) {
    const char *objection = mgrt_cpu_objection();
    if (objection) {
        snprintf(last_failure, sizeof last_failure, "mg.cpu: the library was %s", objection);
        return nullptr;
    }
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

typedef struct {
    char text[MGRT_MAX_RANK * sizeof "x-9223372036854775808"];
} shape_text;

/* As the language writes it. */
static shape_text spell(int64_t rank, const int64_t *shape) {
    shape_text spelled = {"[]"};
    size_t length = 0;
    for (int64_t axis = 0; axis < rank; axis++) {
        length += (size_t)snprintf(spelled.text + length, sizeof spelled.text - length, axis ? "x%lld" : "%lld",
                                   shape[axis]);
    }
    return spelled;
}

static bool is_possible(int64_t rank, const int64_t *shape) {
    for (int64_t axis = 0; axis < rank; axis++) {
        if (shape[axis] < 0 || shape[axis] > MGRT_MAX_ELEMENTS) {
            return false;
        }
    }
    return mgrt_elements(rank, shape) <= (double)MGRT_MAX_ELEMENTS;
}

/* That it is a tensor at all. Here and below, `subject` is such as "f: argument 'a'". */
static int32_t check_tensor(mgrt_context *context, const mg_tensor *tensor, const char *subject) {
    if (!tensor) {
        return mgrt_fail(context, "%s is NULL", subject);
    }
    if (tensor->rank < 0 || tensor->rank > MGRT_MAX_RANK) {
        return mgrt_fail(context, "%s has rank %lld, which no tensor has", subject, tensor->rank);
    }
    if (!is_possible(tensor->rank, tensor->shape)) {
        return mgrt_fail(context, "%s has shape %s, which no tensor has", subject,
                         spell(tensor->rank, tensor->shape).text);
    }
    if (!tensor->data && mgrt_elements(tensor->rank, tensor->shape) > 0) {
        return mgrt_fail(context, "%s has shape %s, but no data", subject, spell(tensor->rank, tensor->shape).text);
    }
    return MGRT_OK;
}

static int32_t fail_shape(mgrt_context *context, const mg_tensor *tensor, const char *needed, const char *subject) {
    return mgrt_fail(context, "%s has the wrong shape: %s where %s is needed", subject,
                     spell(tensor->rank, tensor->shape).text, needed);
}

/* The first check of an argument, before the sizes are known. `declared` is its parameter's shape, such as "n x 3". */
int32_t mgrt_check_rank(mgrt_context *context, const mg_tensor *argument, int64_t rank, const char *declared,
                        const char *subject) {
    if (check_tensor(context, argument, subject) != MGRT_OK) {
        return MGRT_FAILED;
    }
    return argument->rank == rank ? MGRT_OK : fail_shape(context, argument, declared, subject);
}

int32_t mgrt_check_argument(mgrt_context *context, const mg_tensor *argument, int64_t rank, const int64_t *shape,
                            const char *subject) {
    bool fits = argument->rank == rank;
    for (int64_t axis = 0; fits && axis < rank; axis++) {
        fits = argument->shape[axis] == shape[axis];
    }
    return fits ? MGRT_OK : fail_shape(context, argument, spell(rank, shape).text, subject);
}

int32_t mgrt_check_result(mgrt_context *context, const mg_tensor *result, int64_t rank, const int64_t *shape,
                          const char *subject) {
    if (result && !result->data) {
        return MGRT_OK;
    }
    int32_t status = check_tensor(context, result, subject);
    return status == MGRT_OK ? mgrt_check_argument(context, result, rank, shape, subject) : status;
}

void mgrt_hand_over(mgrt_context *context, mg_tensor *result, void *data, mgrt_type type, int64_t rank,
                    const int64_t *shape) {
    size_t elements = 1;
    for (int64_t axis = 0; axis < rank; axis++) {
        result->shape[axis] = shape[axis];
        elements *= (size_t)shape[axis];
    }
    result->rank = rank;
    if (result->data) {
        memcpy(result->data, data, elements * (size_t)type);
    } else {
        mgrt_disown(context, data);
        result->data = data;
    }
}
