/* Reading isolation from comments, parameters and the attributes of declarations. */
#include "verifier/isolation/domain.h"

#include "ir/types/requirements.h"
#include "libir/demangle.h"

#include <ctype.h>

enum { MAX_PATH_LENGTH = 1024 };

bool ir_domain_is_same(ir_domain one, ir_domain other)
{
    return one.kind == other.kind && one.kind != IR_DOMAIN_UNKNOWN &&
           one.global_actor == other.global_actor &&
           (one.actor == other.actor || one.actor == NULL || other.actor == NULL);
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

bool ir_prefix_has(ir_name prefix, const char *word)
{
    size_t length = strlen(word);

    for (const char *at = prefix; at != NULL && (at = strstr(at, word)) != NULL; at++)
        if ((at == prefix || !is_in_word(at[-1])) && !is_in_word(at[length]))
            return true;
    return false;
}

bool ir_param_has(ir_param param, const char *attribute)
{
    return ir_prefix_has(param.attributes, attribute);
}

bool ir_type_is_actor(ir_module *module, const ir_type *type)
{
    const ir_decl *decl =
        type == NULL ? NULL : ir_decl_of(module->types, ir_type_canonical(module, type));

    return decl != NULL && ir_prefix_has(decl->prefix, "actor");
}

/* The file's declaration of "Outer.Inner", which may only extend it; NULL if there is none. */
static const ir_decl *find_path(ir_module *module, const char *path, size_t length)
{
    const ir_decl *decl = &module->types->decls.file;

    for (size_t at = 0, part; at < length; at += part + 1) {
        part = strcspn(path + at, ".");
        part = at + part > length ? length - at : part;
        decl = ir_decl_member(decl, ir_intern(module->names, path + at, part));
    }
    return decl;
}

/* Names are compared without their modules and outer types, which are not always printed. */
static ir_domain global_actor(ir_module *module, const char *path, size_t length)
{
    size_t start = length;

    while (start > 0 && path[start - 1] != '.')
        start--;
    return (ir_domain){IR_DOMAIN_GLOBAL_ACTOR,
                       .global_actor = ir_intern(module->names, path + start, length - start)};
}

static bool is_global_actor(ir_module *module, const char *path, size_t length)
{
    const ir_decl *decl = find_path(module, path, length);

    return strcmp(global_actor(module, path, length).global_actor, "MainActor") == 0 ||
           (decl != NULL && ir_prefix_has(decl->prefix, "@globalActor"));
}

/* An attribute in capitals that the file does not declare is a macro, a property wrapper or a
 * global actor of another module. */
ir_domain ir_domain_of_prefix(ir_module *module, ir_name prefix)
{
    ir_domain domain = {.kind = IR_DOMAIN_TASK};

    if (ir_prefix_has(prefix, "nonisolated(unsafe)"))
        return (ir_domain){.kind = IR_DOMAIN_UNSAFE};
    for (const char *at = prefix; at != NULL && (at = strchr(at, '@')) != NULL;) {
        size_t length = strcspn(++at, " \t\r\n(<");

        if (is_global_actor(module, at, length))
            return global_actor(module, at, length);
        if (*at >= 'A' && *at <= 'Z' && find_path(module, at, length) == NULL &&
            !ir_prefix_has(prefix, "@Sendable") && !ir_prefix_has(prefix, "@Observable"))
            domain.kind = IR_DOMAIN_UNKNOWN;
    }
    return domain;
}

/* Whether the result is the same actor as the operand. */
static bool forwards_actor(const ir_inst *inst)
{
    switch (inst->op) {
    case IR_OP_ENUM:
    case IR_OP_IMPLICITACTOR_TO_OPAQUEISOLATION_CAST:
    case IR_OP_INIT_EXISTENTIAL_REF:
    case IR_OP_OPEN_EXISTENTIAL_REF:
    case IR_OP_UNCHECKED_ENUM_DATA:
    case IR_OP_UNCHECKED_VALUE_CAST:
        return inst->operand_count > 0;
    default:
        return ir_op_has(inst->op, IR_IDENTITY);
    }
}

ir_domain ir_domain_of_actor(ir_module *module, const ir_value *actor)
{
    while (actor->inst != NULL && forwards_actor(actor->inst))
        actor = ir_inst_operand(actor->inst, 0);
    const char *type = actor->type == NULL ? "" : ir_type_text(module, actor->type);

    if (actor->inst != NULL && actor->inst->op == IR_OP_ENUM)
        return (ir_domain){.kind = IR_DOMAIN_TASK};
    if (strcmp(type, "Builtin.ImplicitActor") == 0)
        return (ir_domain){.kind = IR_DOMAIN_CALLER};
    if (actor->inst != NULL && is_global_actor(module, type, strlen(type)))
        return global_actor(module, type, strlen(type));
    return (ir_domain){IR_DOMAIN_ACTOR, .actor = actor};
}

static const ir_value *isolated_argument(const ir_func *func)
{
    const ir_signature *signature = func->type == NULL ? NULL : func->type->signature;

    if (signature == NULL || func->first == NULL ||
        func->first->argument_count < signature->param_count)
        return NULL;
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (ir_param_has(signature->params[i], "@sil_isolated"))
            return func->first->arguments[func->first->argument_count - signature->param_count + i];
    return NULL;
}

ir_domain ir_domain_of_function(const ir_func *func)
{
    static const char global[] = "global_actor. type: ";
    static const struct {
        const char *word;
        ir_domain_kind kind;
    } kinds[] = {
        {"unspecified", IR_DOMAIN_TASK},          {"nonisolated", IR_DOMAIN_TASK},
        {"nonisolated_unsafe", IR_DOMAIN_UNSAFE}, {"caller_isolation_inheriting", IR_DOMAIN_CALLER},
        {"actor_instance", IR_DOMAIN_ACTOR},
    };
    ir_name text = ir_func_isolation(func);
    const ir_value *actor = isolated_argument(func);

    if (text != NULL && strncmp(text, global, strlen(global)) == 0)
        return global_actor(func->module, text + strlen(global),
                            strcspn(text + strlen(global), "<"));
    if (strcmp(func->name, "async_Main") == 0 || strcmp(func->name, "main") == 0)
        return global_actor(func->module, "MainActor", strlen("MainActor"));
    for (size_t i = 0; i < IR_COUNT_OF(kinds); i++)
        if (ir_prefix_has(text, kinds[i].word) &&
            (actor == NULL || kinds[i].kind == IR_DOMAIN_CALLER))
            return (ir_domain){.kind = kinds[i].kind};
    return actor == NULL ? (ir_domain){0} : ir_domain_of_actor(func->module, actor);
}

ir_domain ir_domain_of_conformance(ir_module *module, const ir_type *type,
                                   const ir_type *existential)
{
    type = ir_type_canonical(module, type);
    existential = ir_type_canonical(module, ir_type_object(existential));
    const ir_decl *decl =
        type == NULL || existential == NULL ? NULL : ir_decl_lookup(module->types, type).of[0];

    for (uint32_t i = 0; decl != NULL && i < decl->inherited.count; i++) {
        const ir_inherited *inherited = &decl->inherited.items[i];
        ir_domain domain = ir_domain_of_prefix(module, inherited->attribute);

        if (ir_domain_is_actor(domain) &&
            ir_bounds_name(ir_bounds_of(module, NULL, existential), inherited->type->name))
            return domain;
    }
    return (ir_domain){.kind = IR_DOMAIN_TASK};
}

static ir_member_facts facts_of_value(ir_module *module, const ir_decl *owner, ir_name name)
{
    ir_member_facts facts = {0};
    bool is_first = true;

    for (uint32_t i = 0; owner != NULL && i < owner->values.count; i++) {
        ir_value_decl value = owner->values.items[i];

        if (value.name != name)
            continue;
        ir_domain domain = ir_domain_of_prefix(module, value.prefix);

        if (!is_first && !ir_domain_is_same(domain, facts.domain))
            return (ir_member_facts){0};
        facts = (ir_member_facts){domain, ir_prefix_has(value.prefix, "let")};
        is_first = false;
    }
    return facts;
}

ir_domain ir_domain_of_value(ir_module *module, const ir_decl *owner, ir_name name)
{
    return facts_of_value(module, owner, name).domain;
}

ir_member_facts ir_member_facts_of(ir_module *module, const ir_member *member)
{
    static const char topic;
    ir_question question = {&topic, {member}};
    const ir_member_facts *known = ir_types_recall(module->types, &question);

    if (known != NULL)
        return *known;
    if (member->owner == NULL)
        return (ir_member_facts){0};
    ir_member_facts facts = facts_of_value(
        module, find_path(module, member->owner, strlen(member->owner)), member->name);

    ir_types_remember(module->types, &question,
                      ir_types_keep(module->types, &facts, sizeof(facts)));
    return facts;
}

/* The short names are "static Outer.x" and "Outer.x.unsafeMutableAddressor". */
ir_domain ir_domain_of_global(ir_module *module, ir_name symbol)
{
    char text[MAX_PATH_LENGTH];

    ir_demangle(symbol, IR_DEMANGLE_SIMPLIFIED, text, sizeof(text));
    char *accessor = strstr(text, ".unsafeMutableAddressor");
    const char *path = strrchr(text, ' ') == NULL ? text : strrchr(text, ' ') + 1;

    if (accessor != NULL)
        *accessor = '\0';
    const char *dot = strrchr(path, '.');

    return facts_of_value(module, find_path(module, path, dot == NULL ? 0 : (size_t)(dot - path)),
                          ir_module_intern(module, dot == NULL ? path : dot + 1))
        .domain;
}
