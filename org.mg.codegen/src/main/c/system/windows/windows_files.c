/* POSIX's files, made of Windows'. A descriptor is a handle, which fits in 32 bits and is never 1 or 2. */
#include "windows.h"

enum : uint32_t { GENERIC_READ = 0x80000000, GENERIC_WRITE = 0x40000000, FILE_APPEND_DATA = 4, SHARE_ALL = 7 };
enum { CREATE_NEW = 1, CREATE_ALWAYS = 2, OPEN_EXISTING = 3, OPEN_ALWAYS = 4, BACKUP_SEMANTICS = 0x02000000 };
enum { ATTRIBUTE_READONLY = 1, ATTRIBUTE_DIRECTORY = 0x10, MOVEFILE_REPLACE_EXISTING = 1, PAGE_READONLY = 2, FILE_MAP_READ = 4 };
enum { ERROR_HANDLE_EOF = 38, MOST_AT_ONCE = 1 << 30, EIO = 5, ENOSPC = 28 };

typedef struct {
    uint32_t attributes, times[6], size_high, size_low;
} attribute_data;

typedef struct {
    uint64_t internal[2], offset;
    handle event;
} overlapped;

handle CreateFileW(const wide_char *path, uint32_t access, uint32_t sharing, void *security, uint32_t creation,
                   uint32_t flags, handle template);
int ReadFile(handle file, void *bytes, uint32_t count, uint32_t *done, overlapped *place);
int WriteFile(handle file, const void *bytes, uint32_t count, uint32_t *done, overlapped *place);
int FlushFileBuffers(handle file);
int GetFileAttributesExW(const wide_char *path, int level, attribute_data *data);
int GetFileSizeEx(handle file, uint64_t *size);
uint32_t GetFinalPathNameByHandleW(handle file, wide_char *path, uint32_t room, uint32_t flags);
uint32_t GetFullPathNameW(const wide_char *path, uint32_t room, wide_char *full, wide_char **name);
int MoveFileExW(const wide_char *from, const wide_char *to, uint32_t flags);
int DeleteFileW(const wide_char *path);
int CreateDirectoryW(const wide_char *path, void *security);
int GetConsoleMode(handle console, uint32_t *mode);
handle CreateFileMappingW(handle file, void *security, uint32_t protection, uint32_t high, uint32_t low, const wide_char *name);
void *MapViewOfFile(handle mapping, uint32_t access, uint32_t high, uint32_t low, size_t bytes);
int UnmapViewOfFile(const void *address);

/* Sets errno from Windows' last error. */
static int failed(void) {
    static const struct {
        uint32_t windows;
        int posix;
    } reasons[] = {{2, ENOENT},  {3, ENOENT},   {5, EACCES},  {8, ENOMEM},  {15, ENOENT},  {32, EACCES},        {80, EEXIST},
                   {109, EPIPE}, {112, ENOSPC}, {123, EINVAL}, {183, EEXIST}, {232, EPIPE}, {206, ENAMETOOLONG}};
    uint32_t last = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        errno = reasons[i].windows == last ? reasons[i].posix : errno;
    }
    return -1;
}

bool mgrt_widen(const char *text, wide_char *wide, int room) {
    bool fits = MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, room) > 0;
    errno = fits ? errno : ENAMETOOLONG;
    return fits;
}

char *mgrt_narrow(const wide_char *wide) {
    int bytes = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    char *text = calloc((size_t)bytes, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, bytes, nullptr, nullptr);
    return text;
}

/* A path on a drive gets the prefix that lifts the limit of 260 characters. */
static bool native_path(const char *path, wide_char native[static PATH_MAX]) {
    static constexpr wide_char prefix[] = {'\\', '\\', '?', '\\'};
    constexpr uint32_t skipped = sizeof prefix / sizeof *prefix;
    wide_char given[PATH_MAX];
    if (!mgrt_widen(path, given, PATH_MAX)) {
        return false;
    }
    uint32_t length = GetFullPathNameW(given, PATH_MAX - skipped, native + skipped, nullptr);
    if (length == 0 || length >= PATH_MAX - skipped) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    if (native[skipped + 1] == ':') {
        memcpy(native, prefix, sizeof prefix);
    } else {
        memmove(native, native + skipped, (length + 1) * sizeof *native);
    }
    return true;
}

static handle handle_of(int file) {
    return file == STANDARD_OUTPUT || file == STANDARD_ERROR ? GetStdHandle(STD_INPUT_HANDLE - (uint32_t)file) : (handle)(int64_t)file;
}

static int open_as(const char *path, uint32_t access, uint32_t creation, uint32_t flags) {
    wide_char native[PATH_MAX];
    if (!native_path(path, native)) {
        return -1;
    }
    handle file = CreateFileW(native, access, SHARE_ALL, nullptr, creation, flags, nullptr);
    return file == INVALID_HANDLE_VALUE ? failed() : (int)(int64_t)file;
}

int open(const char *path, int flags, ...) {
    uint32_t access = flags & O_APPEND ? FILE_APPEND_DATA : flags & O_WRONLY ? GENERIC_WRITE : GENERIC_READ;
    return open_as(path, access, flags & O_EXCL ? CREATE_NEW : flags & O_TRUNC ? CREATE_ALWAYS : flags & O_CREAT ? OPEN_ALWAYS : OPEN_EXISTING, 0);
}

int close(int file) {
    return file >= 0 && CloseHandle(handle_of(file)) ? 0 : -1;
}

static uint32_t part_of(size_t count) {
    return count < MOST_AT_ONCE ? (uint32_t)count : MOST_AT_ONCE;
}

static int64_t read_from(int file, void *bytes, size_t count, overlapped *place) {
    uint32_t done = 0;
    return ReadFile(handle_of(file), bytes, part_of(count), &done, place) || GetLastError() == ERROR_HANDLE_EOF ? (int64_t)done : failed();
}

int64_t read(int file, void *bytes, size_t count) {
    return read_from(file, bytes, count, nullptr);
}

int64_t pread(int file, void *bytes, size_t count, int64_t offset) {
    return read_from(file, bytes, count, &(overlapped){.offset = (uint64_t)offset});
}

int64_t write(int file, const void *bytes, size_t count) {
    uint32_t done;
    return WriteFile(handle_of(file), bytes, part_of(count), &done, nullptr) ? (int64_t)done : failed();
}

int fsync(int file) {
    return FlushFileBuffers(handle_of(file)) ? 0 : failed();
}

int isatty(int file) {
    uint32_t mode;
    return GetConsoleMode(handle_of(file), &mode) != 0;
}

int mgrt_stat(const char *path, bool follows_links, mgrt_file_status *status) {
    wide_char native[PATH_MAX];
    attribute_data data;
    if (!native_path(path, native)) {
        return -1;
    }
    if (!GetFileAttributesExW(native, 0, &data)) {
        return failed();
    }
    bool is_folder = data.attributes & ATTRIBUTE_DIRECTORY;
    *status = (mgrt_file_status){.mode = (is_folder ? S_IFDIR : S_IFREG) | (data.attributes & ATTRIBUTE_READONLY ? 0444 : 0666)};
    if (!follows_links || is_folder) {
        return 0;
    }
    /* The attributes are a link's own, and only opening it follows it. */
    int file = open_as(path, 0, OPEN_EXISTING, 0);
    if (file < 0) {
        return -1;
    }
    GetFileSizeEx(handle_of(file), &status->size);
    return close(file);
}

int access(const char *path, int mode) {
    mgrt_file_status status;
    if (mgrt_stat(path, false, &status) != 0) {
        return -1;
    }
    errno = EACCES;
    return mode == W_OK && !(status.mode & 0200) ? -1 : 0;
}

/* With slashes, by which callers find the folder. */
char *realpath(const char *path, char *resolved) {
    int file = open_as(path, 0, OPEN_EXISTING, BACKUP_SEMANTICS);
    if (file < 0) {
        return nullptr;
    }
    wide_char final[PATH_MAX];
    uint32_t length = GetFinalPathNameByHandleW(handle_of(file), final, PATH_MAX, 0);
    close(file);
    /* Some file systems cannot tell. */
    if (length == 0 || length >= PATH_MAX || !WideCharToMultiByte(CP_UTF8, 0, final, -1, resolved, PATH_MAX, nullptr, nullptr)) {
        snprintf(resolved, PATH_MAX, "%s", path);
    }
    for (char *at = resolved; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return resolved;
}

/* So a link whose file is missing is replaced. */
int64_t readlink(const char *, char *, size_t) {
    return -1;
}

int rename(const char *from, const char *to) {
    wide_char old_name[PATH_MAX], new_name[PATH_MAX];
    return !native_path(from, old_name) || !native_path(to, new_name) ? -1 : MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING) ? 0 : failed();
}

int unlink(const char *path) {
    wide_char native[PATH_MAX];
    return !native_path(path, native) ? -1 : DeleteFileW(native) ? 0 : failed();
}

int mkdir(const char *path, unsigned) {
    wide_char native[PATH_MAX];
    return !native_path(path, native) ? -1 : CreateDirectoryW(native, nullptr) ? 0 : failed();
}

/* A new file takes its rights from its folder. */
int fchmod(int, unsigned) {
    return 0;
}

int fchown(int, uint32_t, uint32_t) {
    return 0;
}

bool mgrt_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

/* Windows maps no empty file, and nothing reads its address. */
void *mgrt_map_file(int file, size_t) {
    static char nothing;
    uint64_t size;
    if (GetFileSizeEx(handle_of(file), &size) && size == 0) {
        return &nothing;
    }
    handle mapping = CreateFileMappingW(handle_of(file), nullptr, PAGE_READONLY, 0, 0, nullptr);
    void *address = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
    if (!address) {
        failed();
    }
    CloseHandle(mapping);
    return address;
}

void mgrt_unmap_file(void *address, size_t) {
    UnmapViewOfFile(address);
}

int mgrt_open_unnamed(const char *, unsigned) {
    return -1;
}

bool mgrt_name_file(int, const char *) {
    return false;
}
