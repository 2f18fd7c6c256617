/* Creating and freeing the machine, its main loop, and calls from the host. */
#include "interp/state.h"

ir_machine *ir_machine_new(ir_module *module, ir_linker *linker, ir_machine_limits limits,
                           ir_diags *diags)
{
    ir_machine *m = ir_alloc_zeroed(1, sizeof(*m));

    m->module = module;
    m->linker = linker;
    m->diags = diags;
    m->limits = limits;
    m->heap.byte_limit = limits.bytes;
    m->shapes = (ir_shapes){.module = module, .arena = &m->arena};
    return m;
}

void ir_machine_restart(ir_machine *m, ir_diags *diags)
{
    m->diags = diags;
    if (!m->has_failed)
        return;
    for (uint32_t i = 0; i < m->frames.count; i++)
        m->frames.items[i]->routine->free_frames = NULL;
    for (uint32_t i = 0; i < m->used_globals.count; i++)
        m->used_globals.items[i]->object = NULL;
    for (uint32_t i = 0; i < m->cell_scopes.count; i++)
        ir_map_free(&m->cell_scopes.items[i].first_cells);
    m->frames.count = m->used_globals.count = m->cell_scopes.count = m->dying.count = 0;
    m->dying_floor = m->deinitializer_depth = 0;
    m->random_state = 0;
    ir_heap_free(&m->heap);
    m->heap = (ir_heap){.peak_bytes = m->heap.peak_bytes, .byte_limit = m->limits.bytes};
    m->has_failed = false;
}

void ir_machine_free(ir_machine *m)
{
    if (m == NULL)
        return;
    m->has_failed = true;
    ir_machine_restart(m, NULL);
    IR_VEC_FREE(&m->dying);
    IR_VEC_FREE(&m->cell_scopes);
    IR_VEC_FREE(&m->frames);
    IR_VEC_FREE(&m->used_globals);
    ir_map_free(&m->routines);
    ir_map_free(&m->deinitializers);
    ir_map_free(&m->globals);
    ir_buffer_free(&m->trap_message);
    ir_shapes_free(&m->shapes);
    ir_arena_free(&m->arena);
    free(m);
}

bool ir_machine_has_failed(const ir_machine *m)
{
    return m->has_failed;
}

void ir_machine_set_printer(ir_machine *m, ir_machine_printer *print)
{
    m->print = print;
}

ir_shapes *ir_machine_shapes(ir_machine *m)
{
    return &m->shapes;
}

bool ir_machine_has_single_precision(const ir_machine *m)
{
    return m->has_single_precision;
}

uint64_t ir_machine_steps(const ir_machine *m)
{
    return m->steps;
}

uint64_t ir_machine_peak_bytes(const ir_machine *m)
{
    return m->heap.peak_bytes;
}

ir_slot ir_machine_function(ir_machine *m, const ir_func *instance)
{
    return ir_slot_function(ir_routine_of_function(m, instance));
}

/* Runs from `action`, in the host's frame, until something stops. Gives the last action run. */
static const ir_action *execute(ir_machine *m, ir_frame *host, const ir_action *action)
{
    int64_t allowed = m->limits.steps > INT64_MAX ? INT64_MAX : (int64_t)m->limits.steps;
    const ir_action *last = NULL;

    m->frame = host;
    m->steps_left = allowed;
    while (action != NULL) {
        m->action = last = action;
        action = action->run(m, action, m->frame->registers);
    }
    m->steps += (uint64_t)(allowed - m->steps_left);
    m->frame = NULL;
    m->action = NULL;
    return last;
}

/* The three parameters are those of every runner. */
static const ir_action *run_stop(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    (void)m, (void)action, (void)registers;
    return NULL;
}

static const ir_action *run_destroy_dying(ir_machine *m, const ir_action *action,
                                          ir_slot *registers)
{
    (void)registers;
    return ir_machine_proceed(m, action);
}

/* The host's registers are the callee, the arguments, the results and the error. */
bool ir_machine_run(ir_machine *m, ir_machine_call *call)
{
    if (m->has_failed)
        return false;
    uint32_t result = 1 + call->argument_size;
    uint32_t error = result + call->result_size;
    ir_frame *host =
        ir_alloc_zeroed(1, sizeof(ir_frame) + (error + call->error_size) * sizeof(ir_slot));
    uint32_t *arguments = ir_alloc(result * sizeof(*arguments));
    const ir_call_plan plan = {
        .ways_back = IR_BACK_BY_RETURN | (call->may_throw ? IR_BACK_BY_THROW : 0),
        .error = error,
        .error_size = call->error_size,
        .argument_size = call->argument_size,
        .arguments = arguments,
    };
    const ir_action actions[] = {
        {.run = ir_run_call, .result = result, .size = call->result_size, .detail = &plan},
        {.run = run_stop},
        {.run = run_stop},
    };

    host->registers[0] = call->callee;
    ir_slots_copy(host->registers + 1, call->arguments, call->argument_size);
    for (uint32_t i = 0; i < call->argument_size; i++)
        arguments[i] = 1 + i;
    call->has_thrown = execute(m, host, actions) == &actions[2];
    ir_slots_copy(call->results, host->registers + result, call->result_size);
    ir_slots_copy(call->error, host->registers + error, call->error_size);
    free(arguments);
    free(host);
    return !m->has_failed;
}

bool ir_machine_destroy(ir_machine *m, const ir_slot *slots, uint32_t size)
{
    static const ir_action actions[] = {{.run = run_destroy_dying}, {.run = run_stop}};
    ir_frame host = {0};

    if (!m->has_failed && ir_slots_release(m, slots, size) && m->dying.count > 0)
        execute(m, &host, actions);
    return !m->has_failed;
}

/* A program may well leave what it has allocated by hand. Only a pin has so many references. */
static void free_pinned(ir_machine *m)
{
    for (uint32_t i = 0; i < m->heap.headers.count && !m->has_failed; i++) {
        ir_object *object = m->heap.headers.items[i];

        if (object->kind != IR_OBJECT_INSTANCE || object->references <= UINT32_MAX)
            continue;
        for (uint32_t at = object->shape->size; at < object->size; at++) {
            ir_slot slot = object->slots[at];

            ir_slots_take(&object->slots[at], 1);
            ir_machine_destroy(m, &slot, 1);
        }
        ir_heap_deallocate(&m->heap, object);
    }
}

bool ir_machine_settle(ir_machine *m)
{
    /* A deinitializer may use any global, so none goes until all are emptied. */
    for (uint32_t i = 0; i < m->used_globals.count && !m->has_failed; i++) {
        ir_object *object = m->used_globals.items[i]->object;

        for (uint32_t at = 0; at < object->size; at++) {
            ir_slot slot = object->slots[at];

            ir_slots_take(&object->slots[at], 1);
            ir_machine_destroy(m, &slot, 1);
        }
    }
    free_pinned(m);
    while (m->used_globals.count > 0 && !m->has_failed) {
        ir_global_state *state = IR_VEC_POP(&m->used_globals);

        ir_heap_deallocate(&m->heap, state->object);
        state->object = NULL;
    }
    m->random_state = 0;
    ir_fault_leaks(m);
    return !m->has_failed;
}
