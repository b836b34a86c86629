/* What the thread pool uses. */
#pragma once

#include "system.h"

typedef void *mgrt_thread;

/* Room for any system's. */
typedef struct {
    uint64_t opaque[15];
} mgrt_semaphore;

/* The thread blocks signals, so that they reach the program's own threads, which may be waiting for them. */
bool mgrt_start_thread(mgrt_thread *thread, void *(*start)(void *), void *argument);
void mgrt_join_thread(mgrt_thread thread);
int sched_yield(void);

/* It starts at 0. A wait may also end without a post. */
void mgrt_semaphore_open(mgrt_semaphore *semaphore);
void mgrt_semaphore_wait(mgrt_semaphore *semaphore);
void mgrt_semaphore_post(mgrt_semaphore *semaphore);
