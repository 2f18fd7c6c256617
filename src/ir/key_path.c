/* Reading a `keypath`. KEY_PATH_COMPONENT in phrases.h gives the order of the fields. */
#include "ir/key_path.h"

#include "ir/types/generics.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *word;
    ir_key_path_kind kind;
} kinds[] = {
    {"stored_property", IR_KEY_PATH_STORED},
    {"tuple_element", IR_KEY_PATH_STORED},
    {"gettable_property", IR_KEY_PATH_COMPUTED},
    {"settable_property", IR_KEY_PATH_COMPUTED},
    {"method", IR_KEY_PATH_METHOD},
    {"optional_chain", IR_KEY_PATH_CHAIN},
    {"optional_force", IR_KEY_PATH_FORCE},
    {"optional_wrap", IR_KEY_PATH_WRAP},
};

static const char *const roles[IR_KEY_PATH_ROLE_COUNT] = {
    [IR_KEY_PATH_ID] = "id",
    [IR_KEY_PATH_GETTER] = "getter",
    [IR_KEY_PATH_SETTER] = "setter",
    [IR_KEY_PATH_EQUALS] = "indices_equals",
    [IR_KEY_PATH_HASH] = "indices_hash",
};

static uint32_t number_of(const ir_field *field)
{
    unsigned long number = strtoul(field->name, NULL, 10);

    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static bool read_kind(const ir_field *word, ir_key_path_component *c)
{
    for (size_t i = 0; i < IR_COUNT_OF(kinds); i++)
        if (strcmp(word->name, kinds[i].word) == 0) {
            bool is_stored = kinds[i].kind == IR_KEY_PATH_STORED;

            *c = (ir_key_path_component){kinds[i].kind, word[1 + is_stored].type,
                                         .name = &word[is_stored]};
            return true;
        }
    return false;
}

/* Each is the number of an operand, and two types. */
static void read_indices(const ir_field *first, const ir_field *end, ir_key_path_component *c,
                         ir_arena *arena)
{
    uint32_t count = 0;

    while (3 * count < end - first && first[3 * count].kind == IR_FIELD_NUMBER)
        count++;
    uint32_t *indices = IR_NEW(arena, uint32_t, count);

    for (uint32_t i = 0; i < count; i++)
        indices[i] = number_of(&first[3 * i]);
    c->indices = indices;
    c->index_count = count;
}

static void read_part(const ir_field *word, const ir_field *end, ir_key_path_component *c,
                      ir_arena *arena)
{
    if (strcmp(word->name, "indices") == 0)
        read_indices(word + 1, end, c, arena);
    if (strcmp(word->name, roles[IR_KEY_PATH_ID]) == 0)
        c->name = word + 1;
    for (ir_key_path_role role = 0; role < IR_KEY_PATH_ROLE_COUNT; role++)
        if (word[1].kind == IR_FIELD_SYMBOL && strcmp(word->name, roles[role]) == 0)
            c->functions[role] = word + 1;
}

/* The last generic arguments are the pattern's; any before them belong to `external` components. */
static ir_type_list pattern_arguments(const ir_inst *inst, uint32_t count, ir_arena *arena)
{
    ir_type_list all = ir_inst_substitutions(inst, arena);

    return count == 0 || count > all.count ? (ir_type_list){0}
                                           : (ir_type_list){all.items + all.count - count, count};
}

ir_key_path ir_key_path_read(const ir_inst *inst, ir_arena *arena)
{
    const ir_field *signature = ir_inst_field(inst, IR_FIELD_GENERICS);
    const ir_field *end = inst->fields + inst->field_count;
    /* A component has two fields at least. */
    ir_key_path_component *components = IR_NEW(arena, ir_key_path_component, inst->field_count / 2);
    ir_key_path path = {signature == NULL ? NULL : signature->generics, .components = components};

    path.arguments = pattern_arguments(inst, ir_generics_count(path.pattern), arena);
    /* The first field is the type of the result. */
    for (const ir_field *field = inst->fields + 1; field < end; field++) {
        if (path.root == NULL && field->kind == IR_FIELD_TYPE)
            path.root = field->type;
        if (field->kind != IR_FIELD_WORD || field + 1 == end)
            continue;
        if (read_kind(field, &components[path.count]))
            path.count++;
        else if (path.count > 0)
            read_part(field, end, &components[path.count - 1], arena);
    }
    return path;
}

uint32_t ir_key_path_part(const ir_key_path_component *component, const ir_layout *layout)
{
    return component->name->kind == IR_FIELD_MEMBER
               ? ir_layout_find(layout, component->name->member->name)
               : number_of(component->name);
}
