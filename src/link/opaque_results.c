/* Opaque result types. No declaration says what `some P` stands for, but the function that returns
 * it has the underlying type in its body. */
#include "ir/types/type_store.h"
#include "link/linker.h"

/* A type is named after its function's symbol. That of a property or subscript has a `p` where its
 * getter's has a `g`. */
static bool is_declared_by(const ir_type *type, const ir_func *func)
{
    static const char opening[] = "@_opaqueReturnTypeOf(\"";

    if (type->kind != IR_TYPE_MODIFIED || strncmp(type->name, opening, sizeof(opening) - 1) != 0)
        return false;
    const char *symbol = type->name + sizeof(opening) - 1;
    size_t length = ir_name_length(func->name);

    for (size_t i = 0; i < length; i++)
        if (symbol[i] != func->name[i] &&
            (i + 2 < length || symbol[i] != 'p' || func->name[i] != 'g'))
            return false;
    return symbol[length] == '"';
}

/* Walks a result's type as it is declared and as the body has it. Gives how many it defined. */
static uint32_t define(ir_module *module, const ir_func *func, const ir_type *declared,
                       const ir_type *actual)
{
    if (declared == NULL || actual == NULL || declared == actual)
        return 0;
    if (is_declared_by(declared, func)) {
        ir_type_define_opaque(module->types, declared,
                              (ir_underlying_type){func->type->generics, actual});
        return 1;
    }
    if (declared->kind != actual->kind || declared->count != actual->count)
        return 0;
    uint32_t count = define(module, func, declared->base, actual->base);

    for (uint32_t i = 0; i < declared->count; i++)
        count += define(module, func, declared->elements[i], actual->elements[i]);
    return count;
}

static uint32_t define_results(ir_module *module, const ir_func *func)
{
    const ir_type *type = ir_type_in_body(module, func->type);
    uint32_t count = 0;

    if (type == NULL || type->signature == NULL)
        return 0;
    for (uint32_t i = 0;
         i < ir_signature_first_param(type->signature) && i < func->first->argument_count; i++)
        count += define(module, func, ir_signature_argument(type->signature, i).type,
                        ir_type_object(ir_type_canonical(module, func->first->arguments[i]->type)));
    IR_FOR_EACH_BLOCK (block, func)
        if (block->last != NULL && block->last->op == IR_OP_RETURN)
            count += define(module, func, ir_signature_result_type(module, type->signature),
                            ir_type_canonical(module, ir_inst_operand(block->last, 0)->type));
    return count;
}

void ir_linker_define_opaque_results(ir_linker *linker)
{
    ir_module *module = linker->module;
    const ir_items *const sources[] = {&module->file, &module->library};
    uint32_t count = 0;

    for (size_t i = 0; i < IR_COUNT_OF(sources); i++)
        for (uint32_t j = 0; j < sources[i]->functions.count; j++) {
            const ir_func *func = sources[i]->functions.items[j];

            if (func->first != NULL && strstr(func->name, "Qr") != NULL)
                count += define_results(module, func);
        }
    if (count > 0)
        ir_types_forget(module->types);
}
