/* Instructions that choose: branches, switches, selections and traps. */
#include "interp/translate.h"

static const ir_action *take_jump(ir_machine *m, const ir_jump *jump, ir_slot *registers)
{
    ir_moves_apply(&jump->moves, registers);
    return ir_machine_arrive(m, jump->target, jump->steps);
}

/* Takes over the gathered moves. */
static void make_jump(ir_translation *t, uint32_t edge, ir_jump *jump)
{
    if (!ir_translate_require(t, edge < t->inst->edge_count, "a successor is missing"))
        return;
    jump->block = t->inst->edges[edge].target;
    jump->moves = ir_translate_take_moves(t);
    IR_VEC_PUSH(&t->jumps, jump);
}

static const ir_action *run_jump(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    return take_jump(m, action->detail, registers);
}

void ir_translate_emit_jump(ir_translation *t, uint32_t edge)
{
    ir_jump *jump = IR_DETAIL(t, ir_jump, 1);

    make_jump(t, edge, jump);
    ir_translate_emit(t, (ir_action){.run = run_jump, .detail = jump});
}

/* The moves happen at once, so a source that an earlier one overwrites is first set aside. */
static void make_moves_parallel(ir_translation *t)
{
    ir_moves wanted = ir_translate_take_moves(t);
    ir_map written = {0};

    for (uint32_t i = 0; i < wanted.count; i++) {
        ir_move *move = &wanted.items[i];

        if (ir_map_has(&written, move->from)) {
            uint32_t aside = ir_translate_reserve(t, 1);

            ir_translate_move(t, aside, move->from, 1);
            move->from = aside;
        }
        ir_map_put(&written, move->to, 1);
    }
    for (uint32_t i = 0; i < wanted.count; i++)
        IR_VEC_PUSH(&t->moves, wanted.items[i]);
    ir_map_free(&written);
}

static void pass_arguments(ir_translation *t, const ir_edge *edge)
{
    ir_translate_require(t, edge->argument_count == edge->target->argument_count,
                         "it passes the wrong number of arguments");
    for (uint32_t i = 0; i < edge->argument_count && t->refusal == NULL; i++) {
        ir_place from = ir_translate_operand(t, edge->first_argument + i);
        ir_place to = ir_translate_argument(t, edge->target, i);

        ir_translate_require(t, from.size == to.size, "an argument has the wrong type");
        ir_translate_move(t, to.first, from.first, to.size);
    }
    make_moves_parallel(t);
}

static ir_jump *jumps_with_arguments(ir_translation *t, uint32_t count)
{
    ir_jump *jumps = IR_DETAIL(t, ir_jump, count);

    ir_translate_require(t, t->inst->edge_count == count, "a successor is missing");
    for (uint32_t i = 0; i < count && t->refusal == NULL; i++) {
        pass_arguments(t, &t->inst->edges[i]);
        make_jump(t, i, &jumps[i]);
    }
    return jumps;
}

static void translate_br(ir_translation *t, const ir_inst *inst)
{
    (void)inst;
    ir_translate_emit(t, (ir_action){.run = run_jump, .detail = jumps_with_arguments(t, 1)});
}

static const ir_action *run_cond_br(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_jump *jumps = action->detail;

    return take_jump(m, &jumps[registers[action->first].number.integer == 0], registers);
}

static void translate_cond_br(ir_translation *t, const ir_inst *inst)
{
    (void)inst;
    ir_translate_emit(t, (ir_action){.run = run_cond_br,
                                     .first = ir_translate_word(t, 0),
                                     .detail = jumps_with_arguments(t, 2)});
}

static const ir_action *fail_to_match(ir_machine *m)
{
    return IR_FAULT(m, "trap", "no case matches the value");
}

typedef struct value_cases {
    uint32_t *values; /* registers */
    ir_jump *jumps;   /* one more, if there is a default */
    bool has_default;
} value_cases;

static const ir_action *run_switch_value(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const value_cases *cases = action->detail;
    int64_t value = registers[action->first].number.integer;
    uint32_t i = 0;

    while (i < action->size && registers[cases->values[i]].number.integer != value)
        i++;
    if (i == action->size && !cases->has_default)
        return fail_to_match(m);
    return take_jump(m, &cases->jumps[i], registers);
}

static void translate_switch_value(ir_translation *t, const ir_inst *inst)
{
    uint32_t value = ir_translate_word(t, 0);
    uint32_t count = t->refusal == NULL ? inst->operand_count - 1 : 0;
    value_cases *cases = IR_DETAIL(t, value_cases, 1);

    cases->values = IR_DETAIL(t, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        cases->values[i] = ir_translate_word(t, 1 + i);
    cases->has_default = inst->edge_count > count;
    cases->jumps = jumps_with_arguments(t, count + cases->has_default);
    ir_translate_emit(
        t, (ir_action){.run = run_switch_value, .first = value, .size = count, .detail = cases});
}

/* Actions on an enum: `first` is the enum, or if `second` its address, and it has `size` cases.
 * The detail has a pointer for each, which this gives; else NULL, and a failure. */
static const void *choose_case(ir_machine *m, const ir_action *action, const ir_slot *registers)
{
    const void *const *choices = action->detail;
    const ir_slot *value = &registers[action->first];

    if (action->second)
        value = ir_machine_values(m, value, 1);
    if (value == NULL)
        return NULL;
    uint64_t index = (uint64_t)value->number.integer;

    return index < action->size && choices[index] != NULL ? choices[index] : fail_to_match(m);
}

typedef struct enum_cases {
    ir_action action;
    ir_place value;
    const ir_slot_shape *shape;
    const void **choices;
} enum_cases;

static enum_cases begin_cases(ir_translation *t, ir_runner *run)
{
    ir_place value = ir_translate_operand(t, 0);
    bool is_address = ir_type_is_address(value.shape->type);
    const ir_slot_shape *shape = is_address ? ir_translate_pointee(t, 0) : value.shape;
    const void **choices = IR_DETAIL(t, const void *, shape->layout->count);

    if (shape->layout->kind != IR_LAYOUT_ENUM && shape->type != NULL)
        ir_translate_refuse(t, "the type %s is not declared as an enum",
                            ir_type_text(t->machine->module, shape->type));
    return (enum_cases){
        {.run = run,
         .first = value.first,
         .second = is_address,
         .size = shape->layout->count,
         .detail = (const void *)choices},
        value,
        shape,
        choices,
    };
}

/* A NULL label is the default, which comes last. Gives the case's index. */
static uint32_t add_case(ir_translation *t, enum_cases *cases, const ir_member *label,
                         const void *choice)
{
    uint32_t count = cases->shape->layout->count;
    uint32_t index = label == NULL ? count : ir_layout_find(cases->shape->layout, label->name);

    if (index < count)
        cases->choices[index] = choice;
    else if (ir_translate_require(t, label == NULL, "it names a case that the enum lacks"))
        for (uint32_t i = 0; i < count; i++)
            if (cases->choices[i] == NULL)
                cases->choices[i] = choice;
    return index;
}

static const ir_action *run_switch_enum(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_jump *jump = choose_case(m, action, registers);

    return jump == NULL ? NULL : take_jump(m, jump, registers);
}

static void translate_switch_enum(ir_translation *t, const ir_inst *inst)
{
    enum_cases cases = begin_cases(t, run_switch_enum);

    for (uint32_t i = 0; i < inst->edge_count && t->refusal == NULL; i++) {
        const ir_edge *edge = &inst->edges[i];
        ir_jump *jump = IR_DETAIL(t, ir_jump, 1);
        uint32_t index = add_case(t, &cases, edge->label, jump);

        if (edge->target->argument_count > 0 && t->refusal == NULL) {
            ir_place to = ir_translate_argument(t, edge->target, 0);
            bool is_payload = edge->label != NULL;
            uint32_t size = is_payload ? cases.shape->parts[index].shape->size : cases.value.size;

            ir_translate_require(t, !cases.action.second && to.size == size,
                                 "a successor's argument does not fit its case");
            ir_translate_move(t, to.first, cases.value.first + is_payload, size);
        }
        make_jump(t, i, jump);
    }
    ir_translate_emit(t, cases.action);
}

static const ir_action *run_select_enum(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_moves *moves = choose_case(m, action, registers);

    if (moves == NULL)
        return NULL;
    ir_moves_apply(moves, registers);
    return action + 1;
}

static void translate_select_enum(ir_translation *t, const ir_inst *inst)
{
    enum_cases cases = begin_cases(t, run_select_enum);
    ir_place result = ir_translate_result(t, 0);
    uint32_t field = 0;

    for (uint32_t i = 1; i < inst->operand_count && t->refusal == NULL; i++, field++) {
        ir_moves *moves = IR_DETAIL(t, ir_moves, 1);
        ir_place value = ir_translate_operand(t, i);

        while (field < inst->field_count && inst->fields[field].kind != IR_FIELD_MEMBER)
            field++;
        ir_translate_require(t, value.size == result.size, "a choice has the wrong type");
        ir_translate_move(t, result.first, value.first, value.size);
        *moves = ir_translate_take_moves(t);
        add_case(t, &cases, field < inst->field_count ? inst->fields[field].member : NULL, moves);
    }
    ir_translate_emit(t, cases.action);
}

static const ir_action *run_cond_fail(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    if (registers[action->first].number.integer == 0)
        return action + 1;
    const char *message = ir_inst_string(action->inst);

    return IR_FAULT(m, "trap", "the program trapped: %s",
                    message == NULL || message[0] == '\0' ? "a condition failed" : message);
}

static void translate_cond_fail(ir_translation *t, const ir_inst *inst)
{
    (void)inst;
    ir_translate_emit(t, (ir_action){.run = run_cond_fail, .first = ir_translate_word(t, 0)});
}

static const ir_action *run_unreachable(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    (void)action, (void)registers;
    return IR_FAULT(m, "trap", "the program reached 'unreachable'");
}

static void translate_unreachable(ir_translation *t, const ir_inst *inst)
{
    (void)inst;
    ir_translate_emit(t, (ir_action){.run = run_unreachable});
}

ir_translator *const ir_branch_translators[IR_OP_COUNT] = {
    [IR_OP_BR] = translate_br,
    [IR_OP_COND_BR] = translate_cond_br,
    [IR_OP_SWITCH_VALUE] = translate_switch_value,
    [IR_OP_SWITCH_ENUM] = translate_switch_enum,
    [IR_OP_SWITCH_ENUM_ADDR] = translate_switch_enum,
    [IR_OP_SELECT_ENUM] = translate_select_enum,
    [IR_OP_SELECT_ENUM_ADDR] = translate_select_enum,
    [IR_OP_COND_FAIL] = translate_cond_fail,
    [IR_OP_UNREACHABLE] = translate_unreachable,
};
