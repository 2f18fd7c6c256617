/* The rules of Swift's dynamic casts, as a generated function for each pair of types.
 *
 * A function applies one rule, by casts of the parts, which are then lowered in their turn. */
#include "ir/types/layout.h"
#include "ir/types/type_store.h"
#include "link/linker.h"

typedef struct caster {
    ir_linker *linker;
    const ir_type *from, *to;
    ir_builder b;
    ir_value *source; /* which is only borrowed */
    ir_value *result; /* a slot that is filled on the way to `success` */
    ir_block *success, *failure;
} caster;

/* It ends every block that it makes. */
typedef void cast_rule(caster *c);

static void succeed(caster *c)
{
    ir_build_br(&c->b, c->success, IR_NO_VALUES);
}

static void never(caster *c)
{
    ir_build_br(&c->b, c->failure, IR_NO_VALUES);
}

static void same(caster *c)
{
    ir_linker_initialize(&c->b, c->source, c->result, false);
    succeed(c);
}

/* Casts what lies at `content`, which is part of `slot`, and frees the slot. */
static void finish_with(caster *c, ir_value *content, ir_value *slot)
{
    ir_block *other = ir_linker_try_cast(&c->b, content, c->result, "take_always", false);

    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, slot);
    succeed(c);
    c->b.block = other;
    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, slot);
    never(c);
}

static void try_as(caster *c, const ir_type *type, bool is_exact)
{
    ir_value *slot = ir_build_alloc_stack(&c->b, type);
    ir_block *other = ir_linker_try_cast(&c->b, c->source, slot, "copy_on_success", is_exact);

    finish_with(c, slot, slot);
    c->b.block = other;
    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, slot);
}

/* Only for one of the types that an existential may hold, which it may never do at this cast. */
static void undecided(caster *c)
{
    ir_module *module = c->linker->module;

    ir_linker_trap(
        &c->b, ir_arena_printf(&c->linker->arena, "it is not known whether %s can be cast to %s",
                               ir_type_text(module, c->from), ir_type_text(module, c->to)));
}

static cast_rule *rule_for(ir_linker *linker, const ir_type *from, const ir_type *to);

static void try_held(caster *c, const ir_type *held)
{
    if (rule_for(c->linker, held, c->to) != undecided) {
        try_as(c, held, true);
        return;
    }
    ir_value *slot = ir_build_alloc_stack(&c->b, held);
    ir_block *other = ir_linker_try_cast(&c->b, c->source, slot, "copy_on_success", true);

    undecided(&(caster){c->linker, held, c->to, .b = c->b});
    c->b.block = other;
    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, slot);
}

/* Other code than the file's may have filled the existential. A struct or an enum is still known by
 * its type, but for any other target the answer could be wrong. */
static void from_existential(caster *c)
{
    ir_type_list held = ir_linker_held_types(c->linker, c->from, c->b.origin);
    ir_layout_kind kind = ir_type_layout(c->linker->module, c->to)->kind;
    bool is_plain = (kind == IR_LAYOUT_STRUCT || kind == IR_LAYOUT_ENUM) &&
                    ir_type_optional_payload(c->to) == NULL && ir_type_array_element(c->to) == NULL;

    if (is_plain && c->from->kind == IR_TYPE_EXISTENTIAL &&
        !ir_type_is_class_existential(c->linker->module, c->from))
        try_as(c, c->to, true);
    for (uint32_t i = 0; i < held.count; i++)
        if (!is_plain ||
            (held.items[i] != c->to && rule_for(c->linker, held.items[i], c->to) != never))
            try_held(c, held.items[i]);
    if (is_plain)
        never(c);
    else
        ir_linker_trap(&c->b, "the type of this existential is not in the file");
}

static void to_optional(caster *c)
{
    ir_value *payload = ir_build_alloc_stack(&c->b, ir_type_optional_payload(c->to));
    ir_block *other = ir_linker_try_cast(&c->b, c->source, payload, "copy_on_success", false);

    ir_linker_set_optional(&c->b, c->result, payload);
    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, payload);
    succeed(c);
    c->b.block = other;
    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, payload);
    never(c);
}

/* nil casts to every optional type. */
static void from_optional(caster *c)
{
    ir_value *copy = ir_build_alloc_stack(&c->b, c->from), *payload = copy;

    ir_linker_initialize(&c->b, c->source, copy, false);
    ir_block *none = ir_linker_unwrap(&c->b, &payload);

    finish_with(c, payload, copy);
    c->b.block = none;
    ir_build_destroy_addr(&c->b, copy);
    ir_build_unary(&c->b, IR_OP_DEALLOC_STACK, copy);
    if (ir_type_optional_payload(c->to) == NULL) {
        never(c);
        return;
    }
    ir_linker_set_optional(&c->b, c->result, NULL);
    succeed(c);
}

static void erase(caster *c)
{
    ir_builder *b = &c->b;
    ir_module *module = c->linker->module;
    ir_field from = {IR_FIELD_TYPE, .type = c->from}, to = {IR_FIELD_TYPE, .type = c->to};

    if (c->to->kind == IR_TYPE_METATYPE || ir_type_is_class_existential(module, c->to)) {
        ir_values value = IR_VALUES(ir_build_load(b, c->source));
        ir_inst *erased =
            c->to->kind == IR_TYPE_METATYPE
                ? ir_build(b, IR_OP_INIT_EXISTENTIAL_METATYPE, value, &to, 1)
                : ir_build(b, IR_OP_INIT_EXISTENTIAL_REF, value, (ir_field[]){from, to}, 2);

        ir_build_store(b, erased->results, c->result);
    } else if (ir_type_is_address_only(module, NULL, c->to) == IR_NO) {
        ir_value *box =
            ir_build(b, IR_OP_ALLOC_EXISTENTIAL_BOX, IR_NO_VALUES, (ir_field[]){to, from}, 2)
                ->results;

        ir_linker_initialize(
            b, c->source,
            ir_build(b, IR_OP_PROJECT_EXISTENTIAL_BOX, IR_VALUES(box), &from, 1)->results, false);
        ir_build_store(b, box, c->result);
    } else {
        ir_linker_initialize(b, c->source, ir_linker_box(b, c->result, c->from), false);
    }
    succeed(c);
}

/* A subclass may conform where its superclass does not. */
static void erase_subclass(caster *c)
{
    bool is_metatype = c->from->kind == IR_TYPE_METATYPE;
    ir_type_list classes =
        ir_linker_classes_from(c->linker, is_metatype ? c->from->base : c->from).types;

    for (uint32_t i = 1; i < classes.count; i++) {
        const ir_type *type = is_metatype
                                  ? ir_type_metatype(c->linker->module, classes.items[i], true)
                                  : classes.items[i];

        if (!ir_linker_is_existential(c->to) || ir_linker_can_hold(c->linker, c->to, type) != IR_NO)
            try_as(c, type, false);
    }
    never(c);
}

static void by_elements(caster *c)
{
    for (uint32_t i = 0; i < c->to->count; i++) {
        ir_value *from = ir_build_element_address(&c->b, c->source, i);
        ir_value *to = ir_build_element_address(&c->b, c->result, i);
        ir_block *other = ir_linker_try_cast(&c->b, from, to, "copy_on_success", false);
        ir_block *next = c->b.block;

        c->b.block = other;
        for (uint32_t done = 0; done < i; done++)
            ir_build_destroy_addr(&c->b, ir_build_element_address(&c->b, c->result, done));
        never(c);
        c->b.block = next;
    }
    succeed(c);
}

static void by_array_elements(caster *c)
{
    ir_builder *b = &c->b;
    ir_linker *linker = c->linker;
    ir_type_list from = {c->from->elements, 1}, to = {c->to->elements, 1};
    ir_value *array = ir_build_load(b, c->source);
    ir_value *count = ir_linker_call_model(linker, b, IR_MODEL_ARRAY_COUNT, from, IR_VALUES(array));
    ir_block *loop = ir_func_add_block(b->func, b->block), *body = ir_func_add_block(b->func, loop);
    ir_block *done = ir_func_add_block(b->func, body);
    ir_value *index = ir_build_argument(loop, count->type);

    ir_build_store(b, ir_linker_call_model(linker, b, IR_MODEL_ARRAY_NEW, to, IR_VALUES(count)),
                   c->result);
    ir_build_br(b, loop, IR_VALUES(ir_build_integer(b, count->type, 0)));
    b->block = loop;
    ir_build_cond_br(b,
                     ir_build_builtin(b, "cmp_slt_Int64", IR_VALUES(index, count),
                                      ir_type_builtin(linker->module, "Int1")),
                     body, done);
    b->block = body;
    ir_value *element = ir_build_alloc_stack(b, ir_linker_lowered(linker, from.items[0]));
    ir_value *cast = ir_build_alloc_stack(b, ir_linker_lowered(linker, to.items[0]));

    ir_linker_call_model(linker, b, IR_MODEL_ARRAY_READ, from, IR_VALUES(element, index, array));
    ir_block *other = ir_linker_try_cast(b, element, cast, "take_always", false);

    ir_linker_call_model(linker, b, IR_MODEL_ARRAY_APPEND, to, IR_VALUES(cast, c->result));
    ir_build_unary(b, IR_OP_DEALLOC_STACK, cast);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, element);
    ir_value *one = ir_build_integer(b, count->type, 1);

    ir_build_br(b, loop,
                IR_VALUES(ir_build_builtin(b, "add_Int64", IR_VALUES(index, one), count->type)));
    b->block = other;
    ir_build_unary(b, IR_OP_DEALLOC_STACK, cast);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, element);
    ir_build_destroy_addr(b, c->result);
    ir_build_destroy(b, array);
    never(c);
    b->block = done;
    ir_build_destroy(b, array);
    succeed(c);
}

/* The model casts the members of a Set, and the keys and values of a Dictionary. */
static void by_hashed_elements(caster *c)
{
    const ir_type *types[4];
    uint32_t count = c->from->count;

    for (uint32_t i = 0; i < count; i++) {
        types[i] = c->from->elements[i];
        types[count + i] = c->to->elements[i];
    }
    ir_value *source = ir_build_load(&c->b, c->source);
    ir_value *cast = ir_linker_call_model(c->linker, &c->b,
                                          count == 1 ? IR_MODEL_CAST_SET : IR_MODEL_CAST_DICTIONARY,
                                          (ir_type_list){types, 2 * count}, IR_VALUES(source));
    ir_value *slot = ir_build_alloc_stack(&c->b, cast->type);

    ir_build_destroy(&c->b, source);
    ir_build_store(&c->b, cast, slot);
    finish_with(c, slot, slot);
}

static uint32_t optional_depth(const ir_type *type)
{
    uint32_t depth = 0;

    while ((type = ir_type_optional_payload(type)) != NULL)
        depth++;
    return depth;
}

/* A label may be added or dropped, but not changed. */
static bool labels_agree(const ir_type *one, const ir_type *other)
{
    for (uint32_t i = 0; i < one->count && one->labels != NULL && other->labels != NULL; i++)
        if (one->labels[i] != NULL && other->labels[i] != NULL &&
            one->labels[i] != other->labels[i])
            return false;
    return true;
}

static bool is_named(const ir_type *type, const char *name)
{
    return type->kind == IR_TYPE_NAMED && type->base == NULL && strcmp(type->name, name) == 0;
}

static bool needs_thunk(const ir_type *from, const ir_type *to)
{
    return from->signature != NULL && to->signature != NULL &&
           from->signature->error.type == NULL && to->signature->error.type != NULL;
}

static bool is_hashed(const ir_type *type)
{
    return type->count == 1 ? is_named(type, "Set")
                            : type->count == 2 && is_named(type, "Dictionary");
}

/* Its first property is the value that it was made of, as an Any. */
static void from_any_hashable(caster *c)
{
    ir_value *base = ir_build_element_address(&c->b, c->source, 0);
    ir_block *other = ir_linker_try_cast(&c->b, base, c->result, "copy_on_success", false);

    succeed(c);
    c->b.block = other;
    never(c);
}

static void to_any_hashable(caster *c)
{
    ir_linker_call_model(c->linker, &c->b, IR_MODEL_ANY_HASHABLE, (ir_type_list){&c->from, 1},
                         IR_VALUES(c->result, c->source));
    succeed(c);
}

static cast_rule *rule_for_any_hashable(ir_linker *linker, const ir_type *from)
{
    ir_answer conforms = ir_linker_conforms(
        linker, from, ir_type_named(linker->module, NULL, "Hashable", (ir_type_list){0}));

    if (conforms != IR_NO)
        return conforms == IR_YES ? to_any_hashable : undecided;
    return ir_linker_is_class(linker, from) ? erase_subclass : never;
}

static bool is_undeclared(ir_linker *linker, const ir_type *type)
{
    return type->kind == IR_TYPE_NAMED && ir_decl_of(linker->module->types, type) == NULL;
}

/* Swift bridges a value to NSNumber or the like, and boxes any other as an NSObject. On Linux a
 * cast does not bridge an error. */
static bool may_be_bridged(ir_linker *linker, const ir_type *to)
{
    const ir_layout *layout = ir_type_layout(linker->module, to);

    return to->kind == IR_TYPE_NAMED && strncmp(to->name, "NS", strlen("NS")) == 0 &&
           !is_named(to, "NSError") &&
           (is_undeclared(linker, to) ||
            (layout->kind == IR_LAYOUT_CLASS && layout->is_from_prelude));
}

/* The ancestors of a class that is not declared are not known. */
static bool may_descend_unseen(ir_linker *linker, const ir_type *class, const ir_type *to)
{
    for (uint32_t depth = 0; class != NULL && depth < IR_MAX_CLASS_DEPTH; depth++) {
        if (is_undeclared(linker, class))
            return is_undeclared(linker, to);
        class = ir_linker_superclass(linker, class);
    }
    return false;
}

/* NULL for the test of a class, which the back ends make. */
static cast_rule *rule_for(ir_linker *linker, const ir_type *from, const ir_type *to)
{
    bool are_metatypes = from->kind == IR_TYPE_METATYPE && to->kind == IR_TYPE_METATYPE;
    bool is_from_class = ir_linker_is_class(linker, are_metatypes ? from->base : from);

    if (from == to)
        return same;
    if (ir_linker_is_class(linker, are_metatypes ? to->base : to) &&
        !ir_linker_is_existential(to) &&
        (is_from_class || ir_type_is_class_existential(linker->module, from)))
        return NULL;
    if (ir_linker_is_existential(from))
        return from_existential;
    if (optional_depth(to) > optional_depth(from))
        return to_optional;
    ir_answer fits = ir_linker_is_existential(to) ? ir_linker_can_hold(linker, to, from) : IR_NO;

    if (fits == IR_YES)
        return erase;
    if (optional_depth(from) > 0 &&
        (fits == IR_NO || ir_type_is_class_existential(linker->module, to)))
        return from_optional;
    if (fits == IR_UNKNOWN || needs_thunk(from, to))
        return undecided;
    if (is_named(from, "AnyHashable"))
        return from_any_hashable;
    if (is_from_class ? may_descend_unseen(linker, from, to) : may_be_bridged(linker, to))
        return undecided;
    if (is_named(to, "AnyHashable"))
        return rule_for_any_hashable(linker, from);
    if (is_hashed(from) && is_hashed(to) && from->name == to->name)
        return by_hashed_elements;
    if (ir_linker_is_existential(to) && is_from_class)
        return erase_subclass;
    if (from->kind == IR_TYPE_TUPLE && to->kind == IR_TYPE_TUPLE && from->count == to->count &&
        labels_agree(from, to))
        return by_elements;
    if (ir_type_array_element(from) != NULL && ir_type_array_element(to) != NULL)
        return by_array_elements;
    return never;
}

static bool is_concrete(const ir_type *type)
{
    return type != NULL && !ir_type_has_opened(type) && !type->is_doubtful;
}

typedef struct cast_key {
    const ir_type *from, *to;
    uintptr_t finds_type;
} cast_key;

/* The body of each is made once, so whoever calls it depends on what it depends on. */
static ir_func *known(ir_linker *linker, cast_key key)
{
    if (linker->survey != NULL)
        ir_linker_knows_held_types(linker);
    return ir_table_get(&linker->casters, &key, sizeof(key));
}

static ir_builder begin(ir_linker *linker, const ir_inst *origin, cast_key key, ir_param result)
{
    ir_param param = {key.from, .convention = IR_IN_GUARANTEED};
    ir_builder b = ir_linker_begin_function(
        linker, key.finds_type ? "type_of" : "cast",
        (ir_signature){.params = &param, .param_count = 1, .results = &result, .result_count = 1},
        origin);

    ir_table_put(&linker->casters, ir_arena_copy(&linker->arena, &key, sizeof(key)), sizeof(key),
                 b.func);
    return b;
}

ir_func *ir_linker_caster(ir_linker *linker, const ir_inst *origin, const ir_type *from,
                          const ir_type *to)
{
    cast_rule *rule = is_concrete(from) && is_concrete(to) ? rule_for(linker, from, to) : NULL;
    const ir_type *optional = ir_type_optional(linker->module, to);
    cast_key key = {from, to, false};

    if (rule == NULL || rule == undecided || optional == NULL ||
        (rule == from_existential && !ir_linker_knows_held_types(linker)))
        return NULL;
    if (known(linker, key) != NULL)
        return known(linker, key);
    caster c = {linker, from, to,
                .b = begin(linker, origin, key, (ir_param){optional, .convention = IR_OUT})};
    ir_func *func = c.b.func;
    ir_value *outcome = func->first->arguments[0];
    ir_block *const ends[] = {c.success = ir_func_add_block(func, NULL),
                              c.failure = ir_func_add_block(func, NULL)};
    ir_block *exit = ir_func_add_block(func, NULL);

    c.source = func->first->arguments[1];
    c.result = ir_build_alloc_stack(&c.b, to);
    rule(&c);
    for (size_t i = 0; i < IR_COUNT_OF(ends); i++) {
        c.b.block = ends[i];
        ir_linker_set_optional(&c.b, outcome, ends[i] == c.success ? c.result : NULL);
        ir_build_br(&c.b, exit, IR_NO_VALUES);
    }
    c.b.block = exit;
    ir_build_unary(&c.b, IR_OP_DEALLOC_STACK, c.result);
    ir_build_unary(&c.b, IR_OP_RETURN, ir_build_tuple(&c.b, IR_NO_VALUES));
    ir_linker_remove_unreachable(func);
    ir_linker_lower_casts(linker, func, NULL);
    return func;
}

/* An existential within another is looked into only by Any.Type, as in Swift. */
static ir_value *type_of_content(ir_linker *linker, ir_builder *b, ir_value *content,
                                 const ir_type *result)
{
    const ir_type *type = ir_type_object(content->type);
    ir_field erased = {IR_FIELD_TYPE, .type = result};
    ir_field metatype = {IR_FIELD_TYPE, .type = ir_type_metatype(linker->module, type, true)};

    if (ir_linker_is_existential(type))
        return ir_build_apply(
            b, ir_build_function_ref(b, ir_linker_type_finder(linker, b->origin, type, result)),
            IR_VALUES(content));
    ir_value *object = ir_linker_is_class(linker, type) ? ir_build_load(b, content) : NULL;
    ir_value *found =
        object != NULL ? ir_build(b, IR_OP_VALUE_METATYPE, IR_VALUES(object), &metatype, 1)->results
                       : ir_build(b, IR_OP_METATYPE, IR_NO_VALUES, &metatype, 1)->results;

    if (object != NULL)
        ir_build_destroy(b, object);
    return ir_build(b, IR_OP_INIT_EXISTENTIAL_METATYPE, IR_VALUES(found), &erased, 1)->results;
}

ir_func *ir_linker_type_finder(ir_linker *linker, const ir_inst *origin, const ir_type *existential,
                               const ir_type *metatype)
{
    cast_key key = {existential, metatype, true};

    if (!ir_linker_is_existential(existential) || !ir_linker_is_existential(metatype) ||
        !ir_linker_knows_held_types(linker))
        return NULL;
    if (known(linker, key) != NULL)
        return known(linker, key);
    ir_builder b = begin(linker, origin, key, (ir_param){metatype, .convention = IR_UNOWNED});
    ir_type_list held = ir_linker_held_types(linker, existential, origin);
    ir_block *exit = ir_func_add_block(b.func, NULL);

    for (uint32_t i = 0; i < held.count; i++) {
        ir_value *slot = ir_build_alloc_stack(&b, held.items[i]);
        ir_block *other =
            ir_linker_try_cast(&b, b.func->first->arguments[0], slot, "copy_on_success", true);
        ir_value *found = type_of_content(linker, &b, slot, metatype);

        ir_build_destroy_addr(&b, slot);
        ir_build_unary(&b, IR_OP_DEALLOC_STACK, slot);
        ir_build_br(&b, exit, IR_VALUES(found));
        b.block = other;
        ir_build_unary(&b, IR_OP_DEALLOC_STACK, slot);
    }
    ir_linker_trap(&b, "the type of this existential is not in the file");
    b.block = exit;
    ir_build_unary(&b, IR_OP_RETURN, ir_build_argument(exit, metatype));
    ir_linker_remove_unreachable(b.func);
    return b.func;
}

void ir_linker_forget_casts(ir_linker *linker)
{
    ir_table_free(&linker->casters);
    linker->casters = (ir_table){0};
}
