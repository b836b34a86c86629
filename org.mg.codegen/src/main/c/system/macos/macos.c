/* Where macOS differs from Linux. The layouts are those of sys/stat.h and sys/_pthread/_pthread_types.h on arm64. */
#include "system/machine.h"
#include "system/system_files.h"
#include "system/system_threads.h"

enum { ALIGNMENT = 64, _SC_NPROCESSORS_ONLN = 58 };

struct stat {
    int32_t device;
    unsigned short mode, links;
    uint64_t inode;
    uint32_t owner, group;
    int32_t special_device;
    int64_t times[4][2], size, after_size[5];
};
static_assert(sizeof(struct stat) == 144);

/* It has no unnamed semaphores. */
typedef struct {
    uint64_t mutex[8], condition[6];
    int64_t posts;
} counted_condition;
static_assert(sizeof(counted_condition) <= sizeof(mgrt_semaphore));

int posix_memalign(void **memory, size_t alignment, size_t bytes);
int stat(const char *path, struct stat *status);
int lstat(const char *path, struct stat *status);
int64_t sysconf(int name);
int pthread_mutex_init(void *mutex, const void *attributes);
int pthread_mutex_lock(void *mutex);
int pthread_mutex_unlock(void *mutex);
int pthread_cond_init(void *condition, const void *attributes);
int pthread_cond_wait(void *condition, void *mutex);
int pthread_cond_signal(void *condition);

void *mgrt_tensor_memory(size_t bytes) {
    void *data;
    return posix_memalign(&data, ALIGNMENT, bytes) == 0 ? data : nullptr;
}

int mgrt_stat(const char *path, bool follows_links, mgrt_file_status *status) {
    struct stat found = {};
    int outcome = (follows_links ? stat : lstat)(path, &found);
    *status = (mgrt_file_status){found.mode, found.owner, found.group, (uint64_t)found.size};
    return outcome;
}

int mgrt_open_unnamed(const char *, unsigned) {
    return -1;
}

bool mgrt_name_file(int, const char *) {
    return false;
}

int64_t mgrt_usable_cpus(void) {
    return __builtin_elementwise_max(sysconf(_SC_NPROCESSORS_ONLN), 1LL);
}

int64_t mgrt_own_cpu_quota(void) {
    return __INT64_MAX__;
}

void mgrt_semaphore_open(mgrt_semaphore *semaphore) {
    counted_condition *own = (void *)semaphore;
    pthread_mutex_init(own->mutex, nullptr);
    pthread_cond_init(own->condition, nullptr);
    own->posts = 0;
}

void mgrt_semaphore_wait(mgrt_semaphore *semaphore) {
    counted_condition *own = (void *)semaphore;
    pthread_mutex_lock(own->mutex);
    while (own->posts == 0) {
        pthread_cond_wait(own->condition, own->mutex);
    }
    own->posts--;
    pthread_mutex_unlock(own->mutex);
}

void mgrt_semaphore_post(mgrt_semaphore *semaphore) {
    counted_condition *own = (void *)semaphore;
    pthread_mutex_lock(own->mutex);
    own->posts++;
    pthread_cond_signal(own->condition);
    pthread_mutex_unlock(own->mutex);
}
