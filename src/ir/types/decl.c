/* The trees of declared types, one for the file and one for the library. */
#include "ir/types/decl.h"

#include "ir/types/type_store.h"

static void free_parts(ir_decl *decl)
{
    IR_VEC_FREE(&decl->inherited);
    IR_VEC_FREE(&decl->parts);
    IR_VEC_FREE(&decl->real_parts);
    IR_VEC_FREE(&decl->methods);
    IR_VEC_FREE(&decl->values);
    IR_VEC_FREE(&decl->restrictions);
    IR_VEC_FREE(&decl->associated_types);
    ir_map_free(&decl->members);
}

void ir_decls_free(ir_decls *decls)
{
    for (uint32_t i = 0; i < decls->all.count; i++) {
        free_parts(decls->all.items[i]);
        free(decls->all.items[i]);
    }
    IR_VEC_FREE(&decls->all);
    free_parts(&decls->file);
    free_parts(&decls->library);
    ir_map_free(&decls->modules);
    ir_map_free(&decls->parameters);
}

ir_name ir_decl_name(ir_types *types, const char *text, size_t length)
{
    if (text[0] == '`')
        return ir_intern(types->names, text + 1, length - 2);
    return ir_intern(types->names, text, length);
}

ir_name ir_decl_type_name(ir_types *types, ir_name name)
{
    name = ir_decl_name(types, name, ir_name_length(name));
    if (name[strcspn(name, " !\"#%&'()*+,-./:;<=>?@[]^{|}~")] == '\0' &&
        (name[0] < '0' || name[0] > '9') && strcmp(name, "Type") != 0 &&
        strcmp(name, "Protocol") != 0)
        return name;
    ir_buffer quoted = {0};

    ir_buffer_printf(&quoted, "`%s`", name);
    name = ir_intern(types->names, quoted.text, quoted.length);
    ir_buffer_free(&quoted);
    return name;
}

ir_name ir_decl_merged_name(ir_names *names, const char *module, const char *type)
{
    ir_buffer text = {0};

    ir_buffer_printf(&text, "%s_%s", type, module);
    ir_name name = ir_intern(names, text.text, text.length);

    ir_buffer_free(&text);
    return name;
}

static ir_decl *new_decl(ir_decls *decls, ir_name name)
{
    ir_decl *decl = ir_alloc_zeroed(1, sizeof(*decl));

    decl->name = name;
    IR_VEC_PUSH(&decls->all, decl);
    return decl;
}

ir_decl *ir_decl_open(ir_decls *decls, ir_decl *parent, ir_name name)
{
    ir_decl *decl = ir_map_get_pointer(&parent->members, name);

    if (decl == NULL) {
        decl = new_decl(decls, name);
        ir_map_put_pointer(&parent->members, name, decl);
    }
    return decl;
}

/* The new declaration keeps what extensions outside the prelude have already added to the old. */
static ir_decl *replace(ir_decls *decls, ir_decl *parent, ir_decl *old)
{
    ir_decl *decl = new_decl(decls, old->name);

    for (uint32_t i = 0; i < old->inherited.count; i++)
        if (!ir_prefix_is_replaceable(old->inherited.items[i].prefix))
            IR_VEC_PUSH(&decl->inherited, old->inherited.items[i]);
    decl->members = old->members;
    old->members = (ir_map){0};
    ir_map_put_pointer(&parent->members, decl->name, decl);
    return decl;
}

ir_decl *ir_decl_add(ir_decls *decls, ir_decl *parent, ir_name name, ir_decl_kind kind)
{
    ir_decl *first = ir_decl_open(decls, parent, name);
    ir_decl *decl = first;

    if (ir_prefix_is_replaceable(first->prefix)) {
        decl = replace(decls, parent, first);
    } else if (first->kind != IR_DECL_UNDECLARED) {
        decl = new_decl(decls, name);
        decl->sibling = first->sibling;
        first->sibling = decl;
    }
    decl->kind = kind;
    if (kind == IR_DECL_ASSOCIATED_TYPE)
        IR_VEC_PUSH(&parent->associated_types, decl);
    return decl;
}

static ir_decl *open_path(ir_types *types, ir_decl *root, const ir_type *type)
{
    if (type->kind != IR_TYPE_NAMED)
        return ir_decl_open(&types->decls, root, types->words.nothing);
    if (type->base != NULL && !ir_type_is_named(type->base, types->words.swift))
        root = ir_decl_open_extended(types, root, type->base);
    return ir_decl_open(&types->decls, root, ir_decl_type_name(types, type->name));
}

ir_decl *ir_decl_open_extended(ir_types *types, ir_decl *root, const ir_type *type)
{
    ir_decl *decl = open_path(types, root, type);

    /* To extend an alias is to extend its type. */
    if (decl->kind == IR_DECL_ALIAS && type->base == NULL && decl->aliased->base == NULL)
        return open_path(types, root, decl->aliased);
    return decl;
}

ir_decl_pair ir_decl_lookup(const ir_types *types, const ir_type *type)
{
    ir_decl_pair pair = {{&types->decls.file, &types->decls.library}};

    if (type->kind != IR_TYPE_NAMED)
        return (ir_decl_pair){0};
    /* The prefix `Swift.` survives only where the file has a type of the same name. */
    if (type->base != NULL && ir_type_is_named(type->base, types->words.swift))
        pair.of[0] = NULL;
    else if (type->base != NULL)
        pair = ir_decl_lookup(types, type->base);
    for (size_t i = 0; i < IR_COUNT_OF(pair.of); i++)
        pair.of[i] = ir_decl_member(pair.of[i], type->name);
    if (pair.of[0] == NULL || pair.of[0]->kind == IR_DECL_UNDECLARED)
        return pair;
    /* Beside a `Range` of the file's own, swiftc still prints the library's as `Range<Int>`. A
     * vtable names a generic class bare, so a bare name is not taken for Foundation's. */
    if (pair.of[1] != NULL && !(type->count == 0 && ir_prefix_is_replaceable(pair.of[1]->prefix)) &&
        ir_generics_count(pair.of[0]->generics) != type->count &&
        ir_generics_count(pair.of[1]->generics) == type->count)
        pair.of[0] = NULL;
    else
        pair.of[1] = NULL;
    return pair;
}

bool ir_decl_has_namesake(const ir_types *types, const ir_decl *decl)
{
    const ir_decls *decls = &types->decls;
    const ir_decl *other = ir_decl_member(&decls->library, decl->name);

    return other != NULL && decls->is_printed && ir_decl_member(&decls->file, decl->name) == decl &&
           ir_generics_count(other->generics) == ir_generics_count(decl->generics) &&
           !ir_decls_are_of_swift(types);
}

bool ir_decls_are_of_swift(const ir_types *types)
{
    const ir_decl *optional = ir_decl_member(&types->decls.file, types->words.optional);

    return optional != NULL && optional->kind != IR_DECL_UNDECLARED;
}

const ir_decl *ir_decl_of(const ir_types *types, const ir_type *type)
{
    ir_decl_pair pair = ir_decl_lookup(types, type);
    const ir_decl *decl = pair.of[1] != NULL ? pair.of[1] : pair.of[0];

    return decl != NULL && decl->kind != IR_DECL_UNDECLARED &&
                   !(decl->flags & (IR_DECL_AMBIGUOUS | IR_DECL_UNREAD))
               ? decl
               : NULL;
}
