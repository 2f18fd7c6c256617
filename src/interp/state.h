/* The inside of the machine: translated code, frames, and what running an action may need. */
#ifndef IR_INTERP_STATE_H
#define IR_INTERP_STATE_H

#include "interp/machine.h"

typedef struct ir_action ir_action;

/* Carries out an action on the registers of its frame. Gives the next one, or NULL to stop. */
typedef const ir_action *ir_runner(ir_machine *m, const ir_action *action, ir_slot *registers);

/* What is left of an instruction to do at run time. Many leave nothing. An action with several
 * outcomes is followed by a jump for each, and chooses by going on to one of them. */
struct ir_action {
    ir_runner *run;
    uint32_t result, first, second; /* registers, unless the runner says otherwise */
    uint32_t size;
    const void *detail;
    const ir_inst *inst;
};

/* A function as the machine knows it. */
struct ir_routine {
    const ir_inst *reference; /* the function_ref through which to link it, while `func` is NULL */
    const ir_func *func;
    const ir_action *entry;     /* NULL until it is translated */
    const ir_slot *fresh_frame; /* registers that hold the constants, which nothing overwrites */
    uint32_t register_count;    /* the arguments come first */
    uint32_t argument_size;
    uint32_t entry_steps;
    bool is_from_prelude;
    ir_frame *free_frames;
};

/* The ways for control to come back from a callee. */
enum {
    IR_BACK_BY_RETURN = 1 << 0,
    IR_BACK_BY_THROW = 1 << 1,
    IR_BACK_BY_YIELD = 1 << 2,
    IR_BACK_BY_UNWIND = 1 << 3,
};

/* The detail of an action that calls `first`, and wants `size` slots at `result`. */
typedef struct ir_call_plan {
    unsigned ways_back;
    bool consumes_callee;
    uint32_t error, error_size;
    uint32_t argument_size;
    const uint32_t *arguments; /* a register for each slot */
} ir_call_plan;

/* How a closure passes what it has captured. */
typedef struct ir_capture {
    uint32_t source;           /* the operand's register */
    uint32_t offset, size;     /* in the context */
    bool is_indirect;          /* the callee gets an address */
    bool is_consumed;          /* the callee gets a copy of its own */
    bool is_borrowed_in_place; /* the context has only the address of the value */
} ir_capture;

typedef struct ir_closure_plan {
    ir_capture *captures;
    uint32_t count;
    uint32_t argument_size; /* that the captures add to a call */
    bool is_on_stack;       /* it only borrows its callee and captures */
    bool is_counted;
} ir_closure_plan;

/* Frames are recycled by their routine, not stacked, because coroutines end in any order. */
struct ir_frame {
    ir_routine *routine; /* NULL in the host's frame */
    union {
        ir_frame *caller;
        ir_frame *next_free;
    };
    const ir_action *call; /* the caller's action that waits for this frame */
    ir_slot *results;
    uint32_t result_size;
    uint32_t depth;
    const ir_action *yield; /* where it is suspended, or NULL */
    ir_slot held;           /* temporaries of the call, released when it ends */
    uint32_t dying_floor;   /* the caller's, while this frame is a deinitializer */
    uint16_t generation;
    uint8_t ways_back;
    bool is_deinitializer;
    ir_slot registers[];
};

typedef struct ir_global_state {
    uint32_t size;
    ir_routine *initializer;
    ir_object *object; /* NULL until it is first used */
} ir_global_state;

typedef struct ir_cell_scope {
    bool is_open;
    uint64_t counter;
    ir_map first_cells; /* by object, except in scope 0 */
} ir_cell_scope;

struct ir_machine {
    ir_frame *frame;
    const ir_action *action;
    int64_t steps_left;
    ir_heap heap;

    /* Objects without references, waiting to be destroyed. Those below the floor wait for the
     * running deinitializer to end. */
    IR_VEC(ir_object *) dying;
    uint32_t dying_floor, deinitializer_depth;

    IR_VEC(ir_cell_scope) cell_scopes;
    uint32_t cell_serial;

    IR_VEC(ir_frame *) frames;
    IR_VEC(ir_global_state *) used_globals;
    ir_map routines;       /* by name */
    ir_map deinitializers; /* by the shape of an instance */
    ir_map globals;        /* by name */
    ir_shapes shapes;
    ir_arena arena;

    ir_module *module;
    ir_linker *linker;
    ir_diags *diags;
    ir_machine_limits limits;
    ir_machine_printer *print;
    ir_buffer trap_message; /* from trap_detail */
    uint64_t steps, random_state;
    bool has_failed;
    bool has_single_precision; /* in the code translated so far */
};

/* fault.c. These fail, and give the NULL that stops the machine. */
#define IR_FAULT(m, ...) (ir_machine_fail(m, __VA_ARGS__), NULL)
const ir_action *ir_fault_steps(ir_machine *m);
const ir_action *ir_fault_memory_limit(ir_machine *m);
const ir_action *ir_fault_dead_object(ir_machine *m);
ir_slot *ir_fault_address(ir_machine *m, const ir_slot *address);
void ir_fault_leaks(ir_machine *m);
/* The running instruction, or the call through which the user's code came into the prelude. */
const ir_inst *ir_machine_user_instruction(const ir_machine *m);
/* The demangled name, which lives as long as the machine. */
const char *ir_machine_function_name(ir_machine *m, const ir_func *func);

/* frame.c */
ir_routine *ir_routine_of_function(ir_machine *m, const ir_func *func);
ir_routine *ir_routine_of_reference(ir_machine *m, const ir_inst *function_ref);
/* A frame that is to return nothing to `call`. The caller fills in the arguments and enters it. */
ir_frame *ir_frame_new(ir_machine *m, ir_routine *routine, const ir_action *call,
                       uint64_t argument_size);
const ir_action *ir_frame_enter(ir_machine *m, ir_frame *frame);
/* Ends the running frame. Its caller goes on with the action that follows `after`. */
const ir_action *ir_frame_leave(ir_machine *m, const ir_action *after);

/* calls.c */
ir_runner ir_run_call;
ir_runner ir_run_return;

/* closures.c. Like ir_frame_new(), with the captures already in place. */
ir_frame *ir_closure_frame(ir_machine *m, const ir_slot *closure, const ir_action *call);

/* casts.c. Gives `reference` a box that nothing else shares; else NULL, and a failure. */
ir_object *ir_existential_unshare(ir_machine *m, ir_slot *reference, ir_object *box);

/* lifetime.c */
bool ir_slots_retain(ir_machine *m, const ir_slot *slots, uint32_t size);
/* What loses its last reference is destroyed by the next ir_machine_proceed(). */
bool ir_slots_release(ir_machine *m, const ir_slot *slots, uint32_t size);
const ir_action *ir_machine_destroy_dying(ir_machine *m, const ir_action *after);

/* Goes on to the action that follows `after`, by way of any deinitializers that are due. */
static inline const ir_action *ir_machine_proceed(ir_machine *m, const ir_action *after)
{
    return m->dying.count > m->dying_floor ? ir_machine_destroy_dying(m, after) : after + 1;
}

/* The `size` slots at an address; else NULL, and a failure. */
static inline ir_slot *ir_machine_memory(ir_machine *m, const ir_slot *address, uint32_t size)
{
    if (address->tag == IR_SLOT_ADDRESS && ir_slot_is_alive(address) &&
        (uint64_t)address->offset + size <= address->object->size)
        return address->object->slots + address->offset;
    return ir_fault_address(m, address);
}

/* The same, for slots that must hold values. */
static inline ir_slot *ir_machine_values(ir_machine *m, const ir_slot *address, uint32_t size)
{
    ir_slot *slots = ir_machine_memory(m, address, size);

    for (uint32_t i = 0; slots != NULL && i < size; i++)
        if (!ir_slot_has_value(&slots[i]))
            return ir_machine_check_values(m, slots, size) ? slots : NULL;
    return slots;
}

/* Marks the references as moved out. Trivial values stay, since SIL may read them again. */
static inline void ir_slots_take(ir_slot *slots, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        if (slots[i].tag == IR_SLOT_REFERENCE)
            slots[i].tag = IR_SLOT_TAKEN;
}

/* Counts a block's instructions as control enters it. */
static inline const ir_action *ir_machine_arrive(ir_machine *m, const ir_action *target,
                                                 uint32_t steps)
{
    m->steps_left -= steps;
    return m->steps_left < 0 ? ir_fault_steps(m) : target;
}

#endif
