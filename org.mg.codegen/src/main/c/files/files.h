/* Access to data files. A function that returns a text gives null, or the reason why it failed. */
#pragma once

#include "mgrt.h"
#include "print/sink.h"

/* files.c */
const char *mgrt_reason(int error_number);
const char *mgrt_resolve(const mgrt_context *context, const char *path, char resolved[static PATH_MAX]);
/* Refuses all but a regular file: a pipe or a device could block for ever. A missing file has mode 0. */
const char *mgrt_inspect(const char *path, mgrt_file_status *status);
const char *mgrt_read_exactly(int file, void *bytes, size_t count);
bool mgrt_has_ending(const char *path, const char *lower_case);

/* csv_writer.c. Of a tensor, or of a record of columns. */
const char *mgrt_csv_objection(const mgrt_item *value);
void mgrt_write_csv(mgrt_sink *sink, const mgrt_item *value);

/* replace.c. Readers of `path` see its old contents or all of the new ones. Missing folders are made. */
typedef void (*mgrt_contents)(mgrt_sink *sink, const mgrt_item *tensor);
const char *mgrt_replace_file(const char *path, mgrt_contents write_contents, const mgrt_item *tensor);
/* Tells whether that could work now, and changes nothing. */
const char *mgrt_check_replaceable(const char *path);
