/* Running on a GPU. Generated code calls the `mgpu` functions, which are named as MLIR's runtime wrappers are, and
 * those call a driver: JCuda, the simulator, or cuda.c. A `void *` that they give is an address on the device. */
#pragma once

#include "mgrt.h"

typedef enum : int64_t { MGRT_TO_DEVICE, MGRT_TO_HOST, MGRT_WITHIN_DEVICE } mgrt_direction;

/* Each function gives a status, and the driver keeps the reason for a failure to tell it itself. That of allocate,
 * load, find and launch is MGRT_NO_MEMORY if freeing other memory could help. */
typedef struct {
    int32_t (*allocate)(void **address, int64_t bytes);
    int32_t (*free)(void *address);
    int32_t (*copy)(void *to, const void *from, int64_t bytes, mgrt_direction direction);
    int32_t (*load)(const char *ptx);
    int32_t (*find)(void **kernel, const char *name);
    /* The extents are the grid's three and then the block's. */
    int32_t (*launch)(void *kernel, const int64_t *extents, const void **parameters);
    int32_t (*synchronize)(void);
    /* Whether released memory is kept for the next tensor. That would hide faults from the simulator. */
    bool pools;
} mgrt_driver;

/* A hash table from addresses to addresses. */
typedef struct {
    struct mgrt_pair {
        const void *key;
        void *value;
    } *entries;
    size_t count, capacity;
} mgrt_table;

struct mgrt_device {
    const mgrt_driver *driver;
    mgrt_buffers live, spare;
    mgrt_table kernels, constants;
};

/* table.c. Gives the place of the key's value, which is null at first, or null if there is no room for it. */
void **mgrt_table_place(mgrt_table *table, const void *key);

/* device.c. The driver has to last until mgrt_detach. */
MGRT_EXPORT int32_t mgrt_attach(mgrt_context *context, const mgrt_driver *driver);
int32_t mgpuModuleLoadJIT(mgrt_context *context, const char *ptx);
/* Each parameter starts a word of `values`, whatever its width. */
int32_t mgpuLaunchKernel(mgrt_context *context, const char *name, int64_t grid_x, int64_t grid_y, int64_t grid_z,
                         int64_t block_x, int64_t block_y, int64_t block_z, const int64_t *values, int64_t count);
int32_t mgpuMemcpy(mgrt_context *context, void *to, const void *from, int64_t bytes, mgrt_direction direction);
int32_t mgpuStreamSynchronize(mgrt_context *context);
/* The device's copy of a constant, which is made at its first use. */
void *mgrt_constant(mgrt_context *context, const void *values, mgrt_type type, int64_t count, const char *site);
/* Gives memory from mgrt_allocate with the same values, and frees the device's. */
void *mgrt_to_host(mgrt_context *context, void *data, mgrt_type type, int64_t rank, const int64_t *shape,
                   const char *site);

/* device_memory.c */
void *mgpuMemAlloc(mgrt_context *context, mgrt_type type, int64_t rank, const int64_t *shape, const char *site);
int32_t mgpuMemFree(mgrt_context *context, void *data);
/* Gives the driver back what the pool holds. */
int32_t mgrt_empty_pool(mgrt_device *device);
int32_t mgrt_free_device_memory(mgrt_device *device);
