/* What a file's tables and symbols add to its declarations. */
#include "ir/module.h"
#include "ir/types/type_store.h"

/* Whether the arguments of `type` are the parameters of its declaration, by name or by number. */
static bool is_as_declared(const ir_types *types, const ir_type *type)
{
    const ir_decl *decl = ir_decl_of(types, type);
    const ir_generics *generics = decl == NULL ? NULL : decl->generics;

    if (type->kind != IR_TYPE_NAMED || type->count != ir_generics_count(generics))
        return false;
    for (uint32_t i = 0; generics != NULL && i < type->count; i++) {
        if (ir_generics_find(generics, type->elements[i]) != i)
            return false;
    }
    return type->base == NULL || is_as_declared(types, type->base);
}

static void adopt_witness(ir_types *types, ir_decl *root, const ir_type *type,
                          const ir_entry *entry)
{
    ir_decl_pair pair = ir_decl_lookup(types, type);
    bool is_nested = entry->type->base == type && entry->type->name == entry->name;

    if (is_nested || ir_decl_member(pair.of[0], entry->name) != NULL ||
        ir_decl_member(pair.of[1], entry->name) != NULL)
        return;
    ir_decl *owner = ir_decl_open_extended(types, root, type);

    ir_decl_add(&types->decls, owner, entry->name, IR_DECL_ALIAS)->aliased = entry->type;
}

void ir_decls_adopt_witnesses(ir_module *module, bool is_library, uint32_t first)
{
    const ir_items *items = is_library ? &module->library : &module->file;
    ir_decl *root = is_library ? &module->types->decls.library : &module->types->decls.file;

    for (uint32_t i = first; i < items->witness_tables.count; i++) {
        const ir_dispatch_table *table = items->witness_tables.items[i];

        if (table->type == NULL || !is_as_declared(module->types, table->type))
            continue;
        for (uint32_t j = 0; j < table->count; j++) {
            const ir_entry *entry = &table->entries[j];

            if (entry->name != NULL && entry->type != NULL &&
                strcmp(entry->keyword, "associated_type") == 0)
                adopt_witness(module->types, root, table->type, entry);
        }
    }
}

/* Reads a mangled identifier, a length and then the text, and moves past it. */
static ir_name take_identifier(ir_types *types, const char **at)
{
    char *text = NULL;
    size_t length = **at >= '1' && **at <= '9' ? strtoul(*at, &text, 10) : 0;

    if (length == 0 || strnlen(text, length) < length)
        return NULL;
    *at = text + length;
    return ir_intern(types->names, text, length);
}

/* swiftc may print an imported type and the file's own by the same name. The symbols of their
 * members tell: those begin with a module, the type and a letter for its kind. */
static void notice_owner(ir_types *types, ir_map *modules, const char *symbol)
{
    static const char letters[IR_DECL_ASSOCIATED_TYPE + 1] = {
        [IR_DECL_STRUCT] = 'V', [IR_DECL_ENUM] = 'O', [IR_DECL_CLASS] = 'C'};

    if (strncmp(symbol, "$s", 2) != 0)
        return;
    const char *at = symbol + 2 + (symbol[2] == 's');
    ir_name module = symbol[2] == 's' ? types->words.swift : take_identifier(types, &at);
    ir_name name = module == NULL ? NULL : take_identifier(types, &at);
    ir_decl *decl = name == NULL ? NULL : ir_map_get_pointer(&types->decls.file.members, name);

    if (decl == NULL || letters[decl->kind] == '\0' || *at == '\0' || strchr("VOC", *at) == NULL)
        return;
    if (ir_decl_member(&types->decls.file, ir_decl_merged_name(types->names, module, name)) != NULL)
        return;
    const ir_decl *known = ir_decl_member(&types->decls.library, name);
    ir_name other = ir_map_get_pointer(modules, decl);

    if (module == types->words.swift && known != NULL &&
        ir_generics_count(known->generics) != ir_generics_count(decl->generics))
        return;
    if (*at != letters[decl->kind] || (other != NULL && other != module))
        decl->flags |= IR_DECL_AMBIGUOUS;
    ir_map_put_pointer(modules, decl, module);
}

/* swiftc imports a C enum as a struct around `rawValue`, and prints only its initialiser. */
static void declare_c_enum(ir_module *module, const char *symbol)
{
    static const char opening[] = "$sSo", label[] = "8rawValueABs";
    ir_types *types = module->types;

    if (strncmp(symbol, opening, strlen(opening)) != 0)
        return;
    const char *at = symbol + strlen(opening);
    ir_name name = take_identifier(types, &at);

    if (name == NULL || (*at != 'V' && *at != 'a') || strncmp(at + 1, label, strlen(label)) != 0)
        return;
    at += 1 + strlen(label);
    ir_name integer = take_identifier(types, &at);
    const ir_decl *known = ir_decl_member(&types->decls.file, name);

    if (integer == NULL || strcmp(at, "V_tcfC") != 0 ||
        (known != NULL && known->kind != IR_DECL_UNDECLARED) ||
        ir_decl_member(&types->decls.library, name) != NULL)
        return;
    ir_decl *decl = ir_decl_add(&types->decls, &types->decls.file, name, IR_DECL_STRUCT);

    IR_VEC_PUSH(&decl->parts,
                (ir_decl_part){ir_module_intern(module, "rawValue"),
                               ir_type_named(module, NULL, integer, (ir_type_list){0}),
                               IR_DECL_HAS_STORAGE});
}

static bool begins_like_measurement(const char *name)
{
    static const char *const starts[] = {"Measurement", "Dimension", "Unit"};

    for (size_t i = 0; i < IR_COUNT_OF(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool mentions_measurements(const char *symbol)
{
    static const char foundation[] = "10Foundation";

    for (const char *at = symbol; (at = strstr(at, foundation)) != NULL;) {
        at += strlen(foundation);
        if (begins_like_measurement(at + strspn(at, "0123456789")))
            return true;
    }
    return false;
}

/* Packages have a `Unit` or a `Measurement` too, and SIL does not say whose a type is. So
 * Foundation's are known only if a symbol, or the mark of stored output, shows one in use. */
static void forget_unused_measurements(ir_module *module)
{
    ir_decls *decls = &module->types->decls;
    const ir_decl *mark =
        ir_decl_member(&decls->file, ir_module_intern(module, IR_DECL_FORMAT_MARK));
    IR_VEC(ir_name) names = {0};
    bool is_used = false;

    for (uint32_t i = 0; i < module->file.functions.count && !is_used; i++)
        is_used = mentions_measurements(module->file.functions.items[i]->name);
    for (uint32_t i = 0; i < decls->all.count && !is_used; i++) {
        const ir_decl *decl = decls->all.items[i];

        if (ir_prefix_is_replaceable(decl->prefix) && begins_like_measurement(decl->name)) {
            is_used = ir_decl_member(mark, decl->name) != NULL;
            IR_VEC_PUSH(&names, decl->name);
        }
    }
    for (uint32_t i = 0; i < names.count && !is_used; i++)
        ir_map_put_pointer(&decls->library.members, names.items[i], NULL);
    IR_VEC_FREE(&names);
}

/* A program's local or undeclared type may have the name of one of these protocols, and would be
 * read as an existential. */
static void forget_unused_protocols(ir_module *module)
{
    static const struct {
        const char *name, *signs[3];
    } protocols[] = {{"Clock", {"s5Clock", "s15ContinuousClock", "s15SuspendingClock"}},
                     {"Observable", {"11Observation"}}};
    ir_map *members = &module->types->decls.library.members;

    for (size_t i = 0; i < IR_COUNT_OF(protocols); i++) {
        ir_name name = ir_module_intern(module, protocols[i].name);
        const ir_decl *decl = ir_map_get_pointer(members, name);
        bool is_kept = decl == NULL || !ir_prefix_is_replaceable(decl->prefix);

        for (size_t j = 0; j < IR_COUNT_OF(protocols->signs) && protocols[i].signs[j] != NULL; j++)
            for (uint32_t k = 0; k < module->file.functions.count && !is_kept; k++)
                is_kept =
                    strstr(module->file.functions.items[k]->name, protocols[i].signs[j]) != NULL;
        if (!is_kept)
            ir_map_put_pointer(members, name, NULL);
    }
}

static bool is_plain_value(const ir_decl *decl)
{
    return (decl->kind == IR_DECL_STRUCT || decl->kind == IR_DECL_ENUM) &&
           decl->inherited.count == 0 && decl->members.count == 0;
}

bool ir_decls_have_same_parts(const ir_decl *one, const ir_decl *other)
{
    if (one->kind != other->kind || one->parts.count != other->parts.count)
        return false;
    for (uint32_t i = 0; i < one->parts.count; i++) {
        ir_decl_part a = one->parts.items[i], b = other->parts.items[i];

        if (a.name != b.name || a.type != b.type || a.flags != b.flags)
            return false;
    }
    return true;
}

/* Without tables and nested types, two with the same parts can stand for each other. */
static bool are_interchangeable(const ir_decl *one, const ir_decl *other)
{
    if (one->kind == IR_DECL_ALIAS && other->kind == IR_DECL_ALIAS)
        return true; /* SIL spells out what an alias stands for */
    return is_plain_value(one) && is_plain_value(other) && one->flags == other->flags &&
           one->generics == other->generics && ir_decls_have_same_parts(one, other);
}

static bool is_private(const ir_decl *decl)
{
    return decl->prefix != NULL && strstr(decl->prefix, "private") != NULL;
}

void ir_decls_notice_redeclarations(ir_decls *decls)
{
    for (uint32_t i = 0; i < decls->all.count; i++) {
        ir_decl *decl = decls->all.items[i];

        for (const ir_decl *other = decl->sibling; other != NULL; other = other->sibling) {
            if (decl->linked_from == other->linked_from &&
                (is_private(decl) || is_private(other)) && !are_interchangeable(decl, other)) {
                decl->flags |= IR_DECL_REDECLARED;
                decls->has_redeclared = true;
            }
        }
    }
}

void ir_decls_complete(ir_module *module)
{
    ir_map modules = {0};

    forget_unused_measurements(module);
    forget_unused_protocols(module);
    ir_decls_notice_redeclarations(&module->types->decls);
    ir_decls_adopt_witnesses(module, false, 0);
    for (uint32_t i = 0; i < module->file.functions.count; i++) {
        ir_name symbol = module->file.functions.items[i]->name;

        if (module->types->decls.is_printed)
            notice_owner(module->types, &modules, symbol);
        declare_c_enum(module, symbol);
    }
    ir_map_free(&modules);
}
