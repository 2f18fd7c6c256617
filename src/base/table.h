/* A hash table from byte strings to pointers. */
#ifndef IR_BASE_TABLE_H
#define IR_BASE_TABLE_H

#include "base/hash.h"
#include "base/memory.h"

typedef struct ir_table_entry {
    const void *key; /* NULL in a free slot */
    void *value;
    uint32_t length, hash;
} ir_table_entry;

/* Zero-initialised is empty. Keys are not copied: they are not NULL, and outlive the table. */
typedef struct ir_table {
    ir_table_entry *entries;
    uint32_t count, capacity;
} ir_table;

/* NULL if the key is missing. */
void *ir_table_get(const ir_table *table, const void *key, size_t length);
void ir_table_put(ir_table *table, const void *key, size_t length, const void *value);

/* The key's entry, added with a NULL value if missing; valid until the next addition. `hash` is
 * ir_hash_bytes() of the key. The caller may point the entry's key at a lasting copy. */
ir_table_entry *ir_table_slot(ir_table *table, const void *key, size_t length, uint64_t hash);

/* Leaves the table empty and ready for use. */
void ir_table_free(ir_table *table);

#endif
