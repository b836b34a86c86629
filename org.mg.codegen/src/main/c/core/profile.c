/* Time by source line, for `mgc run --profile`. One program runs in each copy of the runtime. */
#include "mgrt.h"

static int64_t *totals;
static int64_t current_line, entered;

/* Line 0 stands for the time outside the program. */
MGRT_EXPORT void mgrt_enter_line(int64_t line) {
    int64_t nanoseconds = mgrt_nanoseconds();
    totals[current_line] += entered ? nanoseconds - entered : 0;
    current_line = line;
    entered = nanoseconds;
}

/* The totals are in nanoseconds, with room for each line. */
MGRT_EXPORT void mgrt_profile_into(int64_t *line_totals) {
    totals = line_totals;
    current_line = entered = 0;
}
