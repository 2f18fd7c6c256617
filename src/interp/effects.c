/* The primitives that are not arithmetic: traps, text, `once`, and what derivatives need.
 *
 * The detail of these actions is the register of each operand. */
#include "interp/strings.h"
#include "interp/translate.h"

#include <time.h>

static ir_slot *operand(const ir_action *action, ir_slot *registers, uint32_t index)
{
    return &registers[((const uint32_t *)action->detail)[index]];
}

static const ir_action *give(const ir_action *action, ir_slot *registers, ir_slot value)
{
    registers[action->result] = value;
    return action + 1;
}

static const ir_action *run_trap(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    (void)action, (void)registers;
    return IR_FAULT(m, "trap", "the program trapped");
}

static const ir_action *run_trap_detail(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_buffer_clear(&m->trap_message);
    ir_string_load_array(&registers[action->first], &m->trap_message);
    return action + 1;
}

static const ir_action *run_report_trap(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_buffer *message = &m->trap_message;

    if (message->length == 0)
        ir_string_load(operand(action, registers, 0), 1, message);
    /* A diagnostic is one line. */
    for (size_t i = 0; i < message->length; i++)
        if ((unsigned char)message->text[i] < ' ')
            message->text[i] = ' ';
    ir_machine_fail(m, "trap", "the program trapped: %s",
                    message->length == 0 ? "fatal error" : message->text);
    ir_buffer_clear(message);
    return NULL;
}

static const ir_action *run_literal_byte(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_slot *literal = operand(action, registers, 0);
    uint64_t offset = (uint64_t)operand(action, registers, 1)->number.integer;

    if (literal->tag != IR_SLOT_STRING || offset >= literal->offset)
        return IR_FAULT(m, "invalid-memory", "read of a byte that is not in a string literal");
    return give(action, registers, ir_slot_integer((int8_t)literal->string[offset]));
}

static const ir_action *run_print_byte(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    if (m->print != NULL)
        m->print((unsigned char)operand(action, registers, 0)->number.integer);
    return action + 1;
}

/* SplitMix64. Each call of the program draws the same numbers, so that it can be checked. */
static const ir_action *run_host_random(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    uint64_t bits = m->random_state += 0x9e3779b97f4a7c15;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return give(action, registers, ir_slot_integer((int64_t)(bits ^ bits >> 31)));
}

static const ir_action *run_host_clock(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    struct timespec now = {0};

    if (timespec_get(&now, TIME_UTC) == 0)
        return IR_FAULT(m, "unsupported", "the host has no clock");
    return give(action, registers, ir_slot_integer((int64_t)now.tv_sec * 1000000000 + now.tv_nsec));
}

static const ir_action *run_ptrtoint(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    if (operand(action, registers, 0)->tag != IR_SLOT_STRING)
        return IR_FAULT(m, "unsupported", "only a string literal can be made an integer");
    return give(action, registers, *operand(action, registers, 0));
}

static const ir_action *run_same_text(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_slot *one = operand(action, registers, 0), *other = operand(action, registers, 1);

    if (one->tag != IR_SLOT_STRING || other->tag != IR_SLOT_STRING)
        return IR_FAULT(m, "invalid-memory", "use of something that is not a string as one");
    ir_answer are_equal = ir_strings_are_equal(one, other);

    if (are_equal == IR_UNKNOWN)
        return IR_FAULT(m, "trap",
                        "the program trapped: these strings cannot be compared without Unicode "
                        "normalisation");
    return give(action, registers, ir_slot_integer(are_equal == IR_YES));
}

static const ir_action *run_unexpected_error(ir_machine *m, const ir_action *action,
                                             ir_slot *registers)
{
    (void)action, (void)registers;
    return IR_FAULT(m, "trap", "the program trapped: 'try!' caught an error");
}

/* An object's header is used again, but then in another generation. */
static int64_t identity_of(const ir_slot *slot)
{
    if (slot->tag == IR_SLOT_TYPE)
        return (int64_t)ir_map_key(slot->type);
    return (int64_t)(ir_map_key(slot->object) ^ (uint64_t)slot->generation << 48);
}

static const ir_action *run_identity_of(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    (void)m;
    return give(action, registers, ir_slot_integer(identity_of(operand(action, registers, 0))));
}

static const ir_action *run_same_identity(ir_machine *m, const ir_action *action,
                                          ir_slot *registers)
{
    (void)m;
    return give(action, registers,
                ir_slot_integer(identity_of(operand(action, registers, 0)) ==
                                identity_of(operand(action, registers, 1))));
}

static const ir_action *run_once(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_slot *has_run = ir_machine_memory(m, operand(action, registers, 0), 1);
    const ir_slot *function = operand(action, registers, 1);

    if (has_run == NULL)
        return NULL;
    if (ir_slot_has_value(has_run) && has_run->number.integer != 0)
        return action + 1;
    if (function->tag != IR_SLOT_FUNCTION)
        return IR_FAULT(m, "invalid-memory", "call of something that is not a function");
    *has_run = ir_slot_integer(1);
    /* Its one argument is a context that it does not use. */
    ir_frame *frame = ir_frame_new(m, function->routine, action, 1);

    return frame == NULL ? NULL : ir_frame_enter(m, frame);
}

static const ir_action *run_once_claim(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_slot *has_run = ir_machine_memory(m, operand(action, registers, 0), 1);

    if (has_run == NULL)
        return NULL;
    bool is_first = !ir_slot_has_value(has_run) || has_run->number.integer == 0;

    *has_run = ir_slot_integer(1);
    return give(action, registers, ir_slot_integer(is_first));
}

/* After 2^32 openings a serial number would repeat, so every object forgets its own. */
static void next_cell_serial(ir_machine *m)
{
    if (++m->cell_serial != 0)
        return;
    for (uint32_t i = 0; i < m->heap.headers.count; i++)
        m->heap.headers.items[i]->cell_serial = 0;
    m->cell_serial = 1;
}

static const ir_action *run_cells_open(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    enum { MAX_OPEN_SCOPES = 1024 };
    uint32_t scope = 0;

    while (scope < m->cell_scopes.count && m->cell_scopes.items[scope].is_open)
        scope++;
    if (scope == MAX_OPEN_SCOPES)
        return IR_FAULT(m, "depth-limit", "derivatives are nested more than %d deep",
                        MAX_OPEN_SCOPES);
    if (scope == m->cell_scopes.count)
        IR_VEC_PUSH(&m->cell_scopes, (ir_cell_scope){0});
    if (scope == 0)
        next_cell_serial(m);
    m->cell_scopes.items[scope].is_open = true;
    m->cell_scopes.items[scope].counter = (uint64_t)operand(action, registers, 0)->number.integer;
    return give(action, registers, ir_slot_integer(scope));
}

static ir_cell_scope *open_scope(ir_machine *m, const ir_slot *number)
{
    uint64_t scope = (uint64_t)number->number.integer;

    if (scope >= m->cell_scopes.count || !m->cell_scopes.items[scope].is_open)
        return IR_FAULT(m, "invalid-sil", "use of a scope of cells that is not open");
    return &m->cell_scopes.items[scope];
}

static const ir_action *run_cells_close(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_cell_scope *scope = open_scope(m, operand(action, registers, 0));

    if (scope == NULL)
        return NULL;
    scope->is_open = false;
    ir_map_clear(&scope->first_cells);
    return give(action, registers, ir_slot_integer((int64_t)scope->counter));
}

/* Where the scope keeps the object's first cell. */
static uint64_t *first_cell(ir_machine *m, ir_cell_scope *scope, ir_object *object, bool *is_new)
{
    enum { POINTER_BITS = 48 };

    if (scope == m->cell_scopes.items) {
        *is_new = object->cell_serial != m->cell_serial;
        object->cell_serial = m->cell_serial;
        return &object->first_cell;
    }
    uint64_t key = ir_map_key(object) ^ (uint64_t)object->generation << POINTER_BITS;

    *is_new = !ir_map_has(&scope->first_cells, key);
    return ir_map_slot(&scope->first_cells, key);
}

static const ir_action *run_cells_of(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_cell_scope *scope = open_scope(m, operand(action, registers, 0));
    const ir_slot *reference = operand(action, registers, 1);

    if (reference->tag == IR_SLOT_ADDRESS &&
        (reference = ir_machine_values(m, reference, 1)) == NULL)
        return NULL;
    if (scope != NULL && reference->tag == IR_SLOT_FUNCTION)
        return give(action, registers, ir_slot_integer(0));
    ir_object *object = scope == NULL ? NULL : ir_machine_object(m, reference);
    bool is_new = false;

    if (object == NULL)
        return NULL;
    uint64_t *first = first_cell(m, scope, object, &is_new);

    if (is_new) {
        *first = scope->counter;
        scope->counter +=
            (uint64_t)operand(action, registers, 2)->number.integer +
            (uint64_t)operand(action, registers, 3)->number.integer * object->tail_count;
    }
    return give(action, registers, ir_slot_integer((int64_t)*first));
}

/* NULL for a function without a context, and after a failure. */
static const ir_object *context_of(ir_machine *m, const ir_slot *closure)
{
    const ir_object *context =
        closure->tag == IR_SLOT_FUNCTION ? NULL : ir_machine_object(m, closure);

    if (context != NULL && context->kind != IR_OBJECT_CLOSURE)
        return IR_FAULT(m, "invalid-memory", "use of something that is not a closure as one");
    return context;
}

static const ir_action *run_closure_is(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_slot *callee = operand(action, registers, 0);
    const ir_slot *function = operand(action, registers, 1);
    const ir_object *context = context_of(m, callee);

    if (m->has_failed)
        return NULL;
    if (context != NULL)
        callee = &context->slots[0];
    return give(action, registers,
                ir_slot_integer(callee->tag == IR_SLOT_FUNCTION &&
                                function->tag == IR_SLOT_FUNCTION &&
                                callee->routine == function->routine));
}

static const ir_action *run_closure_capture(ir_machine *m, const ir_action *action,
                                            ir_slot *registers)
{
    const ir_object *context = context_of(m, operand(action, registers, 0));
    uint64_t index = (uint64_t)operand(action, registers, 2)->number.integer;

    if (context == NULL || index >= context->plan->count)
        return IR_FAULT(m, "invalid-sil", "the closure has no such capture");
    const ir_capture *capture = &context->plan->captures[index];
    const ir_slot *value = &context->slots[capture->offset];

    if (capture->is_borrowed_in_place)
        value = ir_machine_values(m, value, action->size);
    else if (capture->size != action->size)
        return IR_FAULT(m, "invalid-sil", "the capture is of another type");
    if (value == NULL || !ir_slots_retain(m, value, action->size))
        return NULL;
    ir_slots_copy(&registers[action->result], value, action->size);
    return action + 1;
}

/* A linear map's context and its records are boxes: a link to the next record, then a value of the
 * given type. Destroying the context destroys them all, as Swift's runtime does. */
static ir_object *new_record(ir_machine *m, const ir_slot *metatype)
{
    const ir_slot_shape *shape =
        metatype->tag == IR_SLOT_TYPE ? ir_shapes_value(&m->shapes, metatype->type) : NULL;

    if (shape == NULL)
        return IR_FAULT(m, "unsupported", "the type of a derivative's record is not known");
    return ir_machine_allocate(m, IR_OBJECT_BOX, 1 + shape->size);
}

static const ir_action *run_create_context(ir_machine *m, const ir_action *action,
                                           ir_slot *registers)
{
    ir_object *context = new_record(m, operand(action, registers, 0));

    return context == NULL ? NULL : give(action, registers, ir_slot_reference(context));
}

static const ir_action *run_project_context(ir_machine *m, const ir_action *action,
                                            ir_slot *registers)
{
    ir_object *context = ir_machine_object(m, operand(action, registers, 0));

    return context == NULL ? NULL : give(action, registers, ir_slot_address(context, 1));
}

static const ir_action *run_allocate_subcontext(ir_machine *m, const ir_action *action,
                                                ir_slot *registers)
{
    ir_object *context = ir_machine_object(m, operand(action, registers, 0));

    if (context == NULL || context->kind != IR_OBJECT_BOX || context->size == 0)
        return IR_FAULT(m, "invalid-memory", "use of something that is not a context as one");
    ir_object *record = new_record(m, operand(action, registers, 1));

    if (record == NULL)
        return NULL;
    record->slots[0] = context->slots[0];
    context->slots[0] = ir_slot_reference(record);
    return give(action, registers, ir_slot_address(record, 1));
}

static const ir_action *run_pin(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_object *object = ir_machine_object(m, operand(action, registers, 0));

    if (object == NULL)
        return NULL;
    ir_slot owner = ir_slot_reference(object);

    owner.tag = IR_SLOT_UNCOUNTED;
    if (__builtin_add_overflow(object->references, operand(action, registers, 1)->number.integer,
                               &object->references))
        return IR_FAULT(m, "invalid-memory", "this memory is pinned too often");
    return give(action, registers, owner);
}

/* NULL unless the first operand is pinned with the weight in the second. */
static ir_object *pinned(const ir_action *action, ir_slot *registers)
{
    const ir_slot *owner = operand(action, registers, 0);
    int64_t weight = operand(action, registers, 1)->number.integer;

    return owner->tag == IR_SLOT_UNCOUNTED && ir_slot_is_alive(owner) && weight >= 0 &&
                   owner->object->references >= weight
               ? owner->object
               : NULL;
}

static const ir_action *run_unpin(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    ir_object *object = pinned(action, registers);

    if (object == NULL)
        return IR_FAULT(m, "dead-memory",
                        "the memory of a pointer was deallocated while it was lent");
    object->references -= operand(action, registers, 1)->number.integer - 1;
    return give(action, registers, ir_slot_reference(object));
}

static const ir_action *run_pinned_count(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    const ir_object *object = pinned(action, registers);

    (void)m;
    return give(action, registers, ir_slot_integer(object == NULL ? 0 : object->tail_count));
}

static const ir_action *run_pinned_elements(ir_machine *m, const ir_action *action,
                                            ir_slot *registers)
{
    ir_object *object = ir_machine_object(m, operand(action, registers, 0));

    if (object == NULL)
        return NULL;
    if (object->kind != IR_OBJECT_INSTANCE)
        return IR_FAULT(m, "invalid-memory", "only an instance of a class has tail elements");
    return give(action, registers, ir_slot_address(object, object->shape->size));
}

static const ir_action *run_pinned_order(ir_machine *m, const ir_action *action, ir_slot *registers)
{
    uintptr_t one = (uintptr_t)operand(action, registers, 0)->object;
    uintptr_t other = (uintptr_t)operand(action, registers, 1)->object;

    (void)m;
    return give(action, registers, ir_slot_integer((one > other) - (one < other)));
}

static const struct {
    ir_runner *run;
    bool gives_word;
} effects[IR_PRIM_COUNT] = {
    [IR_PRIM_PTRTOINT] = {run_ptrtoint, true},
    [IR_PRIM_LITERAL_BYTE] = {run_literal_byte, true},
    [IR_PRIM_PRINT_BYTE] = {run_print_byte, false},
    [IR_PRIM_PRINT_ERROR_BYTE] = {run_print_byte, false},
    [IR_PRIM_HOST_RANDOM] = {run_host_random, true},
    [IR_PRIM_HOST_CLOCK] = {run_host_clock, true},
    [IR_PRIM_SAME_TEXT] = {run_same_text, true},
    [IR_PRIM_SAME_IDENTITY] = {run_same_identity, true},
    [IR_PRIM_IDENTITY_OF] = {run_identity_of, true},
    [IR_PRIM_IDENTITY_OF_TYPE] = {run_identity_of, true},
    [IR_PRIM_TRAP] = {run_trap, false},
    [IR_PRIM_REPORT_TRAP] = {run_report_trap, false},
    [IR_PRIM_UNEXPECTED_ERROR] = {run_unexpected_error, false},
    [IR_PRIM_ONCE] = {run_once, false},
    [IR_PRIM_ONCE_CLAIM] = {run_once_claim, true},
    [IR_PRIM_CELLS_OPEN] = {run_cells_open, true},
    [IR_PRIM_CELLS_CLOSE] = {run_cells_close, true},
    [IR_PRIM_CELLS_OF] = {run_cells_of, true},
    [IR_PRIM_CLOSURE_IS] = {run_closure_is, true},
    [IR_PRIM_CLOSURE_CAPTURE] = {run_closure_capture, false},
    [IR_PRIM_PIN] = {run_pin, true},
    [IR_PRIM_UNPIN] = {run_unpin, true},
    [IR_PRIM_PINNED_COUNT] = {run_pinned_count, true},
    [IR_PRIM_PINNED_ELEMENTS] = {run_pinned_elements, true},
    [IR_PRIM_PINNED_ORDER] = {run_pinned_order, true},
    [IR_PRIM_CREATE_CONTEXT] = {run_create_context, true},
    [IR_PRIM_PROJECT_CONTEXT] = {run_project_context, true},
    [IR_PRIM_ALLOCATE_SUBCONTEXT] = {run_allocate_subcontext, true},
};

void ir_translate_effect(ir_translation *t, const ir_inst *inst, ir_primitive primitive)
{
    const ir_primitive_info *info = ir_primitive_describe(primitive);

    if (primitive == IR_PRIM_TRAP_DETAIL && ir_translate_operand(t, 0).size == 2)
        ir_translate_emit(
            t, (ir_action){.run = run_trap_detail, .first = ir_translate_operand(t, 0).first});
    if (info->family == IR_FAMILY_HINT)
        return;
    uint32_t *operands = IR_DETAIL(t, uint32_t, info->arity);
    ir_place result = ir_translate_result(t, 0);

    if (effects[primitive].run == NULL)
        ir_translate_refuse(t, "the interpreter does not support \"%s\"", ir_inst_string(inst));
    for (uint32_t i = 0; i < info->arity; i++)
        operands[i] = ir_translate_word(t, i);
    ir_translate_require(t, !effects[primitive].gives_word || result.size == 1,
                         "its result has the wrong type");
    ir_translate_emit(t, (ir_action){.run = effects[primitive].run,
                                     .result = result.first,
                                     .size = result.size,
                                     .detail = operands});
}
