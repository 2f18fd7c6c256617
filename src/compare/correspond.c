/* Lines are paired by their shapes alone, so that an inserted instruction disturbs no other. The
 * pairs say which entities correspond, and a pair is unchanged if it uses corresponding entities.
 * Lines that look alike can be paired wrongly at first, so those that seem changed get a second
 * round.
 *
 * When an instruction moves, or is merged with its twin, its own line shows that. Its users would
 * only repeat it, so the entity that they now use stands in for the one that is gone. */
#include "compare/correspond.h"

enum { CONTEXT_DEPTH = 2 };

typedef struct side {
    ir_outline *outline;
    uint32_t *counterparts; /* by entity, or IR_UNPAIRED */
} side;

typedef struct line_pair {
    const ir_outline_line *before, *after;
} line_pair;

typedef struct matching {
    side before, after;
    uint32_t *partners;
    IR_VEC(line_pair) pending; /* lines of one shape, whose uses have yet to be compared */
} matching;

/* Takes over `indices`, which may be NULL. */
static uint32_t *all_unpaired(uint32_t *indices, uint32_t count)
{
    indices = ir_realloc(indices, ((size_t)count + 1) * sizeof(*indices));
    for (uint32_t i = 0; i < count; i++)
        indices[i] = IR_UNPAIRED;
    return indices;
}

/* The ways to tell lines apart, from the finest to the coarsest. The first needs counterparts. */
typedef enum likeness { BY_USES, BY_CONTEXT, BY_SHAPE, BY_KIND, LIKENESS_COUNT } likeness;

/* Shapes recur often. What a line uses, or what follows a label, tells most of them apart. */
static void add_context(const ir_outline *outline, uint64_t *words)
{
    uint32_t count = outline->lines.count;
    uint64_t *plain = ir_alloc_zeroed((size_t)count + 1, sizeof(*plain));

    memcpy(plain, words, count * sizeof(*words));
    for (uint32_t i = 0; i < count; i++) {
        const ir_outline_line *line = &outline->lines.items[i];

        if (line->inst == NULL && line->block != NULL && line->block->prev != NULL)
            words[i] = ir_hash_combine(words[i], plain[i + 1]);
        for (uint32_t use = 0; use < line->uses.count; use++) {
            ir_entity used = outline->entities.items[ir_outline_mention(outline, line->uses, use)];

            words[i] = ir_hash_combine(ir_hash_word(words[i] + used.place), plain[used.line]);
        }
    }
    free(plain);
}

/* `numbers` translates the old entities into the new ones, and is NULL for those. */
static uint64_t *words_of(const ir_outline *outline, likeness by, const uint32_t *numbers)
{
    uint64_t *words = ir_alloc_zeroed((size_t)outline->lines.count + 1, sizeof(*words));

    for (uint32_t i = 0; i < outline->lines.count; i++) {
        const ir_outline_line *line = &outline->lines.items[i];

        words[i] = by == BY_KIND ? line->kind : ir_hash_word(ir_map_key(line->shape));
        for (uint32_t use = 0; by == BY_USES && use < line->uses.count; use++) {
            uint32_t entity = ir_outline_mention(outline, line->uses, use);

            words[i] = ir_hash_combine(words[i], numbers != NULL ? numbers[entity] : entity);
        }
    }
    for (int depth = 0; by == BY_CONTEXT && depth < CONTEXT_DEPTH; depth++)
        add_context(outline, words);
    return words;
}

static void pair_lines(matching *m, likeness finest)
{
    for (likeness by = finest; by < LIKENESS_COUNT; by++) {
        uint64_t *old_words = words_of(m->before.outline, by, m->before.counterparts);
        uint64_t *new_words = words_of(m->after.outline, by, NULL);

        ir_align(old_words, m->before.outline->lines.count, new_words,
                 m->after.outline->lines.count, m->partners);
        free(old_words);
        free(new_words);
    }
}

static line_pair pair_at(const matching *m, uint32_t old_line)
{
    return (line_pair){&m->before.outline->lines.items[old_line],
                       &m->after.outline->lines.items[m->partners[old_line]]};
}

static bool have_one_shape(line_pair pair)
{
    return pair.before->shape == pair.after->shape &&
           pair.before->uses.count == pair.after->uses.count;
}

/* If a label gains or loses an argument, only their uses can tell which is which. */
static void pair_definitions(matching *m, line_pair pair)
{
    uint32_t count = pair.before->definitions.count;

    if (count != pair.after->definitions.count)
        count = count > 0 && pair.after->definitions.count > 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t old_entity = ir_outline_mention(m->before.outline, pair.before->definitions, i);
        uint32_t new_entity = ir_outline_mention(m->after.outline, pair.after->definitions, i);

        m->before.counterparts[old_entity] = new_entity;
        m->after.counterparts[new_entity] = old_entity;
    }
}

static bool correspond(const matching *m, uint32_t old_entity, uint32_t new_entity)
{
    return m->before.counterparts[old_entity] == new_entity ||
           m->after.counterparts[new_entity] == old_entity;
}

/* Two lines of one shape use these in the same place. */
static void consider_stand_in(matching *m, uint32_t old_entity, uint32_t new_entity)
{
    uint32_t *forward = &m->before.counterparts[old_entity];
    uint32_t *backward = &m->after.counterparts[new_entity];
    ir_entity was = m->before.outline->entities.items[old_entity];
    ir_entity is = m->after.outline->entities.items[new_entity];
    line_pair definers = {&m->before.outline->lines.items[was.line],
                          &m->after.outline->lines.items[is.line]};
    bool are_twins = have_one_shape(definers) && was.place == is.place;
    bool has_shifted =
        m->partners[was.line] == is.line && *forward == IR_UNPAIRED && *backward == IR_UNPAIRED;

    if ((*forward != IR_UNPAIRED && *backward != IR_UNPAIRED) || !(are_twins || has_shifted))
        return;
    if (*forward == IR_UNPAIRED)
        *forward = new_entity;
    if (*backward == IR_UNPAIRED)
        *backward = old_entity;
    if (are_twins && was.place == 0)
        IR_VEC_PUSH(&m->pending, definers);
}

static void pair_entities(matching *m)
{
    m->before.counterparts =
        all_unpaired(m->before.counterparts, m->before.outline->entities.count);
    m->after.counterparts = all_unpaired(m->after.counterparts, m->after.outline->entities.count);
    m->pending.count = 0;
    for (uint32_t i = 0; i < m->before.outline->lines.count; i++) {
        if (m->partners[i] == IR_UNPAIRED)
            continue;
        pair_definitions(m, pair_at(m, i));
        if (have_one_shape(pair_at(m, i)))
            IR_VEC_PUSH(&m->pending, pair_at(m, i));
    }
    for (uint32_t next = 0; next < m->pending.count; next++) {
        line_pair pair = m->pending.items[next];

        for (uint32_t i = 0; i < pair.before->uses.count; i++)
            consider_stand_in(m, ir_outline_mention(m->before.outline, pair.before->uses, i),
                              ir_outline_mention(m->after.outline, pair.after->uses, i));
    }
}

/* A type that only one side writes is a matter of dialect. */
static bool agree_on_operand_types(const matching *m, const ir_inst *before, const ir_inst *after)
{
    for (uint32_t i = 0; i < before->operand_count && i < after->operand_count; i++)
        if (before->operands[i].written != NULL && after->operands[i].written != NULL &&
            ir_outline_operand_type(m->before.outline, &before->operands[i]) !=
                ir_outline_operand_type(m->after.outline, &after->operands[i]))
            return false;
    return true;
}

static bool is_unchanged(const matching *m, line_pair pair)
{
    if (!have_one_shape(pair) || pair.before->definitions.count != pair.after->definitions.count)
        return false;
    for (uint32_t i = 0; i < pair.before->uses.count; i++)
        if (!correspond(m, ir_outline_mention(m->before.outline, pair.before->uses, i),
                        ir_outline_mention(m->after.outline, pair.after->uses, i)))
            return false;
    return pair.before->inst == NULL || pair.after->inst == NULL ||
           agree_on_operand_types(m, pair.before->inst, pair.after->inst);
}

/* Leaves only unchanged lines paired, and tells whether any pair had to go. */
static bool match(matching *m, likeness finest)
{
    bool has_changed_pair = false;

    pair_lines(m, finest);
    pair_entities(m);
    for (uint32_t i = 0; i < m->before.outline->lines.count; i++) {
        if (m->partners[i] != IR_UNPAIRED && !is_unchanged(m, pair_at(m, i))) {
            m->partners[i] = IR_UNPAIRED;
            has_changed_pair = true;
        }
    }
    return has_changed_pair;
}

static void rename_old_entities(const matching *m)
{
    ir_outline *outline = m->before.outline;
    ir_buffer primed = {0};

    for (uint32_t i = 0; i < outline->entities.count; i++) {
        ir_name *name = &outline->entities.items[i].name;

        if (m->before.counterparts[i] != IR_UNPAIRED) {
            *name = m->after.outline->entities.items[m->before.counterparts[i]].name;
        } else if (*name != NULL && m->after.outline->lines.count > 0) {
            ir_buffer_clear(&primed);
            ir_buffer_printf(&primed, "%s'", *name);
            *name = ir_intern(outline->names, primed.text, primed.length);
        }
    }
    ir_buffer_free(&primed);
}

uint32_t *ir_outlines_correspond(ir_outline *before, ir_outline *after)
{
    matching m = {.before.outline = before,
                  .after.outline = after,
                  .partners = all_unpaired(NULL, before->lines.count)};

    if (match(&m, BY_CONTEXT))
        match(&m, BY_USES);
    rename_old_entities(&m);
    free(m.before.counterparts);
    free(m.after.counterparts);
    IR_VEC_FREE(&m.pending);
    return m.partners;
}
