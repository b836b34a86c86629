/* pool SCENE: shows how a library's threads treat the process around them. It is linked with --wrap=fopen. */
#define _GNU_SOURCE
#include "my-ops.h"

#include <assert.h>
#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZE = 400, BYTES = SIZE * SIZE * sizeof(double), SECONDS_UNTIL_HUNG = 60 };

static double ones[SIZE * SIZE];

/* With PROC_SELF set, the library finds that folder in place of /proc/self. */
FILE *__real_fopen(const char *path, const char *mode);
FILE *__wrap_fopen(const char *path, const char *mode) {
    char moved[4096];
    if (getenv("PROC_SELF") && strncmp(path, "/proc/self/", 11) == 0) {
        snprintf(moved, sizeof moved, "%s/%s", getenv("PROC_SELF"), path + 11);
        path = moved;
    }
    return __real_fopen(path, mode);
}

static int count_threads(void) {
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *task; (task = readdir(tasks));) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

/* Enough work for several threads. */
static void *add_one(void *values) {
    mg_tensor argument = {values, 2, {SIZE, SIZE}}, result = {0};
    assert(mg_my_ops_exp(&argument, &result) == 0 && result.data[SIZE * SIZE - 1] == 2);
    free(result.data);
    return NULL;
}

static void multiply(void) {
    mg_tensor argument = {ones, 2, {SIZE, SIZE}}, result = {0};
    assert(mg_my_ops_matmul(&argument, &argument, &result) == 0 && result.data[SIZE * SIZE - 1] == SIZE);
    free(result.data);
}

static atomic_bool in_kernel;

static void stay_in_kernel(int unused) {
    (void)unused;
    in_kernel = 1;
    for (;;) {
        pause();
    }
}

/* The other thread's argument cannot be read, so its call stops in the middle of a job, with the pool taken. */
static void fork_during_a_call(void) {
    signal(SIGSEGV, stay_in_kernel);
    pthread_t other;
    pthread_create(&other, NULL, add_one, mmap(NULL, BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    while (!in_kernel) {
        sched_yield();
    }
    if (fork() == 0) {
        alarm(SECONDS_UNTIL_HUNG);
        signal(SIGSEGV, SIG_DFL);
        multiply();
        printf("the child has %d threads\n", count_threads());
        fflush(stdout);
        mgrt_my_ops_shutdown();
        exit(0);
    }
    int status;
    wait(&status);
    printf("its status is %d\n", status);
}

/* The signal is blocked only after the pool has started. A helper that took it would end the process. */
static void wait_for_a_signal(void) {
    multiply();
    sigset_t wanted, before;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &wanted, &before);
    assert(!sigismember(&before, SIGTERM));
    kill(getpid(), SIGTERM);
    mgrt_my_ops_shutdown();
    int number;
    sigwait(&wanted, &number);
    printf("got signal %d\n", number);
}

int main(int count, char **arguments) {
    assert(count == 2);
    for (int i = 0; i < SIZE * SIZE; i++) {
        ones[i] = 1;
    }
    if (strcmp(arguments[1], "fork") == 0) {
        fork_during_a_call();
    } else if (strcmp(arguments[1], "signal") == 0) {
        wait_for_a_signal();
    } else {
        multiply();
        printf("%d\n", count_threads());
    }
}
