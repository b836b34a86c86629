/* rerun JAR JAVA ARGUMENT...
 *
 * If this very command has run before, and no file that it read has changed, runs the library that it made then.
 * Otherwise becomes JAVA, and tells it the key under which RunRecord is to note what it reads and makes. */
#include "rerun.h"

char *getcwd(char *folder, size_t room);
int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
int execv(const char *program, char **arguments);
void *signal(int number, void *handler);

enum { SIGPIPE = 13, SIGXFSZ = 25, IGNORE_SIGNAL = 1, NOT_RUN = -1 };

/* A negative `limit` is none. */
static bool add_file(sha256 *hash, const char *path, long limit) {
    static char bytes[1 << 16];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    size_t left = (size_t)limit;
    long got;
    while ((got = read(file, bytes, __builtin_elementwise_min(sizeof bytes, left))) > 0) {
        sha256_add(hash, bytes, (size_t)got);
        left -= (size_t)got;
    }
    close(file);
    return got == 0;
}

/* No copy of the compiler keeps its jar's inode and change time, and one boot has one kind of CPU. */
static bool find_key(const char *jar, char **command, char key[static DIGEST_TEXT]) {
    sha256 hash = sha256_start();
    char folder[PATH_MAX];
    struct statx status;
    if (!getcwd(folder, PATH_MAX) || statx(AT_FDCWD, jar, 0, STATX_BASIC_STATS, &status) != 0 ||
        !add_file(&hash, "/proc/sys/kernel/random/boot_id", -1)) {
        return false;
    }
    sha256_add(&hash, &status.inode, sizeof status.inode);
    sha256_add(&hash, &status.changed, sizeof status.changed);
    sha256_add_text(&hash, folder);
    for (; *command; command++) {
        sha256_add_text(&hash, *command);
    }
    sha256_finish_as_text(&hash, key);
    return true;
}

static bool is_unchanged(const char *path, long limit, const char *digest) {
    char real[PATH_MAX], found[DIGEST_TEXT];
    struct statx status;
    sha256 hash = sha256_start();
    if (!realpath(path, real) || mgrt_inspect(real, &status)) {
        return false;
    }
    sha256_add_text(&hash, real);
    bool is_read = add_file(&hash, real, limit);
    sha256_finish_as_text(&hash, found);
    return is_read && strcmp(found, digest) == 0;
}

static const char *next_field(const char **rest) {
    const char *field = *rest;
    *rest += strlen(field) + 1;
    return field;
}

/* Gives the exit status, or NOT_RUN. */
static int run_again(const char *key) {
    static cache_entry record, library;
    if (!cache_read(key, ".program", &record)) {
        return NOT_RUN;
    }
    const char *rest = record.bytes;
    const char *fingerprint = next_field(&rest);
    long threads = strtol(next_field(&rest), nullptr, 10);
    const char *format = next_field(&rest);
    const char *directory = next_field(&rest);
    while (rest < record.bytes + record.count) {
        const char *path = next_field(&rest);
        long limit = strtol(next_field(&rest), nullptr, 10);
        if (!is_unchanged(path, limit, next_field(&rest))) {
            return NOT_RUN;
        }
    }
    void *code = cache_read(fingerprint, ".so", &library) ? dlopen(library.path, RTLD_NOW) : nullptr;
    if (!code) {
        return NOT_RUN;
    }
    free(library.bytes);
    /* As under Java, these are failures of a write, which get a status and a message. */
    signal(SIGPIPE, (void *)IGNORE_SIGNAL);
    signal(SIGXFSZ, (void *)IGNORE_SIGNAL);
    typeof(mgrt_run) *run = dlsym(code, "mgrt_run");
    return run("mgc", dlsym(code, "mgrt_program"), threads, format, directory);
}

int main(int count, char **arguments) {
    if (count < 3) {
        return EXIT_USAGE;
    }
    char key[DIGEST_TEXT], **command = arguments + 2;
    const char *keep = getenv("MGC_KEEP");
    unsetenv("MGC_RUN_KEY");
    if (!(keep && *keep) && find_key(arguments[1], command, key)) {
        int status = run_again(key);
        if (status != NOT_RUN) {
            return status;
        }
        setenv("MGC_RUN_KEY", key, true);
    }
    execv(command[0], command);
    dprintf(STANDARD_ERROR, "mgc: cannot run %s: %s\n", command[0], mgrt_reason(errno));
    return EXIT_USAGE;
}
