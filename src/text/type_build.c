/* The actions of the type grammar. */
#include "text/swift_parse.h"

void ir_type_parser_free(ir_type_parser *parser)
{
    IR_VEC_FREE(&parser->elements);
    IR_VEC_FREE(&parser->labels);
    IR_VEC_FREE(&parser->clauses);
    IR_VEC_FREE(&parser->prefixes);
    ir_buffer_free(&parser->words);
}

uint32_t ir_syntax_push(ir_type_parser *parser, ir_name label, const ir_type *type)
{
    IR_VEC_PUSH(&parser->elements, type);
    IR_VEC_PUSH(&parser->labels, label);
    return parser->elements.count - 1;
}

/* Past the limits the parse goes on with a stand-in, and fails at its end. */
const ir_type *ir_syntax_make(ir_type_parser *parser, ir_type shape)
{
    const ir_type *type = ir_type_intern(parser->cursor.types, &shape);

    parser->is_too_deep |= type == NULL;
    return type != NULL ? type : parser->cursor.types->empty_tuple;
}

const ir_type *ir_syntax_list(ir_type_parser *parser, ir_type shape, uint32_t list)
{
    shape.count = parser->elements.count - list;
    if (shape.count > 0) {
        shape.elements = &parser->elements.items[list];
        shape.labels = &parser->labels.items[list];
    }
    parser->elements.count = parser->labels.count = list;
    return ir_syntax_make(parser, shape);
}

const ir_type *ir_syntax_member(ir_type_parser *parser, const ir_type *base, ir_name name,
                                uint32_t arguments)
{
    ir_type shape = {.kind = IR_TYPE_NAMED, .base = base, .name = name};
    bool is_bare = arguments == parser->elements.count;

    if (is_bare && strcmp(name, "Type") == 0)
        shape = (ir_type){.kind = IR_TYPE_METATYPE, .base = base};
    else if (is_bare && strcmp(name, "Protocol") == 0)
        shape =
            (ir_type){.kind = IR_TYPE_METATYPE, .form = IR_FORM_PROTOCOL_METATYPE, .base = base};
    else if (ir_type_is_named(base, parser->cursor.types->words.builtin) && base->count == 0)
        shape = (ir_type){.kind = IR_TYPE_BUILTIN, .name = name};
    return ir_syntax_list(parser, shape, arguments);
}

const ir_type *ir_syntax_sugar(ir_type_parser *parser, ir_type_form form, const ir_type *first,
                               const ir_type *second)
{
    const ir_type *elements[] = {first, second};

    return ir_syntax_make(parser, (ir_type){.kind = IR_TYPE_SUGAR,
                                            .form = form,
                                            .elements = elements,
                                            .count = second == NULL ? 1 : 2});
}

ir_name ir_syntax_join(ir_type_parser *parser, ir_name first, ir_name second)
{
    if (first == NULL || second == NULL)
        return first == NULL ? second : first;
    ir_buffer text = {0};

    ir_buffer_add_string(&text, first);
    ir_buffer_add_char(&text, ' ');
    ir_buffer_add_string(&text, second);
    ir_name name = ir_intern(parser->cursor.types->names, text.text, text.length);

    ir_buffer_free(&text);
    return name;
}

static const ir_type *make_existential(ir_type_parser *parser, ir_name any, const ir_type *type)
{
    ir_type shape = *type;

    if (type->kind == IR_TYPE_METATYPE && type->form == IR_FORM_PLAIN && type->name == NULL)
        shape.form = IR_FORM_ANY_METATYPE;
    else if (type->kind == IR_TYPE_EXISTENTIAL && type->name == NULL)
        shape.name = any;
    else
        shape = (ir_type){.kind = IR_TYPE_EXISTENTIAL, .name = any, .elements = &type, .count = 1};
    return ir_syntax_make(parser, shape);
}

static bool is_metatype_representation(const char *attribute)
{
    return strcmp(attribute, "@thin") == 0 || strcmp(attribute, "@thick") == 0 ||
           strcmp(attribute, "@objc_metatype") == 0;
}

/* An attribute of a box or a metatype becomes part of it. Any other wraps its type. */
const ir_type *ir_syntax_modify(ir_type_parser *parser, ir_name modifier, const ir_type *type)
{
    ir_types *types = parser->cursor.types;
    ir_type shape = *type;
    bool is_bare_metatype = type->kind == IR_TYPE_METATYPE && type->name == NULL;

    if (modifier == types->words.any)
        return make_existential(parser, modifier, type);
    if (type->kind == IR_TYPE_BOX && strcmp(modifier, "@captures_generics") == 0)
        shape.name = modifier;
    else if (is_bare_metatype && is_metatype_representation(modifier))
        shape.name = ir_intern_string(types->names, modifier + 1);
    else if (is_bare_metatype && type->form == IR_FORM_PLAIN &&
             strcmp(modifier, "@dynamic_self") == 0)
        shape.base = ir_syntax_modify(parser, modifier, type->base);
    else
        shape = (ir_type){.kind = IR_TYPE_MODIFIED, .name = modifier, .base = type};
    return ir_syntax_make(parser, shape);
}

const ir_type *ir_syntax_prefixed(ir_type_parser *parser, uint32_t prefixes, const ir_type *type)
{
    while (parser->prefixes.count > prefixes) {
        ir_type_prefix prefix = IR_VEC_POP(&parser->prefixes);
        ir_type shape = *type;

        if (prefix.modifier != NULL) {
            type = ir_syntax_modify(parser, prefix.modifier, type);
        } else if (prefix.generics == NULL) {
            type = ir_syntax_make(parser, (ir_type){.kind = IR_TYPE_ADDRESS, .base = type});
        } else if (type->kind == IR_TYPE_BOX && type->pattern == NULL) {
            shape.pattern = prefix.generics;
            type = ir_syntax_make(parser, shape);
        } else if (!parser->is_too_deep) {
            return NULL;
        }
    }
    return type;
}

void ir_syntax_arrow(ir_type_parser *parser, const ir_type *parameters, ir_type_effects effects,
                     const ir_type *result, const ir_type *substitutions)
{
    /* Old files leave out the parentheses around one parameter. */
    if (parameters->kind != IR_TYPE_TUPLE)
        parameters = ir_syntax_make(
            parser, (ir_type){.kind = IR_TYPE_TUPLE, .elements = &parameters, .count = 1});
    parser->function = (ir_type){.kind = IR_TYPE_FUNCTION,
                                 .elements = parameters->elements,
                                 .labels = parameters->labels,
                                 .count = parameters->count,
                                 .effects = effects.words,
                                 .thrown = effects.thrown,
                                 .base = result,
                                 .substitutions = substitutions};
}

static bool is_function_attribute(const char *modifier)
{
    return modifier != NULL && (modifier[0] == '@' || strchr(modifier, '(') != NULL) &&
           !ir_attribute_is_of_value(modifier);
}

/* Moves into `shape` the prefixes that belong to the function, and leaves those of its value, in
 * whatever order they were written: `@async @owned () -> ()`. */
static bool take_function_prefixes(ir_type_parser *parser, uint32_t prefixes, ir_type *shape)
{
    ir_buffer *words = &parser->words;
    uint32_t kept = prefixes;

    ir_buffer_clear(words);
    for (uint32_t i = prefixes; i < parser->prefixes.count; i++) {
        ir_type_prefix prefix = parser->prefixes.items[i];
        const ir_generics **slot = prefix.is_pattern ? &shape->pattern : &shape->generics;

        if (prefix.generics != NULL) {
            if (*slot != NULL)
                return false;
            *slot = prefix.generics;
        } else if (is_function_attribute(prefix.modifier)) {
            ir_buffer_add_string(words, words->length > 0 ? " " : "");
            ir_buffer_add_string(words, prefix.modifier);
        } else {
            parser->prefixes.items[kept++] = prefix;
        }
    }
    parser->prefixes.count = kept;
    if (words->length > 0)
        shape->name = ir_intern(parser->cursor.types->names, words->text, words->length);
    return true;
}

static const ir_type *with_sil_parts(ir_types *types, const ir_type *type, ir_type_kind kind);

const ir_type *ir_syntax_function(ir_type_parser *parser, uint32_t prefixes)
{
    ir_type shape = parser->function;

    if (!take_function_prefixes(parser, prefixes, &shape))
        return NULL;
    const ir_type *function =
        ir_function_is_lowered(&shape)
            ? with_sil_parts(parser->cursor.types, &shape, IR_TYPE_SIL_FUNCTION)
            : NULL;

    return ir_syntax_prefixed(parser, prefixes,
                              function != NULL ? function : ir_syntax_make(parser, shape));
}

uint32_t ir_syntax_clause(ir_type_parser *parser, ir_clause_kind kind, const ir_type *subject,
                          const ir_type *constraint)
{
    IR_VEC_PUSH(&parser->clauses, (ir_clause){kind, 0, subject, constraint});
    return parser->clauses.count - 1;
}

void ir_syntax_deepen(ir_type_parser *parser, uint32_t group)
{
    for (uint32_t i = group; i < parser->clauses.count; i++)
        parser->clauses.items[i].depth = parser->clauses.items[group - 1].depth + 1;
}

const ir_generics *ir_syntax_generics(ir_type_parser *parser, uint32_t list)
{
    uint32_t count = parser->clauses.count - list;

    parser->clauses.count = list;
    return ir_generics_intern(parser->cursor.types, &parser->clauses.items[list], count);
}

/* `type` as `kind`, with its base and its elements read as SIL types. */
static const ir_type *with_sil_parts(ir_types *types, const ir_type *type, ir_type_kind kind)
{
    ir_type shape = *type;
    ir_type_vec elements = {0};

    for (uint32_t i = 0; i < type->count; i++)
        IR_VEC_PUSH(&elements, ir_syntax_as_sil(types, type->elements[i]));
    shape.kind = kind;
    shape.elements = elements.items;
    if (type->base != NULL)
        shape.base = ir_syntax_as_sil(types, type->base);
    type = ir_type_intern(types, &shape);
    IR_VEC_FREE(&elements);
    return type;
}

const ir_type *ir_syntax_as_sil(ir_types *types, const ir_type *type)
{
    if (!type->has_swift_function)
        return type;
    switch (type->kind) {
    case IR_TYPE_FUNCTION:
        return with_sil_parts(types, type, IR_TYPE_SIL_FUNCTION);
    case IR_TYPE_ADDRESS:
    case IR_TYPE_TUPLE:
    case IR_TYPE_BOX:
    case IR_TYPE_MODIFIED:
        return with_sil_parts(types, type, type->kind);
    default:
        if (ir_type_is_named(type, types->words.optional) || type->form == IR_FORM_OPTIONAL)
            return with_sil_parts(types, type, type->kind);
        return type;
    }
}
