/* The table of primitives, and the decoding of builtins' names and of literals. */
#include "ir/builtins.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const ir_primitive_info PRIMITIVES[IR_PRIM_COUNT] = {
    {"", "", IR_FAMILY_UNKNOWN, 0},
#define IR_PRIMITIVE(id, stem, family, arity, c) {stem, c, IR_FAMILY_##family, arity},
#include "ir/builtins.def"
#undef IR_PRIMITIVE
};

static const struct {
    const char *stem;
    ir_primitive primitive;
} SYNONYMS[] = {
    {"truncOrBitCast", IR_PRIM_TRUNC}, {"zextOrBitCast", IR_PRIM_ZEXT},
    {"sextOrBitCast", IR_PRIM_SEXT},   {"itofp_with_overflow", IR_PRIM_SITOFP},
    {"int_nearbyint", IR_PRIM_RINT},   {"int_roundeven", IR_PRIM_RINT},
};

static const struct {
    const char *name;
    ir_scalar_type type;
} SCALAR_TYPES[] = {
    {"FPIEEE64", {64, true, false}}, {"Int64", {64, false, false}},
    {"Int1", {1, false, false}},     {"FPIEEE32", {32, true, false}},
    {"Word", {64, false, false}},    {"IntLiteral", {64, false, true}},
    {"FPIEEE80", {80, true, false}}, {"Int32", {32, false, false}},
    {"Int16", {16, false, false}},   {"Int8", {8, false, false}},
};

const ir_primitive_info *ir_primitive_describe(ir_primitive primitive)
{
    return &PRIMITIVES[primitive];
}

bool ir_primitive_is_arithmetic(ir_primitive primitive)
{
    return primitive != IR_PRIM_UNKNOWN && PRIMITIVES[primitive].family <= IR_FAMILY_IDENTITY;
}

bool ir_primitive_is_pure(ir_primitive primitive)
{
    return primitive != IR_PRIM_UNKNOWN && PRIMITIVES[primitive].family != IR_FAMILY_EFFECT;
}

static bool spells(const char *text, size_t length, const char *word)
{
    return text[0] == word[0] && strncmp(text, word, length) == 0 && word[length] == '\0';
}

static ir_scalar_type find_scalar_type(const char *name, size_t length)
{
    for (size_t i = 0; i < sizeof SCALAR_TYPES / sizeof *SCALAR_TYPES; i++)
        if (spells(name, length, SCALAR_TYPES[i].name))
            return SCALAR_TYPES[i].type;
    return (ir_scalar_type){0};
}

ir_scalar_type ir_scalar_type_named(const char *name)
{
    return find_scalar_type(name, strlen(name));
}

static ir_primitive find_primitive(const char *stem, size_t length)
{
    for (int i = 1; i < IR_PRIM_COUNT; i++)
        if (spells(stem, length, PRIMITIVES[i].stem))
            return (ir_primitive)i;
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof *SYNONYMS; i++)
        if (spells(stem, length, SYNONYMS[i].stem))
            return SYNONYMS[i].primitive;
    return IR_PRIM_UNKNOWN;
}

/* If the first `*length` characters of `name` end in `_Type`, takes that off. */
static ir_scalar_type take_type_suffix(const char *name, size_t *length)
{
    size_t start = *length;

    while (start > 0 && name[start - 1] != '_')
        start--;
    if (start == 0)
        return (ir_scalar_type){0};

    ir_scalar_type type = find_scalar_type(name + start, *length - start);

    if (type.bits != 0)
        *length = start - 1;
    return type;
}

static bool types_suit(ir_builtin builtin, int type_count)
{
    ir_family family = PRIMITIVES[builtin.primitive].family;

    if (!ir_primitive_is_arithmetic(builtin.primitive))
        return type_count == (builtin.primitive == IR_PRIM_PTRTOINT);
    if (family == IR_FAMILY_CONVERT || family == IR_FAMILY_CHECKED_CONVERT)
        return type_count == 2;
    /* An FPIEEE80 is held as a double, which serves for literals but not for arithmetic. */
    return type_count == 1 && builtin.operand.is_float == (family <= IR_FAMILY_FLOAT_UNORDERED) &&
           (builtin.operand.bits <= 64 || builtin.primitive == IR_PRIM_FNEG);
}

ir_builtin ir_builtin_decode(const char *name)
{
    size_t length = strlen(name);
    ir_scalar_type last = take_type_suffix(name, &length);
    ir_scalar_type first = take_type_suffix(name, &length);
    ir_builtin builtin = {find_primitive(name, length), first.bits != 0 ? first : last, last};

    return types_suit(builtin, (first.bits != 0) + (last.bits != 0)) ? builtin : (ir_builtin){0};
}

static bool parse_bits(const char *digits, int base, uint64_t *bits)
{
    char *end = NULL;

    errno = 0;
    *bits = strtoull(digits, &end, base);
    return errno == 0 && end != digits && *end == '\0';
}

/* A sign and 15 bits of exponent, then 64 bits of significand with its leading one. */
static bool parse_extended(const char *digits, double *value)
{
    size_t length = strlen(digits);
    size_t head_length = length > 16 ? length - 16 : 0;
    char head[5] = "0";
    uint64_t top = 0;
    uint64_t significand = 0;

    if (head_length >= sizeof head)
        return false;
    memcpy(head, digits, head_length);
    if (!parse_bits(head, 16, &top) || !parse_bits(digits + head_length, 16, &significand))
        return false;

    int exponent = (int)(top & 0x7FFF);

    if (exponent == 0x7FFF)
        *value = significand << 1 == 0 ? INFINITY : NAN;
    else
        *value = (double)ldexpl((long double)significand, exponent - 16383 - 63);
    if (top >> 15 != 0)
        *value = -*value;
    return true;
}

bool ir_scalar_parse(ir_scalar_type type, const char *text, ir_scalar *value)
{
    bool is_hexadecimal = strstr(text, "0x") != NULL;
    ir_scalar bits = {0};
    uint64_t number = 0;

    if (type.is_float && type.bits == 80)
        return strncmp(text, "0x", 2) == 0 && parse_extended(text + 2, &value->real);
    if (type.bits == 0 || !parse_bits(text, is_hexadecimal ? 16 : 10, &number))
        return false;
    bits.integer = (int64_t)number;

    ir_builtin reinterpret = {
        type.is_float ? IR_PRIM_BITCAST : IR_PRIM_TRUNC, {.bits = type.bits}, type};
    ir_scalar results[2];

    if (!ir_builtin_evaluate(reinterpret, &bits, results))
        return false;
    *value = results[0];
    return true;
}
