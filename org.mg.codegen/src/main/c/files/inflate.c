/* Unpacks a deflated stretch of a file (RFC 1951), since a compiled program cannot count on zlib: Windows has none. */
#include "source.h"

enum { CHUNK_BYTES = 1 << 16, WINDOW_BYTES = 1 << 15, LONGEST_CODE = 15 };
enum { END_OF_BLOCK = 256, FIRST_LENGTH = 257, LONGEST_MATCH = 285, LITERAL_CODES = 288, DISTANCE_CODES = 32, LENGTH_CODES = 19 };
typedef enum { STORED, FIXED_CODES, OWN_CODES, BETWEEN_BLOCKS } block_kind;

/* A Huffman code, as a table of what each run of `bits` bits starts with. A length of 0 means that it is no code. */
typedef struct {
    unsigned bits;
    struct {
        unsigned short symbol : 12, length : 4;
    } entries[1 << LONGEST_CODE];
} huffman;

struct mgrt_inflater {
    mgrt_source *source;
    const char *failure;
    /* The input: what is left of a chunk, and the bits taken from that, lowest first. */
    size_t next, filled;
    uint64_t bits;
    unsigned bit_count;
    block_kind block;
    bool is_last_block;
    /* Bytes still to give of a stored block, and of a match, which repeats the output from `distance` back. */
    unsigned stored, matched, distance;
    uint64_t position;
    huffman literals, distances;
    unsigned char chunk[CHUNK_BYTES], window[WINDOW_BYTES];
};

static void require(mgrt_inflater *state, bool holds) {
    if (!holds && !state->failure) {
        state->failure = MGRT_DAMAGED;
    }
}

static bool has_input(mgrt_inflater *state) {
    if (state->next == state->filled && !state->failure) {
        state->next = 0;
        state->filled = __builtin_elementwise_min(state->source->end - state->source->offset, (uint64_t)CHUNK_BYTES);
        state->failure = mgrt_source_take(state->source, state->chunk, state->filled);
    }
    return state->next < state->filled;
}

[[gnu::noinline]] static void refill(mgrt_inflater *state) {
    for (; state->bit_count <= 56 && has_input(state); state->bit_count += 8) {
        state->bits |= (uint64_t)state->chunk[state->next++] << state->bit_count;
    }
}

/* Past the end of the input it shows zeros, which `take` refuses. */
static unsigned peek(mgrt_inflater *state, unsigned count) {
    if (state->bit_count < count) {
        refill(state);
    }
    return (unsigned)state->bits & ((1u << count) - 1);
}

static unsigned take(mgrt_inflater *state, unsigned count) {
    unsigned value = peek(state, count);
    require(state, count <= state->bit_count);
    state->bits >>= count;
    state->bit_count -= __builtin_elementwise_min(count, state->bit_count);
    return value;
}

static unsigned decode(mgrt_inflater *state, const huffman *code) {
    auto entry = code->entries[peek(state, code->bits)];
    require(state, entry.length > 0);
    take(state, entry.length);
    return entry.symbol;
}

/* Codes count up, by length and then by symbol. They are packed with their highest bit first, so the table has them reversed. */
static void define(mgrt_inflater *state, huffman *code, const unsigned char *lengths, unsigned count) {
    code->bits = 0;
    for (unsigned symbol = 0; symbol < count; symbol++) {
        code->bits = __builtin_elementwise_max(code->bits, (unsigned)lengths[symbol]);
    }
    __builtin_memset(code->entries, 0, sizeof *code->entries << code->bits);
    for (unsigned length = 1, next = 0; length <= code->bits; length++, next *= 2) {
        for (unsigned symbol = 0; symbol < count; symbol++) {
            if (lengths[symbol] == length) {
                require(state, next >> length == 0);
                for (unsigned at = __builtin_bitreverse32(next++) >> (32 - length); at >> code->bits == 0; at += 1u << length) {
                    code->entries[at] = (typeof(*code->entries)){(unsigned short)symbol, (unsigned short)length};
                }
            }
        }
    }
}

static void define_fixed_codes(mgrt_inflater *state) {
    unsigned char lengths[LITERAL_CODES];
    for (unsigned symbol = 0; symbol < LITERAL_CODES; symbol++) {
        lengths[symbol] = symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8;
    }
    define(state, &state->literals, lengths, LITERAL_CODES);
    __builtin_memset(lengths, 5, DISTANCE_CODES);
    define(state, &state->distances, lengths, DISTANCE_CODES);
}

/* The codes' lengths come in a code of their own, whose last three symbols are runs: of the length before, or of zeros. */
static void read_codes(mgrt_inflater *state) {
    static constexpr unsigned char order[LENGTH_CODES] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    unsigned literals = FIRST_LENGTH + take(state, 5), distances = 1 + take(state, 5), given = 4 + take(state, 4);
    unsigned char lengths[LITERAL_CODES + DISTANCE_CODES] = {};
    for (unsigned i = 0; i < given; i++) {
        lengths[order[i]] = (unsigned char)take(state, 3);
    }
    define(state, &state->literals, lengths, LENGTH_CODES);
    for (unsigned at = 0; at < literals + distances && !state->failure;) {
        unsigned symbol = decode(state, &state->literals);
        unsigned run = symbol < 16 ? 1 : symbol == 16 ? 3 + take(state, 2) : symbol == 17 ? 3 + take(state, 3) : 11 + take(state, 7);
        require(state, at + run <= literals + distances && (symbol != 16 || at > 0));
        for (; run > 0 && !state->failure; run--, at++) {
            lengths[at] = symbol < 16 ? (unsigned char)symbol : symbol == 16 ? lengths[at - 1] : 0;
        }
    }
    define(state, &state->literals, lengths, literals);
    define(state, &state->distances, lengths + literals, distances);
}

static void start_block(mgrt_inflater *state) {
    require(state, !state->is_last_block);
    state->is_last_block = take(state, 1);
    state->block = (block_kind)take(state, 2);
    switch (state->block) {
    case STORED:
        take(state, state->bit_count % 8);
        state->stored = take(state, 16);
        require(state, (state->stored ^ take(state, 16)) == 0xffff);
        state->block = BETWEEN_BLOCKS;
        return;
    case FIXED_CODES:
        return define_fixed_codes(state);
    case OWN_CODES:
        return read_codes(state);
    case BETWEEN_BLOCKS:
        return require(state, false);
    }
}

/* A symbol stands for a range of numbers, and more bits choose among them. After each `group` symbols the ranges double. */
static unsigned number(mgrt_inflater *state, unsigned symbol, unsigned group) {
    if (symbol < group) {
        return symbol;
    }
    unsigned more = symbol / group - 1;
    return ((group + symbol % group) << more) + take(state, more);
}

static void start_match(mgrt_inflater *state, unsigned symbol) {
    state->matched = symbol == LONGEST_MATCH ? 258 : 3 + number(state, symbol - FIRST_LENGTH, 4);
    state->distance = 1 + number(state, decode(state, &state->distances), 2);
    require(state, symbol <= LONGEST_MATCH && state->distance <= WINDOW_BYTES && state->distance <= state->position);
}

static unsigned char next_byte(mgrt_inflater *state) {
    while (!state->failure) {
        if (state->matched) {
            state->matched--;
            return state->window[(state->position - state->distance) % WINDOW_BYTES];
        } else if (state->stored) {
            state->stored--;
            return (unsigned char)take(state, 8);
        } else if (state->block == BETWEEN_BLOCKS) {
            start_block(state);
            continue;
        }
        unsigned symbol = decode(state, &state->literals);
        if (symbol < END_OF_BLOCK) {
            return (unsigned char)symbol;
        } else if (symbol == END_OF_BLOCK) {
            state->block = BETWEEN_BLOCKS;
        } else {
            start_match(state, symbol);
        }
    }
    return 0;
}

const char *mgrt_start_inflating(mgrt_source *source) {
    source->inflater = calloc(1, sizeof *source->inflater);
    if (!source->inflater) {
        return "not enough memory";
    }
    source->inflater->block = BETWEEN_BLOCKS;
    return nullptr;
}

const char *mgrt_inflate(mgrt_source *source, unsigned char *restrict bytes, size_t count) {
    mgrt_inflater *state = source->inflater;
    state->source = source;
    for (size_t i = 0; i < count && !state->failure; i++) {
        bytes[i] = next_byte(state);
        state->window[state->position++ % WINDOW_BYTES] = bytes[i];
    }
    return state->failure;
}
