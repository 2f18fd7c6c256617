/* The parts of a symbol as JSON. Every field is always there; what a symbol lacks is null. */
#include "tools/symbol_json.h"

typedef struct {
    const char *key;
    ir_name_part part;
    json_t *(*convert)(const char *value); /* which may be NULL */
} field;

static json_t *boolean_json(const char *value)
{
    return json_boolean(value != NULL);
}

static json_t *set_json(const char *mask)
{
    json_t *indices;

    if (mask == NULL)
        return json_null();
    indices = json_array();
    for (json_int_t i = 0; mask[i] != '\0'; i++)
        if (mask[i] == 'S')
            json_array_append_new(indices, json_integer(i));
    return json_pack("{s:s, s:o}", "mask", mask, "indices", indices);
}

static const field declaration_fields[] = {
    {"module", IR_NAME_MODULE, tool_json_string},
    {"context", IR_NAME_CONTEXT, tool_json_string},
    {"name", IR_NAME_BASE, tool_json_string},
    {"labels", IR_NAME_LABELS, tool_json_string},
    {"accessor", IR_NAME_ACCESSOR, tool_json_string},
    {"kind", IR_NAME_KIND, tool_json_string},
    {"static", IR_NAME_STATIC, boolean_json},
    {"role", IR_NAME_ROLE, tool_json_string},
};

static const field derivative_fields[] = {
    {"form", IR_NAME_DERIVATIVE_FORM, tool_json_string},
    {"kind", IR_NAME_DERIVATIVE_KIND, tool_json_string},
    {"original", IR_NAME_DERIVATIVE_ORIGINAL, tool_json_string},
    {"parameters", IR_NAME_DERIVATIVE_PARAMETERS, set_json},
    {"results", IR_NAME_DERIVATIVE_RESULTS, set_json},
    {"signature", IR_NAME_DERIVATIVE_SIGNATURE, tool_json_string},
    {"type", IR_NAME_DERIVATIVE_TYPE, tool_json_string},
    {"to_type", IR_NAME_DERIVATIVE_TO_TYPE, tool_json_string},
    {"to_parameters", IR_NAME_DERIVATIVE_TO_PARAMETERS, set_json},
};

static const char *value_of(const ir_name_parts *parts, ir_name_part part)
{
    return parts != NULL ? ir_name_parts_get(parts, part) : NULL;
}

static void add_fields(json_t *object, const ir_name_parts *parts, const field *fields,
                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, fields[i].key,
                            fields[i].convert(value_of(parts, fields[i].part)));
}

json_t *tool_symbol_json(ir_demangler *demangler, const char *symbol, size_t length,
                         const char *text)
{
    ir_name_parts *parts = text != NULL ? ir_demangler_parts(demangler, symbol, length) : NULL;
    json_t *object = json_pack("{s:o, s:o}", "symbol", tool_json_bytes(symbol, length), "text",
                               tool_json_string(text));
    json_t *derivative = json_null();

    if (ir_demangler_status(demangler) == IR_DEMANGLE_NO_MEMORY)
        ir_out_of_memory();
    add_fields(object, parts, declaration_fields, IR_COUNT_OF(declaration_fields));
    if (value_of(parts, IR_NAME_DERIVATIVE_FORM) != NULL) {
        derivative = json_object();
        add_fields(derivative, parts, derivative_fields, IR_COUNT_OF(derivative_fields));
    }
    json_object_set_new(object, "derivative", derivative);
    ir_name_parts_free(parts);
    return object;
}
