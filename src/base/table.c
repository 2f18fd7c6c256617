/* A hash table with open addressing and linear probing, at most three quarters full. */
#include "base/table.h"

enum { FIRST_CAPACITY = 16 };

/* The key's entry, or the free slot where it belongs. */
static inline ir_table_entry *probe(const ir_table *table, const void *key, size_t length,
                                    uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        ir_table_entry *entry = &table->entries[at & (table->capacity - 1)];

        if (entry->key == NULL)
            return entry;
        if (entry->hash == hash && entry->length == length && memcmp(entry->key, key, length) == 0)
            return entry;
    }
}

static void grow(ir_table *table)
{
    ir_table old = *table;

    if (old.capacity > UINT32_MAX / 2)
        ir_out_of_memory();
    table->capacity = old.capacity == 0 ? FIRST_CAPACITY : old.capacity * 2;
    table->entries = ir_alloc_zeroed(table->capacity, sizeof(ir_table_entry));
    for (uint32_t i = 0; i < old.capacity; i++) {
        const ir_table_entry *entry = &old.entries[i];

        if (entry->key != NULL)
            *probe(table, entry->key, entry->length, entry->hash) = *entry;
    }
    free(old.entries);
}

void *ir_table_get(const ir_table *table, const void *key, size_t length)
{
    if (table->count == 0)
        return NULL;
    return probe(table, key, length, (uint32_t)ir_hash_bytes(key, length))->value;
}

ir_table_entry *ir_table_slot(ir_table *table, const void *key, size_t length, uint64_t hash)
{
    if (table->count >= table->capacity / 4 * 3)
        grow(table);
    ir_table_entry *entry = probe(table, key, length, (uint32_t)hash);

    if (entry->key == NULL) {
        *entry = (ir_table_entry){.key = key, .length = (uint32_t)length, .hash = (uint32_t)hash};
        table->count++;
    }
    return entry;
}

void ir_table_put(ir_table *table, const void *key, size_t length, const void *value)
{
    ir_table_slot(table, key, length, ir_hash_bytes(key, length))->value = (void *)value;
}

void ir_table_free(ir_table *table)
{
    free(table->entries);
    *table = (ir_table){0};
}
