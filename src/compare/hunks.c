/* Merging two outlines into rows, and cutting the rows that changed out with their context. */
#include "compare/hunks.h"

#include "compare/correspond.h"

/* A line of the diff, with the lines that each side has come to. */
typedef struct row {
    char mark;
    uint32_t old_line, new_line;
} row;

typedef struct merger {
    ir_outline before, after;
    IR_VEC(row) rows;
    ir_arena *arena;
} merger;

static void merge(merger *m)
{
    uint32_t *partners = ir_outlines_correspond(&m->before, &m->after);
    uint32_t old_count = m->before.lines.count;

    for (row next = {0}; next.old_line < old_count || next.new_line < m->after.lines.count;) {
        if (next.old_line < old_count && partners[next.old_line] == IR_UNPAIRED)
            next.mark = '-';
        else if (next.old_line < old_count && partners[next.old_line] == next.new_line)
            next.mark = ' ';
        else
            next.mark = '+';
        IR_VEC_PUSH(&m->rows, next);
        next.old_line += next.mark != '+';
        next.new_line += next.mark != '-';
    }
    free(partners);
}

static uint32_t number_at(const ir_outline *outline, uint32_t line)
{
    uint32_t count = outline->lines.count;

    if (count == 0)
        return 0;
    return ir_outline_line_number(outline, &outline->lines.items[line < count ? line : count - 1]);
}

static const char *block_at(const merger *m, row at)
{
    const ir_block *block =
        at.new_line < m->after.lines.count ? m->after.lines.items[at.new_line].block : NULL;

    if (block == NULL || block->name == NULL)
        return NULL;
    return ir_arena_printf(m->arena, "%s", block->name);
}

static ir_hunk make_hunk(const merger *m, uint32_t start, uint32_t first_change, uint32_t end)
{
    ir_hunk hunk = {.old_line = number_at(&m->before, m->rows.items[start].old_line),
                    .new_line = number_at(&m->after, m->rows.items[start].new_line),
                    .block = block_at(m, m->rows.items[first_change])};
    ir_buffer text = {0};

    for (uint32_t i = start; i < end; i++) {
        row at = m->rows.items[i];

        ir_buffer_add_char(&text, at.mark);
        if (at.mark == '-')
            ir_outline_print(&m->before, &text, &m->before.lines.items[at.old_line]);
        else
            ir_outline_print(&m->after, &text, &m->after.lines.items[at.new_line]);
        ir_buffer_add_char(&text, '\n');
        hunk.old_count += at.mark != '+';
        hunk.new_count += at.mark != '-';
    }
    hunk.text = ir_arena_string(m->arena, ir_buffer_text(&text), text.length);
    ir_buffer_free(&text);
    return hunk;
}

static ir_hunks cut(const merger *m, uint32_t context)
{
    IR_VEC(ir_hunk) hunks = {0};
    uint32_t count = m->rows.count;

    for (uint32_t first = 0; first < count; first++) {
        if (m->rows.items[first].mark == ' ')
            continue;
        uint32_t end = first + 1;

        for (uint32_t i = end; i < count && i - end <= 2 * (uint64_t)context; i++)
            if (m->rows.items[i].mark != ' ')
                end = i + 1;
        end = count - end > context ? end + context : count;
        IR_VEC_PUSH(&hunks, make_hunk(m, first > context ? first - context : 0, first, end));
        first = end - 1;
    }
    ir_hunks result = {ir_arena_copy(m->arena, hunks.items, hunks.count * sizeof(ir_hunk)),
                       hunks.count};

    IR_VEC_FREE(&hunks);
    return result;
}

ir_hunks ir_hunks_between(ir_version before, ir_version after, uint32_t context, ir_arena *arena)
{
    ir_names *names = ir_names_new();
    merger m = {.arena = arena};

    ir_outline_init(&m.before, before.module, before.item, names);
    ir_outline_init(&m.after, after.module, after.item, names);
    merge(&m);
    ir_hunks hunks = cut(&m, context);

    IR_VEC_FREE(&m.rows);
    ir_outline_release(&m.before);
    ir_outline_release(&m.after);
    ir_names_free(names);
    return hunks;
}
