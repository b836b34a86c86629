/* Hands out work to threads: the items of a batch if there are enough, and otherwise the pieces of one item. */
#include "numerics.h"

/* With so many items for each thread, an uneven share does little harm. */
enum { ITEMS_PER_THREAD = 4 };

typedef struct {
    const mgrt_problem *problem;
    numerics_piece run;
    const void *job;
    int64_t room;
} shared_work;

static int64_t memory_for(const mgrt_problem *problem, int64_t room) {
    return room_for(problem->product ? mgrt_block_scratch(MGRT_F64, problem->product_columns) / MGRT_F64 : 0) + room;
}

static worker worker_in(real *memory, const mgrt_problem *problem, mgrt_context *context, int64_t room) {
    real *free = memory + memory_for(problem, 0);
    return (worker){problem, context, memory, free, free + room};
}

static void run_pieces(const void *arguments, int64_t begin, int64_t end, void *memory) {
    const shared_work *work = arguments;
    for (int64_t piece = begin; piece < end; piece++) {
        work->run(worker_in(memory, work->problem, nullptr, work->room), work->job, piece);
    }
}

/* Where other threads cannot get their memory, the caller does it all in its own. */
void numerics_share(worker w, numerics_piece run, const void *job, int64_t pieces, double work, int64_t room) {
    shared_work shared = {w.problem, run, job, room};
    if (pieces > 1 && threads_for(w, work) > 1 &&
        mgrt_parallel(w.context, run_pieces, &shared, pieces, work, memory_for(w.problem, room) * MGRT_F64) == MGRT_OK) {
        return;
    }
    w.context = nullptr;
    for (int64_t piece = 0; piece < pieces; piece++) {
        run(w, job, piece);
    }
}

static void run_item(worker w, const void *job, int64_t item) {
    (*(const numerics_item *)job)(w, item);
}

int32_t numerics_each(mgrt_context *context, const mgrt_problem *problem, numerics_item run, int64_t items, double work,
                      int64_t room) {
    if (problem->count == 0) {
        return MGRT_OK;
    }
    int64_t elements = memory_for(problem, room);
    real *memory = mgrt_allocate(context, MGRT_F64, 1, &elements, problem->site);
    if (!memory) {
        return MGRT_FAILED;
    }
    worker w = worker_in(memory, problem, context, room);
    int64_t threads = threads_for(w, work * (double)items);
    if (items >= ITEMS_PER_THREAD * threads || items % threads == 0) {
        numerics_share(w, run_item, &run, items, work * (double)items, room);
    } else {
        for (int64_t item = 0; item < items; item++) {
            run(w, item);
        }
    }
    mgrt_release(context, memory);
    return MGRT_OK;
}
