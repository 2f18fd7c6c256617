/* The parts of a symbol as JSON. Every field is always there; what a symbol lacks is null. */
#include "tools/symbol_json.h"

#include "mangle/derivative.h"
#include "mangle/names.h"

static const char *const roles[] = {
    [IR_SYMBOL_ORIGINAL] = "original",
    [IR_SYMBOL_CLOSURE] = "closure",
    [IR_SYMBOL_INITIAL_VALUE] = "initial-value",
    [IR_SYMBOL_DERIVATIVE] = "derivative",
    [IR_SYMBOL_SPECIALIZATION] = "specialization",
    [IR_SYMBOL_THUNK] = "thunk",
    [IR_SYMBOL_SUFFIXED] = "suffixed",
    [IR_SYMBOL_DATA] = "data",
};

static const char *const forms[] = {
    [IR_DERIVATIVE_FUNCTION] = "function",
    [IR_DERIVATIVE_VTABLE_THUNK] = "vtable-thunk",
    [IR_DERIVATIVE_SUBSET_THUNK] = "subset-thunk",
    [IR_DERIVATIVE_REORDERING_THUNK] = "reordering-thunk",
    [IR_DERIVATIVE_WITNESS] = "witness",
};

/* In the words of irmangle's --kind and --witness. */
static const char *kind_of(const ir_derivative_name *name)
{
    bool is_witness = name->form == IR_DERIVATIVE_WITNESS;

    switch (name->kind) {
    case 'f':
        return is_witness ? "forward" : "jvp";
    case 'r':
        return is_witness ? "reverse" : "vjp";
    case 'd':
        return is_witness ? "normal" : "differential";
    default:
        return is_witness ? "linear" : "pullback";
    }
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

static json_t *derivative_json(const char *symbol)
{
    ir_derivative_name *name = ir_derivative_name_split(symbol);
    json_t *object;

    if (name == NULL)
        return json_null();
    object = json_pack("{s:s, s:s}", "form", forms[name->form], "kind", kind_of(name));
    json_object_set_new(object, "original", tool_json_string(name->original));
    json_object_set_new(object, "parameters", set_json(name->parameters));
    json_object_set_new(object, "results", set_json(name->results));
    json_object_set_new(object, "signature", tool_json_string(name->signature));
    json_object_set_new(object, "type", tool_json_string(name->type));
    json_object_set_new(object, "to_type", tool_json_string(name->to_type));
    json_object_set_new(object, "to_parameters", set_json(name->to_parameters));
    free(name);
    return object;
}

static void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, tool_json_string(text != NULL && *text != '\0' ? text : NULL));
}

json_t *tool_symbol_json(const char *symbol, const char *text)
{
    ir_symbol_parts *found = text != NULL ? ir_symbol_parts_of(symbol) : NULL;
    ir_symbol_parts parts = found != NULL ? *found : (ir_symbol_parts){0};
    json_t *object = json_pack("{s:o}", "symbol", tool_json_string(symbol));

    set_text(object, "text", text);
    set_text(object, "module", parts.module);
    set_text(object, "context", parts.context);
    set_text(object, "name", parts.name);
    set_text(object, "labels", parts.labels);
    set_text(object, "accessor", parts.accessor);
    set_text(object, "kind", parts.kind);
    json_object_set_new(object, "static", json_boolean(parts.is_static));
    set_text(object, "role", found != NULL ? roles[parts.role] : NULL);
    json_object_set_new(object, "derivative", text != NULL ? derivative_json(symbol) : json_null());
    free(found);
    return object;
}
