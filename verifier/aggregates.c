/* Structs, tuples, enums and classes: what is made of parts, or selects one, against the layout. */
#include "ir/types/generics.h"
#include "ir/types/type_store.h"
#include "verifier/verifier.h"

#include <string.h>

static const char *const kind_names[] = {
    [IR_LAYOUT_TUPLE] = "a tuple",
    [IR_LAYOUT_STRUCT] = "a struct",
    [IR_LAYOUT_ENUM] = "an enum",
    [IR_LAYOUT_CLASS] = "a class",
};

/* A generic parameter that no requirement makes the same as a concrete type. */
static bool is_free_parameter(ir_verifier *v, const ir_type *type)
{
    return type != NULL && ir_generics_has(v->generics, type) &&
           ir_verifier_types_differ(v, type, ir_type_tuple(v->module, (ir_type_list){0}));
}

/* The layout of the object in `written`; NULL if it is unknown, or not of the `kind` needed. */
static const ir_layout *expect_layout(ir_verifier *v, const ir_inst *inst, const ir_type *written,
                                      ir_layout_kind kind)
{
    const ir_type *type = ir_verifier_known_type(v, ir_type_object(written));
    const ir_layout *layout = ir_type_layout(v->module, type);

    if (layout->kind == kind)
        return ir_layout_is_exact(layout) ? layout : NULL;
    if (type != NULL ? layout->kind != IR_LAYOUT_UNKNOWN || type->kind == IR_TYPE_BUILTIN
                     : kind != IR_LAYOUT_CLASS && is_free_parameter(v, ir_type_object(written)))
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "%s needs %s, not %s", ir_op_name(inst->op),
                           kind_names[kind], ir_verifier_type(v, ir_type_object(written)));
    return NULL;
}

static const ir_part *expect_member(ir_verifier *v, const ir_inst *inst, const ir_layout *layout,
                                    const ir_member *member)
{
    uint32_t index = ir_layout_find(layout, member->name);

    if (index < layout->count)
        return &layout->parts[index];
    const ir_decl *decl = ir_decl_member(&v->module->types->decls.library, layout->owner);

    /* Inlined library code may use a case that is not for clients, which the prelude lacks. An
     * imported enum may be named like one of Foundation's, with no symbol to show it. */
    if (layout->is_from_prelude && layout->kind == IR_LAYOUT_ENUM &&
        (member->name[0] == '_' || (decl != NULL && ir_prefix_is_replaceable(decl->prefix))))
        return NULL;
    ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "%s has no %s %s", layout->owner,
                       layout->kind == IR_LAYOUT_ENUM ? "case" : "stored property", member->name);
    return NULL;
}

/* One type of the library may stand for another, where the prelude only models them. */
static bool is_another_type(ir_verifier *v, ir_name name, const ir_layout *layout, bool is_exact)
{
    const ir_layout *named =
        name == NULL
            ? layout
            : ir_type_layout(v->module, ir_type_named(v->module, NULL, name, (ir_type_list){0}));

    return named->owner != NULL && named->owner != layout->owner &&
           (is_exact || !named->is_from_prelude);
}

/* The part that the instruction's member names in its first operand, if that can be told. */
static const ir_part *selected_member(ir_verifier *v, const ir_inst *inst, ir_layout_kind kind)
{
    const ir_layout *layout = expect_layout(v, inst, ir_operand_type(v, inst, 0), kind);
    const ir_layout *whole =
        layout != NULL
            ? layout
            : ir_type_layout(v->module, ir_verifier_known_type(
                                            v, ir_type_object(ir_operand_type(v, inst, 0))));
    const ir_member *member = ir_inst_member(inst);

    if (whole->owner != NULL && member->owner != whole->owner &&
        is_another_type(v, member->owner, whole, layout != NULL))
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "#%s is not a member of %s", member->spelling,
                           whole->owner);
    return layout == NULL ? NULL : expect_member(v, inst, layout, member);
}

static void check_construction(ir_verifier *v, const ir_inst *inst, ir_layout_kind kind)
{
    const ir_layout *layout = expect_layout(v, inst, ir_inst_type(inst), kind);

    if (layout == NULL)
        return;
    if (layout->count != inst->operand_count)
        ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s is made of %u value%s, not %u",
                           ir_verifier_type(v, ir_inst_type(inst)), layout->count,
                           ir_plural(layout->count), inst->operand_count);
    for (uint32_t i = 0; i < layout->count && i < inst->operand_count; i++)
        ir_verifier_expect_unwrapped(v, inst, i, layout->parts[i].type, IR_FAULT_OPERAND_TYPE);
}

static void check_destructuring(ir_verifier *v, const ir_inst *inst, ir_layout_kind kind)
{
    const ir_layout *layout = expect_layout(v, inst, ir_operand_type(v, inst, 0), kind);

    if (layout != NULL && layout->count != inst->result_count && !inst->hides_results)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s comes apart into %u value%s, not %u",
                           ir_verifier_type(v, ir_operand_type(v, inst, 0)), layout->count,
                           ir_plural(layout->count), inst->result_count);
}

static const ir_decl *operand_decl(ir_verifier *v, const ir_inst *inst)
{
    return ir_verifier_sure_decl(v, ir_verifier_plain_type(v, ir_operand_type(v, inst, 0)));
}

/* Taking a value apart would skip its deinit. */
static void check_deinit_is_dropped(ir_verifier *v, const ir_inst *inst)
{
    const ir_value *value = ir_inst_operand(inst, 0);
    const ir_decl *decl = v->func->is_ossa && !v->func->is_edited ? operand_decl(v, inst) : NULL;

    if (decl == NULL || !(decl->flags & IR_DECL_HAS_DEINIT))
        return;
    for (int depth = 0; value->inst != NULL && value->inst->op != IR_OP_DROP_DEINIT; depth++) {
        if (!ir_op_has(value->inst->op, IR_IDENTITY) || depth == IR_TYPE_MAX_DEPTH)
            break;
        value = ir_inst_operand(value->inst, 0);
    }
    if (!ir_verifier_is_faulty(v, value) &&
        (value->inst == NULL || value->inst->op != IR_OP_DROP_DEINIT))
        ir_verifier_reject(v, inst, IR_FAULT_DEINIT,
                           "%s has a deinit, so it needs a drop_deinit first", decl->name);
}

static void check_drop_deinit(ir_verifier *v, const ir_inst *inst)
{
    const ir_decl *decl = operand_decl(v, inst);
    const ir_type *type = ir_type_object(ir_operand_type(v, inst, 0));

    if (decl != NULL && !ir_type_layout(v->module, type)->is_from_prelude &&
        (decl->kind == IR_DECL_CLASS || !(decl->flags & IR_DECL_HAS_DEINIT)))
        ir_verifier_reject(v, inst, IR_FAULT_DEINIT, "%s is no struct or enum with a deinit",
                           ir_verifier_type(v, type));
}

static void check_element(ir_verifier *v, const ir_inst *inst)
{
    const ir_type *tuple = ir_type_object(ir_operand_type(v, inst, 0));
    const ir_layout *layout = expect_layout(v, inst, tuple, IR_LAYOUT_TUPLE);

    if (layout != NULL && ir_inst_part(inst, tuple) >= layout->count)
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "%s has no element %s",
                           ir_verifier_type(v, tuple), ir_inst_number(inst));
}

static void check_enum(ir_verifier *v, const ir_inst *inst)
{
    const ir_layout *layout = expect_layout(v, inst, ir_inst_type(inst), IR_LAYOUT_ENUM);
    const ir_part *part =
        layout == NULL ? NULL : expect_member(v, inst, layout, ir_inst_member(inst));

    if (part != NULL && (part->type != NULL) != (inst->operand_count > 0))
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "the case %s %s payload", part->name,
                           part->type != NULL ? "needs a" : "has no");
    else if (part != NULL && part->type != NULL)
        ir_verifier_expect_unwrapped(v, inst, 0, part->type, IR_FAULT_OPERAND_TYPE);
}

static void check_payload(ir_verifier *v, const ir_inst *inst)
{
    const ir_part *part = selected_member(v, inst, IR_LAYOUT_ENUM);

    if (part != NULL && part->type == NULL)
        ir_verifier_reject(v, inst, IR_FAULT_MEMBER, "the case %s has no payload", part->name);
}

/* The cases that one switch or select has named so far. */
typedef struct coverage {
    const ir_layout *layout;
    ir_bitset covered;
} coverage;

static coverage begin_coverage(ir_verifier *v, const ir_inst *inst)
{
    const ir_layout *layout = expect_layout(v, inst, ir_operand_type(v, inst, 0), IR_LAYOUT_ENUM);

    return (coverage){layout, ir_bitset_new(&v->arena, layout == NULL ? 0 : layout->count)};
}

/* Cases mostly come in their order, so `guess` saves a search of a large enum for each. */
static const ir_part *cover(ir_verifier *v, const ir_inst *inst, coverage *cases,
                            const ir_member *member, uint32_t guess)
{
    const ir_layout *layout = cases->layout;
    const ir_part *part = guess < layout->count && layout->parts[guess].name == member->name
                              ? &layout->parts[guess]
                              : expect_member(v, inst, layout, member);

    if (part != NULL && !ir_bitset_add(&cases->covered, (uint32_t)(part - layout->parts)))
        ir_verifier_reject(v, inst, IR_FAULT_ENUM_CASES, "the case %s is listed twice", part->name);
    return part;
}

static void expect_all_cases(ir_verifier *v, const ir_inst *inst, const coverage *cases)
{
    for (uint32_t i = 0; i < cases->layout->count; i++)
        if (!ir_bitset_has(&cases->covered, i))
            ir_verifier_reject(v, inst, IR_FAULT_ENUM_CASES,
                               "the case %s is not covered, and there is no default",
                               cases->layout->parts[i].name);
}

/* Only OSSA has to take the payload, so that its lifetime can be ended. */
static void check_case_block(ir_verifier *v, const ir_inst *inst, const ir_edge *edge,
                             const ir_part *part)
{
    bool has_payload = inst->op == IR_OP_SWITCH_ENUM && part->type != NULL;

    if (!has_payload)
        ir_verifier_expect_block(v, inst, edge->target, 0, NULL);
    else if (v->func->is_ossa || edge->target->argument_count > 0)
        ir_verifier_expect_block(v, inst, edge->target, 1, part->type);
}

/* In OSSA the default takes the enum back, or the payload of the one case that is left. */
static void check_default_block(ir_verifier *v, const ir_inst *inst, const coverage *cases)
{
    const ir_block *target = inst->edges[inst->edge_count - 1].target;
    bool is_for_one_case = inst->edge_count == cases->layout->count;

    if (inst->op == IR_OP_SWITCH_ENUM_ADDR || (!v->func->is_ossa && !v->is_swift5))
        ir_verifier_expect_block(v, inst, target, 0, NULL);
    else if (!is_for_one_case && !v->is_swift5)
        ir_verifier_expect_block(v, inst, target, 1, ir_operand_type(v, inst, 0));
}

static void check_switch(ir_verifier *v, const ir_inst *inst)
{
    coverage cases = begin_coverage(v, inst);

    if (cases.layout == NULL)
        return;
    for (uint32_t i = 0; i < inst->edge_count; i++) {
        if (inst->edges[i].label == NULL) {
            check_default_block(v, inst, &cases);
            return;
        }
        const ir_part *part = cover(v, inst, &cases, inst->edges[i].label, i);

        if (part != NULL)
            check_case_block(v, inst, &inst->edges[i], part);
    }
    expect_all_cases(v, inst, &cases);
}

static void check_select(ir_verifier *v, const ir_inst *inst)
{
    coverage cases = begin_coverage(v, inst);
    uint32_t count = 0;

    for (uint32_t i = 1; i < inst->operand_count; i++)
        ir_verifier_expect_operand(v, inst, i, ir_inst_type(inst), IR_FAULT_OPERAND_TYPE);
    if (cases.layout == NULL)
        return;
    for (uint32_t i = 0; i < inst->field_count; i++)
        if (inst->fields[i].kind == IR_FIELD_MEMBER)
            cover(v, inst, &cases, inst->fields[i].member, count++);
    if (count + 1 == inst->operand_count)
        expect_all_cases(v, inst, &cases);
}

void ir_check_aggregate(ir_verifier *v, const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_STRUCT:
        check_construction(v, inst, IR_LAYOUT_STRUCT);
        break;
    case IR_OP_TUPLE:
        check_construction(v, inst, IR_LAYOUT_TUPLE);
        break;
    case IR_OP_DESTRUCTURE_STRUCT:
        check_destructuring(v, inst, IR_LAYOUT_STRUCT);
        check_deinit_is_dropped(v, inst);
        break;
    case IR_OP_DROP_DEINIT:
        check_drop_deinit(v, inst);
        break;
    case IR_OP_DESTRUCTURE_TUPLE:
        check_destructuring(v, inst, IR_LAYOUT_TUPLE);
        break;
    case IR_OP_STRUCT_EXTRACT:
    case IR_OP_STRUCT_ELEMENT_ADDR:
        selected_member(v, inst, IR_LAYOUT_STRUCT);
        break;
    case IR_OP_REF_ELEMENT_ADDR:
        selected_member(v, inst, IR_LAYOUT_CLASS);
        break;
    case IR_OP_INJECT_ENUM_ADDR:
        selected_member(v, inst, IR_LAYOUT_ENUM);
        break;
    case IR_OP_TUPLE_EXTRACT:
    case IR_OP_TUPLE_ELEMENT_ADDR:
        check_element(v, inst);
        break;
    case IR_OP_ENUM:
        check_enum(v, inst);
        break;
    case IR_OP_UNCHECKED_ENUM_DATA:
    case IR_OP_INIT_ENUM_DATA_ADDR:
    case IR_OP_UNCHECKED_BORROW_ENUM_DATA_ADDR:
    case IR_OP_UNCHECKED_INPLACE_ENUM_DATA_ADDR:
    case IR_OP_UNCHECKED_TAKE_ENUM_DATA_ADDR:
        check_payload(v, inst);
        break;
    case IR_OP_SWITCH_ENUM:
    case IR_OP_SWITCH_ENUM_ADDR:
        check_switch(v, inst);
        break;
    case IR_OP_SELECT_ENUM:
    case IR_OP_SELECT_ENUM_ADDR:
        check_select(v, inst);
        break;
    default:
        break;
    }
}
