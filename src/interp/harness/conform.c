/* Type-checking a host value, and reporting the path to a mismatch. */
#include "interp/harness/host_value.h"

#include "ir/module.h"
#include "link/absent.h"

#include <inttypes.h>
#include <math.h>

typedef struct checker {
    ir_shapes *shapes;
    ir_arena *arena;
    ir_diags *diags;
    const ir_host_value *root;
    const char *name;
    uint32_t depth;
} checker;

static const char *describe(checker *c, const ir_host_value *datum)
{
    switch (datum->kind) {
    case IR_HOST_NULL:
        return "null";
    case IR_HOST_BOOL:
        return datum->integer ? "true" : "false";
    case IR_HOST_INTEGER:
        return ir_arena_printf(c->arena, "%" PRId64, datum->integer);
    case IR_HOST_UNSIGNED:
        return ir_arena_printf(c->arena, "%" PRIu64, (uint64_t)datum->integer);
    case IR_HOST_STRING:
        return ir_arena_printf(c->arena, "the string \"%.40s\"", datum->string);
    case IR_HOST_LIST:
        return ir_arena_printf(c->arena, "an array of %u", datum->count);
    case IR_HOST_RECORD:
        return "an object";
    default:
        return ir_arena_printf(c->arena, "%g", datum->real);
    }
}

IR_PRINTF(4, 5)
static bool refuse(checker *c, const ir_host_value *datum, const ir_slot_shape *shape,
                   const char *format, ...)
{
    ir_buffer text = {0};
    va_list arguments;

    ir_buffer_add_string(&text, c->name);
    ir_host_value_path(c->root, datum, &text);
    ir_buffer_printf(&text, ": expected %s", ir_type_text(c->shapes->module, shape->type));
    va_start(arguments, format);
    ir_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    ir_diag_error(c->diags, IR_NO_SPAN, "value-shape", "%s", ir_buffer_text(&text));
    ir_buffer_free(&text);
    return false;
}

static bool conform(checker *c, ir_host_value *datum, const ir_slot_shape *shape);

/* JSON has no words for these, so they come as strings. */
static bool read_special(const ir_host_value *datum, double *real)
{
    static const struct {
        const char *word;
        double real;
    } specials[] = {{"nan", NAN}, {"inf", INFINITY}, {"-inf", -INFINITY}};

    for (size_t i = 0; datum->kind == IR_HOST_STRING && i < IR_COUNT_OF(specials); i++)
        if (strcmp(datum->string, specials[i].word) == 0) {
            *real = specials[i].real;
            return true;
        }
    return false;
}

static bool conform_real(ir_host_value *datum, const ir_notation *notation)
{
    double real = 0;

    if (datum->kind == IR_HOST_INTEGER)
        real = (double)datum->integer;
    else if (datum->kind == IR_HOST_UNSIGNED)
        real = (double)(uint64_t)datum->integer;
    else if (ir_host_value_is_real(datum))
        real = datum->real;
    else if (!read_special(datum, &real))
        return false;
    datum->kind = notation->bits == 32 ? IR_HOST_FLOAT : IR_HOST_DOUBLE;
    datum->real = notation->bits == 32 ? (float)real : real;
    return true;
}

static bool conform_integer(ir_host_value *datum, const ir_notation *notation)
{
    int value_bits = notation->bits - !notation->is_unsigned;
    int64_t most = value_bits >= 63 ? INT64_MAX : (INT64_C(1) << value_bits) - 1;
    int64_t least = notation->is_unsigned ? 0 : -most - 1;

    if (datum->kind == IR_HOST_UNSIGNED)
        return value_bits >= 64 || (uint64_t)datum->integer <= (uint64_t)most;
    return datum->kind == IR_HOST_INTEGER && datum->integer >= least && datum->integer <= most;
}

static bool conform_elements(checker *c, ir_host_value *datum, const ir_slot_shape *element)
{
    for (uint32_t i = 0; i < datum->count; i++)
        if (!conform(c, &datum->items[i], element))
            return false;
    return true;
}

static bool has_field(const ir_notation *notation, const char *key)
{
    for (uint32_t i = 0, count = ir_notation_field_count(notation); i < count; i++) {
        const char *name = ir_notation_field_at(notation, i).name;

        if (name != NULL && strcmp(name, key) == 0)
            return true;
    }
    return false;
}

/* Puts a record's items in the order of the fields. One that is an Optional may be left out. */
static bool order_fields(checker *c, ir_host_value *datum, const ir_notation *notation)
{
    ir_host_value ordered =
        ir_host_value_new(c->arena, IR_HOST_LIST, ir_notation_field_count(notation));

    for (uint32_t i = 0; i < datum->count; i++)
        if (!has_field(notation, datum->items[i].key))
            return refuse(c, datum, notation->shape, ", which has no stored property '%s'",
                          datum->items[i].key);
    for (uint32_t i = 0; i < ordered.count; i++) {
        ir_notation_field field = ir_notation_field_at(notation, i);
        const ir_host_value *given = ir_host_value_find(datum, field.name);

        if (given != NULL)
            ordered.items[i] = *given;
        else if (ir_notation_of(c->shapes, field.part.shape).kind != IR_NOTATION_OPTIONAL)
            return refuse(c, datum, notation->shape, ", but its property '%s' (%s) is missing",
                          field.name, ir_type_text(c->shapes->module, field.part.shape->type));
    }
    ir_host_value_set(datum, ordered);
    return true;
}

static bool refuse_fields(checker *c, const ir_host_value *datum, const ir_notation *notation)
{
    uint32_t count = ir_notation_field_count(notation);
    ir_buffer names = {0};

    if (notation->kind == IR_NOTATION_TUPLE)
        return refuse(c, datum, notation->shape, ", an array of %u, found %s", count,
                      describe(c, datum));
    for (uint32_t i = 0; i < count; i++)
        ir_buffer_printf(&names, "%s\"%s\": ...", i == 0 ? "" : ", ",
                         ir_notation_field_at(notation, i).name);
    refuse(c, datum, notation->shape, ", as {%s}, found %s", ir_buffer_text(&names),
           describe(c, datum));
    ir_buffer_free(&names);
    return false;
}

/* The fields may also come in order, as a list. */
static bool conform_fields(checker *c, ir_host_value *datum, const ir_notation *notation)
{
    bool has_names = notation->kind != IR_NOTATION_TUPLE;

    if (datum->kind == IR_HOST_RECORD && has_names && !order_fields(c, datum, notation))
        return false;
    if (datum->kind != IR_HOST_LIST || datum->count != ir_notation_field_count(notation))
        return refuse_fields(c, datum, notation);
    datum->kind = has_names ? IR_HOST_RECORD : IR_HOST_LIST;
    for (uint32_t i = 0; i < datum->count; i++)
        datum->items[i].key = ir_notation_field_at(notation, i).name;
    for (uint32_t i = 0; i < datum->count; i++)
        if (!conform(c, &datum->items[i], ir_notation_field_at(notation, i).part.shape))
            return false;
    return true;
}

static bool conform_enum(checker *c, ir_host_value *datum, const ir_slot_shape *shape)
{
    bool has_payload = datum->kind == IR_HOST_RECORD && datum->count == 1;

    if (!has_payload && datum->kind != IR_HOST_STRING)
        return refuse(c, datum, shape, ", as \"case\" or {\"case\": payload}, found %s",
                      describe(c, datum));
    const char *name = has_payload ? datum->items[0].key : datum->string;
    uint32_t index = ir_layout_find(shape->layout, ir_module_intern(c->shapes->module, name));

    if (index == shape->layout->count)
        return refuse(c, datum, shape, ", which has no case '%s'", name);
    if (has_payload != (shape->layout->parts[index].type != NULL))
        return refuse(c, datum, shape, ", whose case '%s' has %s payload", name,
                      has_payload ? "no" : "a");
    return !has_payload || conform(c, datum->items, shape->parts[index].shape);
}

static bool fits_scalar(ir_host_value *datum, const ir_notation *notation)
{
    switch (notation->kind) {
    case IR_NOTATION_REAL:
        return conform_real(datum, notation);
    case IR_NOTATION_INTEGER:
        return conform_integer(datum, notation);
    case IR_NOTATION_BOOL:
        return datum->kind == IR_HOST_BOOL;
    case IR_NOTATION_STRING:
        return datum->kind == IR_HOST_STRING;
    default:
        return notation->kind == IR_NOTATION_METATYPE && datum->kind == IR_HOST_NULL;
    }
}

static bool conform_by_notation(checker *c, ir_host_value *datum, const ir_slot_shape *shape)
{
    ir_notation notation = ir_notation_of(c->shapes, shape);

    switch (notation.kind) {
    case IR_NOTATION_NONE:
        return refuse(c, datum, shape, ", which cannot be written as JSON");
    case IR_NOTATION_OPTIONAL:
        return datum->kind == IR_HOST_NULL || conform(c, datum, notation.element);
    case IR_NOTATION_BOX:
        return conform(c, datum, notation.element);
    case IR_NOTATION_TUPLE:
    case IR_NOTATION_STRUCT:
    case IR_NOTATION_CLASS:
        return conform_fields(c, datum, &notation);
    case IR_NOTATION_ENUM:
        return conform_enum(c, datum, notation.shape);
    default:
        break;
    }
    if (notation.kind == IR_NOTATION_ARRAY && datum->kind == IR_HOST_LIST)
        return conform_elements(c, datum, notation.element);
    return fits_scalar(datum, &notation) ||
           refuse(c, datum, shape, ", found %s", describe(c, datum));
}

static bool conform(checker *c, ir_host_value *datum, const ir_slot_shape *shape)
{
    const char *obstacle = ir_why_not_passable(c->shapes->module, shape->type);

    if (obstacle != NULL)
        return refuse(c, datum, shape, ", which cannot be given: %s", obstacle);
    if (c->depth == IR_HOST_MAX_DEPTH) {
        ir_diag_error(c->diags, IR_NO_SPAN, "value-shape", "%s is nested more than %d deep",
                      c->name, IR_HOST_MAX_DEPTH);
        return false;
    }
    c->depth++;
    bool fits = conform_by_notation(c, datum, shape);

    c->depth--;
    return fits;
}

bool ir_host_value_conform(ir_host_value *datum, const ir_slot_shape *shape, const char *name,
                           ir_shapes *shapes, ir_arena *arena, ir_diags *diags)
{
    checker c = {.shapes = shapes, .arena = arena, .diags = diags, .root = datum, .name = name};

    return conform(&c, datum, shape);
}
