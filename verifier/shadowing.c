/* Names that may stand for two types.
 *
 * swiftc prints an imported type without its module, and a local type without its function, even
 * where the file declares another of that name. Nothing marks those places, so the evidence is
 * sought only once an error is in prospect. */
#include "verifier/verifier.h"

#include "ir/shadowing.h"
#include "ir/types/type_store.h"
#include "mangle/names.h"

#include <stdlib.h>
#include <string.h>

enum { NOT_SOUGHT, UNIQUE, SHADOWED };

/* `L_`, `L0_` and so on follow the name of a type that a function declares. */
static bool marks_local_type(const char *at)
{
    at += 1 + strspn(at + 1, "0123456789");
    return at[0] == '_' && at[1] != '\0' && strchr("COV", at[1]) != NULL;
}

/* Whether the symbols of the file have the name as a local type's, or as more than one of class,
 * enum and struct. */
static bool is_mangled_as_two_types(ir_verifier *v, ir_name name)
{
    const char *mangled = ir_arena_printf(&v->arena, "%zu%s", strlen(name), name);
    const ir_items *file = &v->module->file;
    char first_kind = '\0';

    for (uint32_t i = 0; i < file->functions.count; i++) {
        for (const char *at = file->functions.items[i]->name; (at = strstr(at, mangled)) != NULL;
             at++) {
            char kind = at[strlen(mangled)];

            if (kind == 'L' && marks_local_type(at + strlen(mangled)))
                return true;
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

        *known = is_hidden || is_mangled_as_two_types(v, name) || ir_verifier_is_contested(v, name)
                     ? SHADOWED
                     : UNIQUE;
    }
    return *known == SHADOWED;
}

bool ir_verifier_may_mistake_name(ir_verifier *v, const ir_type *type)
{
    if (type == NULL)
        return false;
    if (type->kind == IR_TYPE_NAMED && (ir_type_is_redeclared(v->module, type) ||
                                        (type->base == NULL && may_be_shadowed(v, type->name))))
        return true;
    for (uint32_t i = 0; i < type->count; i++)
        if (ir_verifier_may_mistake_name(v, type->elements[i]))
            return true;
    return ir_verifier_may_mistake_name(v, type->base);
}

/* A function is a function, whatever it takes. */
static bool is_mistakable_value(ir_verifier *v, const ir_type *type)
{
    return type != NULL && type->signature == NULL && ir_verifier_may_mistake_name(v, type);
}

bool ir_verifier_may_mistake_type(ir_verifier *v, const ir_inst *inst)
{
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_mistakable_value(v, ir_inst_operand(inst, i)->type))
            return true;
    const ir_field *formal = ir_inst_field(inst, IR_FIELD_SWIFT_TYPE);

    return is_mistakable_value(v, ir_inst_type(inst)) ||
           (formal != NULL && ir_verifier_may_mistake_name(v, formal->type));
}

static bool names_declared_type(ir_verifier *v, const char *text, size_t length)
{
    const ir_decl *decl = ir_decl_of(
        v->module->types, ir_type_named(v->module, NULL, ir_arena_string(&v->arena, text, length),
                                        (ir_type_list){0}));

    return decl != NULL && !ir_decl_is_local(decl);
}

/* A symbol demangles with `Name #1` for a local type. */
static bool symbol_has_namesake(ir_verifier *v, ir_name symbol)
{
    char *text = ir_symbol_text(symbol);
    bool has_namesake = false;

    if (text == NULL)
        ir_out_of_memory();
    for (const char *end = strstr(text, " #"); end != NULL; end = strstr(end + 1, " #")) {
        const char *start = end;

        while (start > text && strchr(" (<", start[-1]) == NULL)
            start--;
        has_namesake |= start < end && names_declared_type(v, start, (size_t)(end - start));
    }
    free(text);
    return has_namesake;
}

/* The member of a local type begins with its context: `#<abstract function>Name.member`. */
static bool member_has_namesake(ir_verifier *v, const ir_member *member)
{
    const char *name = member == NULL || member->owner == NULL ? NULL : strrchr(member->owner, '>');

    return name != NULL && names_declared_type(v, name + 1, strcspn(name + 1, "."));
}

bool ir_verifier_has_ambiguous_body(ir_verifier *v)
{
    if (ir_verifier_has_contested_name(v) || ir_func_redeclared_type(v->func) != NULL)
        return true;
    IR_FOR_EACH_BLOCK (block, v->func)
        IR_FOR_EACH_INST (inst, block)
            if (member_has_namesake(v, ir_inst_member(inst)) ||
                (inst->op == IR_OP_FUNCTION_REF && symbol_has_namesake(v, ir_inst_symbol(inst))))
                return true;
    return symbol_has_namesake(v, v->func->name) || ir_func_may_have_shadowed_generics(v->func);
}
