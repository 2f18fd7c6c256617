/* Names that may stand for two types.
 *
 * swiftc prints an imported type without its module even where the file declares another of that
 * name. Nothing marks those places, so the evidence is sought only once an error is in prospect. */
#include "verifier/verifier.h"

#include <string.h>

enum { NOT_SOUGHT, UNIQUE, SHADOWED };

/* Whether the symbols of the file have the name as more than one of class, enum and struct. */
static bool is_mangled_as_two_kinds(ir_verifier *v, ir_name name)
{
    const char *mangled = ir_arena_printf(&v->arena, "%zu%s", strlen(name), name);
    const ir_items *file = &v->module->file;
    char first_kind = '\0';

    for (uint32_t i = 0; i < file->functions.count; i++) {
        for (const char *at = file->functions.items[i]->name; (at = strstr(at, mangled)) != NULL;
             at++) {
            char kind = at[strlen(mangled)];

            if (kind != 'C' && kind != 'O' && kind != 'V')
                continue;
            if (first_kind != '\0' && kind != first_kind)
                return true;
            first_kind = kind;
        }
    }
    return false;
}

/* Inlined library code also brings in the library's hidden types, such as _HashTable. */
static bool may_be_shadowed(ir_verifier *v, ir_name name)
{
    uint64_t *known = ir_map_slot(&v->shadowed_names, ir_map_key(name));

    if (*known == NOT_SOUGHT) {
        bool is_hidden = name[0] == '_' && strncmp(name, "_AD_", strlen("_AD_")) != 0;

        *known = is_hidden || is_mangled_as_two_kinds(v, name) ? SHADOWED : UNIQUE;
    }
    return *known == SHADOWED;
}

static bool mentions_shadowed_name(ir_verifier *v, const ir_type *type)
{
    if (type == NULL)
        return false;
    if (type->kind == IR_TYPE_NAMED && type->base == NULL && may_be_shadowed(v, type->name))
        return true;
    for (uint32_t i = 0; type->signature == NULL && i < type->count; i++)
        if (mentions_shadowed_name(v, type->elements[i]))
            return true;
    return type->signature == NULL && mentions_shadowed_name(v, type->base);
}

bool ir_verifier_may_mistake_type(ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (mentions_shadowed_name(v, ir_inst_operand(inst, i)->type))
            return true;
    return mentions_shadowed_name(v, ir_inst_type(inst));
}
