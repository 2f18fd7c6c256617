/* Translating an instance into actions. Each family of instructions has a file, in which an
 * instruction's translator stands beside its runner.
 *
 * Every value gets a run of registers. One that is only a view of another, such as a borrow or a
 * struct's field, shares its registers, and a constant is in place when the frame is made. */
#ifndef IR_INTERP_TRANSLATE_H
#define IR_INTERP_TRANSLATE_H

#include "analysis/dominance.h"
#include "interp/state.h"

typedef struct ir_move {
    uint32_t to, from;
} ir_move;

typedef struct ir_moves {
    ir_move *items;
    uint32_t count;
} ir_moves;

/* An edge of the graph, with the moves that give the target its arguments. */
typedef struct ir_jump {
    const ir_action *target;
    uint32_t steps;
    ir_moves moves;
    const ir_block *block;
} ir_jump;

/* Where a value is. */
typedef struct ir_place {
    uint32_t first, size;
    const ir_slot_shape *shape;
} ir_place;

typedef struct ir_translation {
    ir_machine *machine;
    const ir_func *func;
    const ir_inst *inst;
    const ir_dominance *dominance;
    ir_place *places; /* by value id; without a shape until the value is defined */
    IR_VEC(ir_slot) registers;
    IR_VEC(ir_action) actions;
    IR_VEC(ir_jump *) jumps;
    IR_VEC(ir_move) moves;      /* gathered for the next action or jump */
    bool tracks_initialization; /* it has mark_uninitialized, so memory may be left empty */
    const char *refusal, *rule; /* why the instruction cannot run */
} ir_translation;

/* A translator need not check the helpers below: after a refusal they give harmless stand-ins,
 * and its actions are replaced by one that fails if it is reached. */
typedef void ir_translator(ir_translation *t, const ir_inst *inst);

extern ir_translator *const ir_value_translators[IR_OP_COUNT];
extern ir_translator *const ir_memory_translators[IR_OP_COUNT];
extern ir_translator *const ir_object_translators[IR_OP_COUNT];
extern ir_translator *const ir_cast_translators[IR_OP_COUNT];
extern ir_translator *const ir_branch_translators[IR_OP_COUNT];
extern ir_translator *const ir_call_translators[IR_OP_COUNT];
extern ir_translator *const ir_closure_translators[IR_OP_COUNT];
extern ir_translator *const ir_builtin_translators[IR_OP_COUNT];

/* Translates the builtins that are not arithmetic. */
void ir_translate_effect(ir_translation *t, const ir_inst *inst, ir_primitive primitive);

/* The register of a call's callee. For a call on an opened existential, this emits what finds the
 * callee, and changes the `arguments`, a register for each slot, to the existential's content. */
uint32_t ir_translate_callee(ir_translation *t, const ir_signature *signature, uint32_t *arguments);

bool ir_routine_translate(ir_machine *m, ir_routine *routine);

IR_PRINTF(2, 3) void ir_translate_refuse(ir_translation *t, const char *format, ...);
/* Refuses the instruction as ill-formed unless `holds`, which it gives back. */
static inline bool ir_translate_require(ir_translation *t, bool holds, const char *fault)
{
    if (!holds && t->refusal == NULL) {
        t->refusal = fault;
        t->rule = "invalid-sil";
    }
    return holds;
}

const ir_slot_shape *ir_translate_shape(ir_translation *t, const ir_type *type);
/* The shape of what the operand points to. */
const ir_slot_shape *ir_translate_pointee(ir_translation *t, uint32_t operand);
/* The part of `aggregate` that the instruction selects, and its index. */
ir_shape_part ir_translate_part(ir_translation *t, const ir_slot_shape *aggregate, uint32_t *index);

ir_place ir_translate_operand(ir_translation *t, uint32_t index);
ir_place ir_translate_argument(ir_translation *t, const ir_block *block, uint32_t index);
/* The register of an operand that is one slot. */
uint32_t ir_translate_word(ir_translation *t, uint32_t index);

/* Registers that follow those taken last. They hold zeros at first. */
uint32_t ir_translate_reserve(ir_translation *t, uint32_t size);
/* Gives a result registers of its own. */
ir_place ir_translate_result(ir_translation *t, uint32_t index);
/* The same for the first result, which must have this size. */
uint32_t ir_translate_sized_result(ir_translation *t, uint32_t size);
/* Makes a result a view of registers. */
void ir_translate_view(ir_translation *t, uint32_t index, uint32_t first, uint32_t size);
void ir_translate_constant(ir_translation *t, ir_slot value);

void ir_translate_emit(ir_translation *t, ir_action action);
/* Memory for an action's detail. */
#define IR_DETAIL(t, type, count) IR_NEW(&(t)->machine->arena, type, count)

void ir_translate_move(ir_translation *t, uint32_t to, uint32_t from, uint32_t size);
ir_moves ir_translate_take_moves(ir_translation *t);
/* Emits the gathered moves as an action. */
void ir_translate_emit_moves(ir_translation *t);
/* The operands from `first` on, `count` of them, side by side. The place has no shape. */
ir_place ir_translate_gather(ir_translation *t, uint32_t first, uint32_t count);
/* Emits a jump along an edge, with the gathered moves. */
void ir_translate_emit_jump(ir_translation *t, uint32_t edge);

/* Translators that several families share. */
ir_translator ir_translate_nothing;
ir_translator ir_translate_same_value;
ir_translator ir_translate_copy;

static inline void ir_moves_apply(const ir_moves *moves, ir_slot *registers)
{
    for (uint32_t i = 0; i < moves->count; i++)
        registers[moves->items[i].to] = registers[moves->items[i].from];
}

#endif
