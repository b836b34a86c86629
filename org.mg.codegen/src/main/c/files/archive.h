/* Files that hold a record. A field of a field is called `outer.inner` in them. Archives.java lists their contents. */
#pragma once

#include "npy.h"

static constexpr char MGRT_NO_SUCH_MEMBER[] = "the file has no such tensor";

/* zip_reader.c. Narrows a source that is a whole .npz file to one of its .npy files. */
const char *mgrt_find_in_npz(mgrt_source *source, const char *member);

/* safetensors.c. Narrows it to the elements of one tensor, which it describes. */
const char *mgrt_find_in_safetensors(mgrt_source *source, const char *member, mgrt_npy *array);
void mgrt_write_safetensors(mgrt_sink *sink, const mgrt_item *record);

/* zip_writer.c */
void mgrt_write_npz(mgrt_sink *sink, const mgrt_item *record);

/* members.c */
typedef struct mgrt_member {
    const mgrt_item *item;
    /* The record that holds it, or null at the top. */
    const struct mgrt_member *outer;
} mgrt_member;
typedef void (*mgrt_member_visitor)(const mgrt_member *tensor, void *state);
void mgrt_visit_members(const mgrt_item *record, mgrt_member_visitor visit, void *state);
void mgrt_put_member_name(mgrt_sink *sink, const mgrt_member *member);

/* What a sink has been given, which it passes on to `next` if there is one. */
typedef struct {
    mgrt_sink *next;
    uint64_t bytes;
    bool takes_crc;
    uint32_t crc;
} mgrt_tally;
void mgrt_sink_tallying(mgrt_sink *sink, mgrt_tally *tally);
/* Little-endian. */
void mgrt_put_number(mgrt_sink *sink, uint64_t value, size_t bytes);
