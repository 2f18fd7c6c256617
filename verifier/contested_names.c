/* Names that swiftc prints for one type, while we know of another.
 *
 * A type is printed without its module, so a package's `SortOrder` looks like Foundation's. Symbols
 * do have the module. Demangling them all is slow, and waits until an error is in prospect. */
#include "verifier/verifier.h"

#include "ir/shadowing.h"
#include "ir/types/type_store.h"
#include "mangle/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* In `type_modules`, for a name that is not of one module. */
static const char CONTESTED;

static bool is_modelled(ir_name module)
{
    static const char *const modules[] = {"Swift",      "_Concurrency",         "_Differentiation",
                                          "Foundation", "FoundationEssentials", "Synchronization"};

    for (size_t i = 0; i < IR_COUNT_OF(modules); i++)
        if (strcmp(module, modules[i]) == 0)
            return true;
    return false;
}

static bool means_prelude_type(const ir_decls *decls, ir_name name)
{
    const ir_decl *own = ir_decl_member(&decls->file, name);
    const ir_decl *library = ir_decl_member(&decls->library, name);

    return (own == NULL || own->kind == IR_DECL_UNDECLARED) && library != NULL &&
           library->linked_from == NULL;
}

/* Beside the file's `typealias Character = UInt8`, swiftc still prints the library's by that name.
 */
static bool is_alias_and_type(const ir_decls *decls, ir_name name)
{
    const ir_decl *own = ir_decl_member(&decls->file, name);
    const ir_decl *library = ir_decl_member(&decls->library, name);

    return own != NULL && library != NULL && own->kind != IR_DECL_UNDECLARED &&
           library->kind != IR_DECL_UNDECLARED &&
           (own->kind == IR_DECL_ALIAS) != (library->kind == IR_DECL_ALIAS);
}

static void note_module(ir_verifier *v, ir_name module, ir_name name)
{
    const void *known = ir_map_get_pointer(&v->type_modules, name);
    const ir_decl *own = ir_decl_member(&v->module->types->decls.file, name);
    /* A symbol never names an alias. */
    bool is_contested =
        (known != NULL && known != module) || (own != NULL && own->kind == IR_DECL_ALIAS) ||
        (means_prelude_type(&v->module->types->decls, name) && !is_modelled(module));

    ir_map_put_pointer(&v->type_modules, name, is_contested ? &CONTESTED : module);
}

static size_t name_length(const char *text)
{
    size_t length = 0;

    while (isalnum((unsigned char)text[length]) || text[length] == '_' ||
           (unsigned char)text[length] >= 0x80)
        length++;
    return length;
}

/* A demangled symbol also has `A.Element`, `A1.Element` and `Builtin.Int64`. */
static bool may_be_module(const char *name, size_t length)
{
    bool is_parameter =
        isupper((unsigned char)*name) && 1 + strspn(name + 1, "0123456789") == length;

    return length > 0 && !is_parameter && strncmp(name, "Builtin.", strlen("Builtin.")) != 0;
}

static void note_symbol(ir_verifier *v, ir_name symbol)
{
    char *text = ir_symbol_text(symbol);

    if (text == NULL)
        ir_out_of_memory();
    /* The substitutions of a pattern are run together, as in `for <ASwift.Int>`. */
    const char *end = strstr(text, " for <");

    for (const char *at = text; *at != '\0' && at != end;) {
        size_t length = name_length(at);

        if (at[length] == '.' && (at == text || at[-1] != '.') && may_be_module(at, length))
            note_module(v, ir_intern(v->module->names, at, length),
                        ir_intern(v->module->names, at + length + 1, name_length(at + length + 1)));
        at += length > 0 ? length : 1;
    }
    free(text);
}

/* A transformation would take one type for the other, so there an error is better than none. */
static bool may_excuse(ir_verifier *v)
{
    return !v->options->checks_exempt && ir_verifier_is_compiler_output(v);
}

bool ir_verifier_is_contested(ir_verifier *v, ir_name name)
{
    const ir_items *file = &v->module->file;

    if (!may_excuse(v))
        return false;
    if (is_alias_and_type(&v->module->types->decls, name))
        return true;
    for (uint32_t i = 0; !v->has_type_modules && i < file->functions.count; i++)
        note_symbol(v, file->functions.items[i]->name);
    v->has_type_modules = true;
    return ir_map_get_pointer(&v->type_modules, name) == &CONTESTED;
}

static bool is_contested_type(void *verifier, const ir_type *type)
{
    return type->base == NULL && ir_verifier_is_contested(verifier, type->name);
}

/* A generic type is told from a parameter by its arguments, and a protocol by its `any`. An enum
 * without cases only holds other types. */
static bool looks_like_parameter(const ir_decl *decl)
{
    return decl != NULL && decl->generics == NULL &&
           (decl->kind == IR_DECL_STRUCT || decl->kind == IR_DECL_CLASS ||
            (decl->kind == IR_DECL_ENUM && decl->parts.count > 0));
}

/* In `init<Float>(_: Float)` the body may use Swift.Float too. */
static bool has_parameter_named_like_type(ir_verifier *v)
{
    for (uint32_t i = 0; i < ir_generics_count(v->generics); i++) {
        ir_decl_pair pair = ir_decl_lookup(v->module->types, v->generics->parameters[i]);

        if (looks_like_parameter(pair.of[0]) || looks_like_parameter(pair.of[1]))
            return true;
    }
    return false;
}

bool ir_verifier_has_contested_name(ir_verifier *v)
{
    return may_excuse(v) && (has_parameter_named_like_type(v) ||
                             ir_func_find_named_type(v->func, is_contested_type, v) != NULL);
}
