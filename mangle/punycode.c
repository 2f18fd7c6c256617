/* Punycode, for identifiers that are not plain ASCII. The names of the parameters are the RFC's. */
#include "mangle/punycode.h"

enum { BASE = 36, T_MIN = 1, T_MAX = 26, SKEW = 38, DAMP = 700, INITIAL_BIAS = 72 };
enum { FIRST_NON_ASCII = 0x80, MOVED_ASCII = 0xD800, LAST_SURROGATE = 0xDFFF };
enum { LAST_CHARACTER = 0x10FFFF };

static const char digits[BASE + 1] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ";

typedef struct {
    uint32_t *items;
    size_t count;
} characters;

static uint64_t adapt_bias(uint64_t delta, size_t count, bool is_first)
{
    uint64_t k = 0;

    delta /= is_first ? DAMP : 2;
    delta += delta / count;
    for (; delta > (BASE - T_MIN) * T_MAX / 2; k += BASE)
        delta /= BASE - T_MIN;
    return k + (BASE - T_MIN + 1) * delta / (delta + SKEW);
}

static uint64_t threshold(uint64_t k, uint64_t bias)
{
    if (k <= bias)
        return T_MIN;
    return k >= bias + T_MAX ? T_MAX : k - bias;
}

/* Both directions take quadratic time, hence the limit. */
static characters allocate_characters(ir_demangler *d, size_t capacity)
{
    if (capacity > DEMANGLE_PUNYCODE_LIMIT)
        ir_demangler_fail(d, IR_DEMANGLE_TOO_LARGE);
    return (characters){has_failed(d) ? NULL : allocate(d, capacity * sizeof(uint32_t)), 0};
}

static void put_utf8(ir_demangler *d, uint32_t c)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned more;

    if (c >= MOVED_ASCII && c < MOVED_ASCII + FIRST_NON_ASCII)
        c -= MOVED_ASCII;
    if (c >= MOVED_ASCII && c <= LAST_SURROGATE)
        malformed(d);
    more = (unsigned)(c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    put_char(d, (char)(leads[more] | c >> 6 * more));
    while (more-- > 0)
        put_char(d, (char)(0x80 | (c >> 6 * more & 0x3F)));
}

/* Reads one variable-length number. */
static uint64_t take_delta(ir_demangler *d, const char **at, const char *end, uint64_t bias)
{
    uint64_t delta = 0;
    uint64_t weight = 1;

    for (uint64_t k = BASE; *at < end && weight <= INT32_MAX; k += BASE) {
        const char *found = memchr(digits, *(*at)++, BASE);

        if (found == NULL)
            break;
        delta += (uint64_t)(found - digits) * weight;
        if ((uint64_t)(found - digits) < threshold(k, bias))
            return delta;
        weight *= BASE - threshold(k, bias);
    }
    malformed(d);
    return 0;
}

void ir_punycode_decode(ir_demangler *d, const char *code, size_t length)
{
    characters text = allocate_characters(d, length);
    const char *end = code + length;
    const char *at = end;
    uint64_t character = FIRST_NON_ASCII;
    uint64_t bias = INITIAL_BIAS;
    uint64_t place = 0;

    if (text.items == NULL)
        return;
    while (at > code && at[-1] != '_')
        at--;
    for (; code + 1 < at; code++) {
        if ((unsigned char)*code >= FIRST_NON_ASCII)
            malformed(d);
        text.items[text.count++] = (unsigned char)*code;
    }
    while (at < end && !has_failed(d)) {
        uint64_t delta = take_delta(d, &at, end, bias);

        bias = adapt_bias(delta, text.count + 1, place == 0);
        character += (place + delta) / (text.count + 1);
        place = (place + delta) % (text.count + 1);
        if (character > LAST_CHARACTER)
            malformed(d);
        memmove(text.items + place + 1, text.items + place,
                (text.count++ - place) * sizeof *text.items);
        text.items[place++] = (uint32_t)character;
    }
    for (size_t i = 0; i < text.count; i++)
        put_utf8(d, text.items[i]);
}

static characters read_utf8(ir_demangler *d, const char *text, size_t length)
{
    characters result = allocate_characters(d, length);

    for (size_t i = 0; result.items != NULL && i < length;) {
        uint32_t c = (unsigned char)text[i++];
        unsigned more = (unsigned)(c >= 0xC0) + (c >= 0xE0) + (c >= 0xF0);

        if (c >= 0x80 && more == 0)
            malformed(d);
        if (more > 0)
            c &= 0x3FU >> more;
        else if (!is_symbol_character((char)c))
            c += MOVED_ASCII;
        for (; more > 0 && i < length && (text[i] & 0xC0) == 0x80; more--)
            c = c << 6 | ((unsigned char)text[i++] & 0x3FU);
        if (more > 0)
            malformed(d);
        result.items[result.count++] = c;
    }
    return result;
}

static void put_delta(ir_demangler *d, uint64_t delta, uint64_t bias)
{
    for (uint64_t k = BASE; delta >= threshold(k, bias); k += BASE) {
        uint64_t t = threshold(k, bias);

        put_char(d, digits[t + (delta - t) % (BASE - t)]);
        delta = (delta - t) / (BASE - t);
    }
    put_char(d, digits[delta]);
}

static uint32_t least_from(characters text, uint32_t floor)
{
    uint32_t least = UINT32_MAX;

    for (size_t i = 0; i < text.count; i++)
        if (text.items[i] >= floor && text.items[i] < least)
            least = text.items[i];
    return least;
}

void ir_punycode_encode(ir_demangler *d, const char *text, size_t length)
{
    characters all = read_utf8(d, text, length);
    size_t basic = 0;
    uint64_t delta = 0;
    uint64_t bias = INITIAL_BIAS;
    uint32_t floor = FIRST_NON_ASCII;

    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i] < FIRST_NON_ASCII) {
            put_char(d, (char)all.items[i]);
            basic++;
        }
    }
    if (basic > 0)
        put_char(d, '_');
    for (size_t done = basic; done < all.count; delta++) {
        uint32_t character = least_from(all, floor);

        delta += (uint64_t)(character - floor) * (done + 1);
        for (size_t i = 0; i < all.count; i++) {
            delta += all.items[i] < character;
            if (all.items[i] == character) {
                put_delta(d, delta, bias);
                bias = adapt_bias(delta, done + 1, done == basic);
                delta = 0;
                done++;
            }
        }
        floor = character + 1;
    }
}
