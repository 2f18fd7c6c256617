/* A hash map with open addressing and linear probing, at most half full. */
#include "base/map.h"

enum { FIRST_CAPACITY = 8, SPARSE_RATIO = 16 };

static uint32_t home_of(const ir_map *map, uint64_t key)
{
    return (uint32_t)ir_hash_word(key) & (map->capacity - 1);
}

/* The key's entry, or the free slot where it belongs. */
static ir_map_entry *probe(const ir_map *map, uint64_t key)
{
    if (key == 0)
        return &map->entries[map->capacity];
    uint32_t at = home_of(map, key);

    while (map->entries[at].key != key && map->entries[at].key != 0)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static bool is_used(const ir_map *map, const ir_map_entry *entry)
{
    return entry->key != 0 || (map->has_zero_key && entry == &map->entries[map->capacity]);
}

static void grow(ir_map *map)
{
    ir_map old = *map;
    ir_map_entry entry;

    if (old.capacity > UINT32_MAX / 2)
        ir_out_of_memory();
    map->capacity = old.capacity == 0 ? FIRST_CAPACITY : old.capacity * 2;
    map->entries = ir_alloc_zeroed((size_t)map->capacity + 1, sizeof(ir_map_entry));
    for (uint32_t at = 0; ir_map_next(&old, &at, &entry);)
        *probe(map, entry.key) = entry;
    free(old.entries);
}

uint64_t *ir_map_find(const ir_map *map, uint64_t key)
{
    if (map->count == 0)
        return NULL;
    ir_map_entry *entry = probe(map, key);

    return is_used(map, entry) ? &entry->value : NULL;
}

uint64_t *ir_map_slot(ir_map *map, uint64_t key)
{
    if (map->capacity == 0)
        grow(map);
    ir_map_entry *entry = probe(map, key);

    if (is_used(map, entry))
        return &entry->value;
    if (map->count >= map->capacity / 2) {
        grow(map);
        entry = probe(map, key);
    }
    *entry = (ir_map_entry){.key = key};
    map->has_zero_key |= key == 0;
    map->count++;
    return &entry->value;
}

/* Moves later entries back, so that no probe stops early at the hole. */
static void close_hole(ir_map *map, uint32_t hole)
{
    uint32_t mask = map->capacity - 1;

    for (uint32_t at = (hole + 1) & mask; map->entries[at].key != 0; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole].key = 0;
}

bool ir_map_remove(ir_map *map, uint64_t key)
{
    if (!ir_map_has(map, key))
        return false;
    if (key == 0)
        map->has_zero_key = false;
    else
        close_hole(map, (uint32_t)(probe(map, key) - map->entries));
    map->count--;
    return true;
}

bool ir_map_next(const ir_map *map, uint32_t *cursor, ir_map_entry *entry)
{
    while (map->count > 0 && *cursor <= map->capacity) {
        const ir_map_entry *candidate = &map->entries[(*cursor)++];

        if (is_used(map, candidate)) {
            *entry = *candidate;
            return true;
        }
    }
    return false;
}

void ir_map_clear(ir_map *map)
{
    if (map->count == 0)
        return;
    if (map->capacity / SPARSE_RATIO > map->count) {
        ir_map_free(map);
        return;
    }
    memset(map->entries, 0, map->capacity * sizeof(ir_map_entry));
    map->count = 0;
    map->has_zero_key = false;
}

void ir_map_free(ir_map *map)
{
    free(map->entries);
    *map = (ir_map){0};
}
