/* What Linux and macOS do alike. */
#include "system/system_files.h"
#include "system/system_threads.h"

#ifdef __APPLE__
enum { SIG_BLOCK = 1, SIG_SETMASK = 3, SIGBUS = 10, CLOCK_MONOTONIC = 6 };
#else
enum { SIG_BLOCK = 0, SIG_SETMASK = 2, SIGBUS = 7, CLOCK_MONOTONIC = 1 };
#endif
enum { SIGHUP = 1, SIGINT = 2, SIGQUIT = 3, SIGILL = 4, SIGTRAP = 5, SIGFPE = 8, SIGSEGV = 11, SIGTERM = 15 };
enum { PROT_READ = 1, MAP_PRIVATE = 2 };

struct timespec {
    int64_t seconds, nanoseconds;
};

int clock_gettime(int clock, struct timespec *now);
void *mmap(void *address, size_t bytes, int protection, int flags, int file, int64_t offset);
int munmap(void *address, size_t bytes);
int pthread_sigmask(int how, const mgrt_signals *signals, mgrt_signals *before);
int pthread_create(mgrt_thread *thread, const void *attributes, void *(*start)(void *), void *argument);
int pthread_join(mgrt_thread thread, void **result);

int64_t mgrt_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.seconds * 1'000'000'000 + now.nanoseconds;
}

bool mgrt_is_absolute(const char *path) {
    return path[0] == '/';
}

void *mgrt_map_file(int file, size_t bytes) {
    void *address = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, file, 0);
    return (int64_t)address == -1 ? nullptr : address;
}

void mgrt_unmap_file(void *address, size_t bytes) {
    munmap(address, bytes);
}

void mgrt_block_termination(mgrt_signals *before) {
    static const mgrt_signals termination = {{(1 << SIGHUP | 1 << SIGINT | 1 << SIGQUIT | 1 << SIGTERM) >> 1}};
    pthread_sigmask(SIG_BLOCK, &termination, before);
}

void mgrt_restore_signals(const mgrt_signals *before) {
    pthread_sigmask(SIG_SETMASK, before, nullptr);
}

/* A fault stays unblocked: it goes to the thread that caused it, and would otherwise bypass the program's handler. */
bool mgrt_start_thread(mgrt_thread *thread, void *(*start)(void *), void *argument) {
    constexpr uint64_t faults = (1u << SIGILL | 1u << SIGTRAP | 1u << SIGBUS | 1u << SIGFPE | 1u << SIGSEGV) >> 1;
    mgrt_signals blocked = {{~faults}}, callers = {};
    /* A new thread inherits its creator's mask. */
    pthread_sigmask(SIG_SETMASK, &blocked, &callers);
    bool started = pthread_create(thread, nullptr, start, argument) == 0;
    mgrt_restore_signals(&callers);
    return started;
}

void mgrt_join_thread(mgrt_thread thread) {
    pthread_join(thread, nullptr);
}
