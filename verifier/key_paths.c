/* Key path literals: each component leads from the type before it to its own. */
#include "ir/key_path.h"
#include "ir/types/type_store.h"
#include "verifier/kinds.h"
#include "verifier/methods.h"

typedef struct path {
    ir_verifier *v;
    const ir_inst *inst;
    const ir_type *base, *type; /* before and after the component in hand; formal */
} path;

static void expect_type(const path *p, const char *what, const ir_type *found,
                        const ir_type *expected)
{
    if (ir_verifier_is_no_lowering(p->v, found, expected))
        ir_verifier_reject(p->v, p->inst, IR_FAULT_KEY_PATH, "%s is %s, but the key path needs %s",
                           what, ir_verifier_type(p->v, found), ir_verifier_type(p->v, expected));
}

static void check_stored_property(const path *p, const ir_member *member)
{
    const ir_layout *layout = ir_type_layout(p->v->module, ir_verifier_known_type(p->v, p->base));

    if (layout->owner != member->owner)
        layout = ir_type_layout(p->v->module, ir_method_owner(p->v, member));
    uint32_t index = ir_layout_find(layout, member->name);
    const ir_type *stored =
        ir_layout_is_exact(layout) && index < layout->count ? layout->parts[index].type : NULL;

    /* Weak storage is read as a strong reference. */
    if (stored != NULL && stored->kind != IR_TYPE_MODIFIED)
        expect_type(p, ir_arena_printf(&p->v->arena, "#%s", member->spelling), stored, p->type);
}

static void check_tuple_element(const path *p, const char *digits)
{
    const ir_type *tuple = ir_verifier_known_type(p->v, p->base);
    unsigned long index = strtoul(digits, NULL, 10);

    if (tuple != NULL && (tuple->kind != IR_TYPE_TUPLE || index >= tuple->count))
        ir_verifier_reject(p->v, p->inst, IR_FAULT_KEY_PATH, "%s has no element %s",
                           ir_verifier_type(p->v, p->base), digits);
    else if (tuple != NULL)
        expect_type(p, "the element", tuple->elements[index], p->type);
}

static void expect_indirect(const path *p, const char *what, const ir_param *list, uint32_t count,
                            uint32_t index, const ir_type *type)
{
    if (index >= count || !ir_convention_is_indirect(list[index].convention) ||
        list[index].convention == IR_IN)
        ir_verifier_reject(p->v, p->inst, IR_FAULT_KEY_PATH,
                           "%s must be passed by address, and not consumed", what);
    else
        expect_type(p, what, list[index].type, type);
}

/* An accessor names the pattern's parameters in its own way. NULL if it has others. */
static const ir_type *in_pattern(const path *p, const ir_type *accessor)
{
    const ir_generics *pattern = p->v->generics;

    if (accessor == NULL || ir_generics_count(accessor->generics) != ir_generics_count(pattern))
        return NULL;
    return pattern == NULL ? ir_type_canonical(p->v->module, accessor)
                           : ir_type_apply(p->v->module, accessor,
                                           (ir_type_list){pattern->parameters, pattern->count});
}

/* `symbol` follows the word for its role, and its type follows it. */
static void check_accessor(const path *p, ir_key_path_role role, const ir_field *symbol)
{
    const ir_type *type = in_pattern(p, symbol[1].type);
    const ir_signature *s = type == NULL ? NULL : type->signature;

    if (s == NULL || p->v->rejected == p->inst ||
        !ir_verifier_expect_function(p->v, ir_inst_span(p->inst), symbol->name, symbol[1].type))
        return;
    /* In Swift 5 they were thin. */
    if (role != IR_KEY_PATH_ID && s->representation != IR_OTHER_REPRESENTATION &&
        !p->v->module->has_operand_types)
        ir_verifier_reject(p->v, p->inst, IR_FAULT_KEY_PATH,
                           "the %s needs a keypath_accessor convention", symbol[-1].name);
    if (role == IR_KEY_PATH_GETTER) {
        expect_indirect(p, "the getter's base", s->params, s->param_count, 0, p->base);
        expect_indirect(p, "the getter's result", s->results, s->result_count, 0, p->type);
    } else if (role == IR_KEY_PATH_SETTER) {
        expect_indirect(p, "the setter's value", s->params, s->param_count, 0, p->type);
        expect_indirect(p, "the setter's base", s->params, s->param_count, 1, p->base);
    }
}

static void check_component(path *p, const ir_key_path_component *c)
{
    ir_module *module = p->v->module;

    p->base = p->type;
    p->type = c->type;
    if (c->kind == IR_KEY_PATH_STORED && c->name->kind == IR_FIELD_MEMBER)
        check_stored_property(p, c->name->member);
    else if (c->kind == IR_KEY_PATH_STORED)
        check_tuple_element(p, c->name->name);
    else if (c->kind == IR_KEY_PATH_WRAP)
        expect_type(p, "what is wrapped", ir_type_optional(module, p->base), p->type);
    else if (c->kind == IR_KEY_PATH_CHAIN || c->kind == IR_KEY_PATH_FORCE)
        expect_type(p, "what is unwrapped", p->base, ir_type_optional(module, p->type));
    for (ir_key_path_role role = 0; role < IR_KEY_PATH_ROLE_COUNT; role++)
        if (c->functions[role] != NULL)
            check_accessor(p, role, c->functions[role]);
}

/* NULL if the pattern has too few arguments. */
static const ir_type *substituted(const path *p, const ir_key_path *written, const ir_type *type)
{
    if (written->arguments.count == 0)
        return ir_generics_count(written->pattern) == 0 ? type : NULL;
    return ir_type_substitute_formal(p->v->module, type, written->pattern, written->arguments);
}

void ir_check_key_path(ir_verifier *v, const ir_inst *inst)
{
    ir_key_path written = ir_key_path_read(inst, &v->arena);
    const ir_generics *generics = v->generics;
    const ir_type *type = ir_type_canonical(v->module, ir_inst_type(inst));
    path p = {.v = v, .inst = inst, .type = written.root};

    v->generics = written.pattern;
    for (uint32_t i = 0; i < written.count; i++)
        check_component(&p, &written.components[i]);
    v->generics = generics;
    if (type != NULL && type->kind == IR_TYPE_NAMED && type->count == 2) {
        expect_type(&p, "the root", substituted(&p, &written, written.root), type->elements[0]);
        expect_type(&p, "the last component", substituted(&p, &written, p.type), type->elements[1]);
    } else if (ir_verifier_kinds(v, type) != IR_KIND_ANY &&
               strstr(ir_type_text(v->module, type), "KeyPath") == NULL) {
        ir_verifier_reject(v, inst, IR_FAULT_KEY_PATH, "%s is no key path class",
                           ir_verifier_type(v, type));
    }
}
