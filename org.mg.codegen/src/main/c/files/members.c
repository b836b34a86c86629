/* What the writers of both kinds of archive need. */
#include "archive.h"

static void visit_fields(const mgrt_item *record, const mgrt_member *outer, mgrt_member_visitor visit, void *state) {
    const mgrt_item *field = record + 1;
    for (int64_t i = 0; i < record->fields; i++, field = mgrt_next_item(field)) {
        mgrt_member member = {field, outer};
        field->fields ? visit_fields(field, &member, visit, state) : visit(&member, state);
    }
}

void mgrt_visit_members(const mgrt_item *record, mgrt_member_visitor visit, void *state) {
    visit_fields(record, nullptr, visit, state);
}

void mgrt_put_member_name(mgrt_sink *sink, const mgrt_member *member) {
    if (member->outer) {
        mgrt_put_member_name(sink, member->outer);
        mgrt_put(sink, ".");
    }
    mgrt_put(sink, member->item->name);
}

static int32_t count_bytes(void *target, const char *bytes, size_t count) {
    mgrt_tally *tally = target;
    tally->bytes += count;
    tally->crc = tally->takes_crc ? mgrt_crc32(tally->crc, bytes, count) : 0;
    if (tally->next) {
        mgrt_put_bytes(tally->next, bytes, count);
    }
    return tally->next ? tally->next->failure : 0;
}

void mgrt_sink_tallying(mgrt_sink *sink, mgrt_tally *tally) {
    mgrt_sink_open(sink, count_bytes, tally);
}

void mgrt_put_number(mgrt_sink *sink, uint64_t value, size_t bytes) {
    mgrt_put_bytes(sink, (const char *)&value, bytes);
}
