/* Tensor memory on a device. The driver's allocations are slow and its frees wait for the GPU, so released memory is
 * kept until the device has no other. With one stream, it can serve again while kernels that use it are still queued. */
#include "device.h"

enum { SMALLEST_CLASS = 512, CLASSES_PER_DOUBLING_LOG2 = 3 };

/* At most an eighth more, so that a tensor that grows with each iteration seldom needs new memory. */
static int64_t size_class(int64_t bytes) {
    if (bytes <= SMALLEST_CLASS) {
        return SMALLEST_CLASS;
    }
    int64_t step = (int64_t)1 << (63 - __builtin_clzll((uint64_t)bytes) - CLASSES_PER_DOUBLING_LOG2);
    return (bytes + step - 1) / step * step;
}

static int32_t free_buffers(const mgrt_driver *driver, mgrt_buffers *buffers) {
    int32_t status = MGRT_OK;
    while (buffers->count > 0) {
        status = driver->free(buffers->items[--buffers->count].data) == MGRT_OK ? status : MGRT_FAILED;
    }
    return status;
}

int32_t mgrt_empty_pool(mgrt_device *device) {
    return free_buffers(device->driver, &device->spare);
}

static int32_t obtain(mgrt_device *device, int64_t bytes, mgrt_buffer *buffer) {
    const mgrt_driver *driver = device->driver;
    buffer->bytes = driver->pools ? size_class(bytes) : bytes;
    buffer->data = mgrt_take_sized(&device->spare, buffer->bytes);
    if (buffer->data) {
        return MGRT_OK;
    }
    int32_t status = driver->allocate(&buffer->data, buffer->bytes);
    if (status != MGRT_NO_MEMORY || !driver->pools) {
        return status;
    }
    buffer->bytes = bytes;
    status = mgrt_empty_pool(device);
    return status == MGRT_OK ? driver->allocate(&buffer->data, bytes) : status;
}

void *mgpuMemAlloc(mgrt_context *context, mgrt_type type, int64_t rank, const int64_t *shape, const char *site) {
    mgrt_device *device = context->device;
    double elements = mgrt_elements(rank, shape);
    mgrt_buffer buffer = {};
    int32_t status = elements <= (double)MGRT_MAX_ELEMENTS && mgrt_reserve(&device->live)
                         ? obtain(device, (elements > 0 ? (int64_t)elements : 1) * type, &buffer)
                         : MGRT_NO_MEMORY;
    if (status == MGRT_NO_MEMORY) {
        mgrt_fail_allocation(context, type, elements, site);
    }
    if (status != MGRT_OK) {
        return nullptr;
    }
    device->live.items[device->live.count++] = buffer;
    return buffer.data;
}

int32_t mgpuMemFree(mgrt_context *context, void *data) {
    mgrt_device *device = context->device;
    mgrt_buffer buffer = mgrt_take(&device->live, data);
    if (!device->driver->pools || !mgrt_reserve(&device->spare)) {
        return device->driver->free(data);
    }
    device->spare.items[device->spare.count++] = buffer;
    return MGRT_OK;
}

int32_t mgrt_free_device_memory(mgrt_device *device) {
    int32_t status = free_buffers(device->driver, &device->live);
    status = mgrt_empty_pool(device) == MGRT_OK ? status : MGRT_FAILED;
    free(device->live.items);
    free(device->spare.items);
    return status;
}
