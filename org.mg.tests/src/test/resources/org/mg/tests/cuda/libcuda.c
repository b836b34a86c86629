// A test double of libcuda.so.1. It passes each call to DriverDouble, at the Unix socket that MG_DRIVER_DOUBLE names.
//
// A request is the call's name in 32 bytes, 8 arguments, a length, and that many bytes. A reply is a result code, a
// value, a length, and that many bytes. Numbers have 64 bits. One thread may call at a time.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

typedef uint64_t word;

enum { INVALID_VALUE = 1, INVALID_CONTEXT = 201, INVALID_HANDLE = 400 };
enum { JIT_ERROR_LOG = 5, JIT_ERROR_LOG_SIZE = 6, MOST_PARAMETER_BYTES = 4096, TEXT_BYTES = 256 };

typedef struct {
  word arguments[8];
  const void *sent;
  size_t sent_size;
  void *received;
  size_t room;
  word value;
} call;

// Its address is the handle of the primary context.
static char primary_context;
static _Thread_local void *current_context;

static void require(int condition, const char *what) {
  if (!condition) {
    fprintf(stderr, "the driver double cannot %s\n", what);
    abort();
  }
}

static int server(void) {
  static int connection = -1;
  if (connection < 0) {
    const char *path = getenv("MG_DRIVER_DOUBLE");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    require(path && strlen(path) < sizeof address.sun_path, "use MG_DRIVER_DOUBLE");
    strcpy(address.sun_path, path);
    connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(connect(connection, (struct sockaddr *)&address, sizeof address) == 0, "connect");
  }
  return connection;
}

static void send_all(const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = send(server(), (const char *)bytes + done, size - done, MSG_NOSIGNAL);
    require(count > 0, "send");
    done += count;
  }
}

static void receive_all(void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = recv(server(), (char *)bytes + done, size - done, 0);
    require(count > 0, "receive");
    done += count;
  }
}

static int forward(const char *name, call *c) {
  struct {
    char name[32];
    word arguments[8], size;
  } request = {.size = c->sent_size};
  strncpy(request.name, name, sizeof request.name - 1);
  memcpy(request.arguments, c->arguments, sizeof request.arguments);
  send_all(&request, sizeof request);
  send_all(c->sent, c->sent_size);

  struct {
    word result, value, size;
  } reply;
  receive_all(&reply, sizeof reply);
  require(reply.size <= c->room, "hold the reply");
  receive_all(c->received, reply.size);
  c->value = reply.value;
  return (int)reply.result;
}

static int in_context(const char *name, call *c) { return current_context ? forward(name, c) : INVALID_CONTEXT; }

static int ask_number(const char *name, int *answer, word first, word second) {
  call c = {.arguments = {first, second}};
  int result = forward(name, &c);
  if (result == 0) *answer = (int)c.value;
  return result;
}

static int ask_text(const char *name, char *text, size_t room, word subject) {
  memset(text, 0, room);
  return forward(name, &(call){.arguments = {subject, room - 1}, .received = text, .room = room - 1});
}

int cuInit(unsigned flags) { return forward("cuInit", &(call){.arguments = {flags}}); }
int cuDriverGetVersion(int *version) { return ask_number("cuDriverGetVersion", version, 0, 0); }
int cuDeviceGetCount(int *count) { return ask_number("cuDeviceGetCount", count, 0, 0); }
int cuDeviceGet(int *device, int ordinal) { return ask_number("cuDeviceGet", device, ordinal, 0); }
int cuDeviceGetName(char *name, int room, int device) { return ask_text("cuDeviceGetName", name, room, device); }

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  return ask_number("cuDeviceGetAttribute", value, attribute, device);
}

int cuGetErrorName(int code, const char **name) {
  static char text[TEXT_BYTES];
  *name = text;
  return ask_text("cuGetErrorName", text, sizeof text, code);
}

int cuGetErrorString(int code, const char **description) {
  static char text[TEXT_BYTES];
  *description = text;
  return ask_text("cuGetErrorString", text, sizeof text, code);
}

int cuDevicePrimaryCtxRetain(void **context, int device) {
  int result = forward("cuDevicePrimaryCtxRetain", &(call){.arguments = {device}});
  if (result == 0) *context = &primary_context;
  return result;
}

int cuDevicePrimaryCtxRelease_v2(int device) {
  return forward("cuDevicePrimaryCtxRelease", &(call){.arguments = {device}});
}

int cuCtxSetCurrent(void *context) {
  int result = context && context != &primary_context ? INVALID_CONTEXT : forward("cuCtxSetCurrent", &(call){0});
  if (result == 0) current_context = context;
  return result;
}

int cuCtxSynchronize(void) { return in_context("cuCtxSynchronize", &(call){0}); }

int cuMemAlloc_v2(word *address, size_t size) {
  call c = {.arguments = {size}};
  int result = in_context("cuMemAlloc", &c);
  if (result == 0) *address = c.value;
  return result;
}

int cuMemFree_v2(word address) { return in_context("cuMemFree", &(call){.arguments = {address}}); }

int cuMemcpyHtoD_v2(word to, const void *from, size_t size) {
  return in_context("cuMemcpyHtoD", &(call){.arguments = {to}, .sent = from, .sent_size = size});
}

int cuMemcpyDtoH_v2(void *to, word from, size_t size) {
  return in_context("cuMemcpyDtoH", &(call){.arguments = {from, size}, .received = to, .room = size});
}

int cuMemcpyDtoD_v2(word to, word from, size_t size) {
  return in_context("cuMemcpyDtoD", &(call){.arguments = {to, from, size}});
}

static int load(const char *name, word *module, const char *ptx, char *log, size_t log_size) {
  size_t room = log && log_size ? log_size - 1 : 0;
  if (room) memset(log, 0, log_size);
  call c = {.arguments = {0, room}, .sent = ptx, .sent_size = strlen(ptx), .received = log, .room = room};
  int result = in_context(name, &c);
  if (result == 0) *module = c.value;
  return result;
}

int cuModuleLoadData(word *module, const char *ptx) { return load("cuModuleLoadData", module, ptx, NULL, 0); }

int cuModuleLoadDataEx(word *module, const char *ptx, unsigned count, const int *options, void **values) {
  char *log = NULL;
  size_t log_size = 0;
  for (unsigned i = 0; i < count; i++) {
    if (options[i] == JIT_ERROR_LOG) log = values[i];
    if (options[i] == JIT_ERROR_LOG_SIZE) log_size = (unsigned)(uintptr_t)values[i];
  }
  return load("cuModuleLoadDataEx", module, ptx, log, log_size);
}

int cuModuleUnload(word module) { return in_context("cuModuleUnload", &(call){.arguments = {module}}); }

// Only the simulator knows how many bytes each parameter's pointer leads to. The sizes end with a zero.
typedef struct function {
  struct function *previous;
  word handle;
  uint16_t sizes[MOST_PARAMETER_BYTES + 1];
} function;

int cuModuleGetFunction(function **found, word module, const char *name) {
  static function *latest; // A chain from here keeps leak checkers quiet.
  function *f = calloc(1, sizeof *f);
  require(f != NULL, "allocate");
  f->previous = latest;
  latest = f;
  call c = {.arguments = {module}, .sent = name, .sent_size = strlen(name)};
  c.received = f->sizes;
  c.room = sizeof f->sizes - sizeof *f->sizes;
  int result = in_context("cuModuleGetFunction", &c);
  f->handle = c.value;
  if (result == 0) *found = f;
  return result;
}

int cuLaunchKernel(const function *f, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared, void *stream, void **parameters, void **extra) {
  if (!f || stream) return INVALID_HANDLE;
  if (shared || extra || (f->sizes[0] && !parameters)) return INVALID_VALUE;
  char values[MOST_PARAMETER_BYTES];
  call c = {.arguments = {f->handle, grid_x, grid_y, grid_z, block_x, block_y, block_z}, .sent = values};
  for (int i = 0; f->sizes[i]; i++) {
    memcpy(values + c.sent_size, parameters[i], f->sizes[i]);
    c.sent_size += f->sizes[i];
  }
  return in_context("cuLaunchKernel", &c);
}
