/* Making an outline. The printer does all the spelling: it is given copies of instructions and
 * labels whose values and blocks have other names, or none. */
#include "compare/outline.h"

static const ir_print_options plainly = {
    .renumber = true, .strip_comments = true, .strip_locations = true};

void ir_item_print_plainly(ir_buffer *out, const ir_module *module, const ir_item *item)
{
    ir_item bare = *item;

    bare.head.comments = (ir_comments){0};
    ir_print_item(out, module, &bare, &plainly);
}

const ir_func *ir_item_code(const ir_item *item)
{
    bool has_code =
        item != NULL && (item->head.form == IR_FORM_FUNCTION || item->head.form == IR_FORM_GLOBAL);

    return has_code ? item->func : NULL;
}

static uint32_t entity_of_block(const ir_outline *outline, const ir_block *block)
{
    return outline->func.value_count + block->id;
}

typedef struct renaming {
    const ir_outline *outline;
    ir_name blank; /* if not NULL, the name of everything, and operand types are left out */
    ir_arena arena;
} renaming;

static ir_name name_of(const renaming *r, uint32_t entity)
{
    return r->blank != NULL ? r->blank : r->outline->entities.items[entity].name;
}

static ir_value *renamed_values(renaming *r, const ir_value *values, uint32_t count)
{
    ir_value *copies = ir_arena_copy(&r->arena, values, count * sizeof(*values));

    for (uint32_t i = 0; i < count; i++)
        if (!ir_value_is_undef(&values[i]))
            copies[i].name = name_of(r, values[i].id);
    return copies;
}

static ir_block *renamed_block(renaming *r, const ir_block *block)
{
    ir_block *copy = ir_arena_copy(&r->arena, block, sizeof(*block));

    copy->name = name_of(r, entity_of_block(r->outline, block));
    return copy;
}

static void print_inst(renaming *r, ir_buffer *out, const ir_inst *inst)
{
    ir_inst copy = *inst;

    copy.is_as_read = true;
    copy.hides_results &= r->blank == NULL;
    copy.results = renamed_values(r, inst->results, inst->result_count);
    copy.operands = IR_NEW(&r->arena, ir_operand, inst->operand_count);
    copy.edges = IR_NEW(&r->arena, ir_edge, inst->edge_count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        ir_operand *operand = &copy.operands[i];

        operand->value = renamed_values(r, ir_inst_operand(inst, i), 1);
        operand->written = r->blank == NULL ? inst->operands[i].written : NULL;
        if (r->blank != NULL && ir_value_is_undef(operand->value))
            operand->value->type = NULL;
    }
    for (uint32_t i = 0; i < inst->edge_count; i++) {
        copy.edges[i] = inst->edges[i];
        copy.edges[i].target = renamed_block(r, inst->edges[i].target);
    }
    ir_buffer_add_string(out, "  ");
    ir_printer_inst(r->outline->printer, out, &copy);
}

static void print_label(renaming *r, ir_buffer *out, const ir_block *block)
{
    ir_block *copy = renamed_block(r, block);

    copy->arguments = IR_NEW(&r->arena, ir_value *, block->argument_count);
    for (uint32_t i = 0; i < block->argument_count; i++)
        copy->arguments[i] = renamed_values(r, block->arguments[i], 1);
    ir_printer_label(r->outline->printer, out, copy);
}

static void print_line(const ir_outline *outline, ir_buffer *out, const ir_outline_line *line,
                       ir_name blank)
{
    renaming r = {.outline = outline, .blank = blank};

    if (line->inst != NULL)
        print_inst(&r, out, line->inst);
    else if (line->block != NULL)
        print_label(&r, out, line->block);
    else
        ir_buffer_add(out, line->text, ir_name_length(line->text));
    ir_arena_free(&r.arena);
}

void ir_outline_print(const ir_outline *outline, ir_buffer *out, const ir_outline_line *line)
{
    print_line(outline, out, line, NULL);
}

static bool awaits_uuid(const ir_buffer *shape)
{
    static const char *const openings[] = {"@opened(", "@pack_element(", ", uuid "};

    for (size_t i = 0; i < IR_COUNT_OF(openings); i++) {
        size_t length = strlen(openings[i]);

        if (shape->length >= length &&
            strcmp(shape->text + shape->length - length, openings[i]) == 0)
            return true;
    }
    return false;
}

static const char *end_of_string(const char *text, const char *end)
{
    for (text++; text < end && *text != '"'; text++)
        text += *text == '\\' && text + 1 < end;
    return text < end ? text + 1 : end;
}

/* The line that first mentions a UUID defines it, but is also one of its users. */
static void use_uuid(ir_outline *outline, const char *text, const char *end)
{
    ir_name uuid = ir_intern(outline->names, text, (size_t)(end - text));

    if (!ir_map_has(&outline->uuids, ir_map_key(uuid))) {
        ir_map_put(&outline->uuids, ir_map_key(uuid), outline->entities.count);
        IR_VEC_PUSH(&outline->entities, (ir_entity){0});
    }
    IR_VEC_PUSH(&outline->mentions, (uint32_t)ir_map_get(&outline->uuids, ir_map_key(uuid), 0));
}

/* The outline's `text` without UUIDs, and with one blank for each run of them outside strings. */
static ir_name take_shape(ir_outline *outline, bool notes_uuids)
{
    ir_buffer *shape = &outline->shape;
    const char *text = ir_buffer_text(&outline->text);
    const char *end = text + outline->text.length;

    ir_buffer_clear(shape);
    for (const char *next; text < end; text = next) {
        size_t blanks = strspn(text, " \t");

        if (blanks > 0) {
            next = text + blanks;
            ir_buffer_add(shape, " ", shape->length > 0 && next < end);
            continue;
        }
        next = *text == '"' ? end_of_string(text, end) : text + 1 + strcspn(text + 1, " \t\"");
        if (*text != '"' || !awaits_uuid(shape))
            ir_buffer_add(shape, text, (size_t)(next - text));
        else if (notes_uuids)
            use_uuid(outline, text, next);
    }
    ir_buffer_clear(&outline->text);
    return ir_intern(outline->names, ir_buffer_text(shape), shape->length);
}

ir_name ir_outline_operand_type(ir_outline *outline, const ir_operand *operand)
{
    if (operand->written == NULL)
        return NULL;
    ir_type_print(&outline->text, operand->written);
    return take_shape(outline, false);
}

static void define(ir_outline *outline, ir_outline_line *line, uint32_t entity, ir_name name)
{
    /* What was built, or written without a name, has none. */
    if (name == NULL) {
        ir_buffer_printf(&outline->text, "_%u", entity);
        name = ir_intern_string(outline->names, ir_buffer_text(&outline->text));
        ir_buffer_clear(&outline->text);
    }
    outline->entities.items[entity].name = name;
    outline->entities.items[entity].line = outline->lines.count;
    outline->entities.items[entity].place = line->definitions.count++;
    IR_VEC_PUSH(&outline->mentions, entity);
}

static void note_uses(ir_outline *outline, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!ir_value_is_undef(ir_inst_operand(inst, i)))
            IR_VEC_PUSH(&outline->mentions, ir_inst_operand(inst, i)->id);
    for (uint32_t i = 0; i < inst->edge_count; i++)
        IR_VEC_PUSH(&outline->mentions, entity_of_block(outline, inst->edges[i].target));
}

static void note_definitions(ir_outline *outline, ir_outline_line *line, uint32_t first_new_uuid)
{
    const ir_block *block = line->block;

    line->definitions.first = outline->mentions.count;
    if (line->inst != NULL) {
        for (uint32_t i = 0; i < line->inst->result_count; i++)
            define(outline, line, line->inst->results[i].id, line->inst->results[i].name);
    } else if (block != NULL) {
        define(outline, line, entity_of_block(outline, block), block->name);
        for (uint32_t i = 0; i < block->argument_count; i++)
            define(outline, line, block->arguments[i]->id, block->arguments[i]->name);
    }
    for (uint32_t uuid = first_new_uuid; uuid < outline->entities.count; uuid++)
        define(outline, line, uuid, NULL);
}

static void add_line(ir_outline *outline, ir_outline_line line)
{
    uint32_t first_new_uuid = outline->entities.count;

    line.uses.first = outline->mentions.count;
    if (line.inst != NULL)
        note_uses(outline, line.inst);
    print_line(outline, &outline->text, &line, ir_intern_string(outline->names, ""));
    line.shape = take_shape(outline, true);
    line.uses.count = outline->mentions.count - line.uses.first;
    note_definitions(outline, &line, first_new_uuid);
    IR_VEC_PUSH(&outline->lines, line);
}

enum { KIND_LABEL = IR_OP_COUNT, KIND_TEXT };

/* Adds the lines of `text` that are not blank. Outside declarations they are the item's records. */
static void add_text(ir_outline *outline, const ir_item *item, const char *text, size_t length)
{
    ir_outline_line line = {.kind = KIND_TEXT, .position = item->head.position};
    uint32_t entry = 0;

    for (const char *end = text + length, *stop; text < end; text = stop + 1) {
        stop = memchr(text, '\n', (size_t)(end - text));
        stop = stop == NULL ? end : stop;
        if (text + strspn(text, " \t") < stop) {
            line.text = ir_intern(outline->names, text, (size_t)(stop - text));
            add_line(outline, line);
            if (entry < item->entry_count)
                line.position = item->entries[entry++].position;
        }
        line.lines_below += item->entry_count == 0;
    }
}

static void add_code(ir_outline *outline, const ir_func *func, bool has_labels)
{
    IR_FOR_EACH_BLOCK (block, func) {
        if (has_labels || block->prev != NULL)
            add_line(outline, (ir_outline_line){
                                  .kind = KIND_LABEL, .block = block, .position = block->position});
        IR_FOR_EACH_INST (inst, block)
            add_line(outline, (ir_outline_line){.kind = inst->op,
                                                .inst = inst,
                                                .block = block,
                                                .position = inst->position});
    }
}

/* Prints the item without its blocks, and puts them in before the closing brace. */
static void add_item_with_code(ir_outline *outline, const ir_item *item, ir_buffer *text)
{
    ir_item frame = *item;

    outline->func = *item->func;
    outline->func.first = outline->func.last = NULL;
    outline->func.is_edited = false;
    outline->printer = ir_printer_new(&outline->func, &(ir_print_options){.strip_locations = true});
    IR_VEC_RESIZE(&outline->entities, item->func->value_count + item->func->block_count);
    frame.func = &outline->func;
    frame.has_braces = true;
    ir_item_print_plainly(text, outline->module, &frame);
    add_text(outline, item, text->text, text->length - strlen("}\n"));
    add_code(outline, item->func, item->head.form == IR_FORM_FUNCTION);
    add_line(outline, (ir_outline_line){.kind = KIND_TEXT,
                                        .text = ir_intern_string(outline->names, "}"),
                                        .position = IR_VEC_LAST(&outline->lines).position,
                                        .lines_below = 1});
}

void ir_outline_init(ir_outline *outline, const ir_module *module, const ir_item *item,
                     ir_names *names)
{
    ir_buffer text = {0};

    *outline = (ir_outline){.module = module, .names = names};
    if (item == NULL)
        return;
    if (ir_item_code(item) != NULL && item->func->first != NULL) {
        add_item_with_code(outline, item, &text);
    } else {
        ir_item_print_plainly(&text, module, item);
        add_text(outline, item, ir_buffer_text(&text), text.length);
    }
    ir_buffer_free(&text);
}

void ir_outline_release(ir_outline *outline)
{
    IR_VEC_FREE(&outline->lines);
    IR_VEC_FREE(&outline->entities);
    IR_VEC_FREE(&outline->mentions);
    ir_printer_free(outline->printer);
    ir_map_free(&outline->uuids);
    ir_buffer_free(&outline->text);
    ir_buffer_free(&outline->shape);
}

uint32_t ir_outline_line_number(const ir_outline *outline, const ir_outline_line *line)
{
    ir_span span = ir_module_span(outline->module, line->position);

    return span.source == NULL
               ? 0
               : ir_source_line(span.source, span.offset).number + line->lines_below;
}
