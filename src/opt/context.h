/* The context of a pass: the function being optimised, and the helpers that passes share.
 *
 * Where it can, the optimiser works with *implicit ownership*: there are no copies, borrows,
 * destroys or deallocations of stack slots, and a value simply lives until its last use. Passes
 * then treat references as they do numbers. Memory keeps its rules: it is initialised, taken from
 * and destroyed as in OSSA. ownership.h converts in both directions. In any other function, passes
 * leave alone whatever has ownership.
 *
 * Between passes every block is reachable, and one with several predecessors is entered only by
 * `br`. */
#ifndef IR_OPT_CONTEXT_H
#define IR_OPT_CONTEXT_H

#include "analysis/loops.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/infer.h"
#include "ir/types/layout.h"
#include "link/link.h"

/* What is known of a whole module. */
typedef struct ir_program {
    ir_module *module;
    ir_linker *linker; /* NULL while functions are changed in place */
    /* Whether lifetimes are observable. If so, each implicit release leaves a
     * fix_lifetime behind. */
    bool has_observable_lifetimes;
    ir_map used_as;         /* from an undeclared type to the ir_answer of whether it is trivial */
    ir_map specialisations; /* see specialise.h */
    ir_map builtins;        /* from a name to its ir_builtin */
    ir_map memory_classes;  /* see alias.h */
    ir_map writes;          /* from a function to the ir_memory_set that a call of it may write */
    ir_map buffer_makers;   /* see ir_call_makes_buffer() */
    ir_map constant_initializers; /* of globals */
    ir_arena arena;
} ir_program;

void ir_program_free(ir_program *program);

typedef struct ir_body {
    ir_program *program;
    ir_func *func;
    bool is_implicit;
    bool opens_existentials;
    ir_arena scratch;          /* lasts for one pass */
    ir_value_vec replacements; /* by value id */
    ir_map types;              /* what is known of each type */
} ir_body;

typedef void ir_pass(ir_body *body);

/* Returns whether the pass changed anything. */
bool ir_body_run(ir_body *body, ir_pass *pass);
void ir_body_free(ir_body *body);
/* Closes the gaps in the ids of values and blocks. */
void ir_body_renumber(ir_body *body);
/* Whether ownership is implicit, and the model stands in for the library. */
bool ir_body_is_linked(const ir_body *body);
/* With the graph and its dominators, in the scratch space. */
const ir_loops *ir_body_loops(ir_body *body);
/* The number of instructions, without those for debugging. */
uint32_t ir_func_size(const ir_func *func);

/* A replacement takes effect when the body is settled, as it is after each pass. Until then, a
 * pass resolves what it looks at. */
void ir_body_settle(ir_body *body);
void ir_body_replace(ir_body *body, const ir_value *old, ir_value *value);
ir_value *ir_body_resolve(ir_body *body, ir_value *value);
void ir_body_resolve_operands(ir_body *body, ir_inst *inst);
/* Replaces the instruction's one result, and removes it. */
void ir_body_replace_inst(ir_body *body, ir_inst *inst, ir_value *value);

/* Types. An address is trivial. */
const ir_generics *ir_body_generics(const ir_body *body);
ir_answer ir_body_triviality(ir_body *body, const ir_type *type);
bool ir_body_is_trivial(ir_body *body, const ir_type *type);
bool ir_body_is_loadable(const ir_body *body, const ir_type *type);
bool ir_body_is_noncopyable(const ir_body *body, const ir_type *type);
bool ir_body_same_type(const ir_body *body, const ir_type *one, const ir_type *other);
const ir_layout *ir_body_layout(const ir_body *body, const ir_type *type);
/* Whether uses of the value may be added and removed without regard to its ownership. */
bool ir_body_may_forward(ir_body *body, const ir_value *value);

/* Small structs and tuples split into leaves: the parts that do not split further. */
enum { IR_MAX_SROA_LEAVES = 128 };
bool ir_body_splits(ir_body *body, const ir_type *type);
uint32_t ir_body_leaf_count(ir_body *body, const ir_type *type);
/* The first two fill in the leaves in order, and return the place after the last. */
const ir_type **ir_body_leaf_types(ir_body *body, const ir_type *type, const ir_type **types);
ir_value **ir_body_flatten(ir_body *body, ir_builder *b, ir_value *value, ir_value **leaves);
ir_value *ir_body_assemble(ir_body *body, ir_builder *b, const ir_type *type,
                           ir_value *const *leaves);
/* What reading a @noDerivative property gives: its floats, with no derivative. Where that cannot
 * be said, the property must be read from its struct. */
bool ir_body_can_stop_derivative(ir_body *body, const ir_type *type);
ir_value *ir_body_stop_derivative(ir_body *body, ir_builder *b, ir_value *value);

/* Marks where the program gave up a reference, if that may matter. */
void ir_body_release(ir_body *body, ir_builder *b, ir_value *value);
/* A stack slot in the entry block, for a body with implicit ownership. */
ir_value *ir_body_add_slot(ir_body *body, const ir_inst *origin, const ir_type *type);

/* The primitive is IR_PRIM_UNKNOWN for any other instruction. */
ir_builtin ir_body_builtin(ir_body *body, const ir_inst *inst);
/* The value of an integer or float literal. */
bool ir_value_constant(const ir_value *value, ir_scalar *constant);
/* The primitive that gives `value`, or IR_PRIM_UNKNOWN. */
ir_primitive ir_body_primitive(ir_body *body, const ir_value *value);
/* The Int1 whose negation `value` is, or NULL. */
ir_value *ir_body_negated(ir_body *body, const ir_value *value);

/* Whether the instruction makes a closure that moves this capture out of its address. */
bool ir_closure_empties(const ir_inst *inst, uint32_t index);
/* The function that a function_ref gives `value`, or NULL. */
ir_func *ir_body_function(const ir_body *body, const ir_value *value);
/* The function that a call names directly, or NULL. */
ir_func *ir_body_callee(const ir_body *body, const ir_inst *call);

#endif
