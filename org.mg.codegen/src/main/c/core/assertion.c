/* `assert`, and the checks of --check-nan. */
#include "mgrt.h"
#include "print/template.h"

/* The first place at which the assertion fails, and the next tensor to show there. */
typedef struct {
    const mgrt_item *holds, *shown;
    int64_t position;
} place;

static int64_t index_along(const place *at, int64_t axis) {
    const mgrt_item *holds = at->holds;
    return at->position / mgrt_product(holds->shape + axis + 1, holds->rank - axis - 1) % holds->shape[axis];
}

static void fill(mgrt_sink *sink, const char *format, void *source) {
    place *at = source;
    if (strcmp(format, "@") == 0) {
        for (int64_t axis = 0; axis < at->holds->rank; axis++) {
            int64_t index = index_along(at, axis);
            mgrt_put(sink, axis == 0 ? "[" : ", ");
            mgrt_put_sizes(sink, &index, 1, "");
        }
        mgrt_put(sink, "]");
        return;
    }
    const mgrt_item *shown = at->shown++;
    int64_t position = 0;
    for (int64_t axis = 0; axis < shown->rank; axis++) {
        position = position * shown->shape[axis] + (shown->shape[axis] == 1 ? 0 : index_along(at, axis));
    }
    mgrt_put_formatted(sink, mgrt_element(shown, position), shown->type, format);
}

int32_t mgrt_assert(mgrt_context *context, const char *message, const mgrt_item *tensors) {
    int64_t count = mgrt_product(tensors->shape, tensors->rank);
    for (int64_t i = 0; i < count; i++) {
        if (!(__builtin_fabs(mgrt_element(tensors, i)) > 0)) {
            mgrt_sink sink;
            mgrt_text text = {context->error, sizeof context->error};
            mgrt_sink_into(&sink, &text);
            place at = {tensors, tensors + 1, i};
            mgrt_put_template(&sink, message, fill, &at);
            mgrt_sink_flush(&sink);
            mgrt_verdict verdict = mgrt_tell(context, MGRT_ASSERTION, tensors + 1, at.shown - tensors - 1);
            return verdict == MGRT_SKIP ? MGRT_OK : MGRT_FAILED;
        }
    }
    return MGRT_OK;
}
