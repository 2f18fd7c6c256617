/* Interning types, and making the simple ones. */
#include "ir/module.h"
#include "ir/types/type_store.h"

ir_types *ir_types_new(ir_names *names)
{
    ir_types *types = ir_alloc_zeroed(1, sizeof(*types));

    types->names = names;
#define INTERN_WORD(field, text) types->words.field = ir_intern_string(names, text);
    IR_TYPE_WORDS(INTERN_WORD)
#undef INTERN_WORD
    pthread_mutex_init(&types->lock, NULL);
    types->empty_tuple = ir_type_intern(types, &(ir_type){.kind = IR_TYPE_TUPLE});
    return types;
}

void ir_types_free(ir_types *types)
{
    if (types == NULL)
        return;
    ir_decls_free(&types->decls);
    pthread_mutex_destroy(&types->lock);
    ir_map_free(&types->records);
    ir_map_free(&types->opaque_results);
    ir_table_free(&types->generics);
    ir_table_free(&types->answers);
    ir_arena_free(&types->arena);
    free(types);
}

void *ir_types_keep(ir_types *types, const void *data, size_t size)
{
    pthread_mutex_lock(&types->lock);
    void *copy = ir_arena_copy(&types->arena, data, size);

    pthread_mutex_unlock(&types->lock);
    return copy;
}

const void *ir_types_recall(ir_types *types, const ir_question *question)
{
    pthread_mutex_lock(&types->lock);
    const void *answer = ir_table_get(&types->answers, question, sizeof(*question));

    pthread_mutex_unlock(&types->lock);
    return answer;
}

void ir_types_remember(ir_types *types, const ir_question *question, const void *answer)
{
    pthread_mutex_lock(&types->lock);
    ir_table_put(&types->answers, ir_arena_copy(&types->arena, question, sizeof(*question)),
                 sizeof(*question), answer);
    pthread_mutex_unlock(&types->lock);
}

static uint64_t hash_shape(const ir_type *shape)
{
    uint64_t hash =
        ir_hash_combine((uint64_t)shape->kind << 8 | shape->form, ir_map_key(shape->name));

    hash = ir_hash_combine(hash, ir_map_key(shape->base));
    hash = ir_hash_combine(hash, ir_map_key(shape->generics) + ir_map_key(shape->substitutions));
    for (uint32_t i = 0; i < shape->count; i++) {
        hash = ir_hash_combine(hash, ir_map_key(shape->elements[i]));
        if (shape->labels != NULL)
            hash = ir_hash_combine(hash, ir_map_key(shape->labels[i]));
    }
    return hash;
}

static bool has_shape(const ir_type *type, const ir_type *shape)
{
    if (type->kind != shape->kind || type->form != shape->form || type->count != shape->count ||
        type->name != shape->name || type->base != shape->base ||
        type->generics != shape->generics || type->pattern != shape->pattern ||
        type->substitutions != shape->substitutions || type->effects != shape->effects ||
        type->thrown != shape->thrown || (type->labels == NULL) != (shape->labels == NULL))
        return false;
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->elements[i] != shape->elements[i] ||
            (type->labels != NULL && type->labels[i] != shape->labels[i]))
            return false;
    }
    return true;
}

static void count_part(ir_type_record *whole, const ir_type *part)
{
    const ir_type_record *record = (const ir_type_record *)part;

    if (part == NULL)
        return;
    if (record->depth >= whole->depth)
        whole->depth = record->depth + 1;
    if (whole->size <= IR_TYPE_MAX_SIZE)
        whole->size += record->size;
    whole->type.has_swift_function |= part->has_swift_function;
    whole->type.has_opened |= part->has_opened;
    whole->type.is_doubtful |= part->is_doubtful;
}

static void count_generics(ir_type_record *whole, const ir_generics *generics)
{
    for (uint32_t i = 0; generics != NULL && i < generics->clause_count; i++) {
        count_part(whole, generics->clauses[i].subject);
        count_part(whole, generics->clauses[i].constraint);
    }
}

/* Gives NULL past the limits, which are what bounds every recursion over types. */
static ir_type_record *new_record(ir_types *types, const ir_type *shape)
{
    ir_type_record draft = {.type = *shape, .depth = 1, .size = 1};
    ir_type *type = &draft.type;
    size_t list_size = shape->count * sizeof(void *);

    type->has_swift_function = shape->kind == IR_TYPE_FUNCTION;
    type->has_opened = shape->kind == IR_TYPE_OPENED;
    type->is_doubtful = shape->form == IR_FORM_UNRESOLVED;
    count_part(&draft, shape->base);
    count_part(&draft, shape->substitutions);
    count_part(&draft, shape->thrown);
    count_generics(&draft, shape->generics);
    count_generics(&draft, shape->pattern);
    for (uint32_t i = 0; i < shape->count; i++)
        count_part(&draft, shape->elements[i]);
    if (draft.depth > IR_TYPE_MAX_DEPTH || draft.size > IR_TYPE_MAX_SIZE)
        return NULL;
    type->elements = ir_arena_copy(&types->arena, shape->elements, list_size);
    if (shape->labels != NULL)
        type->labels = ir_arena_copy(&types->arena, shape->labels, list_size);
    type->signature = NULL;
    if (type->kind == IR_TYPE_SIL_FUNCTION)
        type->signature = ir_signature_decode(types, type, &types->arena);
    return ir_arena_copy(&types->arena, &draft, sizeof(draft));
}

const ir_type *ir_type_intern(ir_types *types, const ir_type *shape)
{
    ir_type wanted = *shape;

    wanted.labels = NULL;
    for (uint32_t i = 0; i < shape->count; i++) {
        if (shape->elements[i] == NULL)
            return NULL;
        if (shape->labels != NULL && shape->labels[i] != NULL)
            wanted.labels = shape->labels;
    }
    uint64_t hash = hash_shape(&wanted);

    pthread_mutex_lock(&types->lock);
    uint64_t *chain = ir_map_slot(&types->records, hash);
    ir_type_record *record = ir_map_pointer(*chain);

    while (record != NULL && !has_shape(&record->type, &wanted))
        record = record->next;
    if (record == NULL) {
        record = new_record(types, &wanted);
        if (record != NULL) {
            record->next = ir_map_pointer(*chain);
            *chain = ir_map_key(record);
        }
    }
    pthread_mutex_unlock(&types->lock);
    return record == NULL ? NULL : &record->type;
}

static const ir_type *wrap(ir_types *types, ir_type_kind kind, ir_name name, const ir_type *base)
{
    if (base == NULL)
        return NULL;
    return ir_type_intern(types, &(ir_type){.kind = kind, .name = name, .base = base});
}

const ir_type *ir_type_modified(ir_types *types, ir_name modifier, const ir_type *base)
{
    return wrap(types, IR_TYPE_MODIFIED, modifier, base);
}

const ir_type *ir_type_unresolved(ir_types *types, const ir_type *type)
{
    if (type == NULL)
        return NULL;
    ir_type shape = *type;

    shape.form = IR_FORM_UNRESOLVED;
    return ir_type_intern(types, &shape);
}

const ir_type *ir_type_no_argument(ir_types *types)
{
    return ir_type_intern(types, &(ir_type){.kind = IR_TYPE_INTEGER, .name = types->words.nothing});
}

const ir_type *ir_type_pack(ir_types *types, ir_type_list elements)
{
    return ir_type_intern(
        types,
        &(ir_type){.kind = IR_TYPE_PACK, .elements = elements.items, .count = elements.count});
}

const ir_type *ir_type_builtin(ir_module *module, const char *name)
{
    return ir_type_intern(module->types, &(ir_type){.kind = IR_TYPE_BUILTIN,
                                                    .name = ir_intern_string(module->names, name)});
}

const ir_type *ir_type_named(ir_module *module, const ir_type *base, const char *name,
                             ir_type_list arguments)
{
    return ir_type_intern(module->types, &(ir_type){.kind = IR_TYPE_NAMED,
                                                    .base = base,
                                                    .name = ir_intern_string(module->names, name),
                                                    .elements = arguments.items,
                                                    .count = arguments.count});
}

const ir_type *ir_type_tuple(ir_module *module, ir_type_list elements)
{
    ir_type shape = {.kind = IR_TYPE_TUPLE, .elements = elements.items, .count = elements.count};

    if (elements.count == 0)
        return module->types->empty_tuple;
    if (elements.items[0] == NULL || ir_type_is_parenthesized(&shape))
        return elements.items[0];
    return ir_type_intern(module->types, &shape);
}

const ir_type *ir_type_address(ir_module *module, const ir_type *object)
{
    if (object == NULL || object->kind == IR_TYPE_ADDRESS)
        return object;
    const ir_type *address = ir_type_cached(object, IR_CACHE_ADDRESS);

    if (address == NULL) {
        address = wrap(module->types, IR_TYPE_ADDRESS, NULL, object);
        ir_type_set_cached(object, IR_CACHE_ADDRESS, address);
    }
    return address;
}

const ir_type *ir_type_metatype(ir_module *module, const ir_type *instance, bool is_thick)
{
    const ir_type_words *words = &module->types->words;

    return wrap(module->types, IR_TYPE_METATYPE, is_thick ? words->thick : words->thin, instance);
}

const ir_type *ir_type_box(ir_module *module, const ir_type *content)
{
    ir_name mutability = module->types->words.var;

    return ir_type_intern(
        module->types,
        &(ir_type){.kind = IR_TYPE_BOX, .elements = &content, .labels = &mutability, .count = 1});
}

const ir_type *ir_type_optional(ir_module *module, const ir_type *wrapped)
{
    return ir_type_named(module, NULL, "Optional", (ir_type_list){&wrapped, 1});
}

void ir_type_define_opaque(ir_types *types, const ir_type *opaque, ir_underlying_type underlying)
{
    ir_map_put_pointer(&types->opaque_results, opaque->name,
                       ir_types_keep(types, &underlying, sizeof(underlying)));
}

void ir_types_forget(ir_types *types)
{
    ir_map_entry entry;

    for (uint32_t at = 0; ir_map_next(&types->records, &at, &entry);)
        for (const ir_type_record *record = ir_map_pointer(entry.value); record != NULL;
             record = record->next)
            for (ir_type_cache which = 0; which < IR_CACHE_COUNT; which++)
                ir_type_set_cached(&record->type, which, NULL);
    ir_table_free(&types->answers);
}
