/* Declaring the C types of the ABI. */
#include "cgen/abi/abi.h"
#include "link/absent.h"

enum { MAX_NESTING = 64 };

static const ir_abi_type nothing = {IR_ABI_NOTHING, .text = "void", .word = "void"};

const ir_type *ir_abi_unwrap(ir_cgen *e, const ir_type *type)
{
    for (int depth = 0; depth < MAX_NESTING && ir_type_array_element(type) == NULL; depth++) {
        const ir_layout *layout = ir_type_layout(e->module, type);

        if (!ir_c_is_transparent(layout) || layout->parts[0].type == NULL ||
            layout->parts[0].type->kind == IR_TYPE_BUILTIN)
            break;
        type = layout->parts[0].type;
    }
    return type;
}

bool ir_abi_is_float(const ir_abi_type *plain)
{
    return strcmp(plain->text, "double") == 0 || strcmp(plain->text, "float") == 0;
}

bool ir_abi_has_fixed_shape(const ir_abi_type *plain)
{
    if (plain->kind != IR_ABI_STRUCT)
        return plain->kind == IR_ABI_NOTHING || ir_abi_is_float(plain);
    for (uint32_t i = 0; i < plain->count; i++)
        if (!ir_abi_has_fixed_shape(plain->parts[i]))
            return false;
    return true;
}

const char *ir_abi_part_name(ir_cgen *e, const ir_abi_type *plain, uint32_t part)
{
    const ir_type *type = plain->type;
    const ir_layout *layout = ir_type_layout(e->module, type);
    ir_name name = type->kind == IR_TYPE_TUPLE && type->labels != NULL ? type->labels[part] : NULL;

    /* The lanes of SIMD are private in the prelude. */
    if (type->kind == IR_TYPE_NAMED && strncmp(type->name, "SIMD", strlen("SIMD")) == 0 &&
        layout->parts[part].name[0] == '_')
        name = layout->parts[part].name + 1;
    if (name != NULL && strcmp(name, ir_c_identifier(e, name)) == 0)
        return name;
    return ir_c_part_name(e, layout, part);
}

static const ir_abi_type *refuse(ir_cgen *e, const ir_type *type, const char *reason)
{
    ir_c_refuse(e, "unsupported-boundary", "the type '%s' cannot cross the boundary with C: %s",
                ir_type_text(e->module, type), reason);
    return &nothing;
}

static void name_type(ir_cgen *e, ir_abi_type *plain, const char *word)
{
    plain->word = ir_c_identifier(e, word);
    plain->text = ir_c_unique(e, ir_c_format(e, "%s_%s", e->export_name, plain->word));
}

static void declare_cases(ir_cgen *e, const ir_abi_type *plain)
{
    ir_buffer *out = &e->sections[IR_C_INTERFACE];
    const char *name =
        plain->has_payloads ? ir_c_unique(e, ir_c_format(e, "%s_tag", plain->text)) : plain->text;

    ir_buffer_printf(out, "typedef enum %s {\n", name);
    for (uint32_t i = 0; i < plain->count; i++)
        ir_c_line(
            out, "%s,",
            ir_c_unique(e, ir_c_format(e, "%s_%s", plain->text, ir_abi_part_name(e, plain, i))));
    ir_buffer_printf(out, "} %s;\n\n", name);
    if (plain->has_payloads)
        ir_buffer_printf(out, "typedef struct %s {\n    %s tag;\n", plain->text, name);
}

static void declare_member(ir_buffer *out, const char *type, const char *name)
{
    if (ir_c_is_only_cxx_keyword(name))
        ir_buffer_printf(out, "#ifdef __cplusplus\n    %s %s_;\n#else\n    %s %s;\n#endif\n", type,
                         name, type, name);
    else
        ir_c_line(out, "%s %s;", type, name);
}

static void declare(ir_cgen *e, const ir_abi_type *plain)
{
    ir_buffer *out = &e->sections[IR_C_INTERFACE];

    ir_buffer_printf(out, "%s\n", ir_c_comment(e, ir_type_text(e->module, plain->type)));
    if (plain->kind == IR_ABI_ENUM)
        declare_cases(e, plain);
    else
        ir_buffer_printf(out, "typedef struct %s {\n", plain->text);
    if (plain->kind == IR_ABI_ENUM && !plain->has_payloads)
        return;
    if (plain->kind == IR_ABI_ARRAY)
        ir_c_line(out, "%s *items;\n    size_t count;", plain->parts[0]->text);
    else if (plain->kind == IR_ABI_OPTIONAL)
        ir_c_line(out, "bool has_value;\n    %s value;", plain->parts[0]->text);
    else
        for (uint32_t i = 0; i < plain->count; i++)
            if (plain->parts[i]->kind != IR_ABI_NOTHING)
                declare_member(out, plain->parts[i]->text, ir_abi_part_name(e, plain, i));
    ir_buffer_printf(out, "} %s;\n\n", plain->text);
}

static ir_abi_type *new_plain(ir_cgen *e, ir_abi_kind kind, const ir_type *type, uint32_t count)
{
    ir_abi_type *plain = IR_NEW(&e->arena, ir_abi_type, 1);

    *plain = (ir_abi_type){kind, type, .parts = IR_NEW(&e->arena, const ir_abi_type *, count),
                           .count = count, .has_arrays = kind == IR_ABI_ARRAY};
    return plain;
}

static const ir_abi_type *container(ir_cgen *e, ir_abi_kind kind, const ir_type *type)
{
    ir_abi_type *plain = new_plain(e, kind, type, 1);

    plain->parts[0] = ir_abi_type_of(e, type->elements[0]);
    plain->has_arrays |= plain->parts[0]->has_arrays;
    if (plain->parts[0]->kind == IR_ABI_NOTHING)
        return ir_diags_error_count(e->diags) > 0 ? &nothing : refuse(e, type, "it holds no data");
    name_type(e, plain, ir_c_format(e, "%s_%s", type->name, plain->parts[0]->word));
    declare(e, plain);
    return plain;
}

static const ir_abi_type *aggregate(ir_cgen *e, const ir_type *type, const ir_layout *layout)
{
    ir_abi_type *plain = new_plain(e, layout->kind == IR_LAYOUT_ENUM ? IR_ABI_ENUM : IR_ABI_STRUCT,
                                   type, layout->count);

    for (uint32_t i = 0; i < layout->count; i++) {
        const ir_type *part = layout->parts[i].type;

        plain->parts[i] = part == NULL ? &nothing : ir_abi_type_of(e, part);
        plain->has_arrays |= plain->parts[i]->has_arrays;
        plain->has_payloads |= plain->parts[i]->kind != IR_ABI_NOTHING;
    }
    if (plain->kind == IR_ABI_STRUCT && !plain->has_payloads)
        return &nothing;
    name_type(e, plain,
              ir_c_format(e, "%s%s", type->kind == IR_TYPE_TUPLE ? "Tuple_" : "",
                          ir_type_text(e->module, type)));
    declare(e, plain);
    return plain;
}

static const ir_abi_type *scalar(ir_cgen *e, const ir_type *type, const ir_c_type *inside)
{
    if (strncmp(inside->text, "sil_", strlen("sil_")) == 0)
        return refuse(e, type, "it holds a pointer");
    ir_abi_type *plain = new_plain(e, IR_ABI_SCALAR, type, 0);
    bool is_unsigned = ir_type_is_unsigned(type) && *inside->text == 'i';

    plain->text = ir_c_format(e, "%s%s", is_unsigned ? "u" : "", inside->text);
    plain->word = type->name;
    return plain;
}

static const ir_abi_type *translate(ir_cgen *e, const ir_type *type)
{
    const ir_c_type *inside = ir_c_type_of(e, type);
    const ir_layout *layout = ir_type_layout(e->module, type);

    if (ir_why_not_passable(e->module, type) != NULL)
        return refuse(e, type, ir_why_not_passable(e->module, type));
    if (inside->kind == IR_C_EMPTY)
        return &nothing;
    if (ir_type_array_element(type) != NULL)
        return container(e, IR_ABI_ARRAY, type);
    if (ir_type_optional_payload(type) != NULL)
        return container(e, IR_ABI_OPTIONAL, type);
    if (inside->kind == IR_C_SCALAR && type->kind != IR_TYPE_METATYPE &&
        type->kind != IR_TYPE_SIL_FUNCTION)
        return scalar(e, type, inside);
    if (layout->kind == IR_LAYOUT_UNKNOWN || layout->kind == IR_LAYOUT_CLASS ||
        ir_c_is_transparent(layout) || strcmp(ir_type_text(e->module, type), "String") == 0)
        return refuse(e, type, "only numbers, and structs, enums and arrays of them, can");
    return aggregate(e, type, layout);
}

const ir_abi_type *ir_abi_type_of(ir_cgen *e, const ir_type *type)
{
    type = ir_abi_unwrap(e, type);
    const char *key = ir_c_format(e, "plain %p", (const void *)type);
    const ir_abi_type *plain = ir_c_recall(e, key);

    if (plain == NULL && e->plain_depth == MAX_NESTING)
        return refuse(e, type, "it is nested too deeply, or contains itself");
    if (plain == NULL) {
        e->plain_depth++;
        plain = translate(e, type);
        e->plain_depth--;
        ir_c_remember(e, key, plain);
    }
    return plain;
}
