/* Fast hashes for tables in memory. They differ between machines, so never store or print one. */
#ifndef IR_BASE_HASH_H
#define IR_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Folds `word` into `hash`. Start from 0. */
static inline uint64_t ir_hash_combine(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ (hash >> 32);
}

/* Every bit of `word` affects the low bits, which choose a slot. */
static inline uint64_t ir_hash_word(uint64_t word)
{
    return ir_hash_combine(ir_hash_combine(0, word), 0);
}

static inline uint64_t ir_hash_bytes(const void *data, size_t length)
{
    const unsigned char *bytes = data;
    uint64_t hash = ir_hash_combine(0, length);
    uint64_t word = 0;

    if (length < sizeof(word)) {
        for (size_t i = 0; i < length; i++)
            word = word << 8 | bytes[i];
        return ir_hash_word(hash ^ word);
    }
    const unsigned char *last = bytes + length - sizeof(word); /* may overlap the word before */

    for (; bytes < last; bytes += sizeof(word)) {
        memcpy(&word, bytes, sizeof(word));
        hash = ir_hash_combine(hash, word);
    }
    memcpy(&word, last, sizeof(word));
    return ir_hash_word(hash ^ word);
}

#endif
