/* A libFuzzer mutator for SIL. Changed bytes seldom get past the reader, so most mutations move
 * whole lines, or put in the place of a word another word of the same sort from the same text. */
#include "base/buffer.h"

#include <ctype.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

enum { ATTEMPTS = 64 };

typedef struct range {
    size_t start, end;
} range;

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || (byte != '\0' && strchr("_%$@#*.", byte) != NULL);
}

/* The run of such bytes around a random place. */
static range pick(const uint8_t *data, size_t size, bool (*belongs)(uint8_t), unsigned *seed)
{
    size_t place = (size_t)rand_r(seed) % size;
    range run = {place, place};

    while (run.start > 0 && belongs(data[run.start - 1]))
        run.start--;
    while (run.end < size && belongs(data[run.end]))
        run.end++;
    return run;
}

/* Values, types, symbols and members go by their sigil, and blocks by their `bb`. */
static int sort_of(const uint8_t *data, range word)
{
    uint8_t first = data[word.start];

    if (word.end - word.start > 2 && first == 'b' && data[word.start + 1] == 'b')
        return 'b';
    return isdigit(first) ? '0' : isupper(first) ? 'A' : islower(first) ? 'a' : first;
}

/* Puts a copy of `from` in the place of `to`, if the result fits. */
static size_t replace(uint8_t *data, size_t size, size_t max_size, range to, range from)
{
    const char *text = (const char *)data;
    ir_buffer result = {0};

    ir_buffer_add(&result, text, to.start);
    ir_buffer_add(&result, text + from.start, from.end - from.start);
    ir_buffer_add(&result, text + to.end, size - to.end);
    if (result.length <= max_size) {
        size = result.length;
        memcpy(data, result.text, size);
    }
    ir_buffer_free(&result);
    return size;
}

static size_t mutate_word(uint8_t *data, size_t size, size_t max_size, unsigned *seed)
{
    range to = pick(data, size, is_in_word, seed);

    for (int i = 0; i < ATTEMPTS; i++) {
        range from = pick(data, size, is_in_word, seed);

        if (sort_of(data, from) == sort_of(data, to) && from.start != to.start)
            return replace(data, size, max_size, to, from);
    }
    return replace(data, size, max_size, to, (range){0, 0});
}

/* Deletes a line, overwrites it with another, or puts another before it. */
static size_t mutate_line(uint8_t *data, size_t size, size_t max_size, unsigned *seed)
{
    range to = pick(data, size, is_in_line, seed), from = pick(data, size, is_in_line, seed);
    int choice = rand_r(seed) % 3;

    if (choice == 0) {
        from.end = from.start;
    } else if (choice == 1 && from.end < size) {
        to.end = to.start;
        from.end++;
    }
    return replace(data, size, max_size, to, from);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    int choice = rand_r(&seed) % 4;

    if (size == 0 || choice == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    return (choice == 1 ? mutate_line : mutate_word)(data, size, max_size, &seed);
}
