/* Lowering `keypath` to a function that makes the model's key path for each component, and joins
 * them. What a component can do decides the class of the result, whatever its static type is. */
#include "ir/key_path.h"
#include "ir/types/type_store.h"
#include "link/linker.h"
#include "link/memory_layout.h"
#include "text/read.h"

typedef enum capability { READABLE, WRITABLE, REFERENCE } capability;

typedef struct component {
    const ir_key_path_component *written;
    const ir_type *root, *value;
} component;

typedef struct maker {
    ir_linker *linker;
    ir_module *module;
    const ir_inst *path;
    ir_key_path written;
    ir_builder b;
    bool has_failed;
} maker;

typedef struct made_path {
    ir_value *value; /* owned */
    capability capability;
} made_path;

static const ir_func *accessor(maker *m, const component *c, ir_key_path_role role)
{
    const ir_field *symbol = c->written->functions[role];
    const ir_func *definition =
        symbol == NULL ? NULL : ir_linker_definition(m->linker, symbol->name);

    if (definition == NULL)
        return NULL;
    return ir_linker_reserve(m->linker, definition,
                             ir_linker_arity(definition->type) == 0 ? (ir_type_list){0}
                                                                    : m->written.arguments);
}

static uint32_t part_of(maker *m, const component *c)
{
    return ir_key_path_part(c->written, ir_type_layout(m->module, c->root));
}

static bool is_stored(const component *c)
{
    return c->written->kind == IR_KEY_PATH_STORED;
}

/* The class that declares a property may be an ancestor of the root. */
static component in_declaring_type(maker *m, component c)
{
    for (uint32_t depth = 0; depth < IR_MAX_CLASS_DEPTH; depth++) {
        const ir_layout *layout = ir_type_layout(m->module, c.root);

        if (part_of(m, &c) < layout->count || layout->superclass == NULL)
            break;
        c.root = layout->superclass;
    }
    return c;
}

/* NULL if it is not known. */
static const ir_type *value_type(maker *m, const component *c)
{
    if (c->written->kind == IR_KEY_PATH_WRAP)
        return ir_type_optional(m->module, c->root);
    if (c->written->kind == IR_KEY_PATH_CHAIN || c->written->kind == IR_KEY_PATH_FORCE)
        return ir_type_optional_payload(c->root);
    if (is_stored(c)) {
        component own = in_declaring_type(m, *c);
        const ir_layout *layout = ir_type_layout(m->module, own.root);

        return part_of(m, &own) < layout->count ? layout->parts[part_of(m, &own)].type : NULL;
    }
    const ir_func *getter = accessor(m, c, IR_KEY_PATH_GETTER);

    return getter == NULL || getter->type->signature->result_count != 1
               ? NULL
               : getter->type->signature->results->type;
}

/* The same as a generic argument, which is a Swift type. That differs where it holds a function. */
static const ir_type *formal_value_type(maker *m, const component *c)
{
    const ir_type *lowered = value_type(m, c);

    if (lowered == NULL || c->written->type == NULL ||
        strchr(ir_type_text(m->module, lowered), '@') == NULL)
        return lowered;
    /* The pattern has the Swift type, but after a `$`, where a function is read as SIL's. */
    const ir_type *holder =
        ir_read_type(m->module, ir_arena_printf(&m->linker->arena, "Array<%s>",
                                                ir_type_text(m->module, c->written->type)));

    return ir_type_substitute_formal(m->module, ir_type_array_element(holder), m->written.pattern,
                                     m->written.arguments);
}

/* As swiftc's own: (Root) -> Value, or (Value, inout Root) -> () with no `inout` for an object. */
static const ir_func *stored_accessor(maker *m, const component *c, bool is_setter)
{
    component own = in_declaring_type(m, *c);
    bool is_object = ir_linker_is_class(m->linker, c->root);
    ir_param params[] = {{.type = ir_linker_lowered(m->linker, c->value),
                          .convention = is_setter ? IR_IN_GUARANTEED : IR_OUT},
                         {.type = ir_linker_lowered(m->linker, c->root),
                          .convention = is_setter && !is_object ? IR_INOUT : IR_IN_GUARANTEED}};
    ir_builder b = ir_linker_begin_function(m->linker, is_setter ? "keypath.set" : "keypath.get",
                                            (ir_signature){.params = params + !is_setter,
                                                           .param_count = is_setter ? 2 : 1,
                                                           .results = params,
                                                           .result_count = !is_setter},
                                            m->path);
    ir_value *value = b.block->arguments[0], *root = b.block->arguments[1];
    ir_value *object = is_object ? ir_build_unary(&b, IR_OP_LOAD_BORROW, root) : NULL;

    if (is_object)
        root = own.root == c->root ? object : ir_build_cast(&b, IR_OP_UPCAST, object, own.root);
    ir_value *place = ir_build_element_address(&b, root, part_of(m, &own));

    if (is_setter)
        ir_build(&b, IR_OP_COPY_ADDR, IR_VALUES(value, place), NULL, 0);
    else
        ir_linker_initialize(&b, place, value, false);
    if (is_object)
        ir_build_end_borrow(&b, object);
    ir_build_unary(&b, IR_OP_RETURN, ir_build_tuple(&b, IR_NO_VALUES));
    return b.func;
}

static bool is_constant_property(maker *m, const component *c)
{
    component own = in_declaring_type(m, *c);
    const ir_decl *decl = ir_decl_of(m->module->types, own.root);

    return decl != NULL && (decl->parts.items[part_of(m, &own)].flags & IR_DECL_LET) != 0;
}

/* Calls a function of the model, which only borrows its arguments, with key paths upcast to what
 * it takes. NULL if anything else differs. */
static ir_value *call(maker *m, ir_model_function function, ir_type_list types, ir_values arguments)
{
    const ir_func *callee = ir_linker_reserve(
        m->linker, ir_linker_definition(m->linker, ir_model_symbol(m->module, function)), types);
    ir_value *passed[4], *borrowed[4];

    m->has_failed |= callee == NULL;
    for (uint32_t i = 0; i < arguments.count && !m->has_failed; i++) {
        const ir_type *wanted = callee->type->signature->params[i].type;
        const ir_type *given = ir_type_object(arguments.items[i]->type);
        bool is_upcast = wanted != given;

        m->has_failed |= is_upcast && !ir_linker_descends_from(m->linker, given, wanted);
        borrowed[i] = is_upcast ? ir_build_borrow(&m->b, arguments.items[i]) : NULL;
        passed[i] = is_upcast && !m->has_failed
                        ? ir_build_cast(&m->b, IR_OP_UPCAST, borrowed[i], wanted)
                        : arguments.items[i];
    }
    if (m->has_failed)
        return NULL;
    ir_value *result = ir_build_apply(&m->b, ir_build_function_ref(&m->b, callee),
                                      (ir_values){passed, arguments.count});

    for (uint32_t i = arguments.count; i-- > 0;)
        if (borrowed[i] != NULL)
            ir_build_end_borrow(&m->b, borrowed[i]);
    return result;
}

static ir_value *call_and_destroy(maker *m, ir_model_function function, ir_type_list types,
                                  ir_values arguments)
{
    ir_value *result = call(m, function, types, arguments);

    for (uint32_t i = 0; i < arguments.count && !m->has_failed; i++)
        ir_build_destroy(&m->b, arguments.items[i]);
    return result;
}

/* A stack slot with a copy of the subscript's arguments: the only one, or a tuple. */
static ir_value *copy_indices(maker *m, const component *c, const ir_type *type)
{
    ir_value *slot = ir_build_alloc_stack(&m->b, type);
    uint32_t count = c->written->index_count;

    m->has_failed |= count > 1 && ir_type_layout(m->module, type)->count != count;
    for (uint32_t i = 0; i < count && !m->has_failed; i++) {
        uint32_t number = c->written->indices[i];
        ir_value *place = count == 1 ? slot : ir_build_element_address(&m->b, slot, i);
        ir_value *index =
            number < m->path->operand_count ? m->b.func->first->arguments[number] : NULL;

        if (index == NULL || ir_type_object(index->type) != ir_type_object(place->type))
            m->has_failed = true;
        else if (ir_type_is_address(index->type))
            ir_linker_initialize(&m->b, index, place, false);
        else
            ir_build_store(&m->b, ir_build_copy(&m->b, index), place);
    }
    return slot;
}

static const ir_type *last_param(const ir_func *func)
{
    const ir_signature *signature = func->type->signature;

    return signature->param_count == 0 ? NULL : signature->params[signature->param_count - 1].type;
}

static ir_value *closure_of(maker *m, const ir_func *func, const component *with_indices)
{
    m->has_failed |= func == NULL || last_param(func) == NULL;
    if (m->has_failed)
        return NULL;
    ir_value *indices =
        with_indices == NULL ? NULL : copy_indices(m, with_indices, last_param(func));
    ir_value *closure = ir_build_closure(&m->b, ir_build_function_ref(&m->b, func),
                                         (ir_values){&indices, indices != NULL});

    if (indices != NULL)
        ir_build_unary(&m->b, IR_OP_DEALLOC_STACK, indices);
    return closure;
}

static made_path make_property(maker *m, const component *c)
{
    static const ir_model_function makers[] = {[READABLE] = IR_MODEL_KEYPATH_READABLE,
                                               [WRITABLE] = IR_MODEL_KEYPATH_WRITABLE,
                                               [REFERENCE] = IR_MODEL_KEYPATH_REFERENCE};
    const ir_func *getter =
        is_stored(c) ? stored_accessor(m, c, false) : accessor(m, c, IR_KEY_PATH_GETTER);
    const ir_func *setter = !is_stored(c)                ? accessor(m, c, IR_KEY_PATH_SETTER)
                            : is_constant_property(m, c) ? NULL
                                                         : stored_accessor(m, c, true);
    const component *with_indices = c->written->index_count > 0 ? c : NULL;
    const ir_type *types[] = {c->root, c->value};
    capability can = setter == NULL || setter->type->signature->param_count < 2 ? READABLE
                     : ir_param_is_inout(setter->type->signature->params[1])    ? WRITABLE
                                                                                : REFERENCE;
    ir_value *closures[] = {closure_of(m, getter, with_indices), NULL};

    if (can != READABLE)
        closures[1] = closure_of(m, setter, with_indices);
    return (made_path){call_and_destroy(m, makers[can], (ir_type_list){types, 2},
                                        (ir_values){closures, can == READABLE ? 1 : 2}),
                       can};
}

/* The same in every run, since a program's functions may be linked by several. */
static int64_t identify(maker *m, const component *c)
{
    const ir_field *id = c->written->name;
    const char *text =
        ir_arena_printf(&m->linker->arena, "%s %s", ir_type_text(m->module, c->root),
                        id->kind == IR_FIELD_MEMBER ? id->member->spelling : id->name);
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a */

    for (; *text != '\0'; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return (int64_t)(hash >> 1);
}

static void describe(maker *m, const component *c, ir_value *path)
{
    ir_value *id = ir_build_integer(&m->b, ir_type_builtin(m->module, "Int64"), identify(m, c));

    call(m, IR_MODEL_KEYPATH_NAME, (ir_type_list){0}, IR_VALUES(path, id));
    if (is_stored(c) && !ir_linker_is_class(m->linker, c->root))
        call(
            m, IR_MODEL_KEYPATH_PLACE, (ir_type_list){0},
            IR_VALUES(path, ir_build_integer(&m->b, id->type,
                                             ir_memory_offset(m->module, c->root, part_of(m, c)))));
    if (c->written->index_count == 0)
        return;
    const ir_func *hash = accessor(m, c, IR_KEY_PATH_HASH);
    ir_value *equals = closure_of(m, accessor(m, c, IR_KEY_PATH_EQUALS), NULL);
    ir_value *hasher = closure_of(m, hash, NULL);

    if (m->has_failed)
        return;
    const ir_type *type = last_param(hash);
    ir_value *indices = copy_indices(m, c, type);

    call(m, IR_MODEL_KEYPATH_INDEX, (ir_type_list){&type, 1},
         IR_VALUES(path, indices, equals, hasher));
    ir_build_destroy_addr(&m->b, indices);
    ir_build_unary(&m->b, IR_OP_DEALLOC_STACK, indices);
}

static made_path join(maker *m, made_path head, made_path tail)
{
    if (m->has_failed)
        return head;
    const ir_type *types[] = {head.value->type->elements[0], head.value->type->elements[1],
                              tail.value->type->elements[1]};
    ir_model_function function = IR_MODEL_KEYPATH_JOIN;
    capability can = tail.capability == WRITABLE ? head.capability : tail.capability;

    if (can == WRITABLE)
        function = IR_MODEL_KEYPATH_JOIN_WRITABLE;
    else if (can == REFERENCE)
        function = tail.capability == REFERENCE ? IR_MODEL_KEYPATH_JOIN_REFERENCE
                                                : IR_MODEL_KEYPATH_JOIN_AFTER_REFERENCE;
    return (made_path){
        call_and_destroy(m, function, (ir_type_list){types, 3}, IR_VALUES(head.value, tail.value)),
        can};
}

static made_path make_chain(maker *m, const component *c, made_path rest)
{
    const ir_type *types[] = {c->value, NULL};

    m->has_failed |= rest.value == NULL;
    if (m->has_failed)
        return rest;
    types[1] = ir_type_optional_payload(rest.value->type->elements[1]);
    return (made_path){call_and_destroy(m, IR_MODEL_KEYPATH_CHAIN, (ir_type_list){types, 2},
                                        IR_VALUES(rest.value)),
                       READABLE};
}

/* The component, and then `rest`, which has no value at the end of the path. */
static made_path prepend(maker *m, const component *c, made_path rest)
{
    bool is_chain = c->written->kind == IR_KEY_PATH_CHAIN;
    made_path head;

    if (is_chain)
        head = make_chain(m, c, rest);
    else if (c->written->kind == IR_KEY_PATH_FORCE)
        head = (made_path){
            call(m, IR_MODEL_KEYPATH_FORCE, (ir_type_list){&c->value, 1}, IR_NO_VALUES), WRITABLE};
    else if (c->written->kind == IR_KEY_PATH_WRAP)
        head = (made_path){
            call(m, IR_MODEL_KEYPATH_WRAP, (ir_type_list){&c->root, 1}, IR_NO_VALUES), READABLE};
    else
        head = make_property(m, c);
    describe(m, c, head.value);
    return is_chain || rest.value == NULL ? head : join(m, head, rest);
}

static ir_value *make_path(maker *m, const ir_type *root)
{
    uint32_t count = m->written.count;
    component *components = IR_NEW(&m->linker->arena, component, count);
    made_path made = {0};

    for (uint32_t i = 0; i < count && !m->has_failed; i++) {
        components[i] = (component){&m->written.components[i], .root = root};
        root = components[i].value = formal_value_type(m, &components[i]);
        m->has_failed |= root == NULL;
    }
    if (count == 0)
        made.value = call(m, IR_MODEL_KEYPATH_SELF, (ir_type_list){&root, 1}, IR_NO_VALUES);
    for (uint32_t i = count; i-- > 0 && !m->has_failed;)
        made = prepend(m, &components[i], made);
    return made.value;
}

static bool reads_erased_paths(ir_module *module)
{
    static const char *const readers[] = {"swift_getAtPartialKeyPath", "swift_getAtAnyKeyPath"};

    for (size_t i = 0; i < IR_COUNT_OF(readers); i++) {
        ir_name name = ir_module_intern(module, readers[i]);

        if (ir_module_function(module, name) != NULL ||
            ir_module_library_function(module, name) != NULL)
            return true;
    }
    return false;
}

/* It consumes the instruction's operands, as that does. */
static ir_builder begin_maker(ir_linker *linker, const ir_inst *path)
{
    ir_param *params = IR_NEW(&linker->arena, ir_param, path->operand_count);
    ir_param result = {.type = path->results->type, .convention = IR_OWNED};

    for (uint32_t i = 0; i < path->operand_count; i++) {
        const ir_type *type = ir_inst_operand(path, i)->type;

        params[i].type = ir_type_object(type);
        if (ir_type_is_address(type))
            params[i].convention = IR_IN;
        else if (ir_type_is_trivial(linker->module, NULL, type) != IR_YES)
            params[i].convention = IR_OWNED;
    }
    return ir_linker_begin_function(linker, "keypath",
                                    (ir_signature){.params = params,
                                                   .param_count = path->operand_count,
                                                   .results = &result,
                                                   .result_count = 1},
                                    path);
}

ir_value *ir_linker_lower_key_path(ir_linker *linker, ir_inst *path)
{
    const ir_type *type = path->results->type;
    ir_value **indices = IR_NEW(&linker->arena, ir_value *, path->operand_count);

    for (uint32_t i = 0; i < path->operand_count; i++)
        if ((indices[i] = ir_inst_operand(path, i))->type == NULL)
            return NULL;
    if (type == NULL || type->kind != IR_TYPE_NAMED || type->count != 2)
        return NULL;
    maker m = {linker, linker->module, path, ir_key_path_read(path, &linker->arena),
               .b = begin_maker(linker, path)};
    ir_value *made = make_path(&m, type->elements[0]);

    if (!m.has_failed && reads_erased_paths(m.module))
        call(&m, IR_MODEL_KEYPATH_ERASE, ir_type_elements(made->type), IR_VALUES(made));
    if (m.has_failed || !ir_linker_descends_from(linker, made->type, type))
        return NULL;
    for (uint32_t i = 0; i < path->operand_count; i++) {
        ir_value *index = m.b.func->first->arguments[i];

        (ir_type_is_address(index->type) ? ir_build_destroy_addr : ir_build_destroy)(&m.b, index);
    }
    ir_build_unary(&m.b, IR_OP_RETURN,
                   made->type == type ? made : ir_build_cast(&m.b, IR_OP_UPCAST, made, type));
    ir_builder b = ir_builder_before(path);

    return ir_build_apply(&b, ir_build_function_ref(&b, m.b.func),
                          (ir_values){indices, path->operand_count});
}

void ir_linker_complete_key_path(ir_linker *linker, ir_inst *allocation)
{
    const ir_type *base = ir_type_named(linker->module, NULL, "AnyKeyPath", (ir_type_list){0});
    const ir_layout *layout = ir_type_layout(linker->module, base);

    if (!layout->is_from_prelude ||
        !ir_linker_descends_from(linker, allocation->results->type, base))
        return;
    ir_builder b = ir_builder_after(allocation);
    ir_value *borrowed = ir_build_borrow(&b, allocation->results);
    ir_value *object = ir_build_cast(&b, IR_OP_UPCAST, borrowed, base);

    for (uint32_t i = 0; i < layout->count; i++)
        ir_linker_set_optional(&b, ir_build_element_address(&b, object, i), NULL);
    ir_build_end_borrow(&b, borrowed);
}
