/* `dynamic` functions. The linker sees the whole program, and so the one that replaces each. */
#include "link/linker.h"

/* The symbol in `[dynamic_replacement_for "symbol"]`, or NULL. */
static ir_name replaced_by(ir_linker *linker, const ir_func *func)
{
    static const char opening[] = "dynamic_replacement_for \"";

    for (uint32_t i = 0; func != NULL && i < func->attribute_count; i++) {
        const char *text = func->attributes[i];

        if (strncmp(text, opening, sizeof(opening) - 1) == 0) {
            text += sizeof(opening) - 1;
            return ir_intern(linker->module->names, text, strcspn(text, "\""));
        }
    }
    return NULL;
}

void ir_linker_index_replacements(ir_linker *linker)
{
    const ir_items *layers[] = {&linker->module->library, &linker->module->file};

    for (size_t layer = 0; layer < IR_COUNT_OF(layers); layer++)
        for (uint32_t i = 0; i < layers[layer]->functions.count; i++) {
            const ir_func *func = layers[layer]->functions.items[i];
            ir_name replaced = replaced_by(linker, func);

            /* As when they are loaded, the last one wins. */
            if (replaced != NULL && func->first != NULL)
                ir_map_put_pointer(&linker->replacements, replaced, func);
        }
}

const ir_func *ir_linker_replaced_definition(ir_linker *linker, ir_name replacement)
{
    ir_name replaced = replaced_by(linker, ir_linker_definition(linker, replacement));

    return replaced == NULL ? NULL : ir_linker_own_definition(linker, replaced);
}

const ir_func *ir_linker_definition(ir_linker *linker, ir_name name)
{
    const ir_func *replacement = ir_map_get_pointer(&linker->replacements, name);

    return replacement != NULL ? replacement : ir_linker_own_definition(linker, name);
}
