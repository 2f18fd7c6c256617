/* Canonical forms and substitution. */
#include "ir/rewrite.h"

typedef IR_VEC(ir_name) name_vec;

/* Lists and packs */

/* The pack that the first `each T` of the expansion `pattern` is replaced by, or NULL. */
static const ir_type *find_pack(const ir_rewrite *rewrite, const ir_type *pattern)
{
    const ir_type_words *words = &rewrite->module->types->words;

    if (pattern == NULL || ir_type_has_modifier(pattern, words->repeat))
        return NULL;
    if (ir_generics_has(rewrite->generics, pattern)) {
        const ir_type *argument = rewrite->arguments[ir_generics_find(rewrite->generics, pattern)];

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
static const ir_type *with_elements(const ir_rewrite *rewrite, ir_type shape, ir_position position)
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
    type = with_elements(rewrite, *type, position);
    return type != NULL && ir_type_is_parenthesized(type) ? type->elements[0] : type;
}

/* Names */

static const ir_type *replace_parameter(const ir_rewrite *rewrite, const ir_type *parameter,
                                        ir_position position)
{
    const ir_type *argument = rewrite->arguments[ir_generics_find(rewrite->generics, parameter)];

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
        return with_elements(rewrite, *type, IR_AT_SWIFT);
    ir_module *module = rewrite->module;

    return with_elements(rewrite,
                         *ir_type_named(module, NULL, names[type->form], ir_type_elements(type)),
                         type->form >= IR_FORM_OPTIONAL ? position : IR_AT_SWIFT);
}

/* Existentials and metatypes */

static int compare_texts(ir_module *module, const ir_type *first, const ir_type *second)
{
    return first == second ? 0 : strcmp(ir_type_text(module, first), ir_type_text(module, second));
}

/* The protocols and classes that the canonical `constraint` is composed of. */
static void add_constraints(ir_module *module, ir_type_vec *list, const ir_type *constraint)
{
    if (constraint == NULL || constraint->kind != IR_TYPE_EXISTENTIAL) {
        IR_VEC_PUSH(list, constraint);
    } else if (constraint->name == module->types->words.any_object) {
        IR_VEC_PUSH(list, ir_type_named(module, NULL, constraint->name, (ir_type_list){0}));
    } else {
        for (uint32_t i = 0; i < constraint->count; i++)
            IR_VEC_PUSH(list, constraint->elements[i]);
    }
}

/* swiftc's order: a class, the protocols by name, `~Copyable`, then AnyObject. */
static int rank_constraint(const ir_types *types, const ir_type *constraint)
{
    const ir_decl *decl = ir_decl_of(types, constraint);

    if (decl != NULL && decl->kind == IR_DECL_CLASS)
        return 0;
    if (ir_type_is_named(constraint, types->words.any_object))
        return 3;
    return constraint->kind == IR_TYPE_MODIFIED ? 2 : 1;
}

static void insert_constraint(const ir_rewrite *rewrite, ir_type_vec *sorted, const ir_type *member)
{
    ir_types *types = rewrite->module->types;
    uint32_t at = sorted->count;

    for (uint32_t i = 0; i < sorted->count; i++) {
        if (sorted->items[i] == member)
            return;
    }
    IR_VEC_PUSH(sorted, member);
    /* The true order is by module first, which is not known: keep what swiftc wrote. */
    for (; at > 0 && !rewrite->keeps_patterns; at--) {
        const ir_type *before = sorted->items[at - 1];
        int order = rank_constraint(types, before) - rank_constraint(types, member);

        if ((order != 0 ? order : compare_texts(rewrite->module, before, member)) < 0)
            break;
        sorted->items[at] = before;
    }
    sorted->items[at] = member;
}

static const ir_type *rewrite_existential(const ir_rewrite *rewrite, const ir_type *type)
{
    ir_types *types = rewrite->module->types;
    ir_type_vec members = {0}, sorted = {0};
    bool is_known = true;

    if (type->count == 0)
        return type;
    for (uint32_t i = 0; i < type->count; i++)
        add_constraints(rewrite->module, &members,
                        ir_rewrite_type(rewrite, type->elements[i], IR_AT_SWIFT));
    for (uint32_t i = 0; i < members.count && is_known; i++) {
        is_known = members.items[i] != NULL;
        if (is_known)
            insert_constraint(rewrite, &sorted, members.items[i]);
    }
    ir_type shape = {.kind = IR_TYPE_EXISTENTIAL,
                     .name = sorted.count == 0 ? types->words.any_type : types->words.any,
                     .elements = sorted.items,
                     .count = sorted.count};

    if (sorted.count == 1 && ir_type_is_named(sorted.items[0], types->words.any_object))
        shape = (ir_type){.kind = IR_TYPE_EXISTENTIAL, .name = types->words.any_object};
    type = is_known ? ir_type_intern(types, &shape) : NULL;
    IR_VEC_FREE(&members);
    IR_VEC_FREE(&sorted);
    return type;
}

/* Without `any`, `P.Type` is still the existential metatype, and `P.Protocol` the other. */
static bool names_protocols(const ir_rewrite *rewrite, const ir_type *written, const ir_type *meant)
{
    if (written->kind == IR_TYPE_METATYPE)
        return written->form == IR_FORM_PLAIN && meant->form == IR_FORM_ANY_METATYPE;
    if (meant->kind != IR_TYPE_EXISTENTIAL)
        return false;
    if (ir_type_is_parenthesized(written))
        return meant->count > 0 && names_protocols(rewrite, written->elements[0], meant);
    if (written->kind == IR_TYPE_EXISTENTIAL)
        return written->name == NULL;
    return written->kind == IR_TYPE_NAMED &&
           (meant->count == 0
                ? written->name == meant->name
                : !ir_generics_has(rewrite->generics, ir_type_root(written)) &&
                      (rewrite->self == NULL || written->name == meant->elements[0]->name));
}

/* Makes `instance` what follows the `any` of an existential metatype. */
static const ir_type *as_any_instance(const ir_rewrite *rewrite, const ir_type *instance)
{
    ir_types *types = rewrite->module->types;
    ir_type shape = {.kind = IR_TYPE_EXISTENTIAL, .name = types->words.any, .count = 1};

    if (instance->kind == IR_TYPE_METATYPE) {
        shape = *instance;
        shape.form = IR_FORM_ANY_METATYPE;
        shape.base = as_any_instance(rewrite, instance->base);
        return shape.base == NULL ? NULL : ir_type_intern(types, &shape);
    }
    shape.elements = &instance;
    return instance->kind == IR_TYPE_EXISTENTIAL ? instance : ir_type_intern(types, &shape);
}

static const ir_type *rewrite_metatype(const ir_rewrite *rewrite, const ir_type *type)
{
    ir_type shape = *type;

    shape.base = ir_rewrite_type(rewrite, type->base, IR_AT_SWIFT);
    if (shape.base == NULL)
        return NULL;
    if (type->form == IR_FORM_PROTOCOL_METATYPE)
        shape.form = IR_FORM_PLAIN;
    else if (type->form == IR_FORM_PLAIN && names_protocols(rewrite, type->base, shape.base))
        shape.form = IR_FORM_ANY_METATYPE;
    if (shape.form == IR_FORM_ANY_METATYPE || type->form == IR_FORM_PROTOCOL_METATYPE)
        shape.base = as_any_instance(rewrite, shape.base);
    return shape.base == NULL ? NULL : ir_type_intern(rewrite->module->types, &shape);
}

static const ir_type *rewrite_modified(const ir_rewrite *rewrite, const ir_type *type,
                                       ir_position position)
{
    const ir_type_words *words = &rewrite->module->types->words;

    if (type->name == words->inverse)
        return type;
    if (type->name == words->each && find_pack(rewrite, type->base) != NULL)
        return ir_rewrite_type(rewrite, type->base, position);
    if (strcmp(type->name, "@escaping") == 0 || strcmp(type->name, "@autoclosure") == 0)
        return ir_rewrite_type(rewrite, type->base, position);
    return with_base(rewrite, *type, position);
}

/* Generic signatures */

typedef IR_VEC(ir_clause) clause_vec;

static bool precedes(ir_module *module, const ir_clause *first, const ir_clause *second)
{
    int order = compare_texts(module, first->subject, second->subject);

    return (order != 0 ? order : compare_texts(module, first->constraint, second->constraint)) < 0;
}

static void add_requirement(const ir_rewrite *rewrite, clause_vec *clauses, ir_clause requirement)
{
    uint32_t at = clauses->count;

    IR_VEC_PUSH(clauses, requirement);
    for (; !rewrite->keeps_patterns && !ir_clause_is_parameter(&clauses->items[at - 1]) &&
           precedes(rewrite->module, &requirement, &clauses->items[at - 1]);
         at--)
        clauses->items[at] = clauses->items[at - 1];
    clauses->items[at] = requirement;
}

static void add_requirements(const ir_rewrite *rewrite, clause_vec *clauses, ir_clause written)
{
    ir_clause requirement = {.kind = written.kind == IR_CLAUSE_SAME ? IR_CLAUSE_SAME
                                                                    : IR_CLAUSE_CONFORMS,
                             .depth = clauses->items[clauses->count - 1].depth,
                             .subject = ir_rewrite_type(rewrite, written.subject, IR_AT_SWIFT)};
    const ir_type *constraint = ir_rewrite_type(rewrite, written.constraint, IR_AT_SWIFT);
    ir_type_vec members = {0};

    if (written.kind == IR_CLAUSE_SAME)
        IR_VEC_PUSH(&members, constraint);
    else
        add_constraints(rewrite->module, &members, constraint);
    for (uint32_t i = 0; i < members.count; i++) {
        requirement.constraint = members.items[i];
        add_requirement(rewrite, clauses, requirement);
    }
    IR_VEC_FREE(&members);
}

/* The parameters by number, and then all requirements. `numbering` replaces the one by the other.
 */
static const ir_generics *number_generics(const ir_rewrite *numbering)
{
    const ir_generics *generics = numbering->generics;
    clause_vec clauses = {0};

    for (uint32_t i = 0; i < generics->clause_count; i++) {
        ir_clause clause = generics->clauses[i];

        if (!ir_clause_is_parameter(&clause))
            continue;
        clause.subject = generics->numbered[clauses.count];
        clause.constraint = clause.kind == IR_CLAUSE_VALUE_PARAMETER ? clause.constraint : NULL;
        IR_VEC_PUSH(&clauses, clause);
    }
    for (uint32_t i = 0; i < generics->clause_count && clauses.count > 0; i++) {
        if (ir_clause_is_conformance(&generics->clauses[i]) ||
            generics->clauses[i].kind == IR_CLAUSE_SAME)
            add_requirements(numbering, &clauses, generics->clauses[i]);
    }
    generics = ir_generics_intern(numbering->module->types, clauses.items, clauses.count);
    IR_VEC_FREE(&clauses);
    return generics;
}

/* The rewrite for what stands under `generics`, which nothing outside reaches into. */
static ir_rewrite numbering_of(const ir_rewrite *rewrite, const ir_generics *generics)
{
    return (ir_rewrite){.module = rewrite->module,
                        .generics = generics,
                        .arguments = generics->numbered,
                        .keeps_patterns = rewrite->keeps_patterns,
                        .detours = rewrite->detours};
}

/* Functions and boxes */

/* The rewrite for the parts of a function or box. `shape` gets the pattern that stays, if any. */
static bool enter_pattern(const ir_rewrite *rewrite, ir_type *shape, ir_rewrite *inner)
{
    *inner = *rewrite;
    if (shape->pattern == NULL || shape->substitutions == NULL)
        return true;
    shape->substitutions = with_elements(rewrite, *shape->substitutions, IR_AT_SWIFT);
    if (shape->substitutions == NULL || shape->substitutions->count != shape->pattern->count)
        return false;
    if (rewrite->keeps_patterns) {
        *inner = numbering_of(rewrite, shape->pattern);
        shape->pattern = number_generics(inner);
        return true;
    }
    *inner = ir_rewrite_fresh(rewrite);
    inner->generics = shape->pattern;
    inner->arguments = shape->substitutions->elements;
    shape->pattern = NULL;
    shape->substitutions = NULL;
    return true;
}

static const ir_type *rewrite_box(const ir_rewrite *rewrite, const ir_type *type)
{
    ir_type shape = *type;
    ir_rewrite inner;

    return enter_pattern(rewrite, &shape, &inner) ? with_elements(&inner, shape, IR_AT_SIL) : NULL;
}

static ir_param *rewrite_params(const ir_rewrite *rewrite, const ir_param *params, uint32_t count,
                                ir_param *out)
{
    for (uint32_t i = 0; i < count; i++) {
        out[i] = params[i];
        out[i].type = ir_rewrite_type(rewrite, params[i].type, IR_AT_SIL);
    }
    return out;
}

static const ir_type *rewrite_signature(const ir_rewrite *rewrite, const ir_type *type,
                                        const ir_generics *generics)
{
    ir_signature signature = *type->signature;
    ir_type shape = *type;
    ir_rewrite inner;

    if (shape.pattern == NULL)
        shape.substitutions = NULL;
    if (!enter_pattern(rewrite, &shape, &inner))
        return NULL;
    ir_param *all = ir_alloc_zeroed((size_t)signature.param_count + signature.result_count +
                                        signature.yield_count + 1,
                                    sizeof(*all));
    ir_param *results = all + signature.param_count, *yields = results + signature.result_count;

    signature.generics = generics;
    signature.params = rewrite_params(&inner, signature.params, signature.param_count, all);
    signature.results = rewrite_params(&inner, signature.results, signature.result_count, results);
    signature.yields = rewrite_params(&inner, signature.yields, signature.yield_count, yields);
    signature.error.type = ir_rewrite_type(&inner, signature.error.type, IR_AT_SIL);
    /* `-> Void` is no result. */
    if (signature.result_count == 1 && results[0].convention == IR_UNOWNED &&
        type->base->kind == IR_TYPE_NAMED && strcmp(type->base->name, "Void") == 0)
        signature.result_count = 0;
    bool is_known = (signature.error.type == NULL) == (type->signature->error.type == NULL);

    type =
        ir_signature_encode(rewrite->module->types, &signature, shape.pattern, shape.substitutions);
    free(all);
    return is_known ? type : NULL;
}

/* The attributes of a Swift function that are part of its type. */
static ir_name essential_attributes(ir_types *types, ir_name attributes)
{
    ir_buffer kept = {0};

    for (const char *at = attributes; at != NULL && *at != '\0';) {
        const char *next = strstr(at, " @");
        size_t length = next != NULL ? (size_t)(next - at) : strlen(at);

        if (strncmp(at, "@escaping", length) != 0 && strncmp(at, "@autoclosure", length) != 0) {
            ir_buffer_add_string(&kept, kept.length > 0 ? " " : "");
            ir_buffer_add(&kept, at, length);
        }
        at = next != NULL ? next + 1 : NULL;
    }
    attributes = kept.length == 0 ? NULL : ir_intern(types->names, kept.text, kept.length);
    ir_buffer_free(&kept);
    return attributes;
}

static const ir_type *rewrite_swift_function(const ir_rewrite *rewrite, const ir_type *type,
                                             const ir_generics *generics)
{
    ir_types *types = rewrite->module->types;
    ir_type shape = *type;

    shape.name = essential_attributes(types, type->name);
    shape.generics = generics;
    shape.labels = NULL;
    shape.base = ir_rewrite_type(rewrite, type->base, IR_AT_SWIFT);
    shape.thrown = ir_rewrite_type(rewrite, type->thrown, IR_AT_SWIFT);
    if (shape.base == NULL || (shape.thrown == NULL) != (type->thrown == NULL))
        return NULL;
    const char *thrown = shape.thrown == NULL ? "" : ir_type_text(rewrite->module, shape.thrown);

    if (strcmp(thrown, "Never") == 0)
        shape.effects =
            strstr(type->effects, "async") ? ir_intern_string(types->names, "async") : NULL;
    if (strcmp(thrown, "Never") == 0 || strcmp(thrown, "any Error") == 0)
        shape.thrown = NULL;
    return with_elements(rewrite, shape, IR_AT_SWIFT);
}

static const ir_type *rewrite_function(const ir_rewrite *rewrite, const ir_type *type)
{
    const ir_generics *generics = NULL;
    ir_rewrite inner = *rewrite;

    if (type->generics != NULL && type->pattern == NULL && type->substitutions != NULL)
        return ir_rewrite_call(rewrite, type, ir_type_elements(type->substitutions));
    if (type->generics != NULL) {
        inner = numbering_of(rewrite, type->generics);
        generics = number_generics(&inner);
    }
    return type->kind == IR_TYPE_SIL_FUNCTION ? rewrite_signature(&inner, type, generics)
                                              : rewrite_swift_function(&inner, type, generics);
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
        return type->count == 0 ? type : with_elements(rewrite, *type, IR_AT_SWIFT);
    case IR_TYPE_TUPLE:
        return rewrite_tuple(rewrite, type, position);
    case IR_TYPE_PACK:
        return with_elements(rewrite, *type, position);
    case IR_TYPE_ADDRESS:
        return ir_type_address(rewrite->module, ir_rewrite_type(rewrite, type->base, IR_AT_SIL));
    case IR_TYPE_METATYPE:
        return rewrite_metatype(rewrite, type);
    case IR_TYPE_BOX:
        return rewrite_box(rewrite, type);
    case IR_TYPE_SIL_FUNCTION:
    case IR_TYPE_FUNCTION:
        return rewrite_function(rewrite, type);
    case IR_TYPE_EXISTENTIAL:
        return rewrite_existential(rewrite, type);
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

const ir_type *ir_rewrite_call(const ir_rewrite *rewrite, const ir_type *function,
                               ir_type_list arguments)
{
    if (function == NULL || function->kind != IR_TYPE_SIL_FUNCTION ||
        arguments.count != ir_generics_count(function->generics))
        return NULL;
    ir_type_vec rewritten = {0};
    ir_rewrite inner = ir_rewrite_fresh(rewrite);

    for (uint32_t i = 0; i < arguments.count; i++)
        IR_VEC_PUSH(&rewritten, ir_rewrite_type(rewrite, arguments.items[i], IR_AT_SWIFT));
    inner.generics = function->generics;
    inner.arguments = rewritten.items;
    function = rewrite_signature(&inner, function, NULL);
    IR_VEC_FREE(&rewritten);
    return function;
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
