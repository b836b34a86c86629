/* The thread pool. The calling thread works too, and waits only for helpers that have joined its job, so a
 * helper that is asleep or descheduled costs nothing. */
#include "mgrt.h"

enum { MAX_THREADS = 256, CHUNKS_PER_THREAD = 8, SPINS_BEFORE_SLEEP = 1 << 13, SPINS_BEFORE_YIELD = 1 << 10 };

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
    double *scratch;
    int64_t scratch_stride;
} job;

typedef struct {
    alignas(64) pthread_t thread;
    sem_t wake;
    bool asleep;
} helper;

static struct {
    bool taken, stopping;
    int process;
    /* Thread 0 is the caller, and has no entry in use in `helpers`. */
    int64_t helper_count;
    alignas(64) int64_t generation;
    job *open_job;
    alignas(64) int64_t inside;
    share shares[MAX_THREADS];
    helper helpers[MAX_THREADS];
} pool;

static void relax(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static void work_on(const job *current, int64_t thread) {
    double *scratch = current->scratch ? current->scratch + thread * current->scratch_stride : nullptr;
    for (int64_t step = 0; step < current->threads; step++) {
        share *part = &pool.shares[(thread + step) % current->threads];
        for (int64_t begin; (begin = ADD(part->next, current->chunk)) < part->end;) {
            int64_t end = begin + current->chunk;
            current->task(current->arguments, begin, end < part->end ? end : part->end, scratch);
        }
    }
}

static void await_generation_after(helper *self, int64_t seen) {
    for (int spins = 0; LOAD(pool.generation) == seen; spins++) {
        if (spins < SPINS_BEFORE_SLEEP) {
            relax();
            continue;
        }
        STORE(self->asleep, true);
        if (LOAD(pool.generation) == seen) {
            sem_wait(&self->wake);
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
            sem_post(&pool.helpers[thread].wake);
        }
    }
}

/* A forked child has the pool's memory and none of its threads. */
static void forget_helpers_of_parent(void) {
    if (pool.process != getpid()) {
        pool.process = getpid();
        pool.helper_count = 0;
        STORE(pool.inside, 0);
    }
}

static void start_helpers(int64_t count) {
    while (pool.helper_count < count) {
        helper *next = &pool.helpers[pool.helper_count + 1];
        sem_init(&next->wake, 0, 0);
        if (pthread_create(&next->thread, nullptr, help, next) != 0) {
            return; /* The threads that exist take the shares of those that do not. */
        }
        pool.helper_count++;
    }
}

static void run_together(job *current, int64_t count) {
    forget_helpers_of_parent();
    start_helpers(current->threads - 1);
    for (int64_t thread = 0; thread < current->threads; thread++) {
        pool.shares[thread] = (share){count * thread / current->threads, count * (thread + 1) / current->threads};
    }
    STORE(pool.open_job, current);
    wake_helpers(current->threads - 1);
    work_on(current, 0);
    STORE(pool.open_job, nullptr);
    for (int64_t spins = 0; LOAD(pool.inside) != 0; spins++) {
        if (spins < SPINS_BEFORE_YIELD) {
            relax();
        } else {
            sched_yield();
        }
    }
}

int64_t mgrt_default_threads(void) {
    const char *setting = getenv("MG_THREADS");
    int64_t count = setting ? strtol(setting, nullptr, 10) : 0;
    uint64_t usable[16] = {};
    if (count < 1 && sched_getaffinity(0, sizeof usable, usable) == 0) {
        count = 0;
        for (size_t word = 0; word < sizeof usable / sizeof *usable; word++) {
            count += __builtin_popcountl(usable[word]);
        }
    }
    return count < 1 ? 1 : count;
}

int64_t mgrt_threads_for(const mgrt_context *context, double work) {
    int64_t allowed = context->threads < MAX_THREADS ? context->threads : MAX_THREADS;
    double useful = work / WORK_PER_THREAD;
    return useful < 1 ? 1 : useful < (double)allowed ? (int64_t)useful : allowed;
}

int32_t mgrt_parallel(mgrt_context *context, mgrt_task task, const void *arguments, int64_t count, double work,
                      int64_t scratch_elements) {
    if (count <= 0) {
        return MGRT_OK;
    }
    int64_t threads = mgrt_threads_for(context, work);
    job current = {.task = task, .arguments = arguments, .threads = threads < count ? threads : count};
    current.chunk = count / (current.threads * CHUNKS_PER_THREAD) + (count < current.threads * CHUNKS_PER_THREAD);
    if (scratch_elements > 0) {
        current.scratch_stride = (scratch_elements + 7) / 8 * 8;
        int64_t shape[] = {current.threads, current.scratch_stride};
        current.scratch = mgrt_allocate(context, 2, shape, "a kernel's working memory");
        if (!current.scratch) {
            return MGRT_FAILED;
        }
    }
    /* While another caller has the pool, this one works alone. */
    if (current.threads > 1 && !SWAP(pool.taken, true)) {
        run_together(&current, count);
        STORE(pool.taken, false);
    } else {
        task(arguments, 0, count, current.scratch);
    }
    if (current.scratch) {
        mgrt_release(context, current.scratch);
    }
    return MGRT_OK;
}

static void stop_helpers(void) {
    forget_helpers_of_parent();
    STORE(pool.stopping, true);
    wake_helpers(pool.helper_count);
    for (; pool.helper_count > 0; pool.helper_count--) {
        pthread_join(pool.helpers[pool.helper_count].thread, nullptr);
    }
    STORE(pool.stopping, false);
    STORE(pool.taken, false);
}

void mgrt_shutdown(void) {
    while (SWAP(pool.taken, true)) {
        sched_yield();
    }
    stop_helpers();
}

/* A process that exits in the middle of a job is not kept waiting for it. */
[[gnu::destructor]] static void unload(void) {
    if (!SWAP(pool.taken, true)) {
        stop_helpers();
    }
}
