/* bin\mgc.exe, which does on Windows what releng/dist/mgc does elsewhere: finds a Java, and runs the compiler's jar in it. */
#include "mgrt.h"
#include "system/windows/windows.h"

enum { OLDEST_JAVA = 24, MOST_CHARACTERS = 32767, STARTF_USESTDHANDLES = 0x100 };
enum { EXTENDED_LIMITS = 9, KILL_ON_JOB_CLOSE = 0x2000 };

typedef struct {
    uint32_t size;
    void *unused[3];
    uint32_t window[7], flags;
    void *reserved[2];
    handle streams[3];
} startup_info;

typedef struct {
    handle process, thread;
    uint32_t ids[2];
} process_info;

typedef struct {
    uint32_t before_name[11];
    wide_char name[260], short_name[14];
} found_file;

typedef struct {
    uint64_t times[2];
    uint32_t flags;
    uint64_t others[15];
} job_limits;

char *strstr(const char *text, const char *part);
uint32_t GetModuleFileNameW(handle module, wide_char *path, uint32_t room);
uint32_t GetShortPathNameW(const wide_char *path, wide_char *shortened, uint32_t room);
uint32_t GetEnvironmentVariableW(const wide_char *name, wide_char *value, uint32_t room);
int SetEnvironmentVariableW(const wide_char *name, const wide_char *value);
handle FindFirstFileW(const wide_char *pattern, found_file *found);
int FindNextFileW(handle search, found_file *found);
int FindClose(handle search);
handle GetCurrentProcess(void);
handle CreateJobObjectW(void *security, const wide_char *name);
int SetInformationJobObject(handle job, int kind, job_limits *limits, uint32_t bytes);
int AssignProcessToJobObject(handle job, handle process);
int SetConsoleCtrlHandler(int (*handler)(uint32_t event), int adds);
int CreateProcessW(const wide_char *program, wide_char *command, void *security, void *thread_security, int inherits,
                   uint32_t flags, void *environment, const wide_char *folder, startup_info *startup, process_info *started);
int GetExitCodeProcess(handle process, uint32_t *status);

/* The texts of this short program are never freed. */
static wide_char *wide(const char *text) {
    wide_char *result = calloc(strlen(text) + 1, sizeof *result);
    mgrt_widen(text, result, (int)strlen(text) + 1);
    return result;
}

[[gnu::format(printf, 1, 2)]] static char *formatted(const char *format, ...) {
    __builtin_va_list arguments;
    __builtin_va_start(arguments, format);
    size_t room = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    char *text = calloc(room, 1);
    vsnprintf(text, room, format, arguments);
    __builtin_va_end(arguments);
    return text;
}

/* Empty if there is none. */
static char *setting(const char *name) {
    static wide_char value[MOST_CHARACTERS];
    value[GetEnvironmentVariableW(wide(name), value, MOST_CHARACTERS)] = 0;
    return mgrt_narrow(value);
}

/* Java reads its command line in the system's code page, which may lack some letters. A short name has only ASCII. */
static const char *for_java(const char *path) {
    wide_char shortened[PATH_MAX];
    for (const char *at = path; *at; at++) {
        if (*at < 0) {
            return GetShortPathNameW(wide(path), shortened, PATH_MAX) ? mgrt_narrow(shortened) : path;
        }
    }
    return path;
}

static char *own_home(void) {
    wide_char program[PATH_MAX];
    GetModuleFileNameW(nullptr, program, PATH_MAX);
    char *home = mgrt_narrow(program);
    *strrchr(home, '\\') = '\0';
    *strrchr(home, '\\') = '\0';
    return home;
}

static bool is_java(const char *home) {
    char release[1 << 13] = {};
    int file = *home ? open(formatted("%s\\release", home), O_RDONLY) : -1;
    if (file < 0) {
        return false;
    }
    read(file, release, sizeof release - 1);
    close(file);
    const char *version = strstr(release, "JAVA_VERSION=\"");
    return version && strtoll(strchr(version, '"') + 1, nullptr, 10) >= OLDEST_JAVA;
}

static const char *java_under(const char *folder) {
    found_file found;
    handle search = FindFirstFileW(wide(formatted("%s\\*", folder)), &found);
    for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &found)) {
        const char *home = formatted("%s\\%s", folder, mgrt_narrow(found.name));
        if (is_java(home)) {
            FindClose(search);
            return home;
        }
    }
    FindClose(search);
    return nullptr;
}

/* Null if there is none. */
static const char *find_java(const char *own) {
    const char *home = formatted("%s\\java", own);
    if (is_java(home) || is_java(home = setting("JAVA_HOME"))) {
        return home;
    }
    for (char *folder = formatted("%s;", setting("PATH")), *end; (end = strchr(folder, ';')); folder = end + 1) {
        *end = '\0';
        if (mgrt_is_absolute(folder) && is_java(home = formatted("%s\\..", folder))) {
            return home;
        }
    }
    static const char *const vendors[] = {"Eclipse Adoptium", "Java", "Microsoft"};
    home = nullptr;
    for (size_t i = 0; !home && i < sizeof vendors / sizeof *vendors; i++) {
        home = java_under(formatted("%s\\%s", setting("ProgramFiles"), vendors[i]));
    }
    return home;
}

/* See jvm.sh for the reason. */
static const char *tuning(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        const char *word = strchr(arguments[i], '=') ? strchr(arguments[i], '=') + 1 : arguments[i];
        if (strcmp(word, "lsp") == 0 || strcmp(word, "sim") == 0 || strcmp(word, "reference") == 0) {
            return "";
        }
    }
    return "-XX:TieredStopAtLevel=1";
}

/* Ctrl+C reaches Java too, and this waits for that to end. */
static int keep_waiting(uint32_t) {
    return true;
}

/* An editor that ends this process then ends Java too. */
static void tie_children(void) {
    handle job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, EXTENDED_LIMITS, &(job_limits){.flags = KILL_ON_JOB_CLOSE}, sizeof(job_limits));
    AssignProcessToJobObject(job, GetCurrentProcess());
}

int main(int count, char **arguments) {
    const char *own = for_java(own_home()), *java = find_java(own);
    if (!java) {
        dprintf(STANDARD_ERROR, "mgc: needs Java 25 or newer. Install one, such as Temurin 25, and set JAVA_HOME to it.\n");
        return EXIT_USAGE;
    }
    /* The environment reaches Java with all its letters. A variable cannot be empty, so each starts with a mark. */
    for (int i = 1; i < count; i++) {
        SetEnvironmentVariableW(wide(formatted("MGC_ARGUMENT_%d", i)), wide(formatted(":%s", arguments[i])));
    }
    char *command = formatted(
        "\"%s\\bin\\java.exe\" -XX:+UseParallelGC -XX:MaxRAMPercentage=50 -XX:-UsePerfData -XX:-PrintWarnings -Xlog:disable "
        "-Xlog:all=error:stderr --sun-misc-unsafe-memory-access=allow -Dguice_bytecode_gen_option=DISABLED \"-Dmg.llvm=%s\\llvm\" %s %s "
        "-jar \"%s\\lib\\mgc.jar\" --arguments-in-environment %d",
        for_java(java), own, tuning(count, arguments), setting("MGC_JAVA_OPTS"), own, count - 1);
    startup_info startup = {.size = sizeof startup, .flags = STARTF_USESTDHANDLES};
    for (uint32_t stream = 0; stream < 3; stream++) {
        startup.streams[stream] = GetStdHandle(STD_INPUT_HANDLE - stream);
    }
    process_info started;
    tie_children();
    if (!CreateProcessW(nullptr, wide(command), nullptr, nullptr, true, 0, nullptr, nullptr, &startup, &started)) {
        dprintf(STANDARD_ERROR, "mgc: cannot run %s\\bin\\java.exe (Windows' error %u)\n", java, GetLastError());
        return EXIT_USAGE;
    }
    SetConsoleCtrlHandler(keep_waiting, true);
    WaitForSingleObject(started.process, INFINITE);
    uint32_t status;
    GetExitCodeProcess(started.process, &status);
    return (int)status;
}
