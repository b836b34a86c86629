/* Replaces a file atomically, by renaming a finished draft beside it. */
#include "draft.h"
#include "files.h"

enum { PERMISSION_BITS = 0777, NEW_FILE_MODE = 0666, NEW_FOLDER_MODE = 0777, PRIVATE_MODE = 0600, MAX_LINKS = 40 };
static const uint32_t SAME_ID = (uint32_t)-1;

static int32_t write_to_file(void *target, const char *bytes, size_t count) {
    const int *file = target;
    return mgrt_write_all(*file, bytes, count);
}

/* Like realpath, for a file that is not there yet. Gives false if the path grows too long. */
static bool follow_links(const char *path, char *target) {
    bool fits = snprintf(target, PATH_MAX, "%s", path) < PATH_MAX;
    char next[PATH_MAX];
    int64_t length;
    for (int links = 0; fits && links < MAX_LINKS && (length = readlink(target, next, sizeof next)) > 0; links++) {
        int kept = mgrt_is_absolute(next) ? 0 : mgrt_folder_length(target);
        fits = snprintf(target + kept, (size_t)(PATH_MAX - kept), "%.*s", (int)length, next) < PATH_MAX - kept;
    }
    return fits;
}

/* As `mkdir -p` of the path's folder. The first parts of a path on Windows' network are no folders. */
static int make_folders(char *path) {
    int failure = 0;
    for (char *end = path + 1; *end; end++) {
        if (*end == '/') {
            *end = '\0';
            bool is_there = access(path, F_OK) == 0 || mkdir(path, NEW_FOLDER_MODE) == 0 || errno == EEXIST;
            failure = is_there ? 0 : failure ? failure : errno;
            *end = '/';
        }
    }
    return failure;
}

/* Renaming alone would overwrite a read-only file, and put a file in the place of a symbolic link. */
static const char *find_target(const char *path, char target[static PATH_MAX], mgrt_file_status *old) {
    const char *reason = mgrt_inspect(path, old);
    if (reason) {
        return reason;
    }
    if (old->mode == 0) {
        return follow_links(path, target) ? nullptr : "its path is too long";
    }
    return access(path, W_OK) == 0 && realpath(path, target) ? nullptr : mgrt_reason(errno);
}

/* Shortens the path to the first of its missing folders, which is the first thing to be made. */
static int cut_to_first_missing(char *path) {
    mgrt_file_status status;
    for (int length; (length = mgrt_folder_length(path)) > 0;) {
        if (strlen(path + length) > NAME_MAX) {
            return ENAMETOOLONG;
        }
        path[length - 1] = '\0';
        if (length == 1 || mgrt_stat(path, false, &status) == 0) {
            path[length - 1] = '/';
            break;
        }
    }
    return 0;
}

const char *mgrt_check_replaceable(const char *path) {
    mgrt_file_status old;
    char target[PATH_MAX];
    const char *reason = find_target(path, target, &old);
    if (reason) {
        return reason;
    }
    mgrt_draft draft;
    int failure = cut_to_first_missing(target);
    failure = failure ? failure : mgrt_draft_open(&draft, target, PRIVATE_MODE);
    if (failure) {
        return mgrt_reason(failure);
    }
    mgrt_draft_discard(&draft);
    return nullptr;
}

static int write_draft(const char *target, const mgrt_file_status *old, mgrt_contents write_contents,
                       const mgrt_item *tensor) {
    mgrt_draft draft;
    int failure = mgrt_draft_open(&draft, target, old->mode ? PRIVATE_MODE : NEW_FILE_MODE);
    if (failure) {
        return failure;
    }
    if (old->mode) {
        /* What this user may not set, or the file system does not know, cannot be kept. */
        fchown(draft.file, SAME_ID, old->group);
        fchown(draft.file, old->owner, SAME_ID);
        fchmod(draft.file, old->mode & PERMISSION_BITS);
    }
    mgrt_sink sink;
    mgrt_sink_open(&sink, write_to_file, &draft.file);
    write_contents(&sink, tensor);
    failure = mgrt_sink_flush(&sink);
    if (failure) {
        mgrt_draft_discard(&draft);
        return failure;
    }
    return mgrt_draft_publish(&draft, target);
}

const char *mgrt_replace_file(const char *path, mgrt_contents write_contents, const mgrt_item *tensor) {
    mgrt_file_status old;
    char target[PATH_MAX];
    const char *reason = find_target(path, target, &old);
    if (!reason && old.mode == 0) {
        int failure = make_folders(target);
        /* Once `new` is made, `new/../a.npy` may turn out to exist. */
        reason = failure ? mgrt_reason(failure) : find_target(path, target, &old);
    }
    if (reason) {
        return reason;
    }
    int failure = write_draft(target, &old, write_contents, tensor);
    return failure ? mgrt_reason(failure) : nullptr;
}
