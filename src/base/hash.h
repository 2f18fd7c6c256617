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

static inline uint64_t ir_load_word(const void *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof(word));
    return word;
}

static inline uint64_t ir_hash_bytes(const void *data, size_t length)
{
    const unsigned char *bytes = data;
    uint64_t hash = ir_hash_combine(0, length);

    if (length < sizeof(hash)) {
        uint32_t halves[2] = {0}; /* may overlap */

        if (length >= sizeof(*halves)) {
            memcpy(&halves[0], bytes, sizeof(*halves));
            memcpy(&halves[1], bytes + length - sizeof(*halves), sizeof(*halves));
        } else if (length > 0) {
            halves[0] = (uint32_t)(bytes[0] | bytes[length / 2] << 8 | bytes[length - 1] << 16);
        }
        return ir_hash_word(hash ^ (halves[0] | (uint64_t)halves[1] << 32));
    }
    uint64_t other = length; /* a second lane, so that two multiplications run at once */
    size_t at = 0;

    for (; length - at > 2 * sizeof(hash); at += 2 * sizeof(hash)) {
        hash = ir_hash_combine(hash, ir_load_word(bytes + at));
        other = ir_hash_combine(other, ir_load_word(bytes + at + sizeof(hash)));
    }
    /* The last two words may overlap each other, and those before. */
    at = length < 2 * sizeof(hash) ? 0 : length - 2 * sizeof(hash);
    hash = ir_hash_combine(hash, ir_load_word(bytes + at));
    other = ir_hash_combine(other, ir_load_word(bytes + length - sizeof(hash)));
    return ir_hash_combine(hash, other << 1);
}

#endif
