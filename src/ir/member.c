/* References to members: #Owner.name!kind, taken apart and interned. */
#include "ir/module.h"

/* The first `wanted` at or after `from` that is outside quotes, or else the end. */
static const char *find_unquoted(const char *from, const char *end, char wanted)
{
    char quote = '\0';

    for (; from < end; from++) {
        if (*from == quote)
            quote = '\0';
        else if (quote == '\0' && (*from == '"' || *from == '`'))
            quote = *from;
        else if (quote == '\0' && *from == wanted)
            break;
    }
    return from;
}

static ir_member take_apart(ir_names *names, ir_name spelling)
{
    const char *end = spelling + ir_name_length(spelling);
    const char *bang = find_unquoted(spelling, end, '!');
    const char *name = spelling;
    ir_member member = {.spelling = spelling};

    for (const char *dot; (dot = find_unquoted(name, bang, '.')) < bang;)
        name = dot + 1;
    size_t quotes = bang - name >= 2 && (*name == '"' || *name == '`') ? 1 : 0;

    member.owner = ir_intern(names, spelling, name == spelling ? 0 : (size_t)(name - 1 - spelling));
    member.name = ir_intern(names, name + quotes, (size_t)(bang - name) - 2 * quotes);
    if (bang < end)
        member.kind = ir_intern(names, bang + 1, (size_t)(end - bang - 1));
    return member;
}

const ir_member *ir_member_intern(ir_module *module, const char *spelling, size_t length)
{
    ir_name name = ir_intern(module->names, spelling, length);

    pthread_mutex_lock(&module->lock);
    const ir_member *member = ir_map_get_pointer(&module->members, name);

    if (member == NULL) {
        ir_member parts = take_apart(module->names, name);

        member = ir_arena_copy(&module->member_arena, &parts, sizeof(parts));
        ir_map_put_pointer(&module->members, name, member);
    }
    pthread_mutex_unlock(&module->lock);
    return member;
}
