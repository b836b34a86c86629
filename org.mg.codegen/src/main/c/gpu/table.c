/* A hash table with open addressing, at most half full. */
#include "device.h"

static struct mgrt_pair *probe(const mgrt_table *table, const void *key) {
    size_t index = (size_t)key * 0x9e3779b97f4a7c15 >> 32;
    for (;; index++) {
        struct mgrt_pair *entry = table->entries + (index & (table->capacity - 1));
        if (!entry->key || entry->key == key) {
            return entry;
        }
    }
}

static bool grow(mgrt_table *table) {
    size_t capacity = table->capacity ? 2 * table->capacity : 16;
    mgrt_table larger = {calloc(capacity, sizeof *table->entries), table->count, capacity};
    if (!larger.entries) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->entries[i].key) {
            *probe(&larger, table->entries[i].key) = table->entries[i];
        }
    }
    free(table->entries);
    *table = larger;
    return true;
}

void **mgrt_table_place(mgrt_table *table, const void *key) {
    if (2 * table->count >= table->capacity && !grow(table)) {
        return nullptr;
    }
    struct mgrt_pair *entry = probe(table, key);
    table->count += !entry->key;
    entry->key = key;
    return &entry->value;
}
