/* Canonical forms and substitution. */
#include "ir/types/rewrite_kinds.h"

typedef IR_VEC(ir_name) name_vec;

static const ir_type *argument_for(const ir_rewrite *rewrite, const ir_type *parameter)
{
    uint32_t index = ir_generics_find(rewrite->generics, parameter);

    return rewrite->arguments == NULL ? NULL : rewrite->arguments[index];
}

/* Lists and packs */

/* The pack that the first `each T` of the expansion `pattern` is replaced by, or NULL. */
static const ir_type *find_pack(const ir_rewrite *rewrite, const ir_type *pattern)
{
    const ir_type_words *words = &rewrite->module->types->words;

    if (pattern == NULL || ir_type_has_modifier(pattern, words->repeat))
        return NULL;
    if (ir_generics_has(rewrite->generics, pattern)) {
        const ir_type *argument = argument_for(rewrite, pattern);

        return argument != NULL && argument->kind == IR_TYPE_PACK ? argument : NULL;
    }
    const ir_type *pack = find_pack(rewrite, pattern->base);

    for (uint32_t i = 0; pack == NULL && i < pattern->count; i++)
        pack = find_pack(rewrite, pattern->elements[i]);
    return pack != NULL ? pack : find_pack(rewrite, pattern->substitutions);
}

/* Adds what `element` becomes to `list`: one type, or those of an expanded pack. */
static void rewrite_element(const ir_rewrite *rewrite, const ir_type *element, ir_position position,
                            ir_type_vec *list)
{
    ir_types *types = rewrite->module->types;
    bool is_expansion = ir_type_has_modifier(element, types->words.repeat);
    const ir_type *pack = is_expansion ? find_pack(rewrite, element->base) : NULL;

    if (pack == NULL) {
        element = ir_rewrite_type(rewrite, element, position);
        IR_VEC_PUSH(list, element);
        return;
    }
    ir_rewrite inner = *rewrite;

    for (inner.pack_index = 1; inner.pack_index <= pack->count; inner.pack_index++) {
        const ir_type *type = ir_rewrite_type(&inner, element->base, position);

        if (ir_type_has_modifier(pack->elements[inner.pack_index - 1], types->words.repeat))
            type = ir_type_modified(types, types->words.repeat, type);
        IR_VEC_PUSH(list, type);
    }
}

static ir_type_vec rewrite_list(const ir_rewrite *rewrite, ir_type_list elements,
                                ir_position position)
{
    ir_type_vec list = {0};

    for (uint32_t i = 0; i < elements.count; i++)
        rewrite_element(rewrite, elements.items[i], position, &list);
    return list;
}

/* Interns `shape` with its elements rewritten. */
const ir_type *ir_rewrite_elements(const ir_rewrite *rewrite, ir_type shape, ir_position position)
{
    ir_type_vec list = {0};
    name_vec labels = {0};

    for (uint32_t i = 0; i < shape.count; i++) {
        rewrite_element(rewrite, shape.elements[i], position, &list);
        while (shape.labels != NULL && labels.count < list.count)
            IR_VEC_PUSH(&labels, shape.labels[i]);
    }
    shape.elements = list.items;
    shape.labels = labels.items;
    shape.count = list.count;
    const ir_type *type = ir_type_intern(rewrite->module->types, &shape);

    IR_VEC_FREE(&list);
    IR_VEC_FREE(&labels);
    return type;
}

static const ir_type *with_base(const ir_rewrite *rewrite, ir_type shape, ir_position position)
{
    shape.base = ir_rewrite_type(rewrite, shape.base, position);
    return shape.base == NULL ? NULL : ir_type_intern(rewrite->module->types, &shape);
}

static const ir_type *rewrite_tuple(const ir_rewrite *rewrite, const ir_type *type,
                                    ir_position position)
{
    if (ir_type_is_parenthesized(type))
        return ir_rewrite_type(rewrite, type->elements[0], position);
    type = ir_rewrite_elements(rewrite, *type, position);
    return type != NULL && ir_type_is_parenthesized(type) ? type->elements[0] : type;
}

/* Names */

static const ir_type *replace_parameter(const ir_rewrite *rewrite, const ir_type *parameter,
                                        ir_position position)
{
    const ir_type *argument = argument_for(rewrite, parameter);

    if (argument != NULL && argument->kind == IR_TYPE_PACK && rewrite->pack_index > 0) {
        if (rewrite->pack_index > argument->count)
            return NULL;
        argument = argument->elements[rewrite->pack_index - 1];
        if (ir_type_has_modifier(argument, rewrite->module->types->words.repeat))
            argument = argument->base;
    }
    return position == IR_AT_SIL ? ir_lower_opaque(rewrite, argument) : argument;
}

/* A pack among generic arguments stands for its elements. */
static void flatten_packs(ir_type_vec *list)
{
    uint32_t first = 0;

    while (first < list->count &&
           (list->items[first] == NULL || list->items[first]->kind != IR_TYPE_PACK))
        first++;
    if (first == list->count)
        return;
    ir_type_vec flat = {0};

    for (uint32_t i = 0; i < list->count; i++) {
        const ir_type *type = list->items[i];
        bool is_pack = type != NULL && type->kind == IR_TYPE_PACK;

        for (uint32_t j = 0; j < (is_pack ? type->count : 1); j++)
            IR_VEC_PUSH(&flat, is_pack ? type->elements[j] : type);
    }
    IR_VEC_FREE(list);
    *list = flat;
}

static const ir_type *rewrite_named(const ir_rewrite *rewrite, const ir_type *type,
                                    ir_position position)
{
    const ir_type_words *words = &rewrite->module->types->words;
    const ir_type *base = type->base;

    if (base == NULL && ir_generics_has(rewrite->generics, type))
        return replace_parameter(rewrite, type, position);
    if (base != NULL && ir_name_is_module(rewrite, base, type->name)) {
        base = NULL;
    } else if (base != NULL) {
        base = ir_rewrite_type(rewrite, base, IR_AT_SWIFT);
        if (base == NULL)
            return NULL;
    }
    /* Optional is the one nominal type whose argument is lowered. */
    bool is_optional = base == NULL && type->name == words->optional;
    ir_type_vec arguments =
        rewrite_list(rewrite, ir_type_elements(type), is_optional ? position : IR_AT_SWIFT);
    ir_rewrite outside = ir_rewrite_fresh(rewrite);

    flatten_packs(&arguments);
    if (type->count > 0 && arguments.count == 0)
        IR_VEC_PUSH(&arguments, ir_type_no_argument(rewrite->module->types));
    const ir_type *result =
        ir_resolve_name(type->base == NULL ? rewrite : &outside, base, type->name,
                        (ir_type_list){arguments.items, arguments.count});

    IR_VEC_FREE(&arguments);
    if (result == NULL || base == NULL || base == type->base)
        return result;
    /* The base was replaced, so this is an associated type: as abstract as a parameter. */
    if (rewrite->has_scope && rewrite->generics != NULL && result->base == base &&
        ir_generics_has(rewrite->generics, ir_type_root(type)) &&
        !ir_type_is_abstract(rewrite->scope, result) &&
        ir_decl_of(rewrite->module->types, result) == NULL)
        return ir_type_unresolved(rewrite->module->types, result);
    return position == IR_AT_SIL ? ir_lower_opaque(rewrite, result) : result;
}

static const ir_type *rewrite_sugar(const ir_rewrite *rewrite, const ir_type *type,
                                    ir_position position)
{
    static const char *const names[] = {
        [IR_FORM_ARRAY] = "Array",        [IR_FORM_DICTIONARY] = "Dictionary",
        [IR_FORM_OPTIONAL] = "Optional",  [IR_FORM_INLINE_ARRAY] = "InlineArray",
        [IR_FORM_UNWRAPPED] = "Optional",
    };

    if (type->form == IR_FORM_VARIADIC)
        return ir_rewrite_elements(rewrite, *type, IR_AT_SWIFT);
    ir_module *module = rewrite->module;

    return ir_rewrite_elements(
        rewrite, *ir_type_named(module, NULL, names[type->form], ir_type_elements(type)),
        type->form >= IR_FORM_OPTIONAL ? position : IR_AT_SWIFT);
}

/* The generic arguments of an opaque result type are those of its base, as in `__<Double>`. */
static const ir_type *rewrite_opaque(const ir_rewrite *rewrite, const ir_type *type,
                                     const ir_underlying_type *underlying, ir_position position)
{
    ir_type_vec arguments = rewrite_list(rewrite, ir_type_elements(type->base), IR_AT_SWIFT);
    ir_rewrite inner = ir_rewrite_fresh(rewrite);

    inner.generics = underlying->generics;
    inner.arguments = arguments.items;
    /* A function is not generic if its requirements fix all the parameters. */
    bool is_usable = inner.generics == NULL || arguments.count == ir_generics_count(inner.generics);

    type = is_usable && inner.detours++ < IR_MAX_DETOURS
               ? ir_rewrite_type(&inner, underlying->type, position)
               : with_base(rewrite, *type, position);
    IR_VEC_FREE(&arguments);
    return type;
}

static const ir_type *rewrite_modified(const ir_rewrite *rewrite, const ir_type *type,
                                       ir_position position)
{
    const ir_type_words *words = &rewrite->module->types->words;
    const ir_underlying_type *underlying =
        ir_map_get_pointer(&rewrite->module->types->opaque_results, type->name);

    if (underlying != NULL)
        return rewrite_opaque(rewrite, type, underlying, position);
    if (type->name == words->inverse)
        return type;
    if (type->name == words->each && find_pack(rewrite, type->base) != NULL)
        return ir_rewrite_type(rewrite, type->base, position);
    if (strcmp(type->name, "@escaping") == 0 || strcmp(type->name, "@autoclosure") == 0)
        return ir_rewrite_type(rewrite, type->base, position);
    return with_base(rewrite, *type, position);
}

/* The walk */

static const ir_type *rewrite_by_kind(const ir_rewrite *rewrite, const ir_type *type,
                                      ir_position position)
{
    switch (type->kind) {
    case IR_TYPE_NAMED:
        return rewrite_named(rewrite, type, position);
    case IR_TYPE_BUILTIN:
        if (type->name == rewrite->module->types->words.any_object)
            return ir_resolve_name(rewrite, NULL, type->name, (ir_type_list){0});
        return type->count == 0 ? type : ir_rewrite_elements(rewrite, *type, IR_AT_SWIFT);
    case IR_TYPE_TUPLE:
        return rewrite_tuple(rewrite, type, position);
    case IR_TYPE_PACK:
        return ir_rewrite_elements(rewrite, *type, position);
    case IR_TYPE_ADDRESS:
        return ir_type_address(rewrite->module, ir_rewrite_type(rewrite, type->base, IR_AT_SIL));
    case IR_TYPE_METATYPE:
        return ir_rewrite_metatype(rewrite, type);
    case IR_TYPE_BOX:
        return ir_rewrite_box(rewrite, type);
    case IR_TYPE_SIL_FUNCTION:
    case IR_TYPE_FUNCTION:
        return ir_rewrite_function(rewrite, type);
    case IR_TYPE_EXISTENTIAL:
        return ir_rewrite_existential(rewrite, type);
    case IR_TYPE_MODIFIED:
        return rewrite_modified(rewrite, type, position);
    case IR_TYPE_OPENED:
        return with_base(rewrite, *type, IR_AT_SWIFT);
    case IR_TYPE_SUGAR:
        return rewrite_sugar(rewrite, type, position);
    case IR_TYPE_INTEGER:
        break;
    }
    return type;
}

const ir_type *ir_rewrite_type(const ir_rewrite *rewrite, const ir_type *type, ir_position position)
{
    if (type == NULL)
        return NULL;
    if (type->form == IR_FORM_UNRESOLVED)
        return type;
    if (rewrite->generics != NULL || rewrite->self != NULL || rewrite->has_scope)
        return rewrite_by_kind(rewrite, type, position);
    ir_type_cache cache = rewrite->keeps_patterns ? IR_CACHE_PRINTED : IR_CACHE_CANONICAL;
    const ir_type *result = ir_type_cached(type, cache);

    if (result == NULL) {
        result = rewrite_by_kind(rewrite, type, IR_AT_SWIFT);
        ir_type_set_cached(type, cache, result);
    }
    return result;
}

const ir_type *ir_type_canonical(ir_module *module, const ir_type *type)
{
    const ir_type *known = type == NULL ? NULL : ir_type_cached(type, IR_CACHE_CANONICAL);

    return known != NULL ? known
                         : ir_rewrite_type(&(ir_rewrite){.module = module}, type, IR_AT_SIL);
}

static const ir_type *substitute(ir_module *module, const ir_type *type,
                                 const ir_generics *generics, ir_type_list arguments,
                                 ir_position position)
{
    if (arguments.count != ir_generics_count(generics))
        return NULL;
    ir_type_vec canonical = {0};

    for (uint32_t i = 0; i < arguments.count; i++)
        IR_VEC_PUSH(&canonical, ir_type_canonical(module, arguments.items[i]));
    type = ir_rewrite_type(
        &(ir_rewrite){.module = module, .generics = generics, .arguments = canonical.items}, type,
        position);
    IR_VEC_FREE(&canonical);
    return type;
}

const ir_type *ir_type_substitute(ir_module *module, const ir_type *type,
                                  const ir_generics *generics, ir_type_list arguments)
{
    return substitute(module, type, generics, arguments, IR_AT_SIL);
}

const ir_type *ir_type_substitute_formal(ir_module *module, const ir_type *type,
                                         const ir_generics *generics, ir_type_list arguments)
{
    return substitute(module, type, generics, arguments, IR_AT_SWIFT);
}

const ir_type *ir_type_apply(ir_module *module, const ir_type *function, ir_type_list arguments)
{
    if (function != NULL && function->generics == NULL)
        return arguments.count == 0 ? ir_type_canonical(module, function) : NULL;
    return ir_rewrite_call(&(ir_rewrite){.module = module}, function, arguments);
}

const ir_type *ir_type_in_body(ir_module *module, const ir_type *function)
{
    const ir_generics *generics = function == NULL ? NULL : function->generics;

    if (generics == NULL)
        return ir_type_canonical(module, function);
    return ir_type_apply(module, function, (ir_type_list){generics->parameters, generics->count});
}
