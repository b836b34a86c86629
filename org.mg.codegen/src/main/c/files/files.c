/* Finding and reading files. */
#include "files.h"

const char *mgrt_reason(int error_number) {
    /* The common ones in the compiler's words, whatever the host's language. */
    switch (error_number) {
    case ENOENT:
        return "no such file or folder";
    case EACCES:
        return "permission denied";
    case EISDIR:
        return "it is a folder";
    case ENAMETOOLONG:
        return "the name is too long";
    default:
        return strerror(error_number);
    }
}

const char *mgrt_resolve(const mgrt_context *context, const char *path, char resolved[static PATH_MAX]) {
    bool from_directory = !mgrt_is_absolute(path) && context->directory && context->directory[0];
    int length = from_directory ? snprintf(resolved, PATH_MAX, "%s/%s", context->directory, path)
                                : snprintf(resolved, PATH_MAX, "%s", path);
    return length < PATH_MAX ? nullptr : mgrt_reason(ENAMETOOLONG);
}

const char *mgrt_inspect(const char *path, mgrt_file_status *status) {
    if (mgrt_stat(path, true, status) != 0) {
        status->mode = 0;
        return errno == ENOENT ? nullptr : mgrt_reason(errno);
    }
    uint32_t kind = status->mode & S_IFMT;
    return kind == S_IFREG ? nullptr : kind == S_IFDIR ? mgrt_reason(EISDIR) : "it is not a regular file";
}

const char *mgrt_read_exactly(int file, void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        int64_t got = read(file, (char *)bytes + done, count - done);
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0) {
            return "it is cut short";
        } else if (errno != EINTR) {
            return mgrt_reason(errno);
        }
    }
    return nullptr;
}

/* Not strcasecmp, which follows the locale. */
bool mgrt_has_ending(const char *path, const char *lower_case) {
    const char *ending = strrchr(path, '.');
    for (; ending && *ending && *lower_case; ending++, lower_case++) {
        if ((*ending >= 'A' && *ending <= 'Z' ? *ending - 'A' + 'a' : *ending) != *lower_case) {
            return false;
        }
    }
    return ending && !*ending && !*lower_case;
}
