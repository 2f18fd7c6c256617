/* SIL function types: between their syntax and the signature that it means. */
#include "ir/module.h"
#include "ir/types/type_store.h"

/* The first spelling of each convention is its usual one. */
static const struct convention_row {
    const char *spelling;
    ir_convention convention;
} conventions[] = {
    {"@owned", IR_OWNED},
    {"@guaranteed", IR_GUARANTEED},
    {"@in", IR_IN},
    {"@in_guaranteed", IR_IN_GUARANTEED},
    {"@inout", IR_INOUT},
    {"@inout_aliasable", IR_INOUT_ALIASABLE},
    {"@out", IR_OUT},
    {"@autoreleased", IR_OWNED},
    {"@unowned_inner_pointer", IR_UNOWNED},
    {"@unowned", IR_UNOWNED},
    {"@in_constant", IR_IN},
    {"@in_cxx", IR_IN_GUARANTEED},
    {"@guaranteed_address", IR_IN_GUARANTEED},
    {"@guaranteed_addr", IR_IN_GUARANTEED},
    {"@pack_owned", IR_IN},
    {"@pack_guaranteed", IR_IN_GUARANTEED},
    {"@pack_inout", IR_INOUT},
    {"@pack_out", IR_OUT},
};
enum { USUAL_CONVENTION_COUNT = 7 };

static const struct convention_row errors[] = {
    {"@error", IR_OWNED}, {"@error_indirect", IR_OUT}, {"@error_unowned", IR_UNOWNED}};

static const struct convention_row callees[] = {{"@callee_guaranteed", IR_GUARANTEED},
                                                {"@callee_owned", IR_OWNED}};

static const char *const coroutines[] = {
    [IR_YIELD_ONCE] = "@yield_once",
    [IR_YIELD_ONCE_2] = "@yield_once_2",
    [IR_YIELD_MANY] = "@yield_many",
};

static const char *const representations[] = {
    [IR_THICK] = "thick",
    [IR_THIN] = "thin",
    [IR_METHOD] = "method",
    [IR_WITNESS_METHOD] = "witness_method",
    [IR_C_FUNCTION] = "c",
    [IR_BLOCK] = "block",
    [IR_OBJC_METHOD] = "objc_method",
};

/* Attributes of a parameter or result that leave its type and convention alone. */
static const char *const remarks[] = {
    "@sil_isolated", "@sil_sending", "@sil_transferring", "@sil_implicit_leading_param",
    "@_addressable", "@lifetime",    "@_lifetime",        "@noImplicitCopy",
};

/* Attributes that make another type of the one that follows. */
static const char *const wrappers[] = {
    "@sil_weak", "@sil_unowned",  "@sil_unmanaged", "@block_storage",
    "@moveOnly", "@dynamic_self", "@pack_element",  "@_opaqueReturnTypeOf",
};

/* Whether `text` starts with the whole word `word`. */
static bool is_word(const char *text, const char *word)
{
    if (word == NULL || text[0] != word[0] || (word[1] != '\0' && text[1] != word[1]))
        return false;
    size_t length = strlen(word);

    return strncmp(text, word, length) == 0 && strchr("(), :", text[length]) != NULL;
}

/* The index of the word that starts `text`, or -1. */
static int find_word(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_word(text, words[i]))
            return (int)i;
    }
    return -1;
}

static const struct convention_row *find_row(const char *text, const struct convention_row *rows,
                                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (is_word(text, rows[i].spelling))
            return &rows[i];
    }
    return NULL;
}

static const char *spell(ir_convention convention, const struct convention_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (rows[i].convention == convention)
            return rows[i].spelling;
    }
    return NULL;
}

#define FIND_WORD(text, words) find_word(text, words, IR_COUNT_OF(words))
#define FIND_ROW(text, rows) find_row(text, rows, IR_COUNT_OF(rows))

bool ir_attribute_is_of_passing(const char *attribute)
{
    return FIND_ROW(attribute, conventions) != NULL || FIND_ROW(attribute, errors) != NULL ||
           is_word(attribute, "@yields");
}

bool ir_attribute_is_of_value(const char *attribute)
{
    return ir_attribute_is_of_passing(attribute) || is_word(attribute, "@noDerivative") ||
           FIND_WORD(attribute, remarks) >= 0 || FIND_WORD(attribute, wrappers) >= 0;
}

static bool is_passed_as_in_sil(const ir_type *type)
{
    for (; type->kind == IR_TYPE_MODIFIED; type = type->base) {
        if (ir_attribute_is_of_passing(type->name))
            return true;
    }
    return false;
}

/* A result has no label, so `(x: Int)` is one result: a tuple, as the payload of a case can be. */
static bool lists_results(const ir_type *type)
{
    return type->kind == IR_TYPE_TUPLE && (type->count != 1 || type->labels == NULL);
}

static ir_type_list written_results(const ir_type *const *result)
{
    return lists_results(*result) ? ir_type_elements(*result) : (ir_type_list){result, 1};
}

bool ir_function_is_lowered(const ir_type *function)
{
    static const char *const marks[] = {"@callee_", "@yield_", "@async", "(thin)", "method"};
    ir_type_list results = written_results(&function->base);

    for (size_t i = 0; function->name != NULL && i < IR_COUNT_OF(marks); i++) {
        if (strstr(function->name, marks[i]) != NULL)
            return true;
    }
    for (uint32_t i = 0; i < function->count; i++) {
        if (is_passed_as_in_sil(function->elements[i]))
            return true;
    }
    for (uint32_t i = 0; i < results.count; i++) {
        if (is_passed_as_in_sil(results.items[i]))
            return true;
    }
    return function->pattern != NULL;
}

/* Decoding */

static void add_word(ir_buffer *words, const char *word)
{
    if (word == NULL)
        return;
    if (words->length > 0)
        ir_buffer_add_char(words, ' ');
    ir_buffer_add_string(words, word);
}

/* Empties `words`. */
static ir_name take_words(ir_types *types, ir_buffer *words)
{
    ir_name name = words->length == 0 ? NULL : ir_intern(types->names, words->text, words->length);

    ir_buffer_free(words);
    return name;
}

static ir_name join(ir_types *types, ir_name first, ir_name second)
{
    ir_buffer words = {0};

    add_word(&words, first);
    add_word(&words, second);
    return take_words(types, &words);
}

typedef enum role { ROLE_PLAIN, ROLE_YIELD, ROLE_ERROR } role;

static ir_param decode_param(ir_types *types, const ir_type *type, role *found)
{
    ir_param param = {0};

    for (*found = ROLE_PLAIN; type->kind == IR_TYPE_MODIFIED; type = type->base) {
        const struct convention_row *row = FIND_ROW(type->name, conventions);
        const struct convention_row *error = row == NULL ? FIND_ROW(type->name, errors) : NULL;

        if (row != NULL) {
            param.convention = row->convention;
            param.variant = row - conventions < USUAL_CONVENTION_COUNT ? NULL : type->name;
        } else if (error != NULL) {
            param.convention = error->convention;
            *found = ROLE_ERROR;
        } else if (is_word(type->name, "@yields")) {
            *found = ROLE_YIELD;
        } else if (is_word(type->name, "@noDerivative")) {
            param.is_no_derivative = true;
        } else if (FIND_WORD(type->name, remarks) >= 0) {
            param.attributes = join(types, param.attributes, type->name);
        } else {
            break;
        }
    }
    param.type = type;
    return param;
}

static void decode_results(ir_types *types, ir_signature *signature, const ir_type *result,
                           ir_arena *arena)
{
    if (result->kind == IR_TYPE_MODIFIED && strstr(result->name, "lifetime(") != NULL) {
        signature->lifetime = result->name;
        result = result->base;
    }
    ir_type_list written = written_results(&result);
    ir_param *results = IR_NEW(arena, ir_param, written.count);
    ir_param *yields = NULL;

    for (uint32_t i = 0; i < written.count; i++) {
        role found;
        ir_param param = decode_param(types, written.items[i], &found);

        if (found == ROLE_ERROR) {
            signature->error = param;
        } else if (found == ROLE_YIELD) {
            yields = yields != NULL ? yields : IR_NEW(arena, ir_param, written.count);
            yields[signature->yield_count++] = param;
        } else {
            results[signature->result_count++] = param;
        }
    }
    signature->results = results;
    signature->yields = yields;
}

static ir_representation representation_of(const char *convention)
{
    const char *open = strchr(convention, '(');
    int found = open == NULL ? -1 : FIND_WORD(open + 1, representations);

    return found < 0 ? IR_OTHER_REPRESENTATION : (ir_representation)found;
}

static void decode_attribute(ir_types *types, ir_signature *signature, const char *text,
                             size_t length)
{
    const struct convention_row *callee = FIND_ROW(text, callees);
    int coroutine = FIND_WORD(text, coroutines);

    if (callee != NULL) {
        signature->callee = callee->convention;
    } else if (coroutine >= 0) {
        signature->coroutine = (ir_coroutine)coroutine;
    } else if (is_word(text, "@convention")) {
        signature->convention = ir_intern(types->names, text, length);
        signature->representation = representation_of(signature->convention);
    } else if (is_word(text, "@differentiable")) {
        signature->differentiability = ir_intern(types->names, text, length);
        signature->is_differentiable = true;
    } else if (is_word(text, "@async")) {
        signature->is_async = true;
    } else if (is_word(text, "@noescape")) {
        signature->is_noescape = true;
    } else if (is_word(text, "@Sendable")) {
        signature->is_sendable = true;
    } else if (!is_word(text, "@escaping") && !is_word(text, "@autoclosure")) {
        signature->other_attributes =
            join(types, signature->other_attributes, ir_intern(types->names, text, length));
    }
}

static size_t attribute_length(const char *text)
{
    size_t length = 0;

    for (int depth = 0; text[length] != '\0' && (depth > 0 || text[length] != ' '); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

const ir_signature *ir_signature_decode(ir_types *types, const ir_type *function, ir_arena *arena)
{
    ir_signature *signature = IR_NEW(arena, ir_signature, 1);
    ir_param *params = IR_NEW(arena, ir_param, function->count);
    role ignored;

    for (const char *text = function->name; text != NULL && *text != '\0';) {
        size_t length = attribute_length(text);

        decode_attribute(types, signature, text, length);
        text += length + (text[length] == ' ');
    }
    for (uint32_t i = 0; i < function->count; i++)
        params[i] = decode_param(types, function->elements[i], &ignored);
    signature->generics = function->generics;
    signature->params = params;
    signature->param_count = function->count;
    signature->is_async |= function->effects != NULL && is_word(function->effects, "async");
    decode_results(types, signature, function->base, arena);
    return signature;
}

/* Encoding */

static const ir_type *prefix(ir_types *types, const char *attribute, const ir_type *type)
{
    if (attribute == NULL)
        return type;
    return ir_type_modified(types, ir_intern_string(types->names, attribute), type);
}

static const ir_type *prefix_each(ir_types *types, const char *attributes, const ir_type *type)
{
    if (attributes == NULL || *attributes == '\0')
        return type;
    size_t length = attribute_length(attributes);

    type = prefix_each(types, attributes + length + (attributes[length] == ' '), type);
    return ir_type_modified(types, ir_intern(types->names, attributes, length), type);
}

static const ir_type *encode_param(ir_types *types, ir_param param)
{
    const struct convention_row *variant =
        param.variant == NULL ? NULL : FIND_ROW(param.variant, conventions);
    const char *convention = variant != NULL && variant->convention == param.convention
                                 ? variant->spelling
                                 : spell(param.convention, conventions, USUAL_CONVENTION_COUNT);
    const ir_type *type =
        prefix_each(types, param.attributes, prefix(types, convention, param.type));

    return prefix(types, param.is_no_derivative ? "@noDerivative" : NULL, type);
}

/* A lone result goes without parentheses, unless it would then be read as a list of results, or
 * take the `for` of its function for its own. */
static bool stands_alone(const ir_type *result, bool has_substitutions)
{
    const ir_type *inner = result;

    while (inner->kind == IR_TYPE_MODIFIED)
        inner = inner->base;
    return !lists_results(result) && !(has_substitutions && inner->kind == IR_TYPE_SIL_FUNCTION);
}

static const ir_type *encode_results(ir_types *types, const ir_signature *signature,
                                     bool has_substitutions)
{
    ir_type_vec list = {0};
    const ir_type *result;

    for (uint32_t i = 0; i < signature->yield_count; i++)
        IR_VEC_PUSH(&list, prefix(types, "@yields", encode_param(types, signature->yields[i])));
    for (uint32_t i = 0; i < signature->result_count; i++)
        IR_VEC_PUSH(&list, encode_param(types, signature->results[i]));
    if (signature->error.type != NULL) {
        const char *error = spell(signature->error.convention, errors, IR_COUNT_OF(errors));

        IR_VEC_PUSH(&list, prefix(types, error != NULL ? error : "@error", signature->error.type));
    }
    if (list.count == 1 && list.items[0] != NULL && stands_alone(list.items[0], has_substitutions))
        result = list.items[0];
    else
        result = ir_type_intern(
            types, &(ir_type){.kind = IR_TYPE_TUPLE, .elements = list.items, .count = list.count});
    IR_VEC_FREE(&list);
    return prefix(types, signature->lifetime, result);
}

static void encode_representation(ir_buffer *words, const ir_signature *signature)
{
    ir_representation representation = signature->representation;

    if (representation == IR_THICK)
        return;
    if (signature->convention != NULL &&
        representation_of(signature->convention) == representation) {
        add_word(words, signature->convention);
    } else if (representation != IR_OTHER_REPRESENTATION) {
        add_word(words, "@convention(");
        ir_buffer_printf(words, "%s)", representations[representation]);
    }
}

static ir_name encode_attributes(ir_types *types, const ir_signature *signature)
{
    ir_buffer words = {0};

    add_word(&words, coroutines[signature->coroutine]);
    if (signature->is_differentiable)
        add_word(&words, signature->differentiability != NULL ? signature->differentiability
                                                              : "@differentiable(reverse)");
    encode_representation(&words, signature);
    add_word(&words, signature->other_attributes);
    add_word(&words, signature->is_noescape ? "@noescape" : NULL);
    add_word(&words, signature->is_sendable ? "@Sendable" : NULL);
    add_word(&words, signature->is_async ? "@async" : NULL);
    if (signature->representation == IR_THICK)
        add_word(&words, spell(signature->callee, callees, IR_COUNT_OF(callees)));
    return take_words(types, &words);
}

const ir_type *ir_signature_encode(ir_types *types, const ir_signature *signature,
                                   const ir_generics *pattern, const ir_type *substitutions)
{
    ir_type_vec params = {0};

    for (uint32_t i = 0; i < signature->param_count; i++)
        IR_VEC_PUSH(&params, encode_param(types, signature->params[i]));
    ir_type shape = {
        .kind = IR_TYPE_SIL_FUNCTION,
        .name = encode_attributes(types, signature),
        .generics = signature->generics,
        .pattern = pattern,
        .substitutions = substitutions,
        .elements = params.items,
        .count = params.count,
        .base = encode_results(types, signature, substitutions != NULL),
    };
    const ir_type *function = shape.base == NULL ? NULL : ir_type_intern(types, &shape);

    IR_VEC_FREE(&params);
    return function;
}

const ir_type *ir_type_function(ir_module *module, const ir_signature *signature)
{
    return signature == NULL ? NULL : ir_signature_encode(module->types, signature, NULL, NULL);
}

/* Arguments and results */

bool ir_convention_is_indirect(ir_convention convention)
{
    return convention >= IR_IN;
}

uint32_t ir_signature_first_param(const ir_signature *signature)
{
    uint32_t count = signature->error.type != NULL && signature->error.convention == IR_OUT;

    for (uint32_t i = 0; i < signature->result_count; i++)
        count += signature->results[i].convention == IR_OUT;
    return count;
}

uint32_t ir_signature_argument_count(const ir_signature *signature)
{
    return ir_signature_first_param(signature) + signature->param_count;
}

ir_param ir_signature_argument(const ir_signature *signature, uint32_t index)
{
    for (uint32_t i = 0; i < signature->result_count; i++) {
        if (signature->results[i].convention == IR_OUT && index-- == 0)
            return signature->results[i];
    }
    if (signature->error.type != NULL && signature->error.convention == IR_OUT && index-- == 0)
        return signature->error;
    return index < signature->param_count ? signature->params[index] : (ir_param){0};
}

const ir_type *ir_param_value_type(ir_module *module, ir_param param)
{
    return ir_convention_is_indirect(param.convention) ? ir_type_address(module, param.type)
                                                       : param.type;
}

const ir_type *ir_signature_result_type(ir_module *module, const ir_signature *signature)
{
    if (signature->result_count == 1 && signature->results[0].convention != IR_OUT)
        return ir_param_value_type(module, signature->results[0]);
    ir_type_vec direct = {0};

    for (uint32_t i = 0; i < signature->result_count; i++) {
        if (signature->results[i].convention != IR_OUT)
            IR_VEC_PUSH(&direct, signature->results[i].type);
    }
    const ir_type *result = ir_type_tuple(module, (ir_type_list){direct.items, direct.count});

    IR_VEC_FREE(&direct);
    return result;
}
