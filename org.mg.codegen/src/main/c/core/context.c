/* A context's life and settings. */
#include "system/machine.h"

static int64_t default_threads(void) {
    const char *setting = getenv("MG_THREADS");
    int64_t count = setting ? strtoll(setting, nullptr, 10) : 0;
    return count >= 1 ? count : mgrt_own_cpu_quota();
}

mgrt_context *mgrt_open(int64_t threads, int64_t format, mgrt_writer write, const char *directory) {
    mgrt_context *context = calloc(1, sizeof *context);
    if (context) {
        int64_t wanted = threads > 0 ? threads : default_threads();
        /* More threads than CPUs would only take turns, and each would cost a wake-up and a share of its own. */
        context->threads = __builtin_elementwise_min(wanted, mgrt_usable_cpus());
        context->format = (mgrt_format)format;
        context->write = write;
        context->directory = directory;
        mgrt_inherit(context);
    }
    return context;
}

void mgrt_configure(mgrt_context *context, const mgrt_setting *settings) {
    context->settings = settings;
}

void mgrt_observe(mgrt_context *context, mgrt_observer observer, int64_t memory_limit) {
    context->observer = observer;
    context->memory_limit = memory_limit;
}

void mgrt_feed(mgrt_context *context, const char *folder) {
    context->feed = folder && *folder ? folder : nullptr;
}

double mgrt_setting_or(const mgrt_context *context, const char *name, double preset) {
    double value = preset;
    for (const mgrt_setting *setting = context->settings; setting && setting->name; setting++) {
        value = strcmp(setting->name, name) == 0 ? setting->value : value;
    }
    return value;
}

int64_t mgrt_thread_limit(const mgrt_context *context) {
    return context->threads;
}

const char *mgrt_error(const mgrt_context *context) {
    return context->error;
}

void mgrt_close(mgrt_context *context) {
    mgrt_finish_pictures(context);
    mgrt_bequeath(context);
    mgrt_free_all(context);
    mgrt_unmap_all(context);
    free(context);
}
