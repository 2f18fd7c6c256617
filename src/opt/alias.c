/* Alias analysis, by classes of memory. */
#include "opt/alias.h"

#include "opt/ownership/ownership.h"

enum { FIRST_HEAP_BIT = IR_LOCAL_BITS + 1, HEAP_BITS = IR_MEMORY_BITS - FIRST_HEAP_BIT };

static void note_escapes(ir_memory *memory, const ir_inst *inst)
{
    if (inst->op != IR_OP_PARTIAL_APPLY && inst->op != IR_OP_BEGIN_APPLY &&
        inst->op != IR_OP_ADDRESS_TO_POINTER)
        return;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_type_is_address(ir_inst_operand(inst, i)->type))
            ir_bitset_add(&memory->escaped, ir_address_root(ir_inst_operand(inst, i))->id);
}

ir_memory ir_memory_new(ir_body *body)
{
    const ir_func *func = body->func;
    const ir_signature *signature = ir_type_canonical(func->module, func->type)->signature;
    ir_memory memory = {.body = body,
                        .escaped = ir_bitset_new(&body->scratch, func->value_count),
                        .local_class = IR_NEW(&body->scratch, uint8_t, func->value_count)};

    for (uint32_t i = 0; i < func->first->argument_count; i++)
        if (ir_signature_argument(signature, i).convention == IR_INOUT_ALIASABLE)
            ir_bitset_add(&memory.escaped, func->first->arguments[i]->id);
    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            note_escapes(&memory, inst);
    return memory;
}

static ir_memory_set local_class(ir_memory *memory, const ir_value *root)
{
    if (root->id >= memory->escaped.size || ir_bitset_has(&memory->escaped, root->id))
        return IR_SHARED_MEMORY;
    uint8_t *bit = &memory->local_class[root->id];

    if (*bit == 0)
        *bit = (uint8_t)(1 + memory->local_count++ % IR_LOCAL_BITS);
    return UINT64_C(1) << (*bit - 1);
}

static ir_memory_set heap_class(const ir_memory *memory, const void *key)
{
    ir_map *classes = &memory->body->program->memory_classes;
    uint64_t *set = ir_map_slot(classes, ir_map_key(key));

    if (*set == 0)
        *set = UINT64_C(1) << (FIRST_HEAP_BIT + classes->count % HEAP_BITS);
    return *set;
}

ir_memory_set ir_memory_of(ir_memory *memory, const ir_value *address)
{
    const ir_value *root = ir_address_root(address);
    const ir_inst *inst = root->inst;

    if (inst == NULL || inst->op == IR_OP_ALLOC_STACK)
        return local_class(memory, root);
    if (memory->body->program->linker == NULL) /* generic code may name one type in two ways */
        return IR_SHARED_MEMORY;
    switch (inst->op) {
    case IR_OP_GLOBAL_ADDR:
        return heap_class(memory, ir_inst_symbol(inst));
    case IR_OP_REF_ELEMENT_ADDR:
        return heap_class(memory, ir_inst_member(inst)->name);
    case IR_OP_REF_TAIL_ADDR:
        return heap_class(memory, root->type);
    case IR_OP_POINTER_TO_ADDRESS:
        return ir_pinned_owner(inst) != NULL ? heap_class(memory, root->type) : IR_SHARED_MEMORY;
    case IR_OP_PROJECT_BOX:
        return heap_class(memory, ir_inst_operand(inst, 0)->type);
    default:
        return IR_SHARED_MEMORY;
    }
}

static ir_memory_set written_through_operands(ir_memory *memory, const ir_inst *inst)
{
    const ir_signature *signature =
        ir_op_role(inst->op) == IR_ROLE_CALL ? ir_applied_signature(inst) : NULL;
    ir_memory_set written = 0;

    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const ir_value *operand = ir_inst_operand(inst, i);

        if (ir_type_is_address(operand->type) &&
            (signature == NULL || inst->op == IR_OP_PARTIAL_APPLY ||
             ir_call_param(inst, signature, i).convention != IR_IN_GUARANTEED))
            written |= ir_memory_of(memory, operand);
    }
    return written;
}

static ir_memory_set written_by(const ir_memory *memory, const ir_func *callee)
{
    return ir_map_get(&memory->body->program->writes, ir_map_key(callee), IR_SHARED_MEMORY);
}

ir_memory_set ir_memory_written(ir_memory *memory, const ir_inst *inst)
{
    /* Whatever gives up a reference may run a deinit. */
    ir_memory_set released = memory->body->program->has_observable_lifetimes ? IR_SHARED_MEMORY : 0;

    switch (inst->op) {
    case IR_OP_LOAD:
        return ir_inst_has_flag(inst, IR_FLAG_TAKE) ? written_through_operands(memory, inst) : 0;
    case IR_OP_STORE:
        return written_through_operands(memory, inst) |
               (ir_inst_has_flag(inst, IR_FLAG_ASSIGN) ? released : 0);
    case IR_OP_COPY_ADDR:
        return ir_memory_of(memory, ir_inst_operand(inst, 1)) | released |
               (ir_inst_has_flag(inst, IR_FLAG_TAKE) ? written_through_operands(memory, inst) : 0);
    case IR_OP_DESTROY_ADDR:
    case IR_OP_FIX_LIFETIME:
        return written_through_operands(memory, inst) | released;
    case IR_OP_IS_UNIQUE:
        return written_through_operands(memory, inst) | IR_REFERENCE_COUNTS;
    case IR_OP_INIT_ENUM_DATA_ADDR:
    case IR_OP_INJECT_ENUM_ADDR:
    case IR_OP_PARTIAL_APPLY:
    case IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR:
        return written_through_operands(memory, inst);
    case IR_OP_APPLY:
    case IR_OP_TRY_APPLY:
        return written_through_operands(memory, inst) |
               written_by(memory, ir_body_callee(memory->body, inst)) | released;
    case IR_OP_BUILTIN: {
        ir_primitive primitive = ir_body_builtin(memory->body, inst).primitive;

        if (primitive == IR_PRIM_ONCE)
            return written_by(memory, ir_body_function(memory->body, ir_inst_operand(inst, 1))) |
                   released;
        /* Input and output count as a write to anything, so that no check moves ahead of them. */
        if (primitive != IR_PRIM_UNKNOWN && primitive != IR_PRIM_PRINT_BYTE &&
            primitive != IR_PRIM_PRINT_ERROR_BYTE && primitive != IR_PRIM_HOST_RANDOM &&
            primitive != IR_PRIM_HOST_CLOCK && primitive != IR_PRIM_ONCE_CLAIM &&
            primitive != IR_PRIM_PIN && primitive != IR_PRIM_UNPIN)
            return 0;
        break;
    }
    case IR_OP_ALLOC_BOX:
    case IR_OP_ALLOC_GLOBAL:
    case IR_OP_ALLOC_REF:
    case IR_OP_ALLOC_STACK:
    case IR_OP_BR:
    case IR_OP_COND_BR:
    case IR_OP_COND_FAIL:
    case IR_OP_CONVERT_ESCAPE_TO_NOESCAPE:
    case IR_OP_COPY_VALUE:
    case IR_OP_RETURN:
    case IR_OP_SWITCH_ENUM:
    case IR_OP_SWITCH_ENUM_ADDR:
    case IR_OP_SWITCH_VALUE:
    case IR_OP_THROW:
    case IR_OP_UNREACHABLE:
        return 0;
    default:
        if (ir_op_has(inst->op, IR_PURE | IR_READS | IR_DEBUG))
            return 0;
    }
    return written_through_operands(memory, inst) | IR_SHARED_MEMORY;
}

ir_memory_set *ir_memory_written_by_blocks(ir_memory *memory)
{
    const ir_func *func = memory->body->func;
    ir_memory_set *written = IR_NEW(&memory->body->scratch, ir_memory_set, func->block_count);

    IR_FOR_EACH_BLOCK (block, func)
        IR_FOR_EACH_INST (inst, block)
            written[block->id] |= ir_memory_written(memory, inst);
    return written;
}

const ir_value *ir_object_root(const ir_value *reference)
{
    while (ir_value_made_by(reference, IR_OP_UPCAST) != NULL ||
           ir_value_made_by(reference, IR_OP_UNCHECKED_REF_CAST) != NULL)
        reference = ir_inst_operand(reference->inst, 0);
    return reference;
}

const ir_value *ir_address_object(const ir_value *address)
{
    const ir_inst *inst = ir_address_root(address)->inst;

    return inst != NULL && (inst->op == IR_OP_REF_ELEMENT_ADDR || inst->op == IR_OP_REF_TAIL_ADDR)
               ? ir_object_root(ir_inst_operand(inst, 0))
               : NULL;
}

bool ir_type_is_buffer(const ir_type *type)
{
    return type != NULL && type->kind == IR_TYPE_NAMED &&
           strcmp(type->name, "__ContiguousArrayStorageBase") == 0;
}

bool ir_is_count_address(const ir_value *address)
{
    const ir_inst *inst = ir_value_made_by(address, IR_OP_REF_ELEMENT_ADDR);

    return inst != NULL && ir_type_is_buffer(ir_inst_operand(inst, 0)->type) &&
           strcmp(ir_inst_member(inst)->name, "_count") == 0;
}

bool ir_call_makes_buffer(const ir_body *body, const ir_inst *inst)
{
    return inst->op == IR_OP_APPLY && ir_type_is_buffer(inst->results->type) &&
           ir_map_has(&body->program->buffer_makers, ir_map_key(ir_body_callee(body, inst)));
}

bool ir_object_is_new(const ir_body *body, const ir_value *object)
{
    return object->inst != NULL &&
           (object->inst->op == IR_OP_ALLOC_REF || ir_call_makes_buffer(body, object->inst));
}

/* The object within which a store or a take writes, or NULL. */
static const ir_value *object_written(const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_STORE:
        return ir_inst_has_flag(inst, IR_FLAG_ASSIGN) ? NULL
                                                      : ir_address_object(ir_inst_operand(inst, 1));
    case IR_OP_LOAD:
        return ir_address_object(ir_inst_operand(inst, 0));
    case IR_OP_COPY_ADDR:
        return ir_inst_has_flag(inst, IR_FLAG_INIT)
                   ? ir_address_object(ir_inst_operand(inst, !ir_inst_has_flag(inst, IR_FLAG_TAKE)))
                   : NULL;
    default:
        return NULL;
    }
}

/* No caller knows anything of the objects that the function makes, so writes to those are left
 * out. */
void ir_summarise_writes(ir_body *body)
{
    ir_memory memory = ir_memory_new(body);
    ir_memory_set written = 0;
    bool makes_buffer = ir_func_has_attribute(body->func, "noinline");

    IR_FOR_EACH_BLOCK (block, body->func) {
        if (block->last->op == IR_OP_UNREACHABLE)
            continue;
        if (block->last->op == IR_OP_RETURN)
            makes_buffer &= ir_object_is_new(body, ir_object_root(ir_inst_operand(block->last, 0)));
        IR_FOR_EACH_INST (inst, block) {
            ir_memory_set shared = ir_memory_written(&memory, inst) & IR_SHARED_MEMORY;
            const ir_value *object = object_written(inst);

            if (shared == 0 || inst->op == IR_OP_FIX_LIFETIME) {
                written |= shared;
            } else if (object == NULL || inst->op == IR_OP_COPY_ADDR ||
                       !ir_object_is_new(body, object)) {
                written |= shared;
                makes_buffer &= object != NULL && (object->block == body->func->first ||
                                                   ir_object_is_new(body, object));
            }
        }
    }
    ir_map_put(&body->program->writes, ir_map_key(body->func), written);
    if (makes_buffer)
        ir_map_put(&body->program->buffer_makers, ir_map_key(body->func), 1);
}
