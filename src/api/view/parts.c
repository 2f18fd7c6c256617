/* The roles of operands, fields and successors, which are the names that the formats give them. */
#include "api/view/view.h"

static ir_view_part *part_at(ir_view_parts parts, size_t index)
{
    return (void *)((char *)parts.items + index * parts.item_size);
}

static void measure_runs(ir_view_parts parts)
{
    const ir_view_part *next = NULL;

    for (uint32_t i = parts.count; i-- > 0;) {
        ir_view_part *part = part_at(parts, i);

        part->run = next != NULL && strcmp(part->role, next->role) == 0 ? next->run + 1 : 1;
        next = part;
    }
}

ir_view_parts ir_view_parts_new(ir_arena *arena, uint32_t count, size_t item_size)
{
    ir_view_parts parts = {ir_arena_alloc(arena, count * item_size), count, (uint32_t)item_size};

    for (uint32_t i = 0; i < count; i++)
        *part_at(parts, i) = (ir_view_part){"", count - i};
    return parts;
}

void ir_view_name_parts(const ir_walk *walk, ir_view_parts *operands, ir_view_parts *successors)
{
    for (uint32_t i = 0; i < walk->pieces.count; i++) {
        ir_format_piece piece = walk->pieces.items[i];

        if (ir_format_step_is_operand(piece.step))
            part_at(*operands, piece.index)->role = piece.step->name;
        else if (piece.step->kind == IR_FORMAT_BLOCK && successors != NULL)
            part_at(*successors, piece.index)->role = piece.step->name;
    }
    measure_runs(*operands);
    if (successors != NULL)
        measure_runs(*successors);
}

/* The case of a switch is shown as a field. Marks and parentheses only guide printing. */
static bool is_shown_as_field(const ir_format_step *step)
{
    return step->kind == IR_FORMAT_LABEL ||
           (ir_format_step_is_field(step) && step->kind != IR_FORMAT_MARK &&
            step->kind != IR_FORMAT_PARENTHESIS);
}

static ir_sil_field field_of(const ir_sil_module *module, const ir_inst *parts,
                             ir_format_piece piece)
{
    if (piece.step->kind == IR_FORMAT_LABEL)
        return (ir_sil_field){
            {"cases", 1}, module, {IR_FIELD_MEMBER, .member = parts->edges[piece.index].label}};
    const char *role = piece.step->kind == IR_FORMAT_FLAG ? "flags" : piece.step->name;

    return (ir_sil_field){{role, 1}, module, parts->fields[piece.index]};
}

ir_view_parts ir_view_fields(const ir_sil_module *module, const ir_walk *walk, const ir_inst *parts,
                             ir_arena *arena)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < walk->pieces.count; i++)
        count += is_shown_as_field(walk->pieces.items[i].step);
    ir_view_parts fields = ir_view_parts_new(arena, count, sizeof(ir_sil_field));
    ir_sil_field *next = fields.items;

    for (uint32_t i = 0; i < walk->pieces.count; i++)
        if (is_shown_as_field(walk->pieces.items[i].step))
            *next++ = field_of(module, parts, walk->pieces.items[i]);
    measure_runs(fields);
    return fields;
}

/* Going a run at a time keeps a walk over the elements of a long list linear. */
const void *ir_view_find_part(ir_view_parts parts, const char *role, size_t index)
{
    if (role == NULL)
        return index < parts.count ? part_at(parts, index) : NULL;
    for (uint32_t at = 0; at < parts.count; at += part_at(parts, at)->run) {
        const ir_view_part *first = part_at(parts, at);

        if (strcmp(first->role, role) != 0)
            continue;
        if (index < first->run)
            return part_at(parts, at + index);
        index -= first->run;
    }
    return NULL;
}

const char *ir_sil_field_role(const ir_sil_field *field)
{
    return field == NULL ? NULL : field->part.role;
}

static bool is_type(const ir_field *field)
{
    return field->kind == IR_FIELD_TYPE || field->kind == IR_FIELD_SWIFT_TYPE ||
           field->kind == IR_FIELD_SUBSTITUTION;
}

const char *ir_sil_field_kind(const ir_sil_field *field)
{
    if (field == NULL)
        return NULL;
    switch (field->field.kind) {
    case IR_FIELD_SYMBOL:
        return "symbol";
    case IR_FIELD_MEMBER:
        return "member";
    case IR_FIELD_FLAG:
        return "flag";
    case IR_FIELD_NUMBER:
    case IR_FIELD_SCOPE:
        return "number";
    case IR_FIELD_STRING:
        return "string";
    default:
        return is_type(&field->field) ? "type" : "word";
    }
}

const char *ir_sil_field_text(const ir_sil_field *field)
{
    ir_buffer text = {0};

    if (field == NULL)
        return NULL;
    if (is_type(&field->field))
        return ir_type_text(field->module->module, field->field.type);
    if (field->field.kind == IR_FIELD_MEMBER)
        return field->field.member->spelling;
    if (field->field.kind != IR_FIELD_GENERICS)
        return field->field.name;
    ir_generics_print(&text, field->field.generics);
    return ir_view_keep_text(field->module, &text);
}

const ir_sil_type *ir_sil_field_type(const ir_sil_field *field)
{
    return field != NULL && is_type(&field->field) ? ir_view_type(field->module, field->field.type)
                                                   : NULL;
}
