/* What the machine allows this process: how many CPUs, and which instructions. */
#pragma once

#include "mgrt.h"

/* cpu_count.c. The CPUs that the calling thread, and any that it starts, may run on. */
int64_t mgrt_usable_cpus(void);
/* The tightest quota on a process's cgroups and those above them, in CPUs, rounded up; INT64_MAX if there is none.
 * `process` is its folder in /proc. */
MGRT_EXPORT int64_t mgrt_cpu_quota(const char *process);

/* cpu_features.c. Null, or why this CPU cannot run the generated code. */
const char *mgrt_cpu_objection(void);
