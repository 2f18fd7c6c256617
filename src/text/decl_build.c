/* The actions of the grammar of declarations. */
#include "text/decl_build.h"

bool ir_decl_parse(ir_decl_parser *parser, ir_type_goal goal)
{
    parser->type_parser->cursor = parser->cursor;
    bool is_parsed = ir_type_parser_run(parser->type_parser, goal);

    parser->cursor = parser->type_parser->cursor;
    return is_parsed;
}

static void add_inherited(ir_decl_parser *parser, ir_decl *decl, const ir_generics *conditions)
{
    for (uint32_t i = 0; i < parser->inherited.count; i++) {
        const ir_type *type = parser->inherited.items[i];
        ir_name attribute = NULL;

        for (; type->kind == IR_TYPE_MODIFIED && type->name[0] != '~'; type = type->base)
            attribute = type->name;
        ir_type_list members =
            type->kind == IR_TYPE_EXISTENTIAL ? ir_type_elements(type) : (ir_type_list){&type, 1};

        for (uint32_t j = 0; j < members.count; j++)
            IR_VEC_PUSH(&decl->inherited,
                        (ir_inherited){members.items[j], conditions, parser->prefix, attribute});
    }
}

void ir_declare_prefix(ir_decl_parser *parser, unsigned flags)
{
    parser->flags = flags;
    parser->prefix = ir_intern(parser->cursor.types->names, parser->prefix_start,
                               (size_t)(parser->cursor.at - parser->prefix_start));
    parser->inherited.count = 0;
    parser->first_untyped = UINT32_MAX;
}

ir_decl *ir_declare(ir_decl_parser *parser, ir_decl_kind kind, ir_name name,
                    const ir_generics *generics, const ir_generics *requirements)
{
    ir_decls *decls = &parser->cursor.types->decls;
    ir_decl_scope scope = IR_VEC_LAST(&parser->scopes);
    ir_decl *decl =
        ir_decl_add(decls, scope.decl, ir_decl_type_name(parser->cursor.types, name), kind);

    decl->flags = parser->flags;
    decl->prefix = parser->prefix;
    decl->generics = generics;
    decl->requirements = requirements;
    decl->conditions = scope.conditions;
    decl->superclass = parser->inherited.count > 0 ? parser->inherited.items[0] : NULL;
    add_inherited(parser, decl, NULL);
    for (uint32_t i = 0; i < ir_generics_count(generics); i++)
        ir_map_put_pointer(&decls->parameters, generics->parameters[i]->name, decl);
    return decl;
}

void ir_declare_nominal(ir_decl_parser *parser, ir_decl_kind kind, ir_name name,
                        const ir_generics *generics, const ir_generics *requirements)
{
    ir_decl_scope scope = {ir_declare(parser, kind, name, generics, requirements), NULL, false};

    IR_VEC_PUSH(&parser->scopes, scope);
}

void ir_declare_extension(ir_decl_parser *parser, const ir_type *type,
                          const ir_generics *conditions)
{
    ir_decl_scope scope = {
        ir_decl_open_extended(parser->cursor.types, parser->scopes.items[0].decl, type), conditions,
        true};

    add_inherited(parser, scope.decl, conditions);
    IR_VEC_PUSH(&parser->scopes, scope);
}

static void add_part(ir_decl *decl, ir_name name, const ir_type *type, unsigned flags)
{
    IR_VEC_PUSH(&decl->parts, (ir_decl_part){name, type, flags});
}

/* The words of `initializes: a, b, accesses: c)` that are no labels. */
static void add_restrictions(ir_decl_parser *parser, ir_decl *decl, ir_name property)
{
    static const char separators[] = " \t\r\n,:";

    for (const char *at = parser->restrictions; at != NULL && *at != ')' && *at != '\0';) {
        size_t length = strcspn(at, " \t\r\n,:)");

        if (length > (*at == '`' ? 2 : 0) && at[length] != ':')
            IR_VEC_PUSH(&decl->restrictions,
                        (ir_restriction){property, ir_decl_name(parser->cursor.types, at, length)});
        at += length + strspn(at + length, separators);
    }
    parser->restrictions = NULL;
}

void ir_declare_property(ir_decl_parser *parser, ir_name name, const ir_type *type, unsigned flags)
{
    ir_decl *decl = IR_VEC_LAST(&parser->scopes).decl;

    IR_VEC_PUSH(&decl->values, (ir_value_decl){name, parser->prefix});
    add_restrictions(parser, decl, name);
    flags |= parser->flags;
    if ((flags & IR_DECL_HAS_STORAGE) && (flags & IR_DECL_COMPUTED))
        parser->cursor.types->decls.is_printed = true;
    if ((decl->kind == IR_DECL_CLASS || decl->kind == IR_DECL_PROTOCOL) &&
        (flags & (IR_DECL_COMPUTED | IR_DECL_HAS_STORAGE)) == IR_DECL_COMPUTED)
        IR_VEC_PUSH(&decl->methods, (ir_decl_part){name, type, flags});
    if ((decl->kind != IR_DECL_STRUCT && decl->kind != IR_DECL_CLASS) || (flags & IR_DECL_STATIC) ||
        (flags & (IR_DECL_COMPUTED | IR_DECL_HAS_STORAGE)) == IR_DECL_COMPUTED)
        return;
    if (IR_VEC_LAST(&parser->scopes).is_extension) {
        IR_VEC_PUSH(&decl->real_parts, (ir_decl_part){name, type, flags});
        return;
    }
    if (name[0] == '(' || (flags & IR_DECL_LAZY)) {
        decl->flags |= IR_DECL_HIDES_STORAGE;
        return;
    }
    /* In `var a, b: T` the type is that of both; in `var a = 1, b: T` it is not. */
    for (uint32_t i = parser->first_untyped; type != NULL && i < decl->parts.count; i++)
        decl->parts.items[i].type = type;
    if (type != NULL || (flags & IR_DECL_HAS_VALUE))
        parser->first_untyped = UINT32_MAX;
    else if (parser->first_untyped == UINT32_MAX)
        parser->first_untyped = decl->parts.count;
    add_part(decl, name, type, flags);
}

/* A payload is a list of parameters. Of `_ a: A, b c: B` the tuple keeps the label `b`. */
static const ir_type *payload_tuple(ir_types *types, const ir_type *payload)
{
    if (payload == NULL || payload->labels == NULL)
        return payload;
    ir_type shape = *payload;
    ir_name *labels = ir_alloc_zeroed(payload->count, sizeof(*labels));

    for (uint32_t i = 0; i < payload->count; i++) {
        ir_name label = payload->labels[i];
        size_t length = label == NULL ? 0 : label[0] == '`' ? strlen(label) : strcspn(label, " ");

        if (length > 1 || (length == 1 && label[0] != '_'))
            labels[i] = label[0] == '`' ? ir_decl_type_name(types, label)
                                        : ir_decl_name(types, label, length);
    }
    shape.labels = labels;
    payload = ir_type_intern(types, &shape);
    free((void *)labels);
    return payload;
}

void ir_declare_case(ir_decl_parser *parser, ir_name name, const ir_type *payload)
{
    ir_decl *decl = IR_VEC_LAST(&parser->scopes).decl;

    if (decl->kind == IR_DECL_ENUM)
        add_part(decl, name, payload_tuple(parser->cursor.types, payload),
                 parser->flags | (decl->flags & IR_DECL_INDIRECT));
}

bool ir_declare_accessors(ir_decl_parser *parser, unsigned *flags)
{
    static const char attribute[] = "@storageRestrictions(";
    const char *first = ir_swift_skip_blanks(parser->cursor.at);
    const char *end = ir_swift_skip_group(parser->cursor.token);
    bool is_observed = strncmp(first, "willSet", 7) == 0 || strncmp(first, "didSet", 6) == 0;

    *flags = is_observed ? 0 : IR_DECL_COMPUTED;
    if (end == NULL) {
        parser->cursor.token += strlen(parser->cursor.token);
        ir_swift_report(&parser->cursor, (const char *[]){"'}'"}, 1);
        return false;
    }
    for (const char *at = first; at < end; at++)
        if (*at == '@' && strncmp(at, attribute, strlen(attribute)) == 0)
            parser->restrictions = at + strlen(attribute);
    parser->cursor.at = end;
    return true;
}

/* What follows the name reads as a function type, or without a result as a tuple. */
static const ir_type *method_type(ir_decl_parser *parser, const char *open, const char *end)
{
    ir_type_parser *types = parser->type_parser;

    types->cursor = parser->cursor;
    types->cursor.at = open;
    types->cursor.diags = NULL;
    if (*open != '(' || !ir_type_parser_run(types, IR_GOAL_TYPE) || types->cursor.at > end ||
        types->type == NULL)
        return NULL;
    if (types->type->kind != IR_TYPE_TUPLE)
        return types->type;
    ir_type shape = *types->type;

    shape.kind = IR_TYPE_FUNCTION;
    shape.base = parser->cursor.types->empty_tuple;
    return ir_type_intern(parser->cursor.types, &shape);
}

void ir_declare_function(ir_decl_parser *parser)
{
    ir_decl_scope scope = IR_VEC_LAST(&parser->scopes);
    const char *name = ir_swift_skip_blanks(parser->cursor.at);
    const char *end = ir_swift_skip_rest(parser->cursor.at, false);
    size_t length = strcspn(name, "(<\n");

    while (length > 0 && name[length - 1] == ' ')
        length--;
    if (length > 2 * (size_t)(*name == '`'))
        IR_VEC_PUSH(
            &scope.decl->values,
            (ir_value_decl){ir_decl_name(parser->cursor.types, name, length), parser->prefix});
    if (!scope.is_extension && length > 2 * (size_t)(*name == '`') &&
        (scope.decl->kind == IR_DECL_CLASS || scope.decl->kind == IR_DECL_PROTOCOL))
        IR_VEC_PUSH(&scope.decl->methods,
                    (ir_decl_part){ir_decl_name(parser->cursor.types, name, length),
                                   method_type(parser, ir_swift_skip_blanks(name + length), end),
                                   parser->flags});
    parser->cursor.at = end;
}

void ir_declare_import(ir_decl_parser *parser)
{
    ir_types *types = parser->cursor.types;
    const char *start = ir_swift_skip_blanks(parser->cursor.at);
    const char *end = ir_swift_skip_rest(parser->cursor.at, false);

    /* The module is the last word, up to any dot: `import struct Foundation.Date`. */
    for (const char *at = start; at < end; at++) {
        if (*at == ' ')
            start = at + 1;
    }
    ir_name name = ir_intern(types->names, start, strcspn(start, ".; \t\r\n/"));

    ir_map_put_pointer(&types->decls.modules, name, name);
    parser->cursor.at = end;
}
