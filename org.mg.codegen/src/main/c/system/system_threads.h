/* The parts of Linux's C library that the thread pool uses. */
#pragma once

typedef unsigned long pthread_t;
typedef struct {
    alignas(8) char opaque[32];
} sem_t;

int pthread_create(pthread_t *thread, const void *attributes, void *(*start)(void *), void *argument);
int pthread_join(pthread_t thread, void **result);
int sem_init(sem_t *semaphore, int shared, unsigned value);
int sem_wait(sem_t *semaphore);
int sem_post(sem_t *semaphore);
int sched_yield(void);

enum { SIGILL = 4, SIGTRAP = 5, SIGBUS = 7, SIGFPE = 8, SIGSEGV = 11 };
