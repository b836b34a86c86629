/* The runtime behind all generated code. A function that returns a status gives MGRT_OK, or leaves its
 * message in the context. A `site` is the source position that the message is to name.
 *
 *   core/      a run's context, tensor memory and the thread pool
 *   entry/     what executables and C libraries do around the generated code
 *   files/     `load` and `save`
 *   gpu/       device memory and launches, and NVIDIA's driver for executables
 *   numerics/  scans, sorts, Fourier transforms and factorisations
 *   pictures/  `plot`, `scatter` and `image`
 *   print/     `print`, and numbers as text
 *   product/   how matrix products are cut into blocks
 *   system/    the C library's prototypes, and all that depends on the operating system
 *   start/     linked only into executables
 *   launchers/ no part of the runtime: mgc.exe, and Linux's shortcut for a program that is unchanged */
#pragma once

#include "system/system.h"

enum { MGRT_OK, MGRT_FAILED, MGRT_OUTPUT_CLOSED, MGRT_NO_MEMORY, MGRT_NO_DEVICE };
enum { MGRT_MAX_RANK = 8, MGRT_ERROR_BYTES = 8192 };
static constexpr int64_t MGRT_MAX_ELEMENTS = (int64_t)1 << 40;

typedef enum { MGRT_PRETTY, MGRT_PRETTY_ABRIDGED, MGRT_MEMREF, MGRT_JSON } mgrt_format;

/* Takes printed bytes, and returns 0 unless nobody reads them any more. */
typedef int32_t (*mgrt_writer)(const char *bytes, int64_t count);

/* The type of a tensor's elements, as their size in bytes. */
typedef enum : int64_t { MGRT_F32 = sizeof(float), MGRT_F64 = sizeof(double) } mgrt_type;

static inline double mgrt_get(const void *data, mgrt_type type, int64_t index) {
    return type == MGRT_F32 ? ((const float *)data)[index] : ((const double *)data)[index];
}

static inline void mgrt_set(void *data, mgrt_type type, int64_t index, double value) {
    if (type == MGRT_F32) {
        ((float *)data)[index] = (float)value;
    } else {
        ((double *)data)[index] = value;
    }
}

typedef struct {
    void *data;
    int64_t bytes;
} mgrt_buffer;

typedef struct {
    mgrt_buffer *items;
    int64_t count, capacity;
} mgrt_buffers;

typedef struct mgrt_device mgrt_device;
typedef struct mgrt_mapping mgrt_mapping;
typedef struct mgrt_picture mgrt_picture;

/* What a debugger is told of, with a subject and a number:
     PROBE      the items of a probe, and their count
     PRINT      nothing; a print or a picture is next
     SAVE       the file's path
     LOAD       an item with the path as `name` and the member as `levels`, which a debugger that skips the load fills in
     LOADED     that item, with what was read
     ASSERTION  the operands of an assertion that has failed, and their count
     DISPOSAL   a tensor's memory, which is about to be released or overwritten */
typedef enum : int64_t { MGRT_PROBE, MGRT_PRINT, MGRT_SAVE, MGRT_LOAD, MGRT_LOADED, MGRT_ASSERTION, MGRT_DISPOSAL } mgrt_event;
typedef enum : int64_t { MGRT_PROCEED, MGRT_SKIP, MGRT_STOP } mgrt_verdict;
typedef mgrt_verdict (*mgrt_observer)(mgrt_event event, const void *subject, int64_t number);

/* The value that a `param` is given. A list of them ends with a null name. */
typedef struct {
    const char *name;
    double value;
} mgrt_setting;

/* The state of one run of a program, or of one call into a library. One thread uses it at a time. */
typedef struct {
    int64_t threads;
    mgrt_format format;
    mgrt_writer write;
    /* What relative data paths start from; null for the working directory. */
    const char *directory;
    const mgrt_setting *settings;
    mgrt_buffers live, spare;
    mgrt_mapping *mappings;
    /* The most bytes that tensors may take, or 0 for no limit. */
    int64_t memory_limit;
    /* The latest first. */
    mgrt_picture *pictures;
    /* A folder that gets the pictures' data, or null. */
    const char *feed;
    /* Null unless the run is being debugged. */
    mgrt_observer observer;
    /* Null unless the kernels run on a GPU. */
    mgrt_device *device;
    /* Why standard output could not be written. */
    int32_t output_error;
    char error[MGRT_ERROR_BYTES];
} mgrt_context;

/* context.c. With `threads` 0, MG_THREADS or else the CPU quota decides. There are never more than usable CPUs.
   Without a writer, prints go to standard output. */
MGRT_EXPORT mgrt_context *mgrt_open(int64_t threads, int64_t format, mgrt_writer write, const char *directory);
/* Of two settings of one name, the later counts. */
MGRT_EXPORT void mgrt_configure(mgrt_context *context, const mgrt_setting *settings);
MGRT_EXPORT void mgrt_observe(mgrt_context *context, mgrt_observer observer, int64_t memory_limit);
MGRT_EXPORT void mgrt_feed(mgrt_context *context, const char *folder);
static inline mgrt_verdict mgrt_tell(mgrt_context *context, mgrt_event event, const void *subject, int64_t number) {
    return context->observer ? context->observer(event, subject, number) : MGRT_PROCEED;
}
/* The status of work that a debugger has skipped or stopped. */
static inline int32_t mgrt_status_of(mgrt_verdict verdict) {
    return verdict == MGRT_STOP ? MGRT_FAILED : MGRT_OK;
}
double mgrt_setting_or(const mgrt_context *context, const char *name, double preset);
MGRT_EXPORT int64_t mgrt_thread_limit(const mgrt_context *context);
MGRT_EXPORT const char *mgrt_error(const mgrt_context *context);
MGRT_EXPORT void mgrt_close(mgrt_context *context);

/* failure.c */
[[gnu::format(printf, 2, 3)]] int32_t mgrt_fail(mgrt_context *context, const char *format, ...);
int32_t mgrt_fail_check(mgrt_context *context, const char *message, const int64_t *sizes);
/* Each value is whole, from `low` and below `high`, and small enough that no other whole number rounds to it. */
MGRT_EXPORT int32_t mgrt_check_whole(mgrt_context *context, const void *values, mgrt_type type, int64_t count,
                                     int64_t low, int64_t high, const char *message, const char *site);
/* Adds lines to the message, as the failure leaves a routine. Their holes take the words before `after`, backwards. */
void mgrt_unwind(mgrt_context *context, const char *lines, const int64_t *after);

/* buffers.c. mgrt_reserve makes room for one more; mgrt_take_sized gives null if there is none of the size. */
bool mgrt_reserve(mgrt_buffers *buffers);
mgrt_buffer mgrt_take_at(mgrt_buffers *buffers, int64_t index);
mgrt_buffer mgrt_take(mgrt_buffers *buffers, const void *data);
void *mgrt_take_sized(mgrt_buffers *buffers, int64_t bytes);

/* device.c. Frees what the context has on its device, if it has one. */
MGRT_EXPORT int32_t mgrt_detach(mgrt_context *context);

/* executable.c. These give the process's exit status. */
enum { EXIT_USAGE = 2, EXIT_FAILED_CHECK = 134, EXIT_BROKEN_PIPE = 141 };
typedef int32_t (*mgrt_entry)(mgrt_context *context);
MGRT_EXPORT int mgrt_run(const char *name, mgrt_entry program, int64_t threads, const char *format,
                         const char *directory, const mgrt_setting *settings);
typedef struct {
    const char *name, *description;
    int64_t is_whole;
    /* Of a whole one. */
    double least;
} mgrt_parameter;
int mgrt_main(int count, char **arguments, mgrt_entry program, const mgrt_parameter *parameters,
              int64_t parameter_count, const char *listing);

/* parameters.c. Reads NAME=VALUE, or else says what is wrong with it. */
bool mgrt_read_setting(const char *program, const char *argument, const mgrt_parameter *parameters, int64_t count,
                       mgrt_setting *setting);

/* memory.c. Closing the context frees whatever is still allocated, so a failure needs no clean-up. */
void *mgrt_allocate(mgrt_context *context, mgrt_type type, int64_t rank, const int64_t *shape, const char *site);
MGRT_EXPORT void mgrt_release(mgrt_context *context, void *data);
void mgrt_will_overwrite(mgrt_context *context, const void *data);
void mgrt_disown(mgrt_context *context, const void *data);
void mgrt_free_all(mgrt_context *context);
/* As a double, which cannot overflow. */
double mgrt_elements(int64_t rank, const int64_t *shape);
void mgrt_fail_allocation(mgrt_context *context, mgrt_type type, double elements, const char *site);
void mgrt_convert(void *to, mgrt_type to_type, const void *from, mgrt_type from_type, int64_t count);
void mgrt_add(void *to, const void *from, mgrt_type type, int64_t count);
/* Leaves the spare memory to the next context that opens, or frees what has been left. */
void mgrt_bequeath(mgrt_context *context);
void mgrt_inherit(mgrt_context *context);
void mgrt_free_bequest(void);

/* threads.c */
typedef void (*mgrt_task)(const void *arguments, int64_t begin, int64_t end, void *scratch);
int64_t mgrt_threads_for(const mgrt_context *context, double work);
int32_t mgrt_parallel(mgrt_context *context, mgrt_task task, const void *arguments, int64_t count, double work,
                      int64_t scratch_bytes);
MGRT_EXPORT void mgrt_shutdown(void);

/* blocks.c. The bytes of working memory that a thread needs for a product. */
int64_t mgrt_block_scratch(mgrt_type type, int64_t block_columns);

/* replay.c */
typedef int32_t (*mgrt_kernel)(mgrt_context *context, const int64_t *arguments);
int32_t mgrt_replay(mgrt_context *context, const mgrt_kernel *kernels, const int64_t *bases, const int64_t *table,
                    int64_t launches);

/* Something to print or save. With a `text` it is a template, whose holes `data` fills, or if it has a shape too, bytes
   in UTF-8. With `fields` it is a record, and so many items follow it, each with a `name` and with its own fields.
   Otherwise it is a tensor; with `levels`, one of positions among those texts. A print whose first item has a `name`
   is a picture of that kind, or a "probe" with its number as `rank`. */
typedef struct {
    const char *text;
    const void *data;
    int64_t rank;
    const int64_t *shape;
    int64_t fields;
    const char *name, *levels;
    mgrt_type type;
} mgrt_item;

static inline double mgrt_element(const mgrt_item *item, int64_t index) {
    return mgrt_get(item->data, item->type, index);
}

/* The item after this one and all its fields. */
static inline const mgrt_item *mgrt_next_item(const mgrt_item *item) {
    for (int64_t left = 1; left > 0; left--) {
        left += item++->fields;
    }
    return item;
}

/* print.c. One `print` statement. The count leaves out the fields of records. */
MGRT_EXPORT int32_t mgrt_print(mgrt_context *context, const mgrt_item *items, int64_t count);
/* pictures.c. Shows the pictures that have grown point by point, once the run is over. */
MGRT_EXPORT int32_t mgrt_finish_pictures(mgrt_context *context);
/* Gives 0, or the number of the error. */
int32_t mgrt_write_all(int file, const char *bytes, size_t count);

/* assertion.c. Fails where the first tensor is 0 or NaN. The others, which stretch to its shape, fill the message. */
MGRT_EXPORT int32_t mgrt_assert(mgrt_context *context, const char *message, const mgrt_item *tensors);

/* Data files. mgrt_load reads a .npy file, or a member of an archive, of the given rank. It fills in `shape`, and returns
   memory from mgrt_allocate, or null on failure. mgrt_save takes a value and then its path, whose ending decides the
   format. mgrt_check_save comes before the program's work, and fails as that save would fail now. */
MGRT_EXPORT void *mgrt_load(mgrt_context *context, mgrt_type type, const char *path, const char *member, int64_t rank,
                            int64_t *shape, const char *site);
MGRT_EXPORT int32_t mgrt_save(mgrt_context *context, const mgrt_item *value, const char *site);
MGRT_EXPORT int32_t mgrt_check_save(mgrt_context *context, const char *path, const char *site);

/* mapping.c. The values of a table in the compiler's cache, read-only until the context is closed; or null. */
const void *mgrt_map(mgrt_context *context, mgrt_type type, const char *path, int64_t count, const char *site);
void mgrt_unmap_all(mgrt_context *context);

/* library.c */
typedef struct {
    void *data;
    int64_t rank;
    int64_t shape[MGRT_MAX_RANK];
} mg_tensor;

mgrt_context *mgrt_enter(void);
int32_t mgrt_leave(mgrt_context *context, int32_t status);
const char *mgrt_last_failure(void);
/* The `free` that suits results. With a preloaded allocator, that is not the one which Java would find. */
typedef void (*mgrt_free)(void *memory);
MGRT_EXPORT mgrt_free mgrt_deallocator(void);
int32_t mgrt_check_rank(mgrt_context *context, const mg_tensor *argument, int64_t rank, const char *declared,
                        const char *subject);
int32_t mgrt_check_argument(mgrt_context *context, const mg_tensor *argument, int64_t rank, const int64_t *shape,
                            const char *subject);
int32_t mgrt_check_result(mgrt_context *context, const mg_tensor *result, int64_t rank, const int64_t *shape,
                          const char *subject);
void mgrt_hand_over(mgrt_context *context, mg_tensor *result, void *data, mgrt_type type, int64_t rank,
                    const int64_t *shape);
