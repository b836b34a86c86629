/* The safetensors format: the length of a header, the header in JSON, and then the tensors' elements. */
#include "archive.h"
#include "json.h"
#include "print/print.h"

enum { MAX_HEADER_BYTES = 100 << 20, ALIGNMENT = 8 };

static constexpr char DAMAGED[] = "its header is damaged";

static bool read_type(const char *text, mgrt_npy *array) {
    static const struct {
        char name[5], kind, bytes;
    } types[] = {{"BOOL", 'b', 1}, {"U8", 'u', 1},  {"I8", 'i', 1},  {"U16", 'u', 2},  {"I16", 'i', 2},
                 {"U32", 'u', 4},  {"I32", 'i', 4}, {"U64", 'u', 8}, {"I64", 'i', 8},  {"F16", 'f', 2},
                 {"F32", 'f', 4},  {"F64", 'f', 8}, {"BF16", 'B', 2}};
    for (size_t i = 0; text && i < sizeof types / sizeof *types; i++) {
        const char *at = text;
        bool matches;
        if (mgrt_json_string(&at, types[i].name, &matches) && matches) {
            array->kind = types[i].kind;
            array->element_bytes = types[i].bytes;
            return true;
        }
    }
    return false;
}

static const char *narrow(mgrt_source *source, const char *header, const char *member, mgrt_npy *array) {
    const char *entry = mgrt_json_field(header, member);
    if (!entry) {
        return MGRT_NO_SUCH_MEMBER;
    }
    *array = (mgrt_npy){};
    if (!read_type(mgrt_json_field(entry, "dtype"), array)) {
        return "its elements are of a kind that cannot be read; save it as float32";
    }
    int64_t offsets[2];
    array->rank = mgrt_json_sizes(mgrt_json_field(entry, "shape"), array->shape, MGRT_MAX_RANK);
    if (array->rank < 0 || mgrt_json_sizes(mgrt_json_field(entry, "data_offsets"), offsets, 2) != 2 || offsets[0] > offsets[1]) {
        return DAMAGED;
    }
    if ((uint64_t)offsets[1] > source->end - source->offset) {
        return "it is cut short";
    }
    uint64_t start = source->offset + (uint64_t)offsets[0], size = (uint64_t)(offsets[1] - offsets[0]);
    *source = (mgrt_source){.file = source->file, .offset = start, .end = start + size, .size = size};
    return mgrt_check_npy_size(array, size);
}

const char *mgrt_find_in_safetensors(mgrt_source *source, const char *member, mgrt_npy *array) {
    uint64_t length;
    const char *reason = mgrt_source_read(source, &length, sizeof length);
    if (reason || length > MAX_HEADER_BYTES) {
        return reason ? reason : "it is not a .safetensors file";
    }
    char *header = calloc(length + 1, 1);
    reason = header ? mgrt_source_read(source, header, length) : "not enough memory";
    reason = reason ? reason : narrow(source, header, member, array);
    free(header);
    return reason;
}

typedef struct {
    mgrt_sink *sink;
    int64_t offset;
    bool has_entry;
} header_writer;

static size_t bytes_of(const mgrt_item *tensor) {
    return (size_t)mgrt_product(tensor->shape, tensor->rank) * (size_t)tensor->type;
}

static void put_entry(const mgrt_member *member, void *state) {
    header_writer *header = state;
    mgrt_sink *sink = header->sink, name;
    mgrt_put(sink, header->has_entry ? ",\"" : "{\"");
    mgrt_sink_escaping_json(&name, sink);
    mgrt_put_member_name(&name, member);
    mgrt_sink_flush(&name);
    int64_t offsets[] = {header->offset, header->offset + (int64_t)bytes_of(member->item)};
    mgrt_put(sink, member->item->type == MGRT_F32 ? "\":{\"dtype\":\"F32\"" : "\":{\"dtype\":\"F64\"");
    mgrt_put(sink, ",\"shape\":[");
    mgrt_put_sizes(sink, member->item->shape, member->item->rank, ",");
    mgrt_put(sink, "],\"data_offsets\":[");
    mgrt_put_sizes(sink, offsets, 2, ",");
    mgrt_put(sink, "]}");
    *header = (header_writer){sink, offsets[1], true};
}

static void put_header(mgrt_sink *sink, const mgrt_item *record) {
    mgrt_visit_members(record, put_entry, &(header_writer){.sink = sink});
    mgrt_put(sink, "}");
}

static void put_elements(const mgrt_member *member, void *sink) {
    mgrt_put_bytes(sink, member->item->data, bytes_of(member->item));
}

void mgrt_write_safetensors(mgrt_sink *sink, const mgrt_item *record) {
    mgrt_tally header = {};
    mgrt_sink trial;
    mgrt_sink_tallying(&trial, &header);
    put_header(&trial, record);
    mgrt_sink_flush(&trial);
    uint64_t padding = -header.bytes % ALIGNMENT;
    mgrt_put_number(sink, header.bytes + padding, sizeof header.bytes);
    put_header(sink, record);
    mgrt_put_spaces(sink, (int64_t)padding);
    mgrt_visit_members(record, put_elements, sink);
}
