/* Checking that each component of a `keypath` takes what the last one gives. */
#include "opt/passes/key_path_plan.h"

#include "ir/key_path.h"
#include "ir/types/generics.h"

typedef struct planner {
    ir_body *body;
    const ir_inst *literal;
    ir_key_path_plan *plan;
    const ir_key_path_component *written; /* the one in hand */
} planner;

static bool plan_stored(const planner *p, ir_component *c, const ir_type *base)
{
    for (int generation = 0; base != NULL && generation < IR_TYPE_MAX_DEPTH; generation++) {
        const ir_layout *layout = ir_body_layout(p->body, base);

        c->part = ir_key_path_part(p->written, layout);
        if (c->part < layout->count) {
            c->kind = layout->kind == IR_LAYOUT_CLASS ? IR_COMPONENT_FIELD : IR_COMPONENT_STORED;
            c->owner = base;
            c->type = layout->parts[c->part].type;
            return layout->kind != IR_LAYOUT_ENUM && !ir_layout_is_modelled(layout) &&
                   c->type != NULL && c->type->kind != IR_TYPE_MODIFIED;
        }
        base = layout->superclass;
    }
    return false;
}

static const ir_signature *accessor_signature(const planner *p, const ir_field *accessor)
{
    ir_module *module = p->body->func->module;

    if (accessor == NULL)
        return NULL;
    const ir_type *type = accessor[1].type;

    type = type->generics != NULL ? ir_type_apply(module, type, p->plan->substitutions)
                                  : ir_type_canonical(module, type);
    return type == NULL ? NULL : type->signature;
}

static bool plan_indices(const planner *p, ir_component *c)
{
    uint32_t count = p->written->index_count;
    ir_value **values = IR_NEW(&p->body->scratch, ir_value *, count);
    const ir_type **types = IR_NEW(&p->body->scratch, const ir_type *, count);

    for (uint32_t i = 0; i < count; i++) {
        if (p->written->indices[i] >= p->literal->operand_count)
            return false;
        values[i] = ir_inst_operand(p->literal, p->written->indices[i]);
        types[i] = values[i]->type;
        if (types[i] == NULL || ir_type_is_address(types[i]))
            return false;
    }
    c->indices = (ir_values){values, count};
    c->index_type =
        count == 1 ? types[0] : ir_type_tuple(p->body->func->module, (ir_type_list){types, count});
    return true;
}

/* Whether the parameters from `first` on are the base and any indices, all in memory. */
static bool takes_base(const planner *p, const ir_component *c, const ir_signature *signature,
                       uint32_t first, const ir_type *base)
{
    const ir_param *params = signature->params + first;

    return signature->param_count == first + 1 + (c->indices.count > 0) &&
           ir_convention_is_indirect(params[0].convention) &&
           ir_body_same_type(p->body, params[0].type, base) &&
           (c->indices.count == 0 || (params[1].convention == IR_IN_GUARANTEED &&
                                      ir_body_same_type(p->body, params[1].type, c->index_type)));
}

static bool plan_computed(const planner *p, ir_component *c, const ir_type *base)
{
    c->getter = p->written->functions[IR_KEY_PATH_GETTER];
    c->setter = p->written->functions[IR_KEY_PATH_SETTER];
    const ir_signature *get = accessor_signature(p, c->getter);
    const ir_signature *set = accessor_signature(p, c->setter);

    if (get == NULL || get->result_count != 1 || get->results[0].convention != IR_OUT ||
        !plan_indices(p, c) || !takes_base(p, c, get, 0, base))
        return false;
    c->type = get->results[0].type;
    if (set == NULL || !takes_base(p, c, set, 1, base) ||
        set->params[0].convention != IR_IN_GUARANTEED)
        c->setter = NULL;
    return !ir_type_has_opened(c->type) && !ir_type_has_opened(c->index_type);
}

static bool plan_component(const planner *p, ir_component *c, const ir_type *base)
{
    ir_key_path_kind kind = p->written->kind;

    base = ir_type_canonical(p->body->func->module, base);
    if (kind == IR_KEY_PATH_METHOD)
        return false;
    if (kind == IR_KEY_PATH_STORED)
        return plan_stored(p, c, base);
    c->kind = kind == IR_KEY_PATH_COMPUTED ? IR_COMPONENT_COMPUTED
              : kind == IR_KEY_PATH_FORCE  ? IR_COMPONENT_FORCE
              : kind == IR_KEY_PATH_CHAIN  ? IR_COMPONENT_CHAIN
                                           : IR_COMPONENT_WRAP;
    if (kind == IR_KEY_PATH_COMPUTED)
        return plan_computed(p, c, base);
    c->type = kind == IR_KEY_PATH_WRAP ? ir_type_optional(p->body->func->module, base)
                                       : ir_type_optional_payload(base);
    return c->type != NULL;
}

/* A write reaches back from the last component to the first object, or `nonmutating` setter. */
static bool plan_writes(const planner *p)
{
    bool writes = true;

    for (uint32_t i = p->plan->count; i-- > 0 && writes;) {
        ir_component *c = &p->plan->components[i];

        c->is_written = true;
        if (c->kind == IR_COMPONENT_COMPUTED && c->setter == NULL)
            return false;
        writes = c->kind == IR_COMPONENT_COMPUTED
                     ? ir_param_is_inout(accessor_signature(p, c->setter)->params[1])
                     : c->kind != IR_COMPONENT_FIELD;
    }
    p->plan->writes_root = writes;
    return true;
}

bool ir_plan_key_path(ir_body *body, const ir_inst *literal, const ir_type *root,
                      const ir_type *value, bool writes, ir_key_path_plan *plan)
{
    ir_key_path path = ir_key_path_read(literal, &body->scratch);
    planner p = {body, literal, .plan = plan};
    const ir_type *type = root;

    if (path.count > IR_MAX_KEY_PATH_COMPONENTS)
        return false;
    *plan = (ir_key_path_plan){.substitutions = path.arguments, .count = path.count};
    for (uint32_t i = 0; i < path.count; i++) {
        ir_component *c = &plan->components[i];

        p.written = &path.components[i];
        if (!plan_component(&p, c, type) || (c->kind == IR_COMPONENT_WRAP && i + 1 < path.count))
            return false;
        type = c->type;
    }
    return ir_body_same_type(body, type, value) && (!writes || plan_writes(&p));
}
