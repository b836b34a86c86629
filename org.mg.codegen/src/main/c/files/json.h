/* Steps through JSON text that ends in a null. Each function moves past what it has matched. */
#pragma once

#include "files.h"

/* json.c */
bool mgrt_json_consume(const char **at, char expected);
/* Moves past a value of any kind. */
bool mgrt_json_skip(const char **at);
/* Moves past a string, and tells in `matches` whether it is this one. */
bool mgrt_json_string(const char **at, const char *wanted, bool *matches);
/* From the start of an object, gives the start of the value with this key, or null. */
const char *mgrt_json_field(const char *object, const char *key);
/* Reads a list of at most `most` whole numbers from 0 up, and gives their count, or -1. */
int64_t mgrt_json_sizes(const char *list, int64_t *sizes, int64_t most);
