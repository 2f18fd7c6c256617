/* Matching a format against the parts of an instruction or a record. */
#include "ir/format.h"
#include "ir/module.h"

/* How far a walk has come. */
typedef struct ir_walk_choice {
    uint32_t step, operand, edge, field, piece_count;
} progress;

static bool fits_field(const ir_format_step *step, const ir_field *field, uint32_t mark)
{
    if (field->kind != step->field_kind)
        return false;
    switch (step->kind) {
    case IR_FORMAT_FLAG:
    case IR_FORMAT_WORD:
        return ir_format_step_allows(step, field->name);
    case IR_FORMAT_OWNERSHIP:
        return field->name[0] == '@';
    case IR_FORMAT_COUNT:
        return field->name[0] == '!';
    case IR_FORMAT_PARENTHESIS:
        return field->name[0] == '(';
    case IR_FORMAT_MARK:
        return strtoul(field->name, NULL, 10) == mark;
    default:
        return true;
    }
}

static bool is_passed_along(const ir_edge *edge, uint32_t operand)
{
    return operand >= edge->first_argument && operand - edge->first_argument < edge->argument_count;
}

/* Takes the next part if it fits `step`, and gives its index. */
static bool take_part(const ir_format_step *step, const ir_inst *parts, progress *at,
                      uint32_t *index)
{
    switch (step->kind) {
    case IR_FORMAT_ARGUMENT:
        *index = at->operand++;
        return is_passed_along(&parts->edges[at->edge - 1], *index);
    case IR_FORMAT_OPERAND:
    case IR_FORMAT_TYPED:
    case IR_FORMAT_VALUE:
        *index = at->operand++;
        return *index < parts->operand_count;
    case IR_FORMAT_BLOCK:
        *index = at->edge++;
        return *index < parts->edge_count;
    case IR_FORMAT_LABEL:
        *index = at->edge;
        return *index < parts->edge_count && parts->edges[*index].label != NULL;
    default:
        *index = at->field++;
        return *index < parts->field_count &&
               fits_field(step, &parts->fields[*index], at->operand + at->edge);
    }
}

static bool may_succeed(const ir_format_step *attempt, const ir_inst *parts, uint32_t field)
{
    return !attempt->needs_field ||
           (field < parts->field_count && parts->fields[field].kind == attempt->field_kind);
}

static bool walk_steps(ir_walk *walk, const ir_format_step *steps, const ir_inst *parts)
{
    progress at = {0};

    walk->pieces.count = walk->choices.count = 0;
    for (;;) {
        const ir_format_step *step = &steps[at.step++];
        uint32_t index = 0;

        if (step->kind == IR_FORMAT_LITERAL ||
            (step->kind < IR_FORMAT_LITERAL && take_part(step, parts, &at, &index))) {
            IR_VEC_PUSH(&walk->pieces, (ir_format_piece){step, index});
        } else if (step->kind == IR_FORMAT_TRY && may_succeed(step, parts, at.field)) {
            IR_VEC_PUSH(&walk->choices, (progress){step->target, at.operand, at.edge, at.field,
                                                   walk->pieces.count});
        } else if (step->kind == IR_FORMAT_TRY || step->kind == IR_FORMAT_JUMP) {
            at.step = step->target;
        } else if (step->kind == IR_FORMAT_END && at.operand == parts->operand_count &&
                   at.edge == parts->edge_count && at.field == parts->field_count) {
            return true;
        } else if (walk->choices.count == 0) {
            return false;
        } else {
            at = IR_VEC_POP(&walk->choices);
            walk->pieces.count = at.piece_count;
        }
    }
}

bool ir_walk_inst(ir_walk *walk, const ir_module *module, const ir_inst *inst)
{
    return walk_steps(walk, ir_formats_of_op(module->formats, inst->op), inst);
}

bool ir_walk_record(ir_walk *walk, const ir_module *module, const ir_record *record)
{
    ir_inst parts = ir_record_as_parts(record);

    return walk_steps(walk, ir_formats_of_form(module->formats, record->form), &parts);
}

void ir_walk_free(ir_walk *walk)
{
    IR_VEC_FREE(&walk->pieces);
    IR_VEC_FREE(&walk->choices);
}
