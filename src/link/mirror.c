/* The body of the model's function that fills a Mirror with the children of a value of one type.
 * stdlib/Swift/Core/Mirror.swift.jinja has the pieces that it calls. */
#include "ir/types/rewrite.h"
#include "link/linker.h"

/* As the model counts them. */
typedef enum style { NO_STYLE, STRUCT_STYLE, CLASS_STYLE, ENUM_STYLE, TUPLE_STYLE } style;

typedef struct reflector {
    ir_linker *linker;
    ir_builder b;
    ir_value *mirror; /* its address */
} reflector;

static void call(reflector *r, ir_model_function function, const ir_type *type, ir_values arguments)
{
    ir_linker_call_model(r->linker, &r->b, function, (ir_type_list){&type, type != NULL},
                         arguments);
}

static ir_value *integer(reflector *r, const char *type, int64_t value)
{
    return ir_build_integer(&r->b, ir_type_builtin(r->linker->module, type), value);
}

static void begin_level(reflector *r, const ir_type *type, style shown_as)
{
    ir_field field = {IR_FIELD_TYPE, .type = ir_type_metatype(r->linker->module, type, true)};
    ir_value *metatype = ir_build(&r->b, IR_OP_METATYPE, IR_NO_VALUES, &field, 1)->results;

    call(r, IR_MODEL_MIRROR_LEVEL, type,
         IR_VALUES(r->mirror, integer(r, "Int64", shown_as), metatype));
}

static void give_up(reflector *r)
{
    call(r, IR_MODEL_MIRROR_FAIL, NULL, IR_NO_VALUES);
}

static void add_typed_child(reflector *r, const char *label, ir_value *address, const ir_type *type)
{
    ir_value *bytes = ir_build_string(&r->b, label);

    call(r, IR_MODEL_MIRROR_CHILD, type,
         IR_VALUES(r->mirror, bytes, integer(r, "Word", (int64_t)strlen(label)), address));
}

/* A lowered type with an attribute, as of a closure or a weak reference, is no generic argument. */
static void add_child(reflector *r, const char *label, ir_value *address)
{
    const ir_type *type = ir_type_object(address->type);

    if (type->kind == IR_TYPE_BUILTIN || strchr(ir_type_text(r->linker->module, type), '@'))
        give_up(r);
    else
        add_typed_child(r, label, address, type);
}

/* A stored closure is not in the form that an Any holds. One of its type that traps stands for it.
 */
static void add_closure(reflector *r, const char *label, const ir_type *type)
{
    const ir_type *lowered =
        ir_type_canonical(r->linker->module, ir_linker_lowered(r->linker, type));
    ir_builder stub =
        ir_linker_begin_function(r->linker, "mirror.closure", *lowered->signature, r->b.origin);
    ir_value *slot = ir_build_alloc_stack(&r->b, lowered);

    ir_linker_trap(&stub, "a closure from a mirror cannot be called");
    ir_build_store(&r->b,
                   ir_build_closure(&r->b, ir_build_function_ref(&r->b, stub.func), IR_NO_VALUES),
                   slot);
    add_typed_child(r, label, slot, type);
    ir_build_destroy_addr(&r->b, slot);
    ir_build_unary(&r->b, IR_OP_DEALLOC_STACK, slot);
}

/* The Swift type of a stored property that is a plain closure, or NULL. */
static const ir_type *closure_type(ir_module *module, const ir_type *owner, uint32_t part)
{
    const ir_decl *decl = ir_decl_of(module->types, owner);
    const ir_type *type = decl == NULL || part >= decl->parts.count
                              ? NULL
                              : ir_resolve_within(&(ir_rewrite){.module = module}, owner,
                                                  decl->parts.items[part].type);

    return type != NULL && type->kind == IR_TYPE_FUNCTION && type->name == NULL ? type : NULL;
}

/* `whole` is an object, or the address of a struct or a tuple. */
static void add_parts(reflector *r, ir_value *whole)
{
    const ir_type *type = ir_type_object(whole->type);
    const ir_layout *layout = ir_type_layout(r->linker->module, type);

    for (uint32_t i = 0; i < layout->count; i++) {
        const char *label = layout->kind == IR_LAYOUT_TUPLE && type->labels != NULL
                                ? type->labels[i]
                                : layout->parts[i].name;
        const ir_type *closure = closure_type(r->linker->module, type, i);

        label = label != NULL ? label : ir_arena_printf(&r->linker->arena, ".%u", i);
        if (closure != NULL)
            add_closure(r, label, closure);
        else
            add_child(r, label, ir_build_element_address(&r->b, whole, i));
    }
}

static void add_payload(reflector *r, const char *label, ir_value *address)
{
    if (ir_type_box_content(ir_type_object(address->type)) == NULL) {
        add_child(r, label, address);
        return;
    }
    ir_value *box = ir_build_unary(&r->b, IR_OP_LOAD_BORROW, address);

    add_child(r, label, ir_build_project_box(&r->b, box));
    ir_build_end_borrow(&r->b, box);
}

static void add_case(reflector *r, ir_value *address, const ir_layout *layout)
{
    ir_value *copy = ir_build_alloc_stack(&r->b, ir_type_object(address->type));

    ir_linker_initialize(&r->b, address, copy, false);
    ir_inst *test = ir_linker_switch_cases(&r->b, copy);
    ir_block *join = ir_func_add_block(r->b.func, r->b.block);

    for (uint32_t i = 0; i < layout->count; i++) {
        ir_value *payload = ir_linker_enter_case(&r->b, test, i);

        if (payload != NULL) {
            add_payload(r, layout->parts[i].name, payload);
            ir_build_destroy_addr(&r->b, payload);
        }
        ir_build_br(&r->b, join, IR_NO_VALUES);
    }
    r->b.block = join;
    ir_build_unary(&r->b, IR_OP_DEALLOC_STACK, copy);
}

/* A level for the object's class, and one for each ancestor. */
static void add_classes(reflector *r, ir_value *object)
{
    const ir_type *class = object->type;

    for (uint32_t depth = 0; class != NULL && depth < IR_MAX_CLASS_DEPTH; depth++) {
        const ir_layout *layout = ir_type_layout(r->linker->module, class);

        begin_level(r, class, CLASS_STYLE);
        if (layout->kind != IR_LAYOUT_CLASS || (layout->is_from_prelude && layout->count > 0))
            give_up(r);
        else
            add_parts(r, depth == 0 ? object : ir_build_cast(&r->b, IR_OP_UPCAST, object, class));
        class = layout->superclass;
    }
}

static void add_object(reflector *r, ir_value *address)
{
    ir_value *object = ir_build_unary(&r->b, IR_OP_LOAD_BORROW, address), *tested = object;
    ir_type_list classes = ir_linker_classes_from(r->linker, object->type).types;
    ir_block *join = ir_func_add_block(r->b.func, r->b.block);

    for (uint32_t i = 0; i < classes.count; i++) {
        ir_block *other = ir_linker_test_class(&r->b, &tested, classes.items[i]);

        add_classes(r, tested);
        ir_build_br(&r->b, join, IR_NO_VALUES);
        r->b.block = other;
        tested = other->arguments[0];
    }
    ir_linker_trap(&r->b, "the class of the mirror's subject is not known");
    r->b.block = join;
    ir_build_end_borrow(&r->b, object);
}

static void reflect(reflector *r, ir_value *address, const ir_type *type)
{
    ir_module *module = r->linker->module;
    const ir_layout *layout = ir_type_layout(module, ir_type_object(address->type));
    bool is_own = !layout->is_from_prelude && !layout->hides_storage;

    if (type->kind == IR_TYPE_EXISTENTIAL) {
        call(r, IR_MODEL_MIRROR_EXISTENTIAL, type, IR_VALUES(r->mirror, address));
    } else if (type->kind == IR_TYPE_NAMED &&
               ir_type_conforms(module, NULL, type, "CustomReflectable") == IR_YES) {
        call(r, IR_MODEL_MIRROR_CUSTOM, type, IR_VALUES(r->mirror, address));
    } else if (layout->kind == IR_LAYOUT_TUPLE || (is_own && layout->kind == IR_LAYOUT_STRUCT)) {
        begin_level(r, type, layout->kind == IR_LAYOUT_TUPLE ? TUPLE_STYLE : STRUCT_STYLE);
        add_parts(r, address);
    } else if (is_own && layout->kind == IR_LAYOUT_ENUM && layout->count > 0) {
        begin_level(r, type, ENUM_STYLE);
        add_case(r, address, layout);
    } else if (is_own && layout->kind == IR_LAYOUT_CLASS) {
        add_object(r, address);
    } else if (ir_type_object(address->type)->signature != NULL) {
        begin_level(r, type, NO_STYLE);
    } else {
        /* Also for a metatype: its own metatype would go into an existential, and so on for ever.
         */
        give_up(r);
    }
}

bool ir_linker_write_reflector(ir_linker *linker, const ir_func *definition, ir_type_list arguments,
                               ir_func *instance)
{
    if (arguments.count != 1 ||
        definition->name != ir_model_symbol(linker->module, IR_MODEL_MIRROR_FILL) ||
        !ir_span_is_in_prelude(linker->module, ir_func_span(definition)))
        return false;
    reflector r = {linker, .b = ir_builder_at_end(ir_build_entry(instance))};

    r.mirror = instance->first->arguments[0];
    r.b.origin = definition->first->last;
    reflect(&r, instance->first->arguments[1], arguments.items[0]);
    ir_build_unary(&r.b, IR_OP_RETURN, ir_build_tuple(&r.b, IR_NO_VALUES));
    return true;
}
