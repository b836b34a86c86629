/* Drafts that no signal leaves behind. On Linux a draft is written without a name, so it vanishes with the process.
 * It needs a name only to be renamed, or throughout elsewhere and on NFS; the process's end waits for that. */
#include "draft.h"

static _Atomic int named_drafts;
static _Atomic bool exiting;

/* A host such as the JVM takes the signal on another thread, and calls exit, which comes here. */
[[gnu::destructor]] static void wait_for_named_drafts(void) {
    exiting = true;
    while (named_drafts > 0) {
        usleep(1000);
    }
}

/* Signals are only blocked, so the host's handlers stay as they are. */
static void delay_exit(mgrt_draft *draft) {
    named_drafts++;
    if (exiting) {
        named_drafts--;
        for (;;) {
            usleep(100'000);
        }
    }
    mgrt_block_termination(&draft->blocked_before);
}

static void allow_exit(mgrt_draft *draft) {
    draft->name[0] = '\0';
    named_drafts--;
    mgrt_restore_signals(&draft->blocked_before);
}

/* Links the open file to the draft's name, or creates one there if none is open. */
static bool take_name(mgrt_draft *draft, unsigned mode) {
    if (draft->file < 0) {
        draft->file = open(draft->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        return draft->file >= 0;
    }
    return mgrt_name_file(draft->file, draft->name);
}

/* Takes the first free name, so that threads and processes that save into one folder never meet. */
static int name_beside(mgrt_draft *draft, const char *target, unsigned mode) {
    delay_exit(draft);
    int failure = EEXIST;
    for (unsigned attempt = 0; failure == EEXIST; attempt++) {
        snprintf(draft->name, sizeof draft->name, "%.*s.mg-save-%d-%u", mgrt_folder_length(target), target, getpid(),
                 attempt);
        failure = take_name(draft, mode) ? 0 : errno;
    }
    if (failure) {
        allow_exit(draft);
    }
    return failure;
}

int mgrt_draft_open(mgrt_draft *draft, const char *target, unsigned mode) {
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", mgrt_folder_length(target), target);
    draft->name[0] = '\0';
    draft->file = mgrt_open_unnamed(folder, mode);
    return draft->file >= 0 ? 0 : name_beside(draft, target, mode);
}

int mgrt_draft_publish(mgrt_draft *draft, const char *target) {
    /* Without the sync, a power cut could leave the new name on contents that never reached the disk.
     * EINVAL is a file system that has no such thing. */
    int failure = fsync(draft->file) == 0 || errno == EINVAL ? 0 : errno;
    if (!failure && !draft->name[0]) {
        failure = name_beside(draft, target, 0);
    }
    if (!failure && rename(draft->name, target) != 0) {
        failure = errno;
    }
    if (failure) {
        mgrt_draft_discard(draft);
    } else {
        close(draft->file);
        allow_exit(draft);
    }
    return failure;
}

void mgrt_draft_discard(mgrt_draft *draft) {
    close(draft->file);
    if (draft->name[0]) {
        unlink(draft->name);
        allow_exit(draft);
    }
}
