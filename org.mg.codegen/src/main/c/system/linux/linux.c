/* Where Linux differs from macOS, or offers more. */
#include "linux.h"
#include "system/system_threads.h"

enum { ALIGNMENT = 64, PAGE_BYTES = 4096, MIN_HUGE_BYTES = 4 << 20, MADV_HUGEPAGE = 14 };
#ifdef __aarch64__
enum { O_TMPFILE = 020040000 };
#else
enum { O_TMPFILE = 020200000 };
#endif
static constexpr char OPEN_FILES[] = "/proc/self/fd";

int posix_memalign(void **memory, size_t alignment, size_t bytes);
int madvise(void *memory, size_t bytes, int advice);
int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags);
int sem_init(mgrt_semaphore *semaphore, int shared, unsigned value);
int sem_wait(mgrt_semaphore *semaphore);
int sem_post(mgrt_semaphore *semaphore);

void *mgrt_tensor_memory(size_t bytes) {
    void *data;
    if (posix_memalign(&data, ALIGNMENT, bytes) != 0) {
        return nullptr;
    }
    if (bytes >= MIN_HUGE_BYTES) {
        /* Huge pages take 512 times fewer faults. Where the system has none to give, nothing changes. */
        size_t skipped = -(size_t)data % PAGE_BYTES;
        madvise((char *)data + skipped, bytes - skipped, MADV_HUGEPAGE);
    }
    return data;
}

int mgrt_stat(const char *path, bool follows_links, mgrt_file_status *status) {
    struct statx found = {};
    int outcome = statx(AT_FDCWD, path, follows_links ? 0 : AT_SYMLINK_NOFOLLOW, STATX_BASIC_STATS, &found);
    *status = (mgrt_file_status){found.mode, found.owner, found.group, found.size};
    return outcome;
}

int mgrt_open_unnamed(const char *folder, unsigned mode) {
    return access(OPEN_FILES, F_OK) == 0 ? open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode) : -1;
}

bool mgrt_name_file(int file, const char *name) {
    char open_file[sizeof OPEN_FILES + 16];
    snprintf(open_file, sizeof open_file, "%s/%d", OPEN_FILES, file);
    return linkat(AT_FDCWD, open_file, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

void mgrt_semaphore_open(mgrt_semaphore *semaphore) {
    sem_init(semaphore, 0, 0);
}

void mgrt_semaphore_wait(mgrt_semaphore *semaphore) {
    sem_wait(semaphore);
}

void mgrt_semaphore_post(mgrt_semaphore *semaphore) {
    sem_post(semaphore);
}
