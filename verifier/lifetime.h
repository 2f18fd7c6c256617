/* What the walk over lifetimes knows, for the code that explains its findings. */
#ifndef IR_VERIFIER_LIFETIME_H
#define IR_VERIFIER_LIFETIME_H

#include "analysis/shared_set.h"
#include "verifier/scopes.h"

typedef struct ir_scope_end {
    const ir_inst *inst;
    bool is_blamed; /* an error has already said that it comes too early */
    struct ir_scope_end *earlier;
} ir_scope_end;

typedef struct ir_lifetime {
    ir_scope_end *ends; /* those that the walk has passed, the latest first */
    /* Where the scope was first seen to escape: at an exit, or along an edge to a block that other
     * paths enter with it closed. A later use shows that the fault is on those paths instead. */
    const ir_block *escapes_from, *escapes_to;
    bool was_misused;
} ir_lifetime;

/* What a backward search knows of a block; valid if `search` is the current one. */
typedef struct ir_search_mark {
    uint32_t search;
    const ir_block *toward_start;
    ir_scope_end *end;
} ir_search_mark;

typedef struct ir_lifetimes {
    ir_verifier *v;
    ir_lifetime *of; /* by scope */
    ir_sets sets;
    ir_set *open_after; /* by block id */

    /* Searches for explanations share a budget, so that many faults take linear time too. */
    ir_search_mark *marks;
    const ir_block **queue;
    uint32_t search;
    uint64_t steps_taken;
} ir_lifetimes;

static inline uint32_t ir_scope_number(const ir_lifetimes *lifetimes, const ir_scope *scope)
{
    return (uint32_t)(scope - lifetimes->v->scopes->items);
}

void ir_report_leak(ir_lifetimes *lifetimes, const ir_scope *scope);

/* `use` needs `scope`, which has ended on some path to it, or ends at the same instruction. */
void ir_report_late_use(ir_lifetimes *lifetimes, const ir_scope *scope, ir_use use);

/* `scope` is open at the top of a loop, and has ended when `latch` goes round again. */
void ir_report_end_in_loop(ir_lifetimes *lifetimes, const ir_scope *scope, const ir_block *latch);

#endif
