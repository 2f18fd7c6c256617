/* Walking a function for its translators, and placing its values in registers. */
#include "interp/translate.h"
#include "link/absent.h"

enum { MAX_REGISTERS = 1 << 24 };

static ir_translator *const *const families[] = {
    ir_value_translators,  ir_memory_translators, ir_object_translators,  ir_cast_translators,
    ir_branch_translators, ir_call_translators,   ir_closure_translators, ir_builtin_translators,
};

static const ir_layout no_layout = {0};
static const ir_slot_shape stand_in = {.layout = &no_layout, .size = 1};

void ir_translate_refuse(ir_translation *t, const char *format, ...)
{
    va_list arguments;

    if (t->refusal != NULL)
        return;
    va_start(arguments, format);
    t->refusal = ir_arena_vprintf(&t->machine->arena, format, arguments);
    t->rule = "unsupported";
    va_end(arguments);
}

const ir_slot_shape *ir_translate_shape(ir_translation *t, const ir_type *type)
{
    const ir_slot_shape *shape = ir_shapes_value(&t->machine->shapes, type);

    if (type == NULL)
        ir_translate_refuse(t, "the type of a value is not known");
    else if (shape == NULL)
        ir_translate_refuse(t, "the type %s is too large or too deeply nested",
                            ir_type_text(t->machine->module, type));
    return shape == NULL ? &stand_in : shape;
}

const ir_slot_shape *ir_translate_pointee(ir_translation *t, uint32_t operand)
{
    const ir_type *type = ir_translate_operand(t, operand).shape->type;

    ir_translate_require(t, ir_type_is_address(type), "an operand is not an address");
    return ir_translate_shape(t, ir_type_object(type));
}

ir_shape_part ir_translate_part(ir_translation *t, const ir_slot_shape *aggregate, uint32_t *index)
{
    uint32_t part = aggregate->parts == NULL ? UINT32_MAX : ir_inst_part(t->inst, aggregate->type);
    bool is_known = aggregate->parts != NULL && part < aggregate->layout->count;

    if (index != NULL)
        *index = part;
    if (is_known)
        return aggregate->parts[part];
    const char *cause = ir_why_no_layout(t->machine->module, aggregate->type, &t->machine->arena);

    if (cause != NULL && aggregate->parts == NULL)
        ir_translate_refuse(t, "%s", cause);
    else if (aggregate->type != NULL)
        ir_translate_refuse(t, "no declaration gives the type %s such a part",
                            ir_type_text(t->machine->module, aggregate->type));
    return (ir_shape_part){&stand_in, 0};
}

uint32_t ir_translate_reserve(ir_translation *t, uint32_t size)
{
    uint32_t first = t->registers.count;

    if (size > MAX_REGISTERS - first) {
        ir_translate_refuse(t, "the function has more than %d scalar values", MAX_REGISTERS);
        return 0;
    }
    for (uint32_t i = 0; i < size; i++)
        IR_VEC_PUSH(&t->registers, ir_slot_integer(0));
    return first;
}

static ir_place new_place(ir_translation *t, const ir_type *type)
{
    const ir_slot_shape *shape = ir_translate_shape(t, type);

    return (ir_place){ir_translate_reserve(t, shape->size), shape->size, shape};
}

ir_place ir_translate_argument(ir_translation *t, const ir_block *block, uint32_t index)
{
    if (!ir_translate_require(t, index < block->argument_count, "a successor lacks an argument"))
        return (ir_place){0, 1, &stand_in};
    const ir_value *argument = block->arguments[index];

    if (t->places[argument->id].shape != NULL)
        return t->places[argument->id];
    ir_place place = new_place(t, argument->type);

    if (t->refusal == NULL)
        t->places[argument->id] = place;
    return place;
}

ir_place ir_translate_operand(ir_translation *t, uint32_t index)
{
    if (!ir_translate_require(t, index < t->inst->operand_count, "an operand is missing"))
        return (ir_place){0, 1, &stand_in};
    const ir_value *value = ir_inst_operand(t->inst, index);

    if (ir_value_is_undef(value))
        return new_place(t, value->type);
    const ir_block *home = value->inst != NULL ? value->inst->block : value->block;

    if (!ir_translate_require(t,
                              home != NULL && t->places[value->id].shape != NULL &&
                                  ir_block_dominates(t->dominance, home, t->inst->block),
                              "an operand is not defined on every path to here"))
        return (ir_place){0, 1, &stand_in};
    return t->places[value->id];
}

static void require_size(ir_translation *t, uint32_t size, uint32_t expected)
{
    ir_translate_require(t, size == expected, "its types do not fit together");
}

uint32_t ir_translate_word(ir_translation *t, uint32_t index)
{
    ir_place place = ir_translate_operand(t, index);

    require_size(t, place.size, 1);
    return place.first;
}

static const ir_value *result_value(ir_translation *t, uint32_t index)
{
    bool exists = ir_translate_require(t, index < t->inst->result_count, "a result is missing");

    return exists ? &t->inst->results[index] : NULL;
}

ir_place ir_translate_result(ir_translation *t, uint32_t index)
{
    const ir_value *value = result_value(t, index);

    if (value == NULL)
        return (ir_place){0, 1, &stand_in};
    t->places[value->id] = new_place(t, value->type);
    return t->places[value->id];
}

uint32_t ir_translate_sized_result(ir_translation *t, uint32_t size)
{
    ir_place place = ir_translate_result(t, 0);

    require_size(t, place.size, size);
    return place.first;
}

void ir_translate_view(ir_translation *t, uint32_t index, uint32_t first, uint32_t size)
{
    const ir_value *value = result_value(t, index);

    if (value == NULL)
        return;
    t->places[value->id] = (ir_place){first, size, ir_translate_shape(t, value->type)};
    require_size(t, t->places[value->id].shape->size, size);
}

void ir_translate_constant(ir_translation *t, ir_slot value)
{
    uint32_t result = ir_translate_sized_result(t, 1);

    if (t->refusal == NULL)
        t->registers.items[result] = value;
}

void ir_translate_emit(ir_translation *t, ir_action action)
{
    action.inst = t->inst;
    IR_VEC_PUSH(&t->actions, action);
}

static const ir_action *run_refusal(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const char *const *words = action->detail;

    (void)registers;
    return IR_FAULT(m, words[0], "cannot run '%s': %s", words[1], words[2]);
}

static void emit_refusal(ir_translation *t)
{
    const char **words = IR_DETAIL(t, const char *, 3);

    words[0] = t->rule;
    words[1] = t->inst == NULL || t->inst->op == IR_OP_UNKNOWN ? "this" : ir_op_name(t->inst->op);
    words[2] = t->refusal;
    ir_translate_emit(t, (ir_action){.run = run_refusal, .detail = (const void *)words});
    t->refusal = NULL;
    t->moves.count = 0;
}

static ir_translator *translator_of(ir_op op)
{
    for (size_t i = 0; i < IR_COUNT_OF(families); i++)
        if (families[i][op] != NULL)
            return families[i][op];
    /* The machine does not run the deinits of values, so it cannot drop one. */
    if (ir_op_has(op, IR_IDENTITY) && op != IR_OP_DROP_DEINIT)
        return ir_translate_same_value;
    return ir_op_has(op, IR_MARKER | IR_DEBUG) ? ir_translate_nothing : NULL;
}

bool ir_op_can_be_run(ir_op op)
{
    return translator_of(op) != NULL;
}

static void translate_instruction(ir_translation *t, const ir_inst *inst)
{
    ir_translator *translator = translator_of(inst->op);
    uint32_t first_action = t->actions.count;

    t->inst = inst;
    if (translator == NULL)
        ir_translate_refuse(t, "the interpreter does not support the instruction");
    else
        translator(t, inst);
    for (uint32_t i = 0; i < inst->result_count && t->refusal == NULL; i++)
        if (t->places[inst->results[i].id].shape == NULL)
            ir_translate_result(t, i);
    if (t->refusal != NULL)
        t->actions.count = first_action;
}

/* A global's initializer has no terminator: its last instruction gives its value. */
static void finish_open_block(ir_translation *t, const ir_block *block)
{
    const ir_inst *last = block->last;

    if (ir_translate_require(t, last != NULL && last->result_count == 1 && block->next == NULL,
                             "the block has no terminator")) {
        ir_place value = t->places[last->results[0].id];

        ir_translate_emit(
            t, (ir_action){.run = ir_run_return, .first = value.first, .size = value.size});
    }
}

static void translate_block(ir_translation *t, const ir_block *block)
{
    t->inst = block->first;
    for (uint32_t i = 0; i < block->argument_count; i++)
        ir_translate_argument(t, block, i);
    for (const ir_inst *inst = block->first; inst != NULL && t->refusal == NULL; inst = inst->next)
        translate_instruction(t, inst);
    if (t->refusal == NULL && (block->last == NULL || !ir_op_is_terminator(block->last->op)))
        finish_open_block(t, block);
    if (t->refusal != NULL)
        emit_refusal(t);
}

typedef struct block_start {
    uint32_t action, steps;
} block_start;

/* Also notes whether the function tracks initialization. */
static block_start *count_steps(ir_translation *t, ir_arena *scratch)
{
    block_start *starts = IR_NEW(scratch, block_start, t->func->block_count);

    IR_FOR_EACH_BLOCK (block, t->func) {
        IR_FOR_EACH_INST (inst, block) {
            starts[block->id].steps++;
            t->tracks_initialization |= inst->op == IR_OP_MARK_UNINITIALIZED;
        }
    }
    return starts;
}

/* The arguments take the first registers, where callers put them. */
static bool place_arguments(ir_translation *t, ir_routine *routine)
{
    for (uint32_t i = 0; i < t->func->first->argument_count; i++)
        ir_translate_argument(t, t->func->first, i);
    routine->argument_size = t->registers.count;
    if (t->refusal != NULL)
        ir_machine_fail(t->machine, t->rule, "cannot call %s: %s",
                        ir_machine_function_name(t->machine, t->func), t->refusal);
    return t->refusal == NULL;
}

static void install(ir_translation *t, ir_routine *routine, const block_start *starts)
{
    ir_arena *arena = &t->machine->arena;

    routine->entry = ir_arena_copy(arena, t->actions.items, t->actions.count * sizeof(ir_action));
    routine->entry_steps = starts[t->func->first->id].steps;
    routine->register_count = t->registers.count;
    routine->fresh_frame =
        ir_arena_copy(arena, t->registers.items, t->registers.count * sizeof(ir_slot));
    for (uint32_t i = 0; i < t->jumps.count; i++) {
        ir_jump *jump = t->jumps.items[i];

        jump->target = routine->entry + starts[jump->block->id].action;
        jump->steps = starts[jump->block->id].steps;
    }
}

bool ir_routine_translate(ir_machine *m, ir_routine *routine)
{
    ir_arena scratch = {0};
    const ir_cfg *cfg = ir_cfg_new(routine->func, &scratch);
    ir_translation t = {
        .machine = m,
        .func = routine->func,
        .dominance = ir_dominance_new(cfg, &scratch),
        .places = IR_NEW(&scratch, ir_place, routine->func->value_count),
    };
    block_start *starts = count_steps(&t, &scratch);

    if (place_arguments(&t, routine)) {
        for (uint32_t i = 0; i < cfg->order.count; i++) {
            starts[cfg->order.items[i]->id].action = t.actions.count;
            translate_block(&t, cfg->order.items[i]);
        }
        install(&t, routine, starts);
    }
    IR_VEC_FREE(&t.registers);
    IR_VEC_FREE(&t.actions);
    IR_VEC_FREE(&t.jumps);
    IR_VEC_FREE(&t.moves);
    ir_arena_free(&scratch);
    return routine->entry != NULL;
}
