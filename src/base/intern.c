/* Interned strings, in shards with a lock each, so that threads seldom wait for one another. */
#include "base/intern.h"

#include <pthread.h>

#include "base/arena.h"
#include "base/table.h"

enum { SHARD_BITS = 5, SHARD_COUNT = 1 << SHARD_BITS };

typedef struct shard {
    pthread_mutex_t lock;
    ir_table table;
    ir_arena storage;
} shard;

struct ir_names {
    shard shards[SHARD_COUNT];
};

ir_names *ir_names_new(void)
{
    ir_names *names = ir_alloc_zeroed(1, sizeof(*names));

    for (size_t i = 0; i < SHARD_COUNT; i++)
        pthread_mutex_init(&names->shards[i].lock, NULL);
    return names;
}

void ir_names_free(ir_names *names)
{
    if (names == NULL)
        return;
    for (size_t i = 0; i < SHARD_COUNT; i++) {
        pthread_mutex_destroy(&names->shards[i].lock);
        ir_table_free(&names->shards[i].table);
        ir_arena_free(&names->shards[i].storage);
    }
    free(names);
}

static char *store(ir_arena *storage, const char *text, uint32_t length)
{
    char *record = ir_arena_alloc(storage, sizeof(length) + length + 1);

    memcpy(record, &length, sizeof(length));
    return memcpy(record + sizeof(length), text, length);
}

ir_name ir_intern(ir_names *names, const char *text, size_t length)
{
    if (length == 0)
        text = "";
    uint64_t hash = ir_hash_bytes(text, length);
    shard *home = &names->shards[hash >> (64 - SHARD_BITS)]; /* the table uses the low bits */

    pthread_mutex_lock(&home->lock);
    ir_table_entry *entry = ir_table_slot(&home->table, text, length, hash);

    if (entry->value == NULL)
        entry->key = entry->value = store(&home->storage, text, (uint32_t)length);
    ir_name name = entry->value;

    pthread_mutex_unlock(&home->lock);
    return name;
}

ir_name ir_intern_string(ir_names *names, const char *text)
{
    return ir_intern(names, text, strlen(text));
}
