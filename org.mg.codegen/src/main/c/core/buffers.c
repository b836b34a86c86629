/* Lists of buffers, oldest first. Searches start from the end: the youngest die first. */
#include "mgrt.h"

bool mgrt_reserve(mgrt_buffers *buffers) {
    if (buffers->count < buffers->capacity) {
        return true;
    }
    int64_t capacity = 2 * buffers->capacity + 16;
    mgrt_buffer *items = realloc(buffers->items, (size_t)capacity * sizeof *items);
    if (items) {
        buffers->items = items;
        buffers->capacity = capacity;
    }
    return items != nullptr;
}

mgrt_buffer mgrt_take_at(mgrt_buffers *buffers, int64_t index) {
    mgrt_buffer *item = buffers->items + index;
    mgrt_buffer taken = *item;
    buffers->count--;
    memmove(item, item + 1, (size_t)(buffers->count - index) * sizeof *item);
    return taken;
}

mgrt_buffer mgrt_take(mgrt_buffers *buffers, const void *data) {
    int64_t index = buffers->count - 1;
    while (buffers->items[index].data != data) {
        index--;
    }
    return mgrt_take_at(buffers, index);
}

void *mgrt_take_sized(mgrt_buffers *buffers, int64_t bytes) {
    for (int64_t i = buffers->count - 1; i >= 0; i--) {
        if (buffers->items[i].bytes == bytes) {
            return mgrt_take_at(buffers, i).data;
        }
    }
    return nullptr;
}
