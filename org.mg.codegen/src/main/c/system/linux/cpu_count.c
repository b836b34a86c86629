/* How many CPUs a process gets: those in its affinity mask, and the time that its cgroups allow, as in a container. */
#include "system/machine.h"
#include "system/system_files.h"

typedef struct FILE FILE;
FILE *fopen(const char *path, const char *mode);
int fclose(FILE *file);
long getline(char **line, size_t *room, FILE *file);
char *strsep(char **rest, const char *separators);
char *strstr(const char *text, const char *part);
int sched_getaffinity(int process, size_t bytes, void *mask);

static constexpr int64_t NO_QUOTA = __INT64_MAX__;

typedef enum { CGROUP_V1, CGROUP_V2 } cgroup_version;

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : nullptr;
}

/* The number at this place in a file's first line, counting from 0. A word, such as "max", or no file gives 0. */
static int64_t number_in(const char *folder, const char *name, int place) {
    FILE *file = open_in(folder, name);
    if (!file) {
        return 0;
    }
    char *line = nullptr;
    size_t room;
    int64_t number = 0;
    if (getline(&line, &room, file) > 0) {
        for (char *rest = line; place-- >= 0;) {
            number = strtoll(rest, &rest, 10);
        }
    }
    free(line);
    fclose(file);
    return number;
}

/* A group may run for `time` microseconds in each `period`. */
static int64_t quota_of_group(const char *folder, cgroup_version version) {
    int64_t time = number_in(folder, version == CGROUP_V2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    int64_t period =
        version == CGROUP_V2 ? number_in(folder, "cpu.max", 1) : number_in(folder, "cpu.cfs_period_us", 0);
    return time > 0 && period > 0 ? (time - 1) / period + 1 : NO_QUOTA;
}

/* `group` is empty or starts with a slash. Each group above it limits it too. */
static int64_t quota_with_ancestors(const char *mount_point, const char *group, cgroup_version version) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s%s", mount_point, group) >= PATH_MAX) {
        return NO_QUOTA;
    }
    int64_t quota = quota_of_group(folder, version);
    for (char *slash; (slash = strrchr(folder + strlen(mount_point), '/'));) {
        *slash = '\0';
        quota = __builtin_elementwise_min(quota, quota_of_group(folder, version));
    }
    return quota;
}

/* Of a list with commas, which it takes apart. */
static bool lists_cpu(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ",\n"));) {
        if (strcmp(name, "cpu") == 0) {
            return true;
        }
    }
    return false;
}

/* In place. mountinfo writes a space or a backslash in a path as three octal digits after a backslash. */
static const char *unescaped(char *path) {
    char *to = path;
    for (const char *from = path; *from; to++) {
        bool is_escape = *from == '\\' && strlen(from) >= 4;
        *to = is_escape ? (char)strtoll((char[]){from[1], from[2], from[3], '\0'}, nullptr, 8) : *from;
        from += is_escape ? 4 : 1;
    }
    *to = '\0';
    return path;
}

/* A line of mountinfo is "ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS". ROOT is the group that shows
 * at the mount point: a container often sees only its own. */
static int64_t quota_in_mount(char *line, const char *group, cgroup_version version) {
    char *file_system = strstr(line, version == CGROUP_V2 ? " - cgroup2 " : " - cgroup ");
    if (!file_system || (version == CGROUP_V1 && !lists_cpu(strrchr(file_system, ' ') + 1))) {
        return NO_QUOTA;
    }
    enum { ROOT = 3, MOUNT_POINT };
    char *fields[MOUNT_POINT + 1];
    for (int i = 0; i <= MOUNT_POINT; i++) {
        if (!(fields[i] = strsep(&line, " "))) {
            return NO_QUOTA;
        }
    }
    const char *root = unescaped(fields[ROOT]);
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    bool shows_group = strncmp(group, root, length) == 0 && (group[length] == '/' || !group[length]);
    return shows_group ? quota_with_ancestors(unescaped(fields[MOUNT_POINT]), group + length, version) : NO_QUOTA;
}

static int64_t quota_in_hierarchy(const char *process, const char *group, cgroup_version version) {
    FILE *mounts = open_in(process, "mountinfo");
    if (!mounts) {
        return NO_QUOTA;
    }
    int64_t quota = NO_QUOTA;
    char *line = nullptr;
    for (size_t room; getline(&line, &room, mounts) > 0;) {
        quota = __builtin_elementwise_min(quota, quota_in_mount(line, group, version));
    }
    free(line);
    fclose(mounts);
    return quota;
}

/* The tightest quota on a process's cgroups and those above them, in CPUs, rounded up. `process` is its folder in /proc.
 * A line of the file "cgroup" there is "ID:CONTROLLERS:GROUP". Version 2 lists no controllers. */
MGRT_EXPORT int64_t mgrt_cpu_quota(const char *process) {
    FILE *groups = open_in(process, "cgroup");
    if (!groups) {
        return NO_QUOTA;
    }
    int64_t quota = NO_QUOTA;
    char *line = nullptr;
    for (size_t room; getline(&line, &room, groups) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        cgroup_version version = group && !*controllers ? CGROUP_V2 : CGROUP_V1;
        if (group && (version == CGROUP_V2 || lists_cpu(controllers))) {
            quota = __builtin_elementwise_min(quota, quota_in_hierarchy(process, group, version));
        }
    }
    free(line);
    fclose(groups);
    return quota;
}

int64_t mgrt_usable_cpus(void) {
    /* Room for 8,192 CPUs, the most that Linux is built for. It refuses a mask that is smaller than its own. */
    uint64_t mask[128] = {};
    sched_getaffinity(0, sizeof mask, mask);
    int64_t count = 0;
    for (size_t word = 0; word < sizeof mask / sizeof *mask; word++) {
        count += mask[word] ? __builtin_popcountll(mask[word]) : 0;
    }
    return count < 1 ? 1 : count;
}

int64_t mgrt_own_cpu_quota(void) {
    /* Read once, since each call of a library comes here. */
    static _Atomic int64_t quota;
    if (!quota) {
        quota = mgrt_cpu_quota("/proc/self");
    }
    return quota;
}
