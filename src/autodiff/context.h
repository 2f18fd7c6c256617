/* The context of one differentiation, which all parts of the differentiator share. */
#ifndef IR_AUTODIFF_CONTEXT_H
#define IR_AUTODIFF_CONTEXT_H

#include "base/map.h"
#include "base/table.h"
#include "ir/build.h"
#include "ir/types/derivative.h"
#include "ir/types/layout.h"
#include "opt/pass_manager.h"

/* A way to make a closure: a function, with its last `capture_count` parameters applied. */
typedef struct ir_closure_kind {
    ir_func *function;
    uint32_t capture_count;
} ir_closure_kind;

typedef struct ir_autodiff {
    ir_module *module;
    ir_diags *diags;
    ir_linker *linker;
    ir_simplifier *simplifier;
    ir_arena arena;
    ir_buffer *activity;
    const ir_type *index_type, *flag_type, *cell_type, *cells_type;
    bool inlines_nothing;
    bool checkpoints;    /* every outermost loop, for the least memory */
    const ir_func *root; /* of the analysis at hand */
    unsigned nesting;    /* of derivatives that the program itself asks for */

    /* Each of these is the memory of the file named beside it. */
    ir_map shapes, storage;               /* shape.c */
    ir_map copiers[2];                    /* deep_copy.c */
    ir_map prepared, settled;             /* prepare.c */
    ir_func_vec linked;                   /* prepare.c */
    bool fills_whole_file;                /* no one function was asked for */
    bool has_outer_closures;              /* an inner derivative is handed closures by its caller */
    ir_map customs, warned;               /* custom.c */
    ir_map instance_customs;              /* custom.c */
    ir_map opaque_notes, opaque_types[2]; /* opaque_tangent.c */
    ir_map missing;                       /* missing.c */
    ir_map stand_ins, footprints;         /* nonvarying.c */
    ir_map constant_globals;              /* no_derivative.c */
    ir_map hiders, with_floats;           /* deep_copy.c */
    ir_map shared_types, sharing_notes;   /* sharing.c */
    bool has_shared_constants;            /* sharing.c */
    ir_map catchers;                      /* throws_to_result.c */
    ir_map dispatchers, closures;         /* closure.c */
    IR_VEC(ir_closure_kind) closure_kinds;
    ir_map loop_depths;            /* loop_depth.c */
    ir_map checkpointed, segments; /* checkpoint.c */
    ir_map walkers[2];             /* array_walk.c */
    ir_func *cell_mover;           /* array_walk.c */
    ir_map programs;               /* linearize.c */
    ir_map points_to;              /* points_to.c */
    uint32_t points_to_depth;
    ir_table regions;    /* region.c */
    ir_map object_sizes; /* region.c */
    uint32_t node_count, global_cell_count;
    ir_table finished; /* activity.c, derive.c */

} ir_autodiff;

static inline ir_values ir_values_of(const ir_value_vec *vec)
{
    return (ir_values){vec->items, vec->count};
}

bool ir_autodiff_is_trivial(ir_autodiff *d, const ir_type *type);

/* The demangled name of the function that `func` is an instance of. */
const char *ir_autodiff_name(ir_autodiff *d, const ir_func *func);
const char *ir_autodiff_symbol_name(ir_autodiff *d, ir_name symbol);

/* Whether `span` is in the input, and not in the prelude or nowhere. */
bool ir_autodiff_is_users(const ir_autodiff *d, ir_span span);

/* The innermost place in the user's text that `inst` comes from. */
ir_span ir_autodiff_span(const ir_autodiff *d, const ir_inst *inst);

/* The instance that `callee` names if it is a function_ref, or else NULL. */
ir_func *ir_autodiff_callee(ir_autodiff *d, const ir_value *callee);

/* An empty private OSSA function under an unused name made from `name` and `suffix`. */
ir_func *ir_autodiff_new_function(ir_autodiff *d, const char *name, const char *suffix,
                                  const ir_signature *signature);

/* A copy of `params` with one more at the end. */
const ir_param *ir_autodiff_append(ir_autodiff *d, const ir_param *params, uint32_t count,
                                   ir_param last);

/* `type` as an owned or guaranteed parameter, or as an unowned one if it is trivial. */
ir_param ir_autodiff_param(ir_autodiff *d, const ir_type *type, ir_convention convention);

/* The user's deinit for what an alloc_ref allocates, or NULL. */
ir_func *ir_autodiff_deinit(ir_autodiff *d, const ir_inst *inst);

ir_func *ir_autodiff_class_deinit(ir_autodiff *d, const ir_type *type);

#endif
