/* Reading the top-level items of a file into records. */
#include "text/reader.h"
#include "text/stored.h"

static ir_item *begin_item(ir_reader *reader, ir_form form)
{
    ir_item *item = IR_NEW(&reader->arena, ir_item, 1);

    item->head.form = form;
    item->head.position = ir_reader_position(reader, reader->line);
    reader->item = item;
    return item;
}

void ir_reader_declaration(ir_reader *reader)
{
    ir_item *item = begin_item(reader, IR_FORM_DECLARATION);
    uint32_t offset = (uint32_t)(reader->line - reader->source->text);
    bool is_library = reader->items == &reader->module->library;

    ir_type_reader_declaration(reader->types, reader->source, &offset, is_library, reader->diags);
    const char *end = reader->source->text + offset;

    if (end <= reader->line)
        end = reader->line + strcspn(reader->line, "\n");
    item->text = ir_reader_span(reader, (ir_slice){reader->line, end});
    ir_stored_check(reader->module, item->text, is_library, reader->diags);
    ir_reader_advance(reader, end);
    ir_reader_end_line(reader, &item->head.comments);
    ir_items_add(reader->items, item);
}

static bool read_record(ir_reader *reader, ir_record *record, ir_line_kind kind, ir_arena *arena)
{
    const ir_match *match = &reader->match;

    if (!ir_reader_match(reader, ir_formats_of_form(reader->module->formats, record->form), kind))
        return false;
    record->field_count = match->fields.count;
    record->fields =
        ir_arena_copy(arena, match->fields.items, match->fields.count * sizeof(ir_field));
    record->inner_comments = ir_reader_inner_comments(reader, arena);
    ir_reader_end_line(reader, &record->comments);
    return true;
}

/* What is between the braces may have errors of its own, so the grammar goes on at the first. */
static void recover_from_head(ir_reader *reader)
{
    const char *end = ir_lex_line(reader->at.end);

    if (end[-1] != '{' || end == reader->at.end) {
        ir_reader_skip_rest_of_line(reader, reader->at.end);
        return;
    }
    do
        end--;
    while (end > reader->at.end && strchr(" \t=", end[-1]) != NULL);
    ir_reader_advance(reader, end);
}

void ir_reader_head(ir_reader *reader, ir_form form)
{
    ir_item *item = begin_item(reader, form);

    reader->is_item_sound = read_record(reader, &item->head, IR_LINE_HEAD, &reader->arena);
    if (!reader->is_item_sound) {
        recover_from_head(reader);
        return;
    }
    ir_reader_structure_head(reader);
    ir_items_add(reader->items, item);
}

void ir_reader_entry(ir_reader *reader, ir_form form)
{
    ir_record entry = {form, .position = ir_reader_position(reader, reader->line)};

    if (!read_record(reader, &entry, IR_LINE_ENTRY,
                     reader->func == NULL ? &reader->arena : &reader->func->arena)) {
        ir_reader_skip_rest_of_line(reader,
                                    reader->at.end > reader->line ? reader->at.end : reader->line);
        return;
    }
    IR_VEC_PUSH(&reader->entries, entry);
    reader->trailing = &IR_VEC_LAST(&reader->entries).comments.after;
}

void ir_reader_keep_entries(ir_reader *reader, ir_arena *arena)
{
    ir_item *item = reader->item;

    item->entry_count = reader->entries.count;
    item->entries =
        ir_arena_copy(arena, reader->entries.items, item->entry_count * sizeof(ir_record));
    reader->entries.count = 0;
}

static void open_braces(ir_reader *reader)
{
    reader->item->has_braces = true;
    reader->item->head.inner_comments = ir_reader_inner_comments(reader, &reader->arena);
}

void ir_reader_open_table(ir_reader *reader)
{
    open_braces(reader);
    reader->is_in_table = true;
}

void ir_reader_close_table(ir_reader *reader)
{
    reader->is_in_table = false;
    ir_reader_keep_entries(reader, &reader->arena);
    ir_reader_end_line(reader, &reader->item->closing);
    if (reader->is_item_sound)
        ir_reader_structure_entries(reader);
}

void ir_reader_step_over_body(ir_reader *reader)
{
    ir_item *item = reader->item;
    ir_body_reader body = {
        item, {reader->at.end, ir_lex_body(reader->at.end)}, reader->is_item_sound, false};

    open_braces(reader);
    if (!reader->is_item_sound)
        item->func = ir_func_new(reader->module, NULL, NULL);
    else
        ir_reader_structure_entries(reader);
    body.is_closed = *body.text.end == '}';
    IR_VEC_PUSH(&reader->bodies, body);
    /* A comment that is left open takes the rest of the file. */
    ir_reader_advance(reader,
                      *body.text.end == '/' ? reader->limit : body.text.end + body.is_closed);
    reader->trailing = &item->closing.after;
}
