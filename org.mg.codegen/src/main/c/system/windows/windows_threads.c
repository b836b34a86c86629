/* Threads, CPUs and the clock on Windows, which has no signals to block. */
#include "system/machine.h"
#include "system/system_threads.h"
#include "windows.h"

handle CreateThread(void *security, size_t stack, void *(*start)(void *), void *argument, uint32_t flags, uint32_t *id);
handle CreateSemaphoreW(void *security, int32_t count, int32_t most, const wide_char *name);
int ReleaseSemaphore(handle semaphore, int32_t count, int32_t *before);
int SwitchToThread(void);
void Sleep(uint32_t milliseconds);
uint32_t GetCurrentProcessId(void);
handle GetCurrentProcess(void);
int GetProcessAffinityMask(handle process, uint64_t *own, uint64_t *all);
int QueryPerformanceCounter(int64_t *ticks);
int QueryPerformanceFrequency(int64_t *ticks_per_second);

bool mgrt_start_thread(mgrt_thread *thread, void *(*start)(void *), void *argument) {
    return (*thread = CreateThread(nullptr, 0, start, argument, 0, nullptr));
}

void mgrt_join_thread(mgrt_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

/* One that was opened before serves again. */
void mgrt_semaphore_open(mgrt_semaphore *semaphore) {
    if (!semaphore->opaque[0]) {
        semaphore->opaque[0] = (uint64_t)CreateSemaphoreW(nullptr, 0, __INT32_MAX__, nullptr);
    }
}

void mgrt_semaphore_wait(mgrt_semaphore *semaphore) {
    WaitForSingleObject((handle)semaphore->opaque[0], INFINITE);
}

void mgrt_semaphore_post(mgrt_semaphore *semaphore) {
    ReleaseSemaphore((handle)semaphore->opaque[0], 1, nullptr);
}

int sched_yield(void) {
    SwitchToThread();
    return 0;
}

int usleep(unsigned microseconds) {
    Sleep(microseconds / 1000);
    return 0;
}

int getpid(void) {
    return (int)GetCurrentProcessId();
}

/* Of the process's own group, which has at most 64. */
int64_t mgrt_usable_cpus(void) {
    uint64_t own = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return own ? __builtin_popcountll(own) : 1;
}

int64_t mgrt_own_cpu_quota(void) {
    return __INT64_MAX__;
}

int64_t mgrt_nanoseconds(void) {
    int64_t ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks / rate * 1'000'000'000 + ticks % rate * 1'000'000'000 / rate;
}

void mgrt_block_termination(mgrt_signals *) {}

void mgrt_restore_signals(const mgrt_signals *) {}
