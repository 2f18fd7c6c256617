/* The installed view of a symbol's parts: those of its declaration, and those of a derivative. */
#include "libir/demangle.h"

#include "mangle/derivative.h"
#include "mangle/names.h"
#include "mangle/read.h"

#include <stdlib.h>

struct ir_name_parts {
    ir_symbol_parts *declaration;
    ir_derivative_name *derivative; /* or NULL */
    char symbol[];
};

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

ir_name_parts *ir_demangler_parts(ir_demangler *demangler, const char *name, size_t length)
{
    ir_name_parts *parts;

    if (ir_demangle_name(demangler, name, length, 0) == NULL)
        return NULL;
    parts = ir_demangler_allocate_result(demangler, sizeof *parts + length + 1);
    if (parts == NULL)
        return NULL;
    memcpy(parts->symbol, name, length);
    parts->symbol[length] = '\0';
    parts->declaration = ir_symbol_read_parts(demangler, parts->symbol);
    parts->derivative =
        parts->declaration != NULL ? ir_derivative_name_read(demangler, parts->symbol) : NULL;
    if (parts->declaration == NULL || demangler->status == IR_DEMANGLE_NO_MEMORY) {
        ir_name_parts_free(parts);
        return NULL;
    }
    demangler->status = IR_DEMANGLE_OK; /* a derivative that cannot be taken apart has no parts */
    return parts;
}

void ir_name_parts_free(ir_name_parts *parts)
{
    if (parts == NULL)
        return;
    free(parts->declaration);
    free(parts->derivative);
    free(parts);
}

const char *ir_name_parts_get(const ir_name_parts *parts, ir_name_part part)
{
    const ir_symbol_parts *declaration = parts->declaration;
    bool is_derivative = parts->derivative != NULL;
    ir_derivative_name derivative = is_derivative ? *parts->derivative : (ir_derivative_name){0};
    const char *const values[] = {
        [IR_NAME_MODULE] = declaration->module,
        [IR_NAME_CONTEXT] = declaration->context,
        [IR_NAME_BASE] = declaration->name,
        [IR_NAME_LABELS] = declaration->labels,
        [IR_NAME_ACCESSOR] = declaration->accessor,
        [IR_NAME_KIND] = declaration->kind,
        [IR_NAME_STATIC] = declaration->is_static ? "static" : NULL,
        [IR_NAME_ROLE] = roles[declaration->role],
        [IR_NAME_DERIVATIVE_FORM] = is_derivative ? forms[derivative.form] : NULL,
        [IR_NAME_DERIVATIVE_KIND] = is_derivative ? kind_of(&derivative) : NULL,
        [IR_NAME_DERIVATIVE_ORIGINAL] = derivative.original,
        [IR_NAME_DERIVATIVE_PARAMETERS] = derivative.parameters,
        [IR_NAME_DERIVATIVE_RESULTS] = derivative.results,
        [IR_NAME_DERIVATIVE_SIGNATURE] = derivative.signature,
        [IR_NAME_DERIVATIVE_TYPE] = derivative.type,
        [IR_NAME_DERIVATIVE_TO_TYPE] = derivative.to_type,
        [IR_NAME_DERIVATIVE_TO_PARAMETERS] = derivative.to_parameters,
    };
    const char *value = (size_t)part < sizeof values / sizeof *values ? values[part] : NULL;

    return value != NULL && *value != '\0' ? value : NULL;
}
