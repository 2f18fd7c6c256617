/* The rules of grammar.def as a table, and the index into it. */
#include "mangle/grammar.h"

#include "mangle/read.h"
#include "mangle/write.h"

/* FIELDS(TYPE, NUMBER) gives FIELD_TYPE and FIELD_NUMBER, and counts them. */
#define FIELD_NONE 0
#define FIRST_FOUR(a, b, c, d, ...) FIELD_##a, FIELD_##b, FIELD_##c, FIELD_##d
#define FIFTH(a, b, c, d, e, ...) e
#define FIELDS(...)                                              \
    .fields = {FIRST_FOUR(__VA_ARGS__, NONE, NONE, NONE, NONE)}, \
    .field_count = FIFTH(__VA_ARGS__, 4, 3, 2, 1, 0)

#define ROW(text, name, ...) {.spelling = {text}, .kind = NODE_##name, __VA_ARGS__},
#define LEAF(text, name) ROW(text, name, .read = ir_demangle_leaf)
#define LEAF_TYPE(text, name) ROW(text, name, .read = ir_demangle_leaf, .yield = YIELDS_TYPE)
#define REGULAR(text, name, ...) ROW(text, name, .read = ir_demangle_fields, __VA_ARGS__)
#define RULE(text, name, ...) REGULAR(text, name, FIELDS(__VA_ARGS__))
#define TYPE(text, name, ...) REGULAR(text, name, .yield = YIELDS_TYPE, FIELDS(__VA_ARGS__))
#define SHARED_TYPE(text, name, ...) \
    REGULAR(text, name, .yield = YIELDS_SHARED_TYPE, FIELDS(__VA_ARGS__))
#define NOMINAL_TYPE(text, name)                                              \
    ROW(text, name, .read = ir_demangle_nominal, .yield = YIELDS_SHARED_TYPE, \
        FIELDS(CONTEXT, DECL_NAME))
#define REORDERED(text, name, digits, ...) \
    REGULAR(text, name, .order = {digits}, FIELDS(__VA_ARGS__))
#define REORDERED_TYPE(text, name, digits, ...) \
    REGULAR(text, name, .order = {digits}, .yield = YIELDS_TYPE, FIELDS(__VA_ARGS__))
#define CUSTOM(text, name, function) PAIR(text, name, function, function)
#define PAIR(text, name, reader, writer) \
    ROW(text, name, .read = ir_demangle_##reader, .write = ir_remangle_##writer)
#define READ(text, function) ROW(text, KIND_COUNT, .read = ir_demangle_##function)
#define WRITE(name, function) ROW("", name, .write = ir_remangle_##function)

const ir_grammar_rule ir_grammar_rules[] = {
#include "mangle/grammar.def"
};

const size_t ir_grammar_rule_count = sizeof ir_grammar_rules / sizeof *ir_grammar_rules;

void ir_grammar_build_index(ir_grammar_index *index)
{
    uint16_t states = 1;

    for (size_t i = 0; i < ir_grammar_rule_count; i++) {
        const ir_grammar_rule *rule = &ir_grammar_rules[i];
        uint16_t state = 0;

        if (index->of_kind[rule->kind] == 0)
            index->of_kind[rule->kind] = (uint16_t)(i + 1);
        for (const char *c = rule->spelling; *c != '\0'; c++) {
            uint16_t *next = &index->next[state][(unsigned char)*c];

            if (*next == 0)
                *next = c[1] == '\0' ? (uint16_t)(GRAMMAR_STATE_LIMIT + i) : states++;
            state = *next;
        }
    }
}
