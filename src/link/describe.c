/* Reflection, as far as `print` and interpolation need it: the body of the model's function that
 * describes a value of one type. stdlib/Swift/Text/Reflection.swift has the pieces that it calls.
 *
 * SIL does not name a type's module, which Swift prints within other values. Such text is marked
 * as not exact. */
#include "link/linker.h"

typedef struct describer {
    ir_linker *linker;
    ir_builder b;
    ir_value *text; /* so far; it is owned */
    bool is_for_debugging;
} describer;

static ir_value *call(describer *d, ir_model_function function, const ir_type *type,
                      ir_values arguments)
{
    return ir_linker_call_model(d->linker, &d->b, function, (ir_type_list){&type, type != NULL},
                                arguments);
}

/* `text` has nothing that a literal would escape. */
static void add_text(describer *d, const char *text, bool is_exact)
{
    ir_module *module = d->linker->module;
    ir_value *bytes = ir_build_string(&d->b, text);
    ir_value *count =
        ir_build_integer(&d->b, ir_type_builtin(module, "Word"), (int64_t)strlen(text));
    ir_value *flag = ir_build_integer(&d->b, ir_type_builtin(module, "Int1"), -(int64_t)is_exact);

    d->text = call(d, IR_MODEL_DESCRIPTION_ADD_TEXT, NULL, IR_VALUES(d->text, bytes, count, flag));
}

static void add_name(describer *d, const ir_type *type, bool is_exact)
{
    const char *name = ir_type_text(d->linker->module, type);

    add_text(d, strpbrk(name, "\"\\") == NULL ? name : "?",
             is_exact && !d->is_for_debugging && strpbrk(name, ".@([?") == NULL &&
                 strstr(name, "any ") == NULL);
}

static void add_value(describer *d, ir_value *address);

static void add_parts(describer *d, ir_value *address)
{
    const ir_type *type = ir_type_object(address->type);
    const ir_layout *layout = ir_type_layout(d->linker->module, type);

    add_text(d, "(", true);
    for (uint32_t i = 0; i < layout->count; i++) {
        ir_name label = layout->kind == IR_LAYOUT_TUPLE && type->labels != NULL
                            ? type->labels[i]
                            : layout->parts[i].name;

        add_text(d,
                 ir_arena_printf(&d->linker->arena, "%s%s%s", i > 0 ? ", " : "",
                                 label != NULL ? label : "", label != NULL ? ": " : ""),
                 label == NULL || *label != '$');
        add_value(d, ir_build_element_address(&d->b, address, i));
    }
    add_text(d, ")", true);
}

/* A lowered type with an attribute is no generic argument. */
static void add_value(describer *d, ir_value *address)
{
    const ir_type *type = ir_type_object(address->type);

    if (type->kind == IR_TYPE_TUPLE)
        add_parts(d, address);
    else if (type->kind == IR_TYPE_SIL_FUNCTION)
        add_text(d, "(Function)", true);
    else if (type->kind == IR_TYPE_BUILTIN || strchr(ir_type_text(d->linker->module, type), '@'))
        add_text(d, "?", false);
    else
        d->text = call(d, IR_MODEL_DESCRIPTION_ADD_PART, type, IR_VALUES(d->text, address));
}

static void add_payload(describer *d, ir_value *address)
{
    const ir_type *type = ir_type_object(address->type);

    if (ir_type_box_content(type) != NULL) {
        ir_value *box = ir_build_unary(&d->b, IR_OP_LOAD_BORROW, address);

        add_payload(d, ir_build_project_box(&d->b, box));
        ir_build_end_borrow(&d->b, box);
    } else if (type->kind == IR_TYPE_TUPLE) {
        add_parts(d, address);
    } else {
        add_text(d, "(", true);
        add_value(d, address);
        add_text(d, ")", true);
    }
}

static void add_case(describer *d, ir_value *address, const ir_layout *layout)
{
    ir_builder *b = &d->b;
    ir_value *copy = ir_build_alloc_stack(b, ir_type_object(address->type)), *start = d->text;

    ir_linker_initialize(b, address, copy, false);
    ir_inst *test = ir_linker_switch_cases(b, copy);
    ir_block *join = ir_func_add_block(b->func, b->block);

    for (uint32_t i = 0; i < layout->count; i++) {
        ir_value *payload = ir_linker_enter_case(b, test, i);

        d->text = start;
        add_text(d, layout->parts[i].name, true);
        if (payload != NULL) {
            add_payload(d, payload);
            ir_build_destroy_addr(b, payload);
        }
        ir_build_br(b, join, IR_VALUES(d->text));
    }
    b->block = join;
    d->text = ir_build_argument(join, start->type);
    ir_build_unary(b, IR_OP_DEALLOC_STACK, copy);
}

/* The metatype of a class may be that of a subclass. */
static void add_class_name(describer *d, ir_value *address, const ir_type *base)
{
    ir_builder *b = &d->b;
    ir_type_list classes = ir_linker_classes_from(d->linker, base).types;
    ir_value *tested = ir_build_load(b, address), *start = d->text;
    ir_block *join = ir_func_add_block(b->func, b->block);

    for (uint32_t i = 0; i < classes.count; i++) {
        ir_block *other = ir_linker_test_class(b, &tested, classes.items[i]);

        add_name(d, classes.items[i], true);
        ir_build_br(b, join, IR_VALUES(d->text));
        b->block = other;
        tested = other->arguments[0];
        d->text = start;
    }
    add_name(d, base, false);
    ir_build_br(b, join, IR_VALUES(d->text));
    b->block = join;
    d->text = ir_build_argument(join, start->type);
}

static ir_answer conforms(const describer *d, const ir_type *type, const char *protocol)
{
    return ir_type_conforms(d->linker->module, NULL, type, protocol);
}

/* `is_exact` is false if the type may have a description of its own, which is not known here. */
static ir_value *by_reflection(describer *d, ir_value *address, const ir_type *type, bool is_exact)
{
    const ir_layout *layout = ir_type_layout(d->linker->module, ir_type_object(address->type));

    is_exact &= !layout->is_from_prelude && !layout->hides_storage;
    d->text = call(d, IR_MODEL_DESCRIPTION_NEW, NULL, IR_NO_VALUES);
    if (type->kind == IR_TYPE_METATYPE && ir_linker_is_class(d->linker, type->base)) {
        add_class_name(d, address, type->base);
    } else if (type->kind == IR_TYPE_METATYPE) {
        add_name(d, type->base, true);
    } else if (type->kind == IR_TYPE_TUPLE || ir_type_object(address->type)->signature != NULL) {
        add_value(d, address);
    } else if (layout->kind == IR_LAYOUT_STRUCT && !ir_layout_is_modelled(layout)) {
        add_name(d, type, is_exact);
        add_parts(d, address);
    } else if (layout->kind == IR_LAYOUT_ENUM && layout->count > 0) {
        if (d->is_for_debugging)
            add_name(d, type, false);
        add_text(d, d->is_for_debugging ? "." : "", is_exact);
        add_case(d, address, layout);
    } else {
        add_name(d, type, false);
    }
    return d->text;
}

/* The model can open only Any, and a cast to that leaves one existential of two. */
static ir_value *by_content(describer *d, ir_value *address, const ir_type *type)
{
    ir_model_function open =
        d->is_for_debugging ? IR_MODEL_DESCRIBE_ANY_FOR_DEBUGGING : IR_MODEL_DESCRIBE_ANY;
    ir_name symbol = ir_model_symbol(d->linker->module, open);
    const ir_type *any = ir_type_canonical(
        d->linker->module, ir_linker_definition(d->linker, symbol)->type->signature->params->type);

    if (type == any)
        return call(d, open, NULL, IR_VALUES(address));
    ir_value *slot = ir_build_alloc_stack(&d->b, any);
    ir_builder failed = d->b;

    failed.block = ir_linker_try_cast(&d->b, address, slot, "copy_on_success", false);
    ir_linker_trap(&failed, "this value cannot be described");
    ir_value *text = call(d, open, NULL, IR_VALUES(slot));

    ir_build_destroy_addr(&d->b, slot);
    ir_build_unary(&d->b, IR_OP_DEALLOC_STACK, slot);
    return text;
}

static ir_value *describe(describer *d, ir_value *address, const ir_type *type)
{
    /* In the order in which Swift tries them; for debugging, the reverse. */
    static const struct {
        const char *protocol;
        ir_model_function function;
    } ways[] = {{"TextOutputStreamable", IR_MODEL_DESCRIBE_STREAMABLE},
                {"CustomStringConvertible", IR_MODEL_DESCRIBE_CUSTOM},
                {"CustomDebugStringConvertible", IR_MODEL_DESCRIBE_CUSTOM_DEBUG}};
    bool is_exact = conforms(d, type, "CustomReflectable") == IR_NO;

    if (ir_linker_is_existential(type))
        return by_content(d, address, type);
    for (size_t i = 0; i < IR_COUNT_OF(ways) && type->kind == IR_TYPE_NAMED; i++) {
        size_t way = d->is_for_debugging ? IR_COUNT_OF(ways) - 1 - i : i;
        ir_answer answer = conforms(d, type, ways[way].protocol);

        if (answer == IR_YES)
            return call(d, ways[way].function, type, IR_VALUES(address));
        is_exact &= answer == IR_NO;
    }
    return by_reflection(d, address, type, is_exact);
}

bool ir_linker_write_describer(ir_linker *linker, const ir_func *definition, ir_type_list arguments,
                               ir_func *instance)
{
    describer d = {linker, .is_for_debugging =
                               definition->name ==
                               ir_model_symbol(linker->module, IR_MODEL_DESCRIBE_FOR_DEBUGGING)};

    if (arguments.count != 1 || !ir_span_is_in_prelude(linker->module, ir_func_span(definition)) ||
        (!d.is_for_debugging &&
         definition->name != ir_model_symbol(linker->module, IR_MODEL_DESCRIBE)))
        return false;
    d.b = ir_builder_at_end(ir_build_entry(instance));
    d.b.origin = definition->first->last;
    ir_value *text = describe(&d, instance->first->arguments[0], arguments.items[0]);

    ir_build_unary(&d.b, IR_OP_RETURN, text);
    ir_linker_lower_casts(linker, instance, NULL);
    return true;
}
