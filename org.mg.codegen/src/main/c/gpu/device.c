/* A context's device: its module, launches, copies and constants. */
#include "device.h"

static int32_t no_memory(mgrt_context *context) {
    return mgrt_fail(context, "mg.alloc: not enough memory");
}

int32_t mgrt_attach(mgrt_context *context, const mgrt_driver *driver) {
    context->device = calloc(1, sizeof *context->device);
    if (!context->device) {
        return no_memory(context);
    }
    context->device->driver = driver;
    return MGRT_OK;
}

int32_t mgrt_detach(mgrt_context *context) {
    mgrt_device *device = context->device;
    if (!device) {
        return MGRT_OK;
    }
    int32_t status = mgrt_free_device_memory(device);
    free(device->kernels.entries);
    free(device->constants.entries);
    free(device);
    context->device = nullptr;
    return status;
}

/* Code and a launch's stacks take memory too, which the pool may be holding. Whether a call that gave this status should be
 * made again; if not, the status becomes the final one. */
static bool has_made_room(mgrt_context *context, int32_t *status) {
    if (*status != MGRT_NO_MEMORY) {
        return false;
    }
    *status = context->device->spare.count > 0 ? mgrt_empty_pool(context->device) : no_memory(context);
    return *status == MGRT_OK;
}

int32_t mgpuModuleLoadJIT(mgrt_context *context, const char *ptx) {
    int32_t status;
    do {
        status = context->device->driver->load(ptx);
    } while (has_made_room(context, &status));
    return status;
}

int32_t mgpuLaunchKernel(mgrt_context *context, const char *name, int64_t grid_x, int64_t grid_y, int64_t grid_z,
                         int64_t block_x, int64_t block_y, int64_t block_z, const int64_t *values, int64_t count) {
    const mgrt_driver *driver = context->device->driver;
    void **kernel = mgrt_table_place(&context->device->kernels, name);
    if (!kernel) {
        return no_memory(context);
    }
    
    const void *parameters[count + 1];
    for (int64_t i = 0; i < count; i++) {
        parameters[i] = values + i;
    }
    parameters[count] = nullptr;
    const int64_t extents[] = {grid_x, grid_y, grid_z, block_x, block_y, block_z};
    int32_t status;
    do {
        status = *kernel ? MGRT_OK : driver->find(kernel, name);
        status = status == MGRT_OK ? driver->launch(*kernel, extents, parameters) : status;
    } while (has_made_room(context, &status));
    return status;
}

int32_t mgpuMemcpy(mgrt_context *context, void *to, const void *from, int64_t bytes, mgrt_direction direction) {
    return bytes == 0 ? MGRT_OK : context->device->driver->copy(to, from, bytes, direction);
}

int32_t mgpuStreamSynchronize(mgrt_context *context) {
    return context->device->driver->synchronize();
}

void *mgrt_constant(mgrt_context *context, const void *values, mgrt_type type, int64_t count, const char *site) {
    void **uploaded = mgrt_table_place(&context->device->constants, values);
    if (!uploaded) {
        no_memory(context);
        return nullptr;
    }
    if (!*uploaded) {
        void *data = mgpuMemAlloc(context, type, 1, &count, site);
        if (data && mgpuMemcpy(context, data, values, count * type, MGRT_TO_DEVICE) == MGRT_OK) {
            *uploaded = data;
        }
    }
    return *uploaded;
}

void *mgrt_to_host(mgrt_context *context, void *data, mgrt_type type, int64_t rank, const int64_t *shape,
                   const char *site) {
    void *copy = mgrt_allocate(context, type, rank, shape, site);
    if (!copy) {
        return nullptr;
    }
    int64_t bytes = (int64_t)mgrt_elements(rank, shape) * type;
    bool moved = mgpuMemcpy(context, copy, data, bytes, MGRT_TO_HOST) == MGRT_OK && mgpuMemFree(context, data) == MGRT_OK;
    return moved ? copy : nullptr;
}
