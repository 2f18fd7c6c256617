/* A hash map from 64-bit keys, or pointers, to 64-bit values, or pointers. */
#ifndef IR_BASE_MAP_H
#define IR_BASE_MAP_H

#include "base/hash.h"
#include "base/memory.h"

typedef struct ir_map_entry {
    uint64_t key, value;
} ir_map_entry;

/* Zero-initialised is empty. Every key is allowed, 0 too. Threads may read at the same time. */
typedef struct ir_map {
    ir_map_entry *entries; /* key 0 marks a free slot; the real key 0 lives at [capacity] */
    uint32_t count, capacity;
    bool has_zero_key;
} ir_map;

/* Where the key's value is, or NULL. Valid until the next addition or removal. */
uint64_t *ir_map_find(const ir_map *map, uint64_t key);

/* The same, but a missing key is added with the value 0. */
uint64_t *ir_map_slot(ir_map *map, uint64_t key);

/* Returns whether the key was there. */
bool ir_map_remove(ir_map *map, uint64_t key);

/* Visits the entries in no useful order: `for (uint32_t at = 0; ir_map_next(map, &at, &entry);)` */
bool ir_map_next(const ir_map *map, uint32_t *cursor, ir_map_entry *entry);

/* Both leave the map empty and ready for use. Clearing takes time in proportion to the count. */
void ir_map_clear(ir_map *map);
void ir_map_free(ir_map *map);

static inline bool ir_map_has(const ir_map *map, uint64_t key)
{
    return ir_map_find(map, key) != NULL;
}

static inline uint64_t ir_map_get(const ir_map *map, uint64_t key, uint64_t if_missing)
{
    const uint64_t *value = ir_map_find(map, key);

    return value == NULL ? if_missing : *value;
}

static inline void ir_map_put(ir_map *map, uint64_t key, uint64_t value)
{
    *ir_map_slot(map, key) = value;
}

/* A pointer as a key or a value, and back. */
static inline uint64_t ir_map_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

static inline void *ir_map_pointer(uint64_t word)
{
    return (void *)(uintptr_t)word;
}

/* From pointer to pointer; NULL if the key is missing. */
static inline void *ir_map_get_pointer(const ir_map *map, const void *key)
{
    return ir_map_pointer(ir_map_get(map, ir_map_key(key), 0));
}

static inline void ir_map_put_pointer(ir_map *map, const void *key, const void *value)
{
    ir_map_put(map, ir_map_key(key), ir_map_key(value));
}

#endif
