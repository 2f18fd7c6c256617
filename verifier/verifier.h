/* What the families of rules share while one function is checked. */
#ifndef IR_VERIFIER_VERIFIER_H
#define IR_VERIFIER_VERIFIER_H

#include "analysis/dominance.h"
#include "analysis/ownership.h"
#include "ir/infer_call.h"
#include "ir/types/layout.h"
#include "verifier/verify.h"

typedef struct ir_verifier {
    ir_module *module;
    const ir_verify_options *options;
    ir_diags *diags;
    ir_verify_stats stats;
    bool is_whole_module;
    bool has_opaque_values;        /* what is passed indirectly is an object, not an address */
    bool is_linked;                /* see ir_file_dialect */
    bool is_swift5;                /* see ir_file_dialect */
    bool is_muted;                 /* the last error's rule is disabled, so its notes are dropped */
    const ir_map *scope_functions; /* from the number of a sil_scope to the function it lies in */
    const ir_map *own_scopes;      /* those numbers that are not of inlined code */
    const ir_map *witnesses;       /* from an original function to its ir_witness_list */
    ir_map builtins;               /* from a name to its ir_builtin, in `lasting_arena` */
    ir_map shadowed_names;
    ir_map type_modules; /* see contested_names.c */
    bool has_type_modules;
    ir_map sound_types; /* see written_types.c */
    ir_arena lasting_arena;

    /* The rest is for one function. */
    ir_arena arena;
    const ir_func *func;
    const ir_signature *signature; /* as the body sees it */
    const ir_generics *generics;
    const ir_cfg *cfg;
    const ir_dominance *dominance;
    const ir_ownerships *ownerships; /* NULL outside OSSA */
    const struct ir_scopes *scopes;
    const ir_uses *uses; /* made on demand: ask ir_verifier_uses() */

    ir_bitset has_guessed_type; /* by value id: inferred through a layout that is not exact */

    /* One fault gives one error: later rules leave alone what an error has been given for. */
    ir_bitset is_faulty; /* by value id */
    const ir_inst *rejected;
    bool lacks_coroutine_type;
    bool mentions_opened_type;
    ir_map debug_arguments; /* from an `argno` to the first instruction that has it */
} ir_verifier;

/* The families, in the order in which they run. Nothing else is safe if the first returns false. */
bool ir_check_structure(ir_verifier *v);
void ir_check_form(ir_verifier *v, const ir_inst *inst);
void ir_check_written_types(ir_verifier *v, const ir_inst *inst);
void ir_check_types(ir_verifier *v, const ir_inst *inst);
void ir_check_conversion(ir_verifier *v, const ir_inst *inst);
void ir_check_existential(ir_verifier *v, const ir_inst *inst);
void ir_check_method(ir_verifier *v, const ir_inst *inst);
void ir_check_pack(ir_verifier *v, const ir_inst *inst);
void ir_check_aggregate(ir_verifier *v, const ir_inst *inst);
void ir_check_call(ir_verifier *v, const ir_inst *inst);
void ir_check_concurrency(ir_verifier *v, const ir_inst *inst);
void ir_check_terminator(ir_verifier *v, const ir_inst *inst);
void ir_check_differentiation(ir_verifier *v, const ir_inst *inst);
void ir_note_guessed_types(ir_verifier *v, const ir_inst *inst);
void ir_check_opened_types(ir_verifier *v);
void ir_check_suspensions(ir_verifier *v);
void ir_check_operands(ir_verifier *v);
void ir_check_scope_uses(ir_verifier *v);
void ir_check_lifetimes(ir_verifier *v);
void ir_check_stack_order(ir_verifier *v);
void ir_check_memory(ir_verifier *v);
void ir_check_read_only(ir_verifier *v);

/* Parts of those, for some instructions. */
void ir_check_access(ir_verifier *v, const ir_inst *inst);
void ir_check_builtin(ir_verifier *v, const ir_inst *inst);
void ir_check_dead_end(ir_verifier *v, const ir_inst *inst);
void ir_check_debug_variable(ir_verifier *v, const ir_inst *inst);
void ir_check_function_conversion(ir_verifier *v, const ir_inst *inst);
void ir_check_key_path(ir_verifier *v, const ir_inst *inst);
void ir_check_reference(ir_verifier *v, const ir_inst *inst);
void ir_check_shapes(ir_verifier *v, const ir_inst *inst);

/* The items of a file. */
void ir_check_declaration(ir_verifier *v, const ir_func *func);
void ir_check_global(ir_verifier *v, const ir_global *global);
void ir_check_table(ir_verifier *v, const ir_item *item);
void ir_check_witness(ir_verifier *v, const ir_derivative_witness *witness);

const ir_uses *ir_verifier_uses(ir_verifier *v);

/* False for an unknown instruction, and for one that an unknown attribute may have changed. */
bool ir_verifier_understands(ir_verifier *v, const ir_inst *inst);
/* The first on a parameter, result or yield, or NULL. It may be a convention. */
ir_name ir_signature_unknown_attribute(const ir_signature *signature);
/* Of an instruction that is not understood. */
void ir_check_misplaced_qualifier(ir_verifier *v, const ir_inst *inst);
void ir_excuse_other_versions(ir_verifier *v, const ir_inst *inst);

/* For a few rules, this is a warning. */
IR_PRINTF(4, 5)
void ir_verifier_error(ir_verifier *v, ir_span span, ir_rule rule, const char *format, ...);
IR_PRINTF(3, 4) void ir_verifier_note(ir_verifier *v, ir_span span, const char *format, ...);

/* An error at `inst`, unless it has just had one. Its operands and results become faulty. */
IR_PRINTF(4, 5)
void ir_verifier_reject(ir_verifier *v, const ir_inst *inst, ir_rule rule, const char *format, ...);

static inline bool ir_verifier_is_faulty(const ir_verifier *v, const ir_value *value)
{
    return ir_value_is_undef(value) || ir_bitset_has(&v->is_faulty, value->id);
}

static inline void ir_verifier_mark_faulty(ir_verifier *v, const ir_value *value)
{
    if (!ir_value_is_undef(value))
        ir_bitset_add(&v->is_faulty, value->id);
}

/* For a value whose type has had an error: its uses are not checked against that type. */
static inline void ir_verifier_mark_mistyped(ir_verifier *v, const ir_value *value)
{
    ir_bitset_add(&v->is_faulty, value->id);
    ir_bitset_add(&v->has_guessed_type, value->id);
}

/* For messages: the file's own names, "%x" and "bb1", and "$Int". */
const char *ir_verifier_value(ir_verifier *v, const ir_value *value);
const char *ir_verifier_block(ir_verifier *v, const ir_block *block);
const char *ir_verifier_type(ir_verifier *v, const ir_type *type);
ir_span ir_value_span(const ir_value *value);

/* Whether the types are known to differ. Anything unknown in them could be what the other has. */
bool ir_verifier_types_differ(ir_verifier *v, const ir_type *one, const ir_type *other);
bool ir_verifier_signatures_differ(ir_verifier *v, const ir_signature *one,
                                   const ir_signature *other);

/* Whether swiftc may have made both canonical types of one Swift type. */
bool ir_verifier_may_be_one_lowering(ir_verifier *v, const ir_type *one, const ir_type *other);
/* Only in swiftc's output. Of a tuple or an optional, whether a part may be. */
bool ir_verifier_may_be_resilient(ir_verifier *v, const ir_type *type);
bool ir_verifier_may_have_one_convention(ir_verifier *v, ir_param one, ir_param other);

/* Whether `lowered`, or what it points to, is known not to be a SIL type for `formal`. */
bool ir_verifier_is_no_lowering(ir_verifier *v, const ir_type *lowered, const ir_type *formal);

/* False only if a value of one type certainly cannot be passed for one of the other. */
bool ir_verifier_may_share_representation(ir_verifier *v, const ir_type *one, const ir_type *other);

/* False only if the whole chain of superclasses is known, and lacks `ancestor`. */
bool ir_verifier_may_inherit(ir_verifier *v, const ir_type *type, const ir_type *ancestor);

/* Whether the type is known not to meet a protocol, a class, AnyObject or a composition of them. */
bool ir_verifier_cannot_be(ir_verifier *v, const ir_type *written, const ir_type *constraint);

void ir_verifier_expect_conformance(ir_verifier *v, const ir_inst *inst, const ir_type *concrete,
                                    const ir_type *constraint);

/* Whether swiftc printed the file, which may then be one of several in its module. */
bool ir_verifier_is_compiler_output(ir_verifier *v);

/* Whether the type, or what it is the address of, is `@moveOnly T`. */
bool ir_type_is_wrapped(const ir_type *type);

/* As ir_verifier_expect_operand, for an operand that may not be @moveOnly unless `expected` is. */
void ir_verifier_expect_unwrapped(ir_verifier *v, const ir_inst *inst, uint32_t index,
                                  const ir_type *expected, ir_rule rule);

/* The canonical type of the object in `written`, without @moveOnly or @dynamic_self. */
const ir_type *ir_verifier_plain_type(ir_verifier *v, const ir_type *written);

/* The declaration of a name, or NULL if a parameter or another declaration has that name too. */
const struct ir_decl *ir_verifier_sure_decl(ir_verifier *v, const ir_type *type);

/* The canonical type if what kind of type it is cannot be in doubt, and otherwise NULL. */
const ir_type *ir_verifier_known_type(ir_verifier *v, const ir_type *written);

/* Whether a type in the instruction may be another one of the same name. */
bool ir_verifier_may_mistake_type(ir_verifier *v, const ir_inst *inst);
bool ir_verifier_may_mistake_name(ir_verifier *v, const ir_type *type);
/* Whether the function has a local type or a generic parameter that is printed as another is. */
bool ir_verifier_has_ambiguous_body(ir_verifier *v);

/* Whether the symbols have a type of that name in another module than we would take it from. */
bool ir_verifier_is_contested(ir_verifier *v, ir_name name);
/* Whether the function mentions such a name, or has a generic parameter named like a type. */
bool ir_verifier_has_contested_name(ir_verifier *v);

/* What is wrong with the Swift type of a method, or NULL. */
const char *ir_verifier_method_type_problem(ir_verifier *v, const ir_type *type);
/* Reports, and returns false, if the SIL type cannot exist. */
bool ir_verifier_expect_valid_type(ir_verifier *v, ir_span span, const ir_type *type);

/* Reports, and returns false, if the function is declared with a type other than `stated`. */
bool ir_verifier_expect_function(ir_verifier *v, ir_span span, ir_name symbol,
                                 const ir_type *stated);

/* The type of the value that stands for a parameter, an indirect result or a yield. */
const ir_type *ir_verifier_param_type(ir_verifier *v, ir_param param);

/* The same for the arguments of a call or an entry block, and for what is returned directly. */
uint32_t ir_verifier_first_argument(const ir_verifier *v, const ir_signature *signature);
const ir_type *ir_verifier_result_type(ir_verifier *v, const ir_signature *signature);

/* The operand's type: its value's, or else the one written beside it.  */
static inline const ir_type *ir_operand_type(const ir_verifier *v, const ir_inst *inst,
                                             uint32_t index)
{
    const ir_operand *operand = &inst->operands[index];

    if (ir_value_is_undef(operand->value))
        return operand->written;
    if (ir_bitset_has(&v->has_guessed_type, operand->value->id))
        return ir_verifier_is_faulty(v, operand->value) ? NULL : operand->written;
    return operand->value->type != NULL ? operand->value->type : operand->written;
}

/* Rejects `inst` if the operand is known not to have the type `expected`. */
void ir_verifier_expect_operand(ir_verifier *v, const ir_inst *inst, uint32_t index,
                                const ir_type *expected, ir_rule rule);

/* The same unless `target` takes `count` arguments, 0 or 1, and that one has the `type`. */
void ir_verifier_expect_block(ir_verifier *v, const ir_inst *inst, const ir_block *target,
                              uint32_t count, const ir_type *type);

static inline const ir_type *ir_inst_last_type(const ir_inst *inst)
{
    return ir_infer_last_field(inst, IR_FIELD_TYPE);
}

static inline bool ir_field_is_type(const ir_field *field)
{
    return field->kind >= IR_FIELD_TYPE && field->kind <= IR_FIELD_SUBSTITUTION;
}

static inline const char *ir_plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

#endif
