/* Runs a long row of kernel launches from a table, which costs no compile time as calls would.
 *
 * A launch is the kernel's index, the number of its arguments, and two words for each: the index of a base
 * and what to add to it. */
#include "mgrt.h"

int32_t mgrt_replay(mgrt_context *context, const mgrt_kernel *kernels, const int64_t *bases, const int64_t *table,
                    int64_t launches) {
    for (int64_t launch = 0; launch < launches; launch++) {
        mgrt_kernel kernel = kernels[*table++];
        int64_t count = *table++;
        int64_t arguments[count + 1];
        for (int64_t i = 0; i < count; i++, table += 2) {
            arguments[i] = bases[table[0]] + table[1];
        }
        int32_t status = kernel(context, arguments);
        if (status != MGRT_OK) {
            return status;
        }
    }
    return MGRT_OK;
}
