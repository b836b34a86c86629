/* The header of a .npy file: a version, a length, and a Python dictionary. */
#include "npy.h"

enum { MAX_HEADER_BYTES = 65535 };
enum { HAS_DESCR = 1, HAS_ORDER = 2, HAS_SHAPE = 4 };

static constexpr char DAMAGED[] = "its header is damaged";
static constexpr char TOO_BIG[] = "its shape is past the limit of 2^40 elements";
static constexpr char UNSUPPORTED[] = "its elements are not bool, integers, float16, float32 or float64";

static void skip_spaces(const char **at) {
    while (**at == ' ' || (**at >= '\t' && **at <= '\r')) {
        ++*at;
    }
}

static bool consume(const char **at, const char *token) {
    skip_spaces(at);
    bool found = strncmp(*at, token, strlen(token)) == 0;
    *at += found ? strlen(token) : 0;
    return found;
}

static bool consume_key(const char **at, const char *name) {
    const char *next = *at;
    bool found = consume(&next, "'") && consume(&next, name) && consume(&next, "'") && consume(&next, ":");
    *at = found ? next : *at;
    return found;
}

static const char *parse_type(const char **at, mgrt_npy *array) {
    if (consume(at, "[")) {
        return "it holds a structured array; save one plain array of numbers";
    }
    if (!consume(at, "'")) {
        return DAMAGED;
    }
    const char *type = *at;
    array->big_endian = *type == '>';
    type += *type == '<' || *type == '>' || *type == '|' || *type == '=';
    array->kind = *type;
    if (array->kind == 'O') {
        return "it holds Python objects; save it with astype(float)";
    }
    if (array->kind == 'c') {
        return "it holds complex numbers; save the real and imaginary parts apart";
    }
    static const char supported[][4] = {"b1'", "i1'", "i2'", "i4'", "i8'", "u1'",
                                        "u2'", "u4'", "u8'", "f2'", "f4'", "f8'"};
    for (size_t i = 0; i < sizeof supported / sizeof *supported; i++) {
        if (strncmp(type, supported[i], 3) == 0) {
            array->element_bytes = type[1] - '0';
            *at = type + 3;
            return nullptr;
        }
    }
    return UNSUPPORTED;
}

static const char *parse_shape(const char **at, mgrt_npy *array) {
    if (!consume(at, "(")) {
        return DAMAGED;
    }
    array->rank = 0;
    for (bool more = true; !consume(at, ")"); more = consume(at, ",")) {
        if (!more || **at < '0' || **at > '9') {
            return DAMAGED;
        }
        if (array->rank == MGRT_MAX_RANK) {
            return "its rank is past the limit of 8";
        }
        char *end;
        array->shape[array->rank++] = strtoll(*at, &end, 10);
        /* Python 2 wrote `3L`. */
        *at = end + (*end == 'L');
    }
    return nullptr;
}

static const char *parse_dictionary(const char *at, mgrt_npy *array) {
    if (!consume(&at, "{")) {
        return DAMAGED;
    }
    int seen = 0;
    for (bool more = true; !consume(&at, "}"); more = consume(&at, ",")) {
        const char *reason = DAMAGED;
        if (more && consume_key(&at, "descr")) {
            seen |= HAS_DESCR;
            reason = parse_type(&at, array);
        } else if (more && consume_key(&at, "shape")) {
            seen |= HAS_SHAPE;
            reason = parse_shape(&at, array);
        } else if (more && consume_key(&at, "fortran_order")) {
            seen |= HAS_ORDER;
            array->fortran_order = consume(&at, "True");
            reason = array->fortran_order || consume(&at, "False") ? nullptr : DAMAGED;
        }
        if (reason) {
            return reason;
        }
    }
    return seen == (HAS_DESCR | HAS_ORDER | HAS_SHAPE) ? nullptr : DAMAGED;
}

static const char *read_dictionary(mgrt_source *source, size_t length, mgrt_npy *array) {
    char *text = calloc(length + 1, 1);
    if (!text) {
        return "not enough memory";
    }
    const char *reason = mgrt_source_read(source, text, length);
    /* Python has two kinds of quote, and writers other than NumPy use both. */
    for (char *at = text; *at; at++) {
        *at = *at == '"' ? '\'' : *at;
    }
    reason = reason ? reason : parse_dictionary(text, array);
    free(text);
    return reason;
}

const char *mgrt_check_npy_size(const mgrt_npy *array, uint64_t data_bytes) {
    /* A size of 0 does not excuse the others: strides are still computed from them. */
    double extent = 1;
    for (int64_t axis = 0; axis < array->rank; axis++) {
        extent *= array->shape[axis] > 0 ? (double)array->shape[axis] : 1;
    }
    if (extent > (double)MGRT_MAX_ELEMENTS) {
        return TOO_BIG;
    }
    uint64_t needed = (uint64_t)(mgrt_product(array->shape, array->rank) * array->element_bytes);
    return needed <= data_bytes ? nullptr : "it is cut short";
}

const char *mgrt_read_npy_header(mgrt_source *source, mgrt_npy *array) {
    char start[MGRT_NPY_MAGIC_BYTES + 2] = {};
    const char *reason = mgrt_source_read(source, start, __builtin_elementwise_min(sizeof start, source->size));
    if (reason) {
        return reason;
    }
    if (strncmp(start, "PK\3\4", 4) == 0) {
        return "it is a .npz archive; give its name that ending";
    }
    if (strncmp(start, MGRT_NPY_MAGIC, MGRT_NPY_MAGIC_BYTES) != 0) {
        return "it is not a .npy file";
    }
    if (source->size < sizeof start) {
        return "it is cut short";
    }
    int version = start[MGRT_NPY_MAGIC_BYTES];
    if (version < 1 || version > 3) {
        return "its .npy version is not 1, 2 or 3";
    }
    uint32_t length = 0;
    size_t length_bytes = version == 1 ? 2 : 4;
    reason = mgrt_source_read(source, &length, length_bytes);
    if (reason) {
        return reason;
    }
    reason = length > MAX_HEADER_BYTES ? DAMAGED : read_dictionary(source, length, array);
    return reason ? reason : mgrt_check_npy_size(array, source->size - source->given);
}
