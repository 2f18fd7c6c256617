/* Activity analysis: what depends on the inputs (is varied) and bears on the outputs (is useful).
 * Only what is both is active, and is differentiated.
 *
 * A function is analysed once for each set of varied parameters that it is called with; each such
 * variant gets a derivative. The heap is analysed once for the whole program (region.h). */
#ifndef IR_AUTODIFF_ANALYSIS_ACTIVITY_H
#define IR_AUTODIFF_ANALYSIS_ACTIVITY_H

#include "autodiff/analysis/interface.h"

typedef struct ir_derivative {
    ir_func *func;
    const ir_interface *interface;
} ir_derivative;

/* What holds of a function or of anything that it calls. */
typedef enum ir_effect {
    IR_EFFECT_TOUCHES_HEAP,
    IR_EFFECT_TOUCHES_VARIED,
    IR_EFFECT_USES_VARIED_GLOBAL,
    IR_EFFECT_WRITES_ACTIVE,
    IR_EFFECT_USES_CELLS,
    IR_EFFECT_COUNT
} ir_effect;

typedef struct ir_subject {
    const ir_linear_program *program;
    bool has[IR_EFFECT_COUNT];
    IR_VEC(struct ir_subject *) callers; /* one for each call */
    bool may_repeat;                     /* it is called in a loop, or by recursion */
    uint32_t settled_calls;
    IR_VEC(const ir_inst *) globals; /* the addresses of those that it does not initialise */
    bool runs_first;                 /* an initialiser that runs before anything stored varies */
    struct ir_variant *variants;
} ir_subject;

/* How a varied call is differentiated. Neither is set if it cannot be. */
typedef struct ir_target {
    struct ir_variant *variant;
    const ir_derivative_witness *custom;
    const ir_derivative *derivative; /* of either, once it is declared */
} ir_target;

typedef struct ir_variant {
    ir_subject *subject;
    const char *mask;         /* S for each varied parameter; NULL for the root */
    ir_bitset varied, useful; /* variables */
    ir_bitset varied_steps, useful_steps;
    ir_buffers varied_buffers;       /* of the arrays whose type is varied, only these are */
    ir_target *targets;              /* by step */
    const struct ir_variant *caller; /* the first one found, and its call */
    const ir_step *call;
    ir_derivative derivative;
    bool is_finished; /* its derivative was made for an earlier root */
    unsigned round;
    struct ir_variant *next;
} ir_variant;

typedef struct ir_activity {
    ir_autodiff *d;
    ir_derivative_kind kind;
    ir_arena arena;
    ir_variant *root;
    IR_VEC(ir_variant *) variants; /* those that need a derivative; the root is first */
    IR_VEC(ir_subject *) subjects;
    ir_map subject_of;
    ir_map assigned_globals; /* those that change after they are initialised */
    bool exposes_objects;    /* an object that a global holds may be changed */
    ir_bitset varied_nodes, useful_nodes;
    unsigned round;
    bool has_changed;
} ir_activity;

/* Analyses a prepared function for the ports of `interface`. False, with a diagnostic, if something
 * that it calls cannot be linearised. ir_activity_free() is due either way. */
bool ir_activity_analyse(ir_activity *activity, ir_autodiff *d, ir_func *func,
                         const ir_interface *interface, ir_derivative_kind kind);
void ir_activity_free(ir_activity *activity);

/* Offers the derivative of a variant to later roots, unless it depends on this root's heap. */
void ir_activity_share(ir_activity *activity, const ir_variant *variant, const char *mask);

static inline bool ir_var_is_active(const ir_variant *variant, uint32_t var)
{
    return ir_bitset_has(&variant->varied, var) && ir_bitset_has(&variant->useful, var);
}

static inline bool ir_step_is_active(const ir_variant *variant, const ir_step *step)
{
    step = step->kind == IR_STEP_RESUME ? step->begin : step;
    return ir_bitset_has(&variant->varied_steps, step->index) &&
           ir_bitset_has(&variant->useful_steps, step->index);
}

/* globals.c. The last is asked of a global_addr, once all subjects and the root are noted. */
void ir_globals_note_uses(ir_activity *a, ir_subject *subject);
void ir_globals_note_root(ir_activity *a);
bool ir_global_may_vary(const ir_activity *a, const ir_inst *address);

/* The global_addr, ref_element_addr or project_box whose content this use may change, or NULL. */
const ir_inst *ir_place_written(const ir_inst *inst, uint32_t operand);

/* Warns of what custom derivatives and @noDerivative functions do to globals and objects. It comes
 * after the custom derivatives are declared. */
void ir_activity_warn_of_hidden_state(const ir_activity *activity);

/* Warns of each result whose derivative is zero everywhere, at the rounding that makes it so;
 * and of a float that is read from text, if a varied one is made text; and of a varied float in a
 * Duration. */
void ir_activity_warn_of_constants(const ir_activity *activity);

/* Warns of each function without a body that the derivative needs, with the calls that lead to it.
 * Those that an active step calls are left to ir_activity_check(). */
void ir_activity_warn_of_missing(const ir_activity *activity);

/* Reports each active step that has no derivative, with the calls that lead to it. */
bool ir_activity_check(const ir_activity *activity);

/* Lists the lines of the user's text that compute floats, each with its activity. */
void ir_activity_print(const ir_activity *activity, ir_buffer *out);

#endif
