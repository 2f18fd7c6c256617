/* Reading the body of a function: its blocks and instructions, and the names that tie them. */
#include "grammar/module.tab.h"
#include "ir/types/type_store.h"

/* Values called %0 to %65535, as nearly all are, are found by index instead of by hash. */
enum { NUMBERED_VALUES = 1 << 16, NO_NUMBER = NUMBERED_VALUES };

static inline uint32_t number_of(ir_slice name)
{
    uint32_t number = 0;

    if (name.start[1] == '0' && ir_slice_length(name) > 2)
        return NO_NUMBER;
    for (const char *digit = name.start + 1; digit < name.end; digit++) {
        number = number * 10 + (uint32_t)(*digit - '0');
        if (*digit < '0' || *digit > '9' || number >= NUMBERED_VALUES)
            return NO_NUMBER;
    }
    return number;
}

static ir_name intern_value_name(ir_reader *reader, ir_slice name)
{
    return ir_reader_name(reader, (ir_slice){name.start + 1, name.end});
}

static inline ir_value *find_numbered(ir_reader *reader, ir_slice name, uint32_t number)
{
    if (number == NO_NUMBER)
        return ir_map_get_pointer(&reader->values, intern_value_name(reader, name));
    return number < reader->numbered_values.count ? reader->numbered_values.items[number] : NULL;
}

static ir_value *find_value(ir_reader *reader, ir_slice name)
{
    return find_numbered(reader, name, number_of(name));
}

static void name_by_number(ir_reader *reader, ir_value *value, ir_slice name, uint32_t number)
{
    IR_VEC_RESERVE(&reader->numbered_values, number + 1);
    while (reader->numbered_values.count <= number)
        reader->numbered_values.items[reader->numbered_values.count++] = NULL;
    reader->numbered_values.items[number] = value;
    if (number >= reader->numerals.count)
        IR_VEC_RESIZE(&reader->numerals, number + 1);
    if (reader->numerals.items[number] == NULL)
        reader->numerals.items[number] = intern_value_name(reader, name);
    value->name = reader->numerals.items[number];
}

static void define_value(ir_reader *reader, ir_value *value, ir_slice name)
{
    uint32_t number = number_of(name);
    const ir_value *earlier = find_numbered(reader, name, number);

    if (earlier != NULL) {
        ir_diag_error(reader->diags, ir_reader_span(reader, name), "redefinition",
                      "'%%%s' is defined twice", earlier->name);
        ir_diag_note(reader->diags,
                     earlier->inst != NULL ? ir_inst_span(earlier->inst)
                                           : ir_block_span(earlier->block),
                     "the first definition is here");
    } else if (number != NO_NUMBER) {
        name_by_number(reader, value, name, number);
    } else {
        value->name = intern_value_name(reader, name);
        ir_map_put_pointer(&reader->values, value->name, value);
    }
}

/* A block is made when it is first named, and joins the function when its label is read. */
ir_block *ir_reader_block_named(ir_reader *reader, ir_slice text)
{
    ir_name name = ir_reader_name(reader, text);
    uint64_t *slot = ir_map_slot(&reader->blocks, ir_map_key(name));

    if (*slot == 0) {
        ir_block *block = IR_NEW(&reader->func->arena, ir_block, 1);

        block->name = name;
        *slot = ir_map_key(block);
    }
    return ir_map_pointer(*slot);
}

static void append_block(ir_reader *reader, ir_block *block)
{
    ir_func *func = reader->func;

    block->func = func;
    block->id = func->block_count++;
    block->position = ir_reader_position(reader, reader->line);
    block->prev = func->last;
    *(func->last == NULL ? &func->first : &func->last->next) = block;
    func->last = reader->block = block;
    reader->unknown_attributes_end = &block->unknown_attributes;
}

void ir_reader_label(ir_reader *reader, ir_slice name)
{
    ir_block *block = ir_reader_block_named(reader, name);

    if (block->func != NULL) {
        ir_diag_error(reader->diags, ir_reader_span(reader, name), "redefinition",
                      "block '%s' is defined twice", block->name);
        ir_diag_note(reader->diags, ir_block_span(block), "the first definition is here");
        block = IR_NEW(&reader->func->arena, ir_block, 1);
    }
    append_block(reader, block);
}

static void keep_unknown_attribute(ir_reader *reader, ir_slice attribute)
{
    ir_unknown_attribute *unknown = IR_NEW(&reader->func->arena, ir_unknown_attribute, 1);

    unknown->argument = reader->block->argument_count;
    unknown->spelling = ir_reader_name(reader, attribute);
    *reader->unknown_attributes_end = unknown;
    reader->unknown_attributes_end = &unknown->next;
    reader->func->has_unknown_attribute = true;
    ir_reader_warn_of_flag(reader, attribute);
}

void ir_reader_argument_attribute(ir_reader *reader, ir_slice attribute)
{
    ir_value *argument = &reader->argument;

    for (unsigned ownership = 0; ownership <= IR_OWNERSHIP_GUARANTEED; ownership++) {
        if (ir_slice_is(attribute, ir_ownership_spelling((ir_ownership)ownership))) {
            argument->ownership = (uint8_t)ownership;
            argument->attributes |= IR_ARGUMENT_OWNERSHIP_WRITTEN;
            return;
        }
    }
    for (unsigned bit = 1; bit < IR_ARGUMENT_OWNERSHIP_WRITTEN; bit <<= 1) {
        if (ir_slice_is(attribute, ir_argument_attribute_spelling(bit))) {
            argument->attributes |= (uint16_t)bit;
            return;
        }
    }
    if (ir_attribute_is_of_passing(ir_reader_name(reader, attribute)))
        ir_reader_expected(reader, reader->before_token,
                           (const char *[]){"an ownership such as '@owned'"}, 1);
    else
        keep_unknown_attribute(reader, attribute);
}

void ir_reader_argument(ir_reader *reader, ir_slice name, const ir_type *type)
{
    ir_ownership ownership = (ir_ownership)reader->argument.ownership;
    uint16_t attributes = reader->argument.attributes;

    if (ownership != IR_OWNERSHIP_NONE && reader->func->is_ossa &&
        (attributes & IR_ARGUMENT_REBORROW) == 0)
        attributes &= (uint16_t)~IR_ARGUMENT_OWNERSHIP_WRITTEN;
    if ((attributes & (IR_ARGUMENT_REBORROW | IR_ARGUMENT_OWNERSHIP_WRITTEN)) ==
        IR_ARGUMENT_REBORROW)
        ownership = IR_OWNERSHIP_GUARANTEED;
    ir_value *argument = ir_block_add_argument(reader->block, type, ownership);

    argument->attributes = attributes;
    reader->argument = (ir_value){0};
    define_value(reader, argument, name);
}

void ir_reader_end_label(ir_reader *reader)
{
    reader->block->inner_comments = ir_reader_inner_comments(reader, &reader->func->arena);
    ir_reader_end_line(reader, &reader->block->comments);
}

static void resolve_operand(ir_reader *reader, const ir_read_operand *read, ir_operand *operand)
{
    operand->written = read->written;
    if (*read->name.start != '%')
        operand->value = ir_func_undef(reader->func, read->written);
    else if ((operand->value = find_value(reader, read->name)) == NULL)
        IR_VEC_PUSH(&reader->forward_uses, (ir_primal_use){read->name, operand, NULL});
    else if (read->tells_dialect)
        reader->typed_lead += read->written != NULL ? 1 : -1;
}

static void resolve_edge(ir_reader *reader, const ir_read_edge *read, ir_edge *edge)
{
    *edge = read->edge;
    edge->target = ir_reader_block_named(reader, read->name);
    if (edge->target->func == NULL)
        IR_VEC_PUSH(&reader->forward_uses, (ir_primal_use){read->name, NULL, edge->target});
}

static uint32_t count_results(ir_reader *reader, ir_op op, ir_slice opcode)
{
    uint32_t named = reader->results.count;
    uint32_t own = ir_op_type_rule(op) == IR_RULE_NOTHING ? 0 : 1;

    if (ir_op_has(op, IR_MANY_RESULTS))
        return named;
    if (named <= own)
        return own;
    ir_diag_error(reader->diags, ir_reader_span(reader, opcode), "result-count",
                  "'%s' has %s result, but %u %s named", ir_op_name(op), own == 0 ? "no" : "one",
                  named, named == 1 ? "is" : "are");
    return named;
}

static void add_notes(ir_reader *reader, ir_inst *inst)
{
    ir_arena *arena = &reader->func->arena;
    const ir_match *match = &reader->match;
    const char *comments = ir_reader_inner_comments(reader, arena);

    if (match->location == NULL && match->scope == NULL && comments == NULL &&
        ir_inst_field(inst, IR_FIELD_SCOPE) == NULL)
        return;
    ir_inst_notes notes = {.location = match->location,
                           .scope = match->scope,
                           .home = reader->func->name,
                           .inner_comments = comments};

    inst->notes = ir_arena_copy(arena, &notes, sizeof(notes));
}

static void add_instruction(ir_reader *reader, ir_op op, ir_slice opcode)
{
    const ir_match *match = &reader->match;
    ir_inst *inst =
        ir_inst_new(reader->func, op, match->operands.count, count_results(reader, op, opcode),
                    match->edges.count, match->fields.count);

    inst->is_as_read = true;
    inst->has_unknown_flag = match->unknown_flags.count > 0;
    inst->hides_results = reader->results.count == 0;
    inst->position = ir_reader_position(reader, opcode.start);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        resolve_operand(reader, &match->operands.items[i], &inst->operands[i]);
    for (uint32_t i = 0; i < inst->edge_count; i++)
        resolve_edge(reader, &match->edges.items[i], &inst->edges[i]);
    for (uint32_t i = 0; i < inst->field_count; i++)
        inst->fields[i] = match->fields.items[i];
    ir_block_insert(reader->block, NULL, inst);
    for (uint32_t i = 0; i < reader->results.count; i++)
        define_value(reader, &inst->results[i], reader->results.items[i]);
    add_notes(reader, inst);
    ir_reader_end_line(reader, &inst->comments);
}

void ir_reader_instruction(ir_reader *reader, const char *start)
{
    ir_slice opcode = {start, reader->at.end};
    const ir_formats *formats = reader->module->formats;
    ir_op op = ir_formats_find_op(formats, opcode.start, ir_slice_length(opcode));

    if (reader->block == NULL) {
        append_block(reader, IR_NEW(&reader->func->arena, ir_block, 1));
        reader->block->hides_label = true;
    }
    if (op != IR_OP_UNKNOWN && ir_reader_is_at_later_form(reader, op))
        op = IR_OP_UNKNOWN;
    else if (op == IR_OP_UNKNOWN)
        ir_reader_warn_of_opcode(reader, opcode);
    if (op == IR_OP_UNKNOWN
            ? ir_reader_match_unknown(reader, opcode)
            : ir_reader_match(reader, ir_formats_of_op(formats, op), IR_LINE_INSTRUCTION))
        add_instruction(reader, op, opcode);
    else
        ir_reader_skip_rest_of_line(reader, reader->at.end);
}

static void resolve_forward_uses(ir_reader *reader)
{
    for (uint32_t i = 0; i < reader->forward_uses.count; i++) {
        const ir_primal_use *use = &reader->forward_uses.items[i];
        bool is_value = use->operand != NULL;

        if (is_value)
            use->operand->value = find_value(reader, use->name);
        if (is_value ? use->operand->value == NULL : use->block->func == NULL)
            ir_diag_error(reader->diags, ir_reader_span(reader, use->name),
                          is_value ? "undefined-value" : "undefined-block",
                          "%s '%.*s' is not defined in this function", is_value ? "value" : "block",
                          (int)ir_slice_length(use->name), use->name.start);
    }
}

static void begin_body(ir_reader *reader, const ir_body_reader *body)
{
    reader->item = body->item;
    reader->func = body->item->func;
    reader->block = NULL;
    reader->limit = body->text.end;
    reader->first_token = SIL_READ_BODY;
    reader->is_within_line = reader->knows_all_labels = reader->has_skipped = false;
    reader->trailing = &body->item->head.comments.after;
    reader->numbered_values.count = reader->forward_uses.count = 0;
    ir_map_clear(&reader->values);
    ir_map_clear(&reader->blocks);
    ir_reader_advance(reader, body->text.start);
}

static void report_open_body(ir_reader *reader, const ir_body_reader *body)
{
    reader->line = body->text.end;
    ir_reader_expected(reader, (ir_cursor){body->text.end, body->text.end, NULL},
                       (const char *[]){"'}'"}, 1);
    ir_diag_note(reader->diags, ir_record_span(reader->module, &body->item->head), "to close this");
}

bool ir_reader_body(ir_reader *reader, const ir_body_reader *body, ir_arena *arena)
{
    ir_func *func = body->item->func;
    size_t earlier_errors = ir_diags_error_count(reader->diags);

    begin_body(reader, body);
    ir_diags_set_function(reader->diags, func->name);
    /* The function borrows the arena, so that bodies lie end to end without gaps. */
    func->arena = *arena;
    ir_sil_parse(reader);
    body->item->closing.before = reader->above;
    ir_reader_keep_entries(reader, &func->arena);
    *arena = func->arena;
    func->arena = (ir_arena){0};
    func->is_edited = false;
    if (!body->is_closed)
        report_open_body(reader, body);
    else if (!reader->has_skipped) /* a line that was skipped may have defined anything */
        resolve_forward_uses(reader);
    ir_diags_set_function(reader->diags, NULL);
    return ir_diags_error_count(reader->diags) == earlier_errors;
}
