/* What the machine allows this process: how many CPUs, and which instructions. */
#pragma once

#include "mgrt.h"

/* The CPUs that the calling thread, and any that it starts, may run on. */
int64_t mgrt_usable_cpus(void);
/* How many CPUs' worth of time the process gets, as in a container; INT64_MAX if there is no limit. */
int64_t mgrt_own_cpu_quota(void);

/* cpu_features.c. Null, or why this CPU cannot run the generated code. */
const char *mgrt_cpu_objection(void);
