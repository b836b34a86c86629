/* The thread pool. The calling thread works too, and waits only for helpers that have joined its job, so a
 * helper that is asleep or descheduled costs nothing. */
#include "mgrt.h"
#include "system/system_threads.h"

enum { MAX_THREADS = 256, CHUNKS_PER_THREAD = 8, SPINS_BEFORE_YIELD = 1 << 10, YIELDS_BEFORE_SLEEP = 1 << 8 };

enum { CACHE_LINE = 64 };

/* In the units of `work`, which are about one simple operation on one element. */
static constexpr double WORK_PER_THREAD = 60'000;

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_SEQ_CST)
#define STORE(place, value) __atomic_store_n(&(place), (value), __ATOMIC_SEQ_CST)
#define ADD(place, value) __atomic_fetch_add(&(place), (value), __ATOMIC_SEQ_CST)
#define SWAP(place, value) __atomic_exchange_n(&(place), (value), __ATOMIC_SEQ_CST)

/* A thread's own part of a job. Starting there keeps the same rows in the same cache from kernel to kernel. */
typedef struct {
    alignas(64) int64_t next;
    int64_t end;
} share;

typedef struct {
    mgrt_task task;
    const void *arguments;
    int64_t threads, chunk;
    char *scratch;
    int64_t scratch_stride;
} job;

typedef struct {
    alignas(64) mgrt_thread thread;
    mgrt_semaphore wake;
    bool asleep;
} helper;

static struct {
    /* The process in which a thread has the pool, or 0. After a fork, the parent's does not keep the child out. */
    int taken_in;
    /* The process that the helpers run in. */
    int process;
    bool stopping;
    /* Thread 0 is the caller, and has no entry in use in `helpers`. */
    int64_t helper_count;
    alignas(64) int64_t generation;
    job *open_job;
    alignas(64) int64_t inside;
    share shares[MAX_THREADS];
    helper helpers[MAX_THREADS];
} pool;

/* One step of a busy wait. A long one yields, since the thread that it waits for may need this very CPU. */
static void back_off(int64_t spins) {
    if (spins < SPINS_BEFORE_YIELD) {
#ifdef __x86_64__
        __builtin_ia32_pause();
#else
        __builtin_arm_isb(15);
#endif
    } else {
        sched_yield();
    }
}

static void work_on(const job *current, int64_t thread) {
    char *scratch = current->scratch ? current->scratch + thread * current->scratch_stride : nullptr;
    for (int64_t step = 0; step < current->threads; step++) {
        share *part = &pool.shares[(thread + step) % current->threads];
        for (int64_t begin; (begin = ADD(part->next, current->chunk)) < part->end;) {
            int64_t end = begin + current->chunk;
            current->task(current->arguments, begin, end < part->end ? end : part->end, scratch);
        }
    }
}

static void await_generation_after(helper *self, int64_t seen) {
    for (int64_t spins = 0; LOAD(pool.generation) == seen; spins++) {
        if (spins < SPINS_BEFORE_YIELD + YIELDS_BEFORE_SLEEP) {
            back_off(spins);
            continue;
        }
        STORE(self->asleep, true);
        if (LOAD(pool.generation) == seen) {
            mgrt_semaphore_wait(&self->wake);
        }
        STORE(self->asleep, false);
    }
}

static void *help(void *argument) {
    helper *self = argument;
    int64_t thread = self - pool.helpers;
    for (;;) {
        int64_t seen = LOAD(pool.generation);
        if (LOAD(pool.stopping)) {
            return nullptr;
        }
        ADD(pool.inside, 1);
        job *current = LOAD(pool.open_job);
        if (current && thread < current->threads) {
            work_on(current, thread);
        }
        ADD(pool.inside, -1);
        await_generation_after(self, seen);
    }
}

static void wake_helpers(int64_t count) {
    ADD(pool.generation, 1);
    for (int64_t thread = 1; thread <= count && thread <= pool.helper_count; thread++) {
        if (LOAD(pool.helpers[thread].asleep) && SWAP(pool.helpers[thread].asleep, false)) {
            mgrt_semaphore_post(&pool.helpers[thread].wake);
        }
    }
}

/* Fails if another thread has the pool. */
static bool take_pool(void) {
    int process = getpid();
    if (SWAP(pool.taken_in, process) == process) {
        return false;
    }
    /* A forked child has the pool's memory, perhaps from the middle of a job, and none of its threads. */
    if (pool.process != process) {
        pool.process = process;
        pool.helper_count = 0;
        STORE(pool.stopping, false);
        STORE(pool.open_job, nullptr);
        STORE(pool.inside, 0);
    }
    return true;
}

static void release_pool(void) {
    STORE(pool.taken_in, 0);
}

static bool start_helper(helper *next) {
    mgrt_semaphore_open(&next->wake);
    return mgrt_start_thread(&next->thread, help, next);
}

/* The threads that exist take the shares of those that cannot be started. */
static void start_helpers(int64_t count) {
    while (pool.helper_count < count && start_helper(&pool.helpers[pool.helper_count + 1])) {
        pool.helper_count++;
    }
}

static void run_together(job *current, int64_t count) {
    start_helpers(current->threads - 1);
    for (int64_t thread = 0; thread < current->threads; thread++) {
        pool.shares[thread] = (share){count * thread / current->threads, count * (thread + 1) / current->threads};
    }
    STORE(pool.open_job, current);
    wake_helpers(current->threads - 1);
    work_on(current, 0);
    STORE(pool.open_job, nullptr);
    for (int64_t spins = 0; LOAD(pool.inside) != 0; spins++) {
        back_off(spins);
    }
}

int64_t mgrt_threads_for(const mgrt_context *context, double work) {
    int64_t allowed = context->threads < MAX_THREADS ? context->threads : MAX_THREADS;
    double useful = work / WORK_PER_THREAD;
    return useful < 1 ? 1 : useful < (double)allowed ? (int64_t)useful : allowed;
}

int32_t mgrt_parallel(mgrt_context *context, mgrt_task task, const void *arguments, int64_t count, double work,
                      int64_t scratch_bytes) {
    if (count <= 0) {
        return MGRT_OK;
    }
    if (count == 1 && scratch_bytes == 0) {
        task(arguments, 0, 1, nullptr);
        return MGRT_OK;
    }
    int64_t threads = mgrt_threads_for(context, work);
    job current = {.task = task, .arguments = arguments, .threads = threads < count ? threads : count};
    current.chunk = count / (current.threads * CHUNKS_PER_THREAD) + (count < current.threads * CHUNKS_PER_THREAD);
    if (scratch_bytes > 0) {
        current.scratch_stride = (scratch_bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
        int64_t shape[] = {current.threads, current.scratch_stride / MGRT_F64};
        current.scratch = mgrt_allocate(context, MGRT_F64, 2, shape, "a kernel's working memory");
        if (!current.scratch) {
            return MGRT_FAILED;
        }
    }
    /* While another caller has the pool, this one works alone. */
    if (current.threads > 1 && take_pool()) {
        run_together(&current, count);
        release_pool();
    } else {
        task(arguments, 0, count, current.scratch);
    }
    if (current.scratch) {
        mgrt_release(context, current.scratch);
    }
    return MGRT_OK;
}

static void stop_helpers(void) {
    STORE(pool.stopping, true);
    wake_helpers(pool.helper_count);
    for (; pool.helper_count > 0; pool.helper_count--) {
        mgrt_join_thread(pool.helpers[pool.helper_count].thread);
    }
    STORE(pool.stopping, false);
    release_pool();
}

void mgrt_shutdown(void) {
    while (!take_pool()) {
        sched_yield();
    }
    stop_helpers();
    mgrt_free_bequest();
}

/* A process that exits in the middle of a job is not kept waiting for it. Windows runs no destructors. */
[[gnu::destructor]] static void unload(void) {
    if (take_pool()) {
        stop_helpers();
    }
}
