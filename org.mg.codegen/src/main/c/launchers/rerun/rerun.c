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

enum { SIGPIPE = 13, SIGXFSZ = 25, IGNORE_SIGNAL = 1, NOT_RUN = -1, KEY_BYTES = 17 };

/* With the null that ends it. */
static void add_text(checksum *sum, const char *text) {
    add_bytes(sum, text, strlen(text) + 1);
}

bool add_file(checksum *sum, const char *path, long limit) {
    static char bytes[1 << 16];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    size_t left = (size_t)limit;
    long got;
    while ((got = read(file, bytes, __builtin_elementwise_min(sizeof bytes, left))) > 0) {
        add_bytes(sum, bytes, (size_t)got);
        left -= (size_t)got;
    }
    close(file);
    return got == 0;
}

/* The name of this command's record in the cache. */
static bool find_key(const char *jar, char **command, char key[static KEY_BYTES]) {
    checksum sum = EMPTY_CHECKSUM;
    char folder[PATH_MAX];
    if (!getcwd(folder, PATH_MAX) || !add_installation(&sum, jar)) {
        return false;
    }
    add_text(&sum, folder);
    for (; *command; command++) {
        add_text(&sum, *command);
    }
    snprintf(key, KEY_BYTES, "%016llx", (unsigned long long)sum);
    return true;
}

static bool is_unchanged(const char *path, long limit, const char *recorded) {
    char real[PATH_MAX];
    mgrt_file_status status;
    if (!realpath(path, real) || mgrt_inspect(real, &status)) {
        return false;
    }
    checksum sum = EMPTY_CHECKSUM;
    add_text(&sum, real);
    return add_file(&sum, real, limit) && sum == (checksum)strtoll(recorded, nullptr, 10);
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
    long threads = strtoll(next_field(&rest), nullptr, 10);
    const char *format = next_field(&rest);
    const char *directory = next_field(&rest);
    long count = strtoll(next_field(&rest), nullptr, 10);
    mgrt_setting settings[count + 1];
    for (long i = 0; i < count; i++) {
        settings[i].name = next_field(&rest);
        settings[i].value = strtod(next_field(&rest), nullptr);
    }
    settings[count] = (mgrt_setting){};
    while (rest < record.bytes + record.count) {
        const char *path = next_field(&rest);
        long limit = strtoll(next_field(&rest), nullptr, 10);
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
    return run("mgc", dlsym(code, "mgrt_program"), threads, format, directory, settings);
}

int main(int count, char **arguments) {
    if (count < 3) {
        return EXIT_USAGE;
    }
    char key[KEY_BYTES], **command = arguments + 2;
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
