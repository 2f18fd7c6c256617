/* Declaring the types that functions declare. swiftc prints no declaration of those, but their
 * accessors, tables and uses show what they are made of. The file gains that as Swift text. */
#include "ir/types/type_store.h"
#include "link/linker.h"
#include "mangle/names.h"
#include "text/read.h"

#include <stdlib.h>

typedef struct local_member {
    ir_name name;
    const char *type; /* NULL for a case without a payload */
    const char *modifiers;
    bool has_setter, is_known;
} local_member;

typedef struct local_type {
    const ir_type *type; /* with its own parameters for arguments */
    const char *keyword;
    const char *home; /* the outermost function around it, demangled */
    char discriminator;
    const ir_type *superclass;
    IR_VEC(local_member) members;
    bool is_noncopyable, is_ambiguous, is_unknown;
} local_type;

typedef struct finder {
    ir_linker *linker;
    ir_module *module;
    ir_map by_path;
    IR_VEC(local_type *) types;
    ir_arena arena;
} finder;

static const char *demangled(ir_arena *arena, ir_name symbol)
{
    char *text = ir_symbol_text(symbol);

    if (text == NULL)
        ir_out_of_memory();
    const char *copy = ir_arena_string(arena, text, strlen(text));

    free(text);
    return copy;
}

static const char *find_last(const char *text, const char *wanted)
{
    const char *last = NULL;

    for (const char *at = strstr(text, wanted); at != NULL; at = strstr(at + 1, wanted))
        last = at;
    return last;
}

static const char *home_of(const char *demangled_symbol)
{
    const char *in = find_last(demangled_symbol, " in ");

    return in == NULL ? demangled_symbol : in + strlen(" in ");
}

/* "Outer.Inner", or NULL for a type that is no nominal one. */
static ir_name path_of(finder *f, const ir_type *type)
{
    if (type == NULL || type->kind != IR_TYPE_NAMED)
        return NULL;
    ir_name outer = path_of(f, type->base);

    return outer == NULL ? type->name
                         : ir_module_intern(f->module,
                                            ir_arena_printf(&f->arena, "%s.%s", outer, type->name));
}

static const ir_type *outermost(const ir_type *type)
{
    while (type->base != NULL)
        type = type->base;
    return type;
}

static local_type *known_type(finder *f, const ir_type *type)
{
    ir_name path = path_of(f, ir_type_object(type));

    return path == NULL ? NULL : ir_map_get_pointer(&f->by_path, path);
}

/* Whether it is one of Foundation's or the like that no symbol mentions. A local type's name has
 * an L after it. */
static bool is_unused_namesake(finder *f, const ir_decl *decl)
{
    const ir_items *file = &f->module->file;
    const char *word = ir_arena_printf(&f->arena, "%zu%s", strlen(decl->name), decl->name);

    if (!ir_prefix_is_replaceable(decl->prefix))
        return false;
    for (uint32_t i = 0; i < file->functions.count; i++)
        for (const char *at = file->functions.items[i]->name; (at = strstr(at, word)) != NULL;)
            if (*(at += strlen(word)) != 'L')
                return false;
    return true;
}

/* NULL if an earlier run has declared it. */
static local_type *notice_type(finder *f, const ir_type *type, const char *home)
{
    const ir_decl *declared = ir_decl_of(f->module->types, type);
    local_type *local = known_type(f, type);

    if (declared != NULL && ir_decl_is_local(declared))
        return NULL;
    if (local == NULL) {
        local = IR_NEW(&f->arena, local_type, 1);
        *local = (local_type){type, "struct", home,
                              .is_ambiguous = declared != NULL && !is_unused_namesake(f, declared)};
        ir_map_put_pointer(&f->by_path, path_of(f, type), local);
        IR_VEC_PUSH(&f->types, local);
    } else if (strcmp(local->home, home) != 0) {
        local->is_ambiguous = true;
        ir_map_put_pointer(&f->linker->ambiguous_homes, ir_module_intern(f->module, home),
                           type->name);
    }
    return local;
}

static local_member *member_named(local_type *local, ir_name name)
{
    for (uint32_t i = 0; i < local->members.count; i++)
        if (local->members.items[i].name == name)
            return &local->members.items[i];
    return NULL;
}

static bool is_property_access(const ir_inst *inst)
{
    return inst->op == IR_OP_STRUCT_EXTRACT || inst->op == IR_OP_STRUCT_ELEMENT_ADDR ||
           inst->op == IR_OP_REF_ELEMENT_ADDR;
}

static bool is_local_member(const ir_member *member)
{
    return member != NULL && member->owner != NULL && strchr(member->owner, '>') != NULL;
}

/* As Swift writes it, or NULL. SIL's own type will not do for tuples, functions and metatypes. */
static const char *property_type(finder *f, const ir_func *getter, const char *text,
                                 const char *owner, const char *module_name)
{
    const ir_signature *signature = ir_type_in_body(f->module, getter->type)->signature;
    const char *start = strstr(text, " : ");

    if (signature->result_count == 1 &&
        strchr(ir_type_text(f->module, signature->results->type), '@') == NULL)
        return ir_type_text(f->module, signature->results->type);
    if (start == NULL || start > owner || signature->generics != NULL)
        return NULL;
    char *type = ir_arena_string(&f->arena, start + 3, (size_t)(owner - start) - 3);
    const char *prefix = ir_arena_printf(&f->arena, "%s.", module_name);

    for (char *at = type; (at = strstr(at, prefix)) != NULL; at++)
        if (at == type || strchr(" (<[", at[-1]) != NULL)
            memset(at, ' ', strlen(prefix));
    return strchr(type, '#') == NULL ? type : NULL;
}

/* The getter of a stored property is transparent, and they come in the order of the properties. */
static void notice_getter(local_type *local, const ir_func *getter, ir_name name, const char *type)
{
    local_member property = {name, type, "", .is_known = type != NULL};
    bool is_stored = false;

    IR_FOR_EACH_INST (inst, getter->first) {
        is_stored |= is_property_access(inst) && ir_inst_member(inst)->name == name;
        if (inst->op == IR_OP_LOAD_WEAK)
            property.modifiers = "weak ";
        else if (inst->op == IR_OP_STRONG_COPY_UNOWNED_VALUE || inst->op == IR_OP_LOAD_UNOWNED)
            property.modifiers = "unowned ";
        else if (inst->op == IR_OP_STRONG_COPY_UNMANAGED_VALUE)
            property.modifiers = "unowned(unsafe) ";
    }
    if (*property.modifiers == '\0' &&
        ir_func_has_attribute(getter, "_semantics \"autodiff.nonvarying\""))
        property.modifiers = "@noDerivative ";
    if (is_stored && member_named(local, name) == NULL)
        IR_VEC_PUSH(&local->members, property);
}

/* The getter of a lazy property comes wherever it is first used, but its setter in its place. */
static void notice_lazy_setter(finder *f, local_type *local, const ir_func *setter, ir_name name)
{
    const ir_signature *signature = ir_type_in_body(f->module, setter->type)->signature;
    const char *type = ir_type_text(f->module, signature->params->type);
    local_member storage = {
        ir_module_intern(f->module, ir_arena_printf(&f->arena, "$__lazy_storage_$_%s", name)),
        ir_arena_printf(&f->arena, "Optional<%s>", type), "", .has_setter = true,
        .is_known = signature->param_count == 2 && strchr(type, '@') == NULL};

    IR_FOR_EACH_INST (inst, setter->first)
        if (is_property_access(inst) && ir_inst_member(inst)->name == storage.name &&
            member_named(local, storage.name) == NULL)
            IR_VEC_PUSH(&local->members, storage);
}

static void notice_destructor(local_type *local, const ir_func *destructor)
{
    local->keyword = "class";
    IR_FOR_EACH_BLOCK (block, destructor)
        IR_FOR_EACH_INST (inst, block)
            if (inst->op == IR_OP_UPCAST && inst->next != NULL &&
                ir_inst_operand(inst, 0) == destructor->first->arguments[0])
                local->superclass = ir_inst_type(inst);
}

static const ir_type *self_of(finder *f, const ir_func *func)
{
    const ir_type *type = func->first == NULL ? NULL : ir_type_in_body(f->module, func->type);
    const ir_signature *signature = type == NULL ? NULL : type->signature;

    if (signature == NULL || signature->representation != IR_METHOD || signature->param_count == 0)
        return NULL;
    type = signature->params[signature->param_count - 1].type;
    type = type != NULL && type->kind == IR_TYPE_METATYPE ? type->base : type;
    return type != NULL && type->kind == IR_TYPE_NAMED ? type : NULL;
}

static void notice_method(finder *f, const ir_func *func)
{
    const ir_type *self = strchr(func->name, 'L') == NULL ? NULL : self_of(f, func);

    if (self == NULL || func->linkage == NULL || strcmp(func->linkage, "private") != 0)
        return;
    const char *text = demangled(&f->arena, func->name);
    const char *pattern = ir_arena_printf(&f->arena, " in %s #", outermost(self)->name);
    const char *owner = find_last(text, pattern);
    local_type *local = owner == NULL ? NULL : notice_type(f, self, home_of(text));

    if (local == NULL)
        return;
    ir_symbol_parts *parts = ir_symbol_parts_of(func->name);

    if (parts == NULL)
        ir_out_of_memory();
    ir_name name = ir_module_intern(f->module, parts->name);
    local_member *property = member_named(local, name);

    local->is_ambiguous |=
        local->discriminator != 0 && local->discriminator != owner[strlen(pattern)];
    local->discriminator = owner[strlen(pattern)];
    if (strcmp(parts->kind, "destructor") == 0)
        notice_destructor(local, func);
    else if (strcmp(parts->accessor, "getter") == 0 && !parts->is_static)
        notice_getter(local, func, name, property_type(f, func, text, owner, parts->module));
    else if (strcmp(parts->accessor, "setter") == 0 && property != NULL)
        property->has_setter = true;
    else if (strcmp(parts->accessor, "setter") == 0 && !parts->is_static)
        notice_lazy_setter(f, local, func, name);
    free(parts);
}

/* A Swift type that is lowered to this one, if it is a closure with the usual conventions. */
static const char *closure_text(finder *f, const ir_type *type)
{
    const ir_signature *signature = type->signature;
    const char *text = "";

    if (signature == NULL || signature->representation != IR_THICK ||
        signature->result_count != 1 || signature->results->convention == IR_OUT ||
        signature->error.type != NULL || signature->other_attributes != NULL)
        return ir_type_text(f->module, type);
    for (uint32_t i = 0; i < signature->param_count; i++) {
        ir_param param = signature->params[i];

        if (param.convention != IR_UNOWNED && param.convention != IR_GUARANTEED)
            return ir_type_text(f->module, type);
        text = ir_arena_printf(&f->arena, "%s%s%s", text, i > 0 ? ", " : "",
                               ir_type_text(f->module, param.type));
    }
    return ir_arena_printf(&f->arena, "(%s) -> %s", text,
                           ir_type_text(f->module, signature->results->type));
}

/* `payload` is the value that shows the case's type; `is_shown` says that this use would have one.
 */
static void notice_case(finder *f, const ir_inst *use, const ir_type *type, const ir_member *member,
                        const ir_value *payload, bool is_shown)
{
    type = ir_type_canonical(f->module, ir_type_object(type));
    if (!is_local_member(member) || path_of(f, type) == NULL)
        return;
    local_type *local = notice_type(f, type, home_of(demangled(&f->arena, use->block->func->name)));

    if (local == NULL)
        return;
    local->keyword = "enum";
    local->is_unknown |= type->count > 0 || outermost(type)->count > 0;
    if (member_named(local, member->name) == NULL)
        IR_VEC_PUSH(&local->members, (local_member){member->name, .modifiers = ""});
    local_member *found = member_named(local, member->name);
    const ir_type *held = payload == NULL ? NULL : ir_type_canonical(f->module, payload->type);
    const ir_type *boxed = ir_type_box_content(held);

    if (found->is_known || !is_shown || (payload != NULL && held == NULL))
        return;
    held = boxed != NULL ? boxed : held;
    found->modifiers = boxed != NULL ? "indirect " : "";
    found->type = held == NULL ? NULL
                  : held->kind == IR_TYPE_TUPLE && held->count > 0
                      ? ir_type_text(f->module, held)
                      : ir_arena_printf(&f->arena, "(%s)", closure_text(f, held));
    found->is_known = found->type == NULL || strchr(found->type, '@') == NULL;
}

static void notice_use(finder *f, const ir_inst *inst)
{
    const ir_value *first = inst->operand_count == 0 ? NULL : ir_inst_operand(inst, 0);
    const ir_type *subject = first == NULL ? NULL : first->type;

    for (uint32_t i = 0; i < inst->edge_count; i++) {
        const ir_block *target = inst->edges[i].target;

        notice_case(f, inst, subject, inst->edges[i].label,
                    target->argument_count == 0 ? NULL : target->arguments[0],
                    inst->op == IR_OP_SWITCH_ENUM);
    }
    if (inst->op == IR_OP_ENUM)
        notice_case(f, inst, ir_inst_type(inst), ir_inst_member(inst), first, true);
    else if (inst->op == IR_OP_INJECT_ENUM_ADDR || inst->op == IR_OP_SELECT_ENUM)
        notice_case(f, inst, subject, ir_inst_member(inst), NULL, false);
    if (inst->op != IR_OP_MARK_UNRESOLVED_NON_COPYABLE_VALUE &&
        !(is_property_access(inst) && is_local_member(ir_inst_member(inst))))
        return;
    local_type *local = known_type(f, subject);

    if (local != NULL && is_property_access(inst))
        local->is_unknown |= member_named(local, ir_inst_member(inst)->name) == NULL;
    else if (local != NULL)
        local->is_noncopyable = true;
}

static void write_inherited(finder *f, ir_buffer *out, const local_type *local)
{
    const ir_items *const sources[] = {&f->module->file, &f->module->library};
    const char *separator = " : ";

    if (local->superclass != NULL || local->is_noncopyable) {
        ir_buffer_printf(out, " : %s",
                         local->is_noncopyable ? "~Copyable"
                                               : ir_type_text(f->module, local->superclass));
        separator = ", ";
    }
    for (size_t i = 0; i < IR_COUNT_OF(sources); i++)
        for (uint32_t j = 0; j < sources[i]->witness_tables.count; j++)
            if (known_type(f, sources[i]->witness_tables.items[j]->type) == local) {
                ir_buffer_printf(out, "%s%s", separator,
                                 sources[i]->witness_tables.items[j]->protocol);
                separator = ", ";
            }
}

static void write_declaration(finder *f, ir_buffer *out, const local_type *local)
{
    const ir_type *type = local->type;
    ir_type_list parameters = ir_type_elements(type);

    if (type->base != NULL)
        ir_buffer_printf(out, "extension %s {\n", path_of(f, type->base));
    ir_buffer_printf(out, IR_DECL_LOCAL_MARK " %s ", local->keyword);
    ir_type_print(out, ir_type_named(f->module, NULL, type->name, parameters));
    write_inherited(f, out, local);
    ir_buffer_add_string(out, " {\n");
    for (uint32_t i = 0; i < local->members.count; i++) {
        const local_member *member = &local->members.items[i];

        if (strcmp(local->keyword, "enum") == 0)
            ir_buffer_printf(out, "  %scase `%s`%s\n", member->modifiers, member->name,
                             member->type == NULL ? "" : member->type);
        else
            ir_buffer_printf(out, "  @_hasStorage %s%s `%s`: %s\n", member->modifiers,
                             member->has_setter ? "var" : "let", member->name, member->type);
    }
    ir_buffer_add_string(out, type->base != NULL ? "}\n}\n\n" : "}\n\n");
}

static void declare_all(finder *f)
{
    ir_buffer text = {0};

    for (uint32_t i = 0; i < f->types.count; i++) {
        local_type *local = f->types.items[i];

        for (uint32_t j = 0; j < local->members.count; j++)
            local->is_unknown |= !local->members.items[j].is_known;
        if (local->is_ambiguous)
            ir_map_put_pointer(&f->linker->ambiguous_homes,
                               ir_module_intern(f->module, local->home), local->type->name);
        else if (!local->is_unknown)
            write_declaration(f, &text, local);
        IR_VEC_FREE(&local->members);
    }
    if (text.length > 0) {
        ir_read_declarations(f->module, text.text, f->linker->diags);
        ir_types_forget(f->module->types);
        ir_decls_complete(f->module);
    }
    ir_buffer_free(&text);
}

void ir_linker_declare_local_types(ir_linker *linker)
{
    const ir_items *const sources[] = {&linker->module->file, &linker->module->library};
    finder f = {linker, .module = linker->module};

    if (linker->module->stage != IR_STAGE_RAW)
        return;
    for (size_t i = 0; i < IR_COUNT_OF(sources); i++)
        for (uint32_t j = 0; j < sources[i]->functions.count; j++)
            notice_method(&f, sources[i]->functions.items[j]);
    for (size_t i = 0; i < IR_COUNT_OF(sources); i++)
        for (uint32_t j = 0; j < sources[i]->functions.count; j++)
            IR_FOR_EACH_BLOCK (block, sources[i]->functions.items[j])
                IR_FOR_EACH_INST (inst, block)
                    notice_use(&f, inst);
    declare_all(&f);
    ir_map_free(&f.by_path);
    IR_VEC_FREE(&f.types);
    ir_arena_free(&f.arena);
}

ir_name ir_linker_ambiguous_local_type(ir_linker *linker, const ir_func *definition)
{
    if (linker->ambiguous_homes.count == 0)
        return NULL;
    const char *home = home_of(demangled(&linker->arena, definition->name));

    return ir_map_get_pointer(&linker->ambiguous_homes, ir_module_intern(linker->module, home));
}
