/* The types of the operands and results of ordinary instructions. */
#include "verifier/verifier.h"

#include <stdlib.h>
#include <string.h>

/* What each operand must be: an Address, an Object, a Builtin.Int1, a builtin Integer, a Class
 * instance, a Metatype, a raw Pointer, a boX, a Function, a Reference that may be optional, or
 * anything (-). The last letter stands for all further operands. After `>` comes the same for the
 * result. */
static const char *const shapes[IR_OP_COUNT] = {
    [IR_OP_ADDRESS_TO_POINTER] = "A>P",
    [IR_OP_ALLOC_BOX] = "->X",
    [IR_OP_ALLOC_REF] = "I>C",
    [IR_OP_ASSIGN] = "OA",
    [IR_OP_BEGIN_ACCESS] = "A",
    [IR_OP_BEGIN_BORROW] = "O",
    [IR_OP_BEGIN_COW_MUTATION] = "O",
    [IR_OP_BIND_MEMORY] = "PI",
    [IR_OP_CHECKED_CAST_ADDR_BR] = "A",
    [IR_OP_CHECKED_CAST_BR] = "O",
    [IR_OP_CLASS_METHOD] = "C>F",
    [IR_OP_COND_BR] = "B-",
    [IR_OP_COND_FAIL] = "B",
    [IR_OP_CONVERT_ESCAPE_TO_NOESCAPE] = "F>F",
    [IR_OP_CONVERT_FUNCTION] = "F>F",
    [IR_OP_COPY_ADDR] = "A",
    [IR_OP_COPY_VALUE] = "O",
    [IR_OP_DEALLOC_BOX] = "X",
    [IR_OP_DEALLOC_REF] = "C",
    [IR_OP_DEINIT_EXISTENTIAL_ADDR] = "A",
    [IR_OP_DESTROY_ADDR] = "A",
    [IR_OP_DESTROY_VALUE] = "O",
    [IR_OP_DESTRUCTURE_STRUCT] = "O",
    [IR_OP_DESTRUCTURE_TUPLE] = "O",
    [IR_OP_DIFFERENTIABLE_FUNCTION] = "F",
    [IR_OP_DIFFERENTIABLE_FUNCTION_EXTRACT] = "F",
    [IR_OP_END_COW_MUTATION] = "O",
    [IR_OP_ENUM] = "O>O",
    [IR_OP_EXISTENTIAL_METATYPE] = "->M",
    [IR_OP_EXPLICIT_COPY_ADDR] = "A",
    [IR_OP_EXPLICIT_COPY_VALUE] = "O",
    [IR_OP_FUNCTION_REF] = "->F",
    [IR_OP_GLOBAL_ADDR] = "->A",
    [IR_OP_INDEX_ADDR] = "AI",
    [IR_OP_INDEX_RAW_POINTER] = "PI",
    [IR_OP_INIT_ENUM_DATA_ADDR] = "A",
    [IR_OP_INIT_EXISTENTIAL_ADDR] = "A",
    [IR_OP_INIT_EXISTENTIAL_METATYPE] = "M>M",
    [IR_OP_INIT_EXISTENTIAL_REF] = "C>O",
    [IR_OP_INJECT_ENUM_ADDR] = "A",
    [IR_OP_INTEGER_LITERAL] = "->I",
    [IR_OP_KEYPATH] = "->C",
    [IR_OP_LINEAR_FUNCTION] = "F",
    [IR_OP_LINEAR_FUNCTION_EXTRACT] = "F",
    [IR_OP_LOAD] = "A",
    [IR_OP_LOAD_BORROW] = "A",
    [IR_OP_LOAD_UNOWNED] = "A",
    [IR_OP_LOAD_WEAK] = "A",
    [IR_OP_METATYPE] = "->M",
    [IR_OP_MOVE_VALUE] = "O",
    [IR_OP_OPEN_EXISTENTIAL_ADDR] = "A>A",
    [IR_OP_OPEN_EXISTENTIAL_REF] = "C>O",
    [IR_OP_POINTER_TO_ADDRESS] = "P>A",
    [IR_OP_PROJECT_BOX] = "X",
    [IR_OP_RAW_POINTER_TO_REF] = "P>C",
    [IR_OP_REF_ELEMENT_ADDR] = "C",
    [IR_OP_REF_TAIL_ADDR] = "C",
    [IR_OP_REF_TO_RAW_POINTER] = "C>P",
    [IR_OP_REF_TO_UNMANAGED] = "R>O",
    [IR_OP_REF_TO_UNOWNED] = "R>O",
    [IR_OP_RELEASE_VALUE] = "O",
    [IR_OP_RETAIN_VALUE] = "O",
    [IR_OP_SELECT_ENUM] = "O",
    [IR_OP_SELECT_ENUM_ADDR] = "AO",
    [IR_OP_STORE] = "OA",
    [IR_OP_STORE_BORROW] = "OA",
    [IR_OP_STORE_UNOWNED] = "OA",
    [IR_OP_STORE_WEAK] = "OA",
    [IR_OP_STRONG_RELEASE] = "C",
    [IR_OP_STRONG_RETAIN] = "C",
    [IR_OP_STRUCT] = "O>O",
    [IR_OP_STRUCT_ELEMENT_ADDR] = "A",
    [IR_OP_STRUCT_EXTRACT] = "O",
    [IR_OP_SWITCH_ENUM] = "O",
    [IR_OP_SWITCH_ENUM_ADDR] = "A",
    [IR_OP_SWITCH_VALUE] = "O",
    [IR_OP_THIN_TO_THICK_FUNCTION] = "F>F",
    [IR_OP_TUPLE] = "O",
    [IR_OP_TUPLE_ELEMENT_ADDR] = "A",
    [IR_OP_TUPLE_EXTRACT] = "O",
    [IR_OP_UNCHECKED_ADDR_CAST] = "A>A",
    [IR_OP_UNCHECKED_BITWISE_CAST] = "O>O",
    [IR_OP_UNCHECKED_ENUM_DATA] = "O",
    [IR_OP_UNCHECKED_REF_CAST] = "R>R",
    [IR_OP_UNCHECKED_REF_CAST_ADDR] = "A",
    [IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR] = "A",
    [IR_OP_UNCHECKED_TRIVIAL_BIT_CAST] = "O>O",
    [IR_OP_UNCONDITIONAL_CHECKED_CAST] = "O",
    [IR_OP_UNMANAGED_TO_REF] = "O>R",
    [IR_OP_UNOWNED_TO_REF] = "O>R",
    [IR_OP_UPCAST] = "O>O",
    [IR_OP_VALUE_METATYPE] = "->M",
    [IR_OP_WITNESS_METHOD] = "->F",
};

static bool is_builtin(const ir_type *type, const char *prefix)
{
    return type->kind == IR_TYPE_BUILTIN && strncmp(type->name, prefix, strlen(prefix)) == 0;
}

static bool may_be_reference(ir_verifier *v, const ir_type *type)
{
    if (type->kind == IR_TYPE_BUILTIN)
        return ir_type_is_trivial(v->module, NULL, type) != IR_YES;
    ir_layout_kind kind = ir_type_layout(v->module, type)->kind;

    return kind == IR_LAYOUT_CLASS || kind == IR_LAYOUT_UNKNOWN;
}

/* What a type of this shape is, if `written` is known not to be one; otherwise NULL. */
static const char *unmet_shape(ir_verifier *v, const ir_type *written, char shape)
{
    if (written == NULL || shape == '-')
        return NULL;
    if (shape == 'A')
        return ir_type_is_address(written) ? NULL : "an address";
    if (ir_type_is_address(written))
        return "an object";
    const ir_type *type = shape == 'O' ? NULL : ir_verifier_known_type(v, written);

    switch (type == NULL ? '-' : shape) {
    case 'B':
        return type->kind == IR_TYPE_BUILTIN && strcmp(type->name, "Int1") == 0 ? NULL
                                                                                : "a Builtin.Int1";
    case 'C':
        return may_be_reference(v, type) ? NULL : "a reference";
    case 'F':
        return type->signature != NULL ? NULL : "a function";
    case 'I':
        return is_builtin(type, "Int") || is_builtin(type, "Word") ? NULL : "a builtin integer";
    case 'M':
        return type->kind == IR_TYPE_METATYPE ? NULL : "a metatype";
    case 'P':
        return is_builtin(type, "RawPointer") ? NULL : "a Builtin.RawPointer";
    case 'R':
        return may_be_reference(v, type) || ir_type_layout(v->module, type)->kind == IR_LAYOUT_ENUM
                   ? NULL
                   : "a reference";
    case 'X':
        return type->kind == IR_TYPE_BOX ? NULL : "a box";
    default:
        return NULL;
    }
}

static void check_shapes(ir_verifier *v, const ir_inst *inst, const char *shape)
{
    const char *wanted;

    for (uint32_t i = 0; i < inst->operand_count; i++) {
        if (i > 0 && shape[1] != '\0' && shape[1] != '>')
            shape++;
        if ((wanted = unmet_shape(v, ir_operand_type(v, inst, i), *shape)) != NULL)
            ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s needs %s, but %s has type %s",
                               ir_op_name(inst->op), wanted,
                               ir_verifier_value(v, ir_inst_operand(inst, i)),
                               ir_verifier_type(v, ir_operand_type(v, inst, i)));
    }
    while (*shape != '\0' && *shape != '>')
        shape++;
    if (*shape == '>' && inst->result_count == 1 &&
        (wanted = unmet_shape(v, inst->results[0].type, shape[1])) != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s makes %s, not %s",
                           ir_op_name(inst->op), wanted,
                           ir_verifier_type(v, inst->results[0].type));
}

static void check_written_types(ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const ir_type *written = inst->operands[i].written;
        const ir_type *actual = ir_operand_type(v, inst, i);

        if (written != NULL && written != actual && ir_verifier_types_differ(v, written, actual))
            ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE,
                               "%s has type %s, but is written with %s",
                               ir_verifier_value(v, ir_inst_operand(inst, i)),
                               ir_verifier_type(v, actual), ir_verifier_type(v, written));
    }
}

static void check_float_literal(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *type = ir_verifier_known_type(v, ir_inst_type(inst));

    if (type != NULL && !is_builtin(type, "FP"))
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE,
                           "float_literal makes a builtin float, not %s",
                           ir_verifier_type(v, ir_inst_type(inst)));
}

static void check_box_field(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *box = ir_verifier_known_type(v, ir_operand_type(v, inst, 0));
    const ir_field *index = ir_inst_field(inst, IR_FIELD_NUMBER);

    if (box != NULL && index != NULL && strtoul(index->name, NULL, 10) >= box->count)
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "%s has only %u field%s",
                           ir_verifier_type(v, box), box->count, ir_plural(box->count));
}

static void check_relations(ir_verifier *v, const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_STORE:
    case IR_OP_STORE_BORROW:
    case IR_OP_ASSIGN:
        ir_verifier_expect_operand(v, inst, 0, ir_type_object(ir_operand_type(v, inst, 1)),
                                   IR_FAULT_OPERAND_TYPE);
        break;
    case IR_OP_COPY_ADDR:
    case IR_OP_EXPLICIT_COPY_ADDR:
        ir_verifier_expect_operand(v, inst, 0, ir_operand_type(v, inst, 1), IR_FAULT_OPERAND_TYPE);
        break;
    case IR_OP_FUNCTION_REF:
    case IR_OP_GLOBAL_ADDR:
        ir_check_reference(v, inst);
        break;
    case IR_OP_PROJECT_BOX:
        check_box_field(v, inst);
        break;
    case IR_OP_FLOAT_LITERAL:
        check_float_literal(v, inst);
        break;
    case IR_OP_BUILTIN:
        ir_check_builtin(v, inst);
        break;
    default:
        break;
    }
}

/* A result's type is no better than the operand's or the layout that it was inferred from. */
static bool infers_by_guess(ir_verifier *v, const ir_inst *inst)
{
    ir_type_rule rule = ir_op_type_rule(inst->op);

    if (rule == IR_RULE_YIELDS)
        return v->has_opaque_values;
    if (rule == IR_RULE_PART || rule == IR_RULE_PART_ADDRESS || rule == IR_RULE_PARTS)
        return !ir_layout_is_exact(
            ir_type_layout(v->module, ir_type_object(ir_operand_type(v, inst, 0))));
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand_type(v, inst, i) == NULL)
            return ir_inst_type(inst) == NULL;
    return false;
}

void ir_note_guessed_types(ir_verifier *v, const ir_inst *inst)
{
    if (inst->result_count > 0 && (v->rejected == inst || infers_by_guess(v, inst)))
        for (uint32_t i = 0; i < inst->result_count; i++)
            ir_bitset_add(&v->has_guessed_type, inst->results[i].id);
}

void ir_check_types(ir_verifier *v, const ir_inst *inst)
{
    check_written_types(v, inst);
    if (shapes[inst->op] != NULL)
        check_shapes(v, inst, shapes[inst->op]);
    check_relations(v, inst);
}
