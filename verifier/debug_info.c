/* The source variables that debug_value, alloc_stack and alloc_box describe. */
#include "verifier/verifier.h"

#include <stdlib.h>
#include <string.h>

/* What one instruction says of its variable. Any part may be NULL. */
typedef struct variable {
    ir_name name, argument, expression, scope;
    const ir_type *type;
} variable;

static variable variable_of(const ir_inst *inst)
{
    variable found = {0};

    /* The first type of an allocation is its own. */
    for (uint32_t i = 0, types = inst->op == IR_OP_DEBUG_VALUE; i < inst->field_count; i++) {
        const ir_field *field = &inst->fields[i];

        if (field->kind == IR_FIELD_STRING)
            found.name = field->name;
        else if (field->kind == IR_FIELD_NUMBER)
            found.argument = field->name;
        else if (field->kind == IR_FIELD_SCOPE)
            found.scope = field->name;
        else if (field->kind == IR_FIELD_BRACES ||
                 (field->kind == IR_FIELD_WORD && field->name[0] == 'o'))
            found.expression = field->name;
        else if (field->kind == IR_FIELD_TYPE && types++ > 0)
            found.type = field->type;
    }
    return found;
}

static void check_expression(ir_verifier *v, const ir_inst *inst, const char *expression)
{
    const char *fragment = strstr(expression, "op_fragment");

    for (const char *at = fragment; at != NULL && (at = strstr(at + 1, ":op_")) != NULL;)
        if (strncmp(at, ":op_fragment", strlen(":op_fragment")) != 0 &&
            strncmp(at, ":op_tuple_fragment", strlen(":op_tuple_fragment")) != 0)
            ir_verifier_reject(v, inst, IR_FAULT_DEBUG_INFO,
                               "a fragment must come last in a debug expression");
}

static void check_scope(ir_verifier *v, const ir_inst *inst, ir_name variable_scope)
{
    if (inst->notes == NULL || inst->notes->scope == NULL)
        return;
    ir_name of_variable = ir_map_get_pointer(v->scope_functions, variable_scope);
    ir_name of_inst = ir_map_get_pointer(v->scope_functions, inst->notes->scope);

    if (of_variable != NULL && of_inst != NULL && of_variable != of_inst)
        ir_verifier_reject(v, inst, IR_FAULT_DEBUG_INFO,
                           "the variable's scope lies in @%s, but the instruction's in @%s",
                           of_variable, of_inst);
}

/* A function opens by describing all its parameters in turn and then its error, unless it is a
 * thunk. A captured variable is described by its address in the box. */
static bool is_in_prologue(const ir_verifier *v, const ir_inst *inst)
{
    const ir_block *entry = v->func->first;
    const ir_inst *next = entry->first;
    bool is_found = false;

    if (inst->block != entry || inst->op != IR_OP_DEBUG_VALUE)
        return false;
    for (uint32_t i = ir_signature_first_param(v->signature); i < entry->argument_count; i++) {
        const ir_value *described = entry->arguments[i];

        if (next->op == IR_OP_PROJECT_BOX && ir_inst_operand(next, 0) == described) {
            described = &next->results[0];
            next = next->next;
        }
        if (next->op != IR_OP_DEBUG_VALUE || ir_inst_operand(next, 0) != described)
            return false;
        is_found |= next == inst;
        next = next->next;
    }
    is_found |= next == inst && v->signature->error.type != NULL &&
                ir_value_is_undef(ir_inst_operand(inst, 0)) && ir_inst_variable(inst) != NULL &&
                strcmp(ir_inst_variable(inst), "$error") == 0;
    for (uint32_t i = 0; is_found && i < v->func->attribute_count; i++)
        is_found = strstr(v->func->attributes[i], "thunk") == NULL;
    return is_found;
}

/* An inlined function's arguments keep their numbers, and only scopes are sure to tell them apart.
 */
static bool may_be_inlined(const ir_verifier *v, const ir_inst *inst, variable described)
{
    ir_name scope = described.scope != NULL ? described.scope
                    : inst->notes != NULL   ? inst->notes->scope
                                            : NULL;

    if (scope != NULL)
        return ir_map_get_pointer(v->own_scopes, scope) == NULL;
    return v->func->is_edited || (v->module->stage != IR_STAGE_RAW && v->func->name[0] == '$' &&
                                  !is_in_prologue(v, inst));
}

/* NULL unless a debug_value describes the whole variable by its value or its address. */
static const ir_type *plain_type_of(ir_verifier *v, const ir_inst *inst)
{
    variable described = variable_of(inst);
    const ir_type *type =
        inst->op == IR_OP_DEBUG_VALUE && described.type == NULL && described.expression == NULL
            ? ir_verifier_plain_type(v, ir_operand_type(v, inst, 0))
            : NULL;

    return type != NULL && type->kind != IR_TYPE_BOX ? type : NULL;
}

static void check_argument(ir_verifier *v, const ir_inst *inst, variable described)
{
    const ir_inst *earlier = ir_map_get_pointer(&v->debug_arguments, described.argument);

    if (earlier == NULL) {
        ir_map_put_pointer(&v->debug_arguments, described.argument, inst);
    } else if (variable_of(earlier).name != described.name) {
        ir_verifier_reject(v, inst, IR_FAULT_DEBUG_INFO, "argument %s has another name already",
                           described.argument);
        ir_verifier_note(v, ir_inst_span(earlier), "it is named here");
    } else if (!v->options->checks_exempt && !v->is_linked &&
               ir_verifier_types_differ(v, plain_type_of(v, earlier), plain_type_of(v, inst))) {
        ir_verifier_reject(v, inst, IR_FAULT_DEBUG_INFO, "argument %s has another type already",
                           described.argument);
        ir_verifier_note(v, ir_inst_span(earlier), "it is described here");
    }
}

/* A variable that lives in a box may be described by that box. */
static bool describes_another_type(ir_verifier *v, const ir_inst *inst, const ir_type *type)
{
    const ir_type *operand = ir_operand_type(v, inst, 0);

    if (!ir_verifier_is_no_lowering(v, operand, type))
        return false;
    const ir_type *content = ir_type_box_content(ir_verifier_plain_type(v, operand));

    return content == NULL || ir_verifier_is_no_lowering(v, content, type);
}

void ir_check_debug_variable(ir_verifier *v, const ir_inst *inst)
{
    variable described = variable_of(inst);

    if (described.expression != NULL)
        check_expression(v, inst, described.expression);
    else if (inst->op == IR_OP_DEBUG_VALUE && describes_another_type(v, inst, described.type))
        ir_verifier_reject(v, inst, IR_FAULT_DEBUG_INFO,
                           "without an expression, the variable must have its operand's type");
    if (described.scope != NULL)
        check_scope(v, inst, described.scope);
    if (described.argument != NULL && !may_be_inlined(v, inst, described))
        check_argument(v, inst, described);
}
