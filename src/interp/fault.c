/* Run-time errors, with a position in the user's file and a backtrace. */
#include "interp/state.h"
#include "ir/types/derivative.h"

#include "mangle/names.h"

#include <inttypes.h>

enum { INNERMOST_SHOWN = 12, OUTERMOST_SHOWN = 4, LEAKS_SHOWN = 5 };

const char *ir_machine_function_name(ir_machine *m, const ir_func *func)
{
    char *text = ir_symbol_simplified_text(ir_link_origin(m->linker, func).name);

    if (text == NULL)
        ir_out_of_memory();
    const char *name = ir_arena_string(&m->arena, text, strlen(text));

    free(text);
    return name;
}

static bool is_running(const ir_frame *frame)
{
    return frame != NULL && frame->routine != NULL;
}

const ir_inst *ir_machine_user_instruction(const ir_machine *m)
{
    const ir_action *action = m->action;

    for (const ir_frame *frame = m->frame; is_running(frame); frame = frame->caller) {
        if (!frame->routine->is_from_prelude)
            return action->inst;
        action = frame->call;
    }
    return NULL;
}

static ir_span user_span(const ir_machine *m, const ir_inst *inst)
{
    ir_span span = inst == NULL ? IR_NO_SPAN : ir_inst_span(inst);

    return ir_span_is_in_prelude(m->module, span) ? IR_NO_SPAN : span;
}

/* A line of a backtrace: a frame, and the frames below it that wait at the same instruction. */
typedef struct trace_line {
    const ir_frame *frame;
    const ir_inst *inst;
    uint64_t repeats;
} trace_line;

typedef IR_VEC(trace_line) trace;

/* Of the prelude, only the functions that other code has called are of interest. */
static trace trace_calls(const ir_machine *m)
{
    trace lines = {0};
    const ir_action *action = m->action;

    for (const ir_frame *frame = m->frame; is_running(frame);
         action = frame->call, frame = frame->caller) {
        if (frame->routine->is_from_prelude && is_running(frame->caller) &&
            frame->caller->routine->is_from_prelude)
            continue;
        if (lines.count > 0 && ir_func_has_attribute(frame->routine->func, IR_UNSHARING_THUNK))
            continue; /* it has its callee's name */
        if (lines.count > 1 && IR_VEC_LAST(&lines).inst == action->inst)
            IR_VEC_LAST(&lines).repeats++;
        else
            IR_VEC_PUSH(&lines, (trace_line){frame, action->inst, 1});
    }
    return lines;
}

/* A frame's position is left out if the diagnostic has shown it. */
static void note_backtrace(ir_machine *m, const ir_inst *shown)
{
    trace lines = trace_calls(m);

    for (uint32_t i = 0; i < lines.count; i++) {
        const trace_line *line = &lines.items[i];

        if (i < INNERMOST_SHOWN || i + OUTERMOST_SHOWN >= lines.count)
            ir_diag_note(m->diags, line->inst == shown ? IR_NO_SPAN : user_span(m, line->inst),
                         "%s %s%s", i == 0 ? "in" : "called from",
                         ir_machine_function_name(m, line->frame->routine->func),
                         line->repeats == 1
                             ? ""
                             : ir_arena_printf(&m->arena, ", %" PRIu64 " times", line->repeats));
        else if (i == INNERMOST_SHOWN)
            ir_diag_note(m->diags, IR_NO_SPAN, "through further calls");
    }
    IR_VEC_FREE(&lines);
}

void ir_machine_fail(ir_machine *m, const char *rule, const char *format, ...)
{
    if (m->has_failed)
        return;
    const ir_inst *inst = ir_machine_user_instruction(m);
    va_list arguments;

    m->has_failed = true;
    va_start(arguments, format);
    ir_diag_vreport(m->diags, IR_SEVERITY_ERROR, user_span(m, inst), rule, format, arguments);
    va_end(arguments);
    note_backtrace(m, inst);
}

const ir_action *ir_fault_steps(ir_machine *m)
{
    return IR_FAULT(m, "step-limit", "still running after %" PRIu64 " steps", m->limits.steps);
}

const ir_action *ir_fault_memory_limit(ir_machine *m)
{
    return IR_FAULT(m, "memory-limit", "the program needs more than %" PRIu64 " bytes",
                    m->limits.bytes);
}

const ir_action *ir_fault_dead_object(ir_machine *m)
{
    return IR_FAULT(m, "dead-memory", "use of an object after its last reference was released");
}

ir_slot *ir_fault_address(ir_machine *m, const ir_slot *address)
{
    if (address->tag != IR_SLOT_ADDRESS)
        return IR_FAULT(m, "invalid-memory", "access through something that is not an address");
    if (!ir_slot_is_alive(address))
        return IR_FAULT(m, "dead-memory", "use of memory after it was deallocated");
    return IR_FAULT(m, "invalid-memory", "access outside the bounds of an allocation");
}

bool ir_machine_check_values(ir_machine *m, const ir_slot *slots, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        if (slots[i].tag == IR_SLOT_TAKEN)
            ir_machine_fail(m, "dead-memory", "use of a value that was taken or destroyed");
        else if (slots[i].tag == IR_SLOT_UNINITIALIZED)
            ir_machine_fail(m, "uninitialized-memory", "use of memory that is not initialized");
    }
    return !m->has_failed;
}

static const char *describe_object(ir_machine *m, const ir_object *object)
{
    switch ((ir_object_kind)object->kind) {
    case IR_OBJECT_STACK:
        return "a stack slot";
    case IR_OBJECT_CLOSURE:
        return "a closure";
    case IR_OBJECT_EXISTENTIAL:
        return "an existential";
    case IR_OBJECT_INSTANCE:
        return ir_arena_printf(&m->arena, "an instance of %s",
                               ir_type_text(m->module, object->shape->type));
    default:
        return "a box";
    }
}

static void note_leaked_objects(ir_machine *m)
{
    ir_map sites = {0};

    for (uint32_t i = 0; i < m->heap.headers.count && sites.count < LEAKS_SHOWN; i++) {
        const ir_object *object = m->heap.headers.items[i];

        if (object->kind == IR_OBJECT_FREE || (*ir_map_slot(&sites, ir_map_key(object->site)))++)
            continue;
        ir_span span = user_span(m, object->site);

        ir_diag_note(m->diags, span, "%s, %s", describe_object(m, object),
                     span.source != NULL ? "allocated here" : "made for an argument");
    }
    ir_map_free(&sites);
}

void ir_fault_leaks(ir_machine *m)
{
    for (uint32_t i = 0; i < m->frames.count && !m->has_failed; i++) {
        const ir_frame *frame = m->frames.items[i];

        if (frame->yield != NULL) {
            m->has_failed = true;
            ir_diag_error(m->diags, user_span(m, frame->call->inst), "leak",
                          "the coroutine %s was begun and never ended",
                          ir_machine_function_name(m, frame->routine->func));
        }
    }
    if (m->heap.live_count > 0 && !m->has_failed) {
        ir_machine_fail(m, "leak", "%" PRIu64 " allocation%s never freed", m->heap.live_count,
                        m->heap.live_count == 1 ? " was" : "s were");
        note_leaked_objects(m);
    }
}
