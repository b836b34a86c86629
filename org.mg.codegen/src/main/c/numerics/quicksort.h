#pragma once

#include "numerics.h"

typedef int64_t key [[gnu::may_alias]];

/* Sorts keys, all below the greatest integer, with the help of as many spare ones. */
void numerics_quicksort(worker w, key *keys, key *spare, int64_t count);
