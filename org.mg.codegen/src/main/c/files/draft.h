/* A draft is a temporary file that takes another's place once it is complete, and otherwise leaves no trace.
 * The functions give 0, or an error number. */
#pragma once

#include "system/system_files.h"

typedef struct {
    int file;
    /* Empty while the draft has no name. */
    char name[PATH_MAX + 32];
    mgrt_signals blocked_before;
} mgrt_draft;

/* The length of a path up to and with its last slash. */
static inline int mgrt_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* draft.c. A draft is opened in its target's folder, and then either published or discarded. */
int mgrt_draft_open(mgrt_draft *draft, const char *target, unsigned mode);
int mgrt_draft_publish(mgrt_draft *draft, const char *target);
void mgrt_draft_discard(mgrt_draft *draft);
