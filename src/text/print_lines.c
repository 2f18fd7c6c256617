/* Printing one instruction, label or record, by its format. */
#include "text/printer.h"

static inline void print_between(ir_buffer *out, const char *opening, ir_name name,
                                 const char *closing)
{
    ir_buffer_add_string(out, opening);
    ir_buffer_add_string(out, name);
    ir_buffer_add_string(out, closing);
}

/* Types recur, and copying their text is quicker than walking them. */
static void print_type(ir_printer *printer, ir_buffer *out, const ir_type *type)
{
    ir_printed_type *known = &printer->types[ir_hash_word(ir_map_key(type)) % IR_PRINTED_TYPES];

    if (known->type != type || known->text.length == 0) {
        known->type = type;
        ir_buffer_clear(&known->text);
        ir_type_print(&known->text, type);
    }
    ir_buffer_add(out, known->text.text, known->text.length);
}

void ir_print_field(ir_buffer *out, const ir_field *field)
{
    switch ((ir_field_kind)field->kind) {
    case IR_FIELD_TYPE:
        ir_buffer_add_char(out, '$');
        ir_type_print(out, field->type);
        break;
    case IR_FIELD_SWIFT_TYPE:
    case IR_FIELD_SUBSTITUTION:
        ir_type_print(out, field->type);
        break;
    case IR_FIELD_GENERICS:
        ir_generics_print(out, field->generics);
        break;
    case IR_FIELD_FLAG:
        print_between(out, "[", field->name, "]");
        break;
    case IR_FIELD_MEMBER:
        print_between(out, "#", field->member->spelling, "");
        break;
    case IR_FIELD_SYMBOL:
        print_between(out, "@", field->name, "");
        break;
    case IR_FIELD_STRING:
        print_between(out, "\"", field->name, "\"");
        break;
    case IR_FIELD_NUMBER:
    case IR_FIELD_BRACES:
    case IR_FIELD_WORD:
    case IR_FIELD_LOCATION:
    case IR_FIELD_SCOPE:
        ir_buffer_add_string(out, field->name);
        break;
    }
}

static uint32_t place_of(const ir_printer *printer, const ir_block *block)
{
    bool is_listed = printer->renames && block->id < printer->blocks.count;

    return is_listed ? printer->blocks.items[block->id].number : block->id;
}

/* Even the dialect without types has them where a reader could not know them yet. */
static bool needs_type(const ir_printer *printer, const ir_inst *inst, const ir_operand *operand)
{
    const ir_value *value = operand->value;
    const ir_block *home = value->inst != NULL ? value->inst->block : value->block;
    ir_module *module = printer->func->module;

    if (home == NULL || inst->block == NULL || value->type == NULL || value->is_typed_by_use ||
        place_of(printer, home) > place_of(printer, inst->block))
        return true;
    /* Dropping a type that contradicts the value's would hide a fault. */
    return inst->is_as_read && operand->written != NULL && operand->written != value->type &&
           ir_type_canonical(module, operand->written) != ir_type_canonical(module, value->type);
}

/* The type to print beside an operand, or NULL. */
static const ir_type *type_beside(const ir_printer *printer, const ir_inst *inst,
                                  const ir_operand *operand, bool in_both_dialects)
{
    ir_dialect dialect = printer->options.dialect;

    if (operand->value == NULL)
        return operand->written;
    const ir_type *own = operand->value->type;
    const ir_type *known =
        own == NULL || (inst->is_as_read && operand->written != NULL) ? operand->written : own;

    if (dialect == IR_DIALECT_AS_WRITTEN && inst->is_as_read)
        return ir_value_is_undef(operand->value) ? known : operand->written;
    if (dialect == IR_DIALECT_AS_WRITTEN && printer->module->has_operand_types)
        dialect = IR_DIALECT_TYPED;
    return dialect == IR_DIALECT_TYPED || in_both_dialects || needs_type(printer, inst, operand)
               ? known
               : NULL;
}

static void print_typed(ir_printer *printer, ir_buffer *out, const ir_value *value,
                        const ir_type *type)
{
    ir_printer_value(printer, out, value);
    if (type != NULL) {
        ir_buffer_add_string(out, " : $");
        print_type(printer, out, type);
    }
}

/* A scope belongs to one function of the file, so a copy elsewhere goes without. */
static bool keeps_scopes(const ir_printer *printer, const ir_inst *inst)
{
    return !printer->options.strip_locations && inst->notes != NULL &&
           inst->notes->home == printer->func->name;
}

static bool mentions_numbered(const ir_type *type)
{
    bool is_found = type->kind == IR_TYPE_NAMED && strncmp(type->name, "τ_", strlen("τ_")) == 0;

    for (uint32_t i = 0; !is_found && i < type->count; i++)
        is_found = mentions_numbered(type->elements[i]);
    return is_found || (type->base != NULL && mentions_numbered(type->base));
}

/* Of a method whose only parameters stand for `some P`, swiftc prints the blank after a signature.
 */
static bool has_blank_signature(const ir_type *method)
{
    return method != NULL && method->generics == NULL && mentions_numbered(method);
}

static void print_piece(ir_printer *printer, ir_buffer *out, const ir_inst *inst,
                        ir_format_piece piece)
{
    const ir_format_step *step = piece.step;

    switch (step->kind) {
    case IR_FORMAT_LITERAL:
        ir_buffer_add_short(out, step->text, step->length);
        break;
    case IR_FORMAT_VALUE:
        ir_printer_value(printer, out, ir_inst_operand(inst, piece.index));
        break;
    case IR_FORMAT_OPERAND:
    case IR_FORMAT_TYPED:
    case IR_FORMAT_ARGUMENT:
        print_typed(printer, out, ir_inst_operand(inst, piece.index),
                    type_beside(printer, inst, &inst->operands[piece.index],
                                step->kind == IR_FORMAT_TYPED));
        break;
    case IR_FORMAT_BLOCK:
        ir_printer_block(printer, out, inst->edges[piece.index].target);
        break;
    case IR_FORMAT_LABEL:
        print_between(out, "#", inst->edges[piece.index].label->spelling, "");
        break;
    case IR_FORMAT_LOCATION:
        print_between(out, ", loc ", inst->fields[piece.index].name, "");
        break;
    case IR_FORMAT_SCOPE:
        print_between(out, ", scope ", inst->fields[piece.index].name, "");
        break;
    case IR_FORMAT_TYPE:
        ir_buffer_add_char(out, '$');
        print_type(printer, out, inst->fields[piece.index].type);
        break;
    case IR_FORMAT_SWIFT_TYPE:
        if (piece.index > 0 && inst->fields[piece.index - 1].kind == IR_FIELD_MEMBER &&
            has_blank_signature(inst->fields[piece.index].type))
            ir_buffer_add_char(out, ' ');
        print_type(printer, out, inst->fields[piece.index].type);
        break;
    case IR_FORMAT_SUBSTITUTION:
        print_type(printer, out, inst->fields[piece.index].type);
        break;
    case IR_FORMAT_MARK:
        break;
    default:
        ir_print_field(out, &inst->fields[piece.index]);
    }
}

static void print_pieces(ir_printer *printer, ir_buffer *out, const char *keyword,
                         const ir_inst *parts)
{
    ir_buffer_add_string(out, keyword);
    if (*keyword != '\0' && printer->walk.pieces.count > 0)
        ir_buffer_add_char(out, ' ');
    for (uint32_t i = 0; i < printer->walk.pieces.count; i++)
        print_piece(printer, out, parts, printer->walk.pieces.items[i]);
}

void ir_printer_record(ir_printer *printer, ir_buffer *out, const ir_record *record)
{
    ir_inst parts = ir_record_as_parts(record);

    if (ir_walk_record(&printer->walk, printer->module, record))
        print_pieces(printer, out, ir_form_describe(record->form)->keyword, &parts);
}

static void print_unknown(ir_printer *printer, ir_buffer *out, const ir_inst *inst)
{
    const ir_operand *operand = inst->operands;
    const ir_edge *edge = inst->edges;

    ir_buffer_add_string(out, ir_inst_name(inst));
    for (const char *text = inst->fields[1].name; *text != '\0'; text++) {
        if (*text == IR_OPERAND_MARK) {
            print_typed(printer, out, operand->value, operand->written);
            operand++;
        } else if (*text == IR_EDGE_MARK) {
            ir_printer_block(printer, out, edge++->target);
        } else {
            ir_buffer_add_char(out, *text);
        }
    }
}

/* An instruction that was built wrongly shows what it has, in a way that no reader accepts. */
static void print_misfit(ir_printer *printer, ir_buffer *out, const ir_inst *inst)
{
    ir_buffer_printf(out, "%s <does not fit its format:", ir_op_name(inst->op));
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        ir_buffer_add_char(out, ' ');
        ir_printer_value(printer, out, ir_inst_operand(inst, i));
    }
    for (uint32_t i = 0; i < inst->field_count; i++) {
        ir_buffer_add_char(out, ' ');
        ir_print_field(out, &inst->fields[i]);
    }
    ir_buffer_printf(out, " and %u successors>", inst->edge_count);
}

/* Swift 6.0 gives `end_apply` neither a type nor a result. */
static bool shows_results(const ir_printer *printer, const ir_inst *inst)
{
    if (!inst->hides_results || printer->func->is_edited)
        return true;
    return printer->renames && (inst->op != IR_OP_END_APPLY || inst->field_count > 0);
}

static void print_results(ir_printer *printer, ir_buffer *out, const ir_inst *inst)
{
    if (inst->result_count == 0 || !shows_results(printer, inst))
        return;
    if (inst->result_count > 1)
        ir_buffer_add_char(out, '(');
    for (uint32_t i = 0; i < inst->result_count; i++) {
        if (i > 0)
            ir_buffer_add_string(out, ", ");
        ir_printer_value(printer, out, &inst->results[i]);
    }
    if (inst->result_count > 1)
        ir_buffer_add_char(out, ')');
    ir_buffer_add_string(out, " = ");
}

static bool is_left_out(const ir_printer *printer, const ir_inst *inst, const ir_field *field)
{
    bool is_parenthesis = field->kind == IR_FIELD_WORD && field->name[0] == '(';

    return ((field->kind == IR_FIELD_LOCATION || is_parenthesis) &&
            printer->options.strip_locations) ||
           (field->kind == IR_FIELD_SCOPE && !keeps_scopes(printer, inst));
}

/* A variable's own location and scope go before the walk, so that their parentheses go too. */
static void print_known(ir_printer *printer, ir_buffer *out, const ir_inst *inst)
{
    ir_inst shown;

    if (inst->field_count > 1 && ir_inst_variable(inst) != NULL) {
        printer->fields.count = 0;
        for (uint32_t i = 0; i < inst->field_count; i++)
            if (!is_left_out(printer, inst, &inst->fields[i]))
                IR_VEC_PUSH(&printer->fields, inst->fields[i]);
        shown = *inst;
        shown.fields = printer->fields.items;
        shown.field_count = printer->fields.count;
        inst = &shown;
    }
    if (ir_walk_inst(&printer->walk, printer->module, inst))
        print_pieces(printer, out, ir_op_name(inst->op), inst);
    else
        print_misfit(printer, out, inst);
}

void ir_printer_inst(ir_printer *printer, ir_buffer *out, const ir_inst *inst)
{
    print_results(printer, out, inst);
    if (inst->op == IR_OP_UNKNOWN)
        print_unknown(printer, out, inst);
    else
        print_known(printer, out, inst);
    if (inst->notes == NULL || printer->options.strip_locations)
        return;
    bool has_scope = inst->notes->scope != NULL && keeps_scopes(printer, inst);

    /* As swiftc has it: `unreachable , scope 1`. */
    if (inst->op != IR_OP_UNKNOWN && printer->walk.pieces.count == 0 &&
        (has_scope || inst->notes->location != NULL))
        ir_buffer_add_char(out, ' ');
    if (inst->notes->location != NULL)
        print_between(out, ", loc ", inst->notes->location, "");
    if (has_scope)
        print_between(out, ", scope ", inst->notes->scope, "");
}

static void print_argument_type(ir_printer *printer, ir_buffer *out, const ir_value *argument)
{
    ir_ownership ownership = (ir_ownership)argument->ownership;
    bool is_implied = ownership == IR_OWNERSHIP_NONE || !printer->func->is_ossa ||
                      (argument->attributes & IR_ARGUMENT_REBORROW) != 0;

    for (unsigned bit = 1; bit < IR_ARGUMENT_OWNERSHIP_WRITTEN; bit <<= 1)
        if ((argument->attributes & bit) != 0)
            print_between(out, "", ir_argument_attribute_spelling(bit), " ");
    if (!is_implied || (argument->attributes & IR_ARGUMENT_OWNERSHIP_WRITTEN) != 0)
        print_between(out, "", ir_ownership_spelling(ownership), " ");
    ir_buffer_add_char(out, '$');
    print_type(printer, out, argument->type);
}

void ir_printer_label(ir_printer *printer, ir_buffer *out, const ir_block *block)
{
    const ir_unknown_attribute *unknown = block->unknown_attributes;

    ir_printer_block(printer, out, block);
    for (uint32_t i = 0; i < block->argument_count; i++) {
        ir_buffer_add_string(out, i == 0 ? "(" : ", ");
        ir_printer_value(printer, out, block->arguments[i]);
        ir_buffer_add_string(out, " : ");
        for (; unknown != NULL && unknown->argument == i; unknown = unknown->next)
            print_between(out, "", unknown->spelling, " ");
        print_argument_type(printer, out, block->arguments[i]);
    }
    ir_buffer_add_string(out, block->argument_count > 0 ? "):" : ":");
}
