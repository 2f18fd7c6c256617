/* MemoryLayout: sizes as Swift has them on a 64-bit machine, for numbers, vectors, references,
 * pointers, and structs, tuples and most enums of those. */
#include "link/memory_layout.h"

#include "ir/builtins.h"
#include "ir/types/type_store.h"
#include "link/pointers.h"

enum { MAX_DEPTH = 32, WORD_SIZE = 8, MAX_ALIGNMENT = 16, BYTE_VALUES = 256 };

/* No reference is a small integer. */
enum { SPARE_REFERENCES = 4096 };

typedef struct measures {
    int64_t size, alignment; /* the alignment is 0 if they are not known */
    int64_t spare_values;    /* bit patterns that are no value, which an enum uses for its cases */
    bool uses_all_bits;      /* else an enum may keep its tag in the others */
} measures;

static int64_t aligned(int64_t offset, int64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

/* A layout that is not the file's own does not say whether it is Swift's. */
static bool has_real_parts(ir_module *module, const ir_type *type)
{
    static const char *const names[] = {"CGFloat", "CGPoint", "CGSize", "CGRect"};
    const ir_layout *layout = ir_type_layout(module, type);
    const ir_decl *decl = ir_decl_of(module->types, type);

    if (ir_layout_is_exact(layout) ||
        (decl != NULL && decl->linked_from != NULL && !layout->hides_storage))
        return true;
    for (size_t i = 0; i < IR_COUNT_OF(names) && layout->kind == IR_LAYOUT_STRUCT; i++)
        if (strcmp(layout->owner, names[i]) == 0)
            return true;
    return false;
}

/* A local enum is declared with only the cases that are used. */
static bool has_real_cases(ir_module *module, const ir_type *type)
{
    const ir_decl *decl = ir_decl_of(module->types, type);

    return ir_type_optional_payload(type) != NULL ||
           (!ir_type_layout(module, type)->is_from_prelude && decl != NULL &&
            (decl->prefix == NULL || (strstr(decl->prefix, IR_DECL_LOCAL_MARK) == NULL &&
                                      strstr(decl->prefix, "@objc") == NULL)));
}

static measures measure(ir_module *module, const ir_type *type, unsigned depth);

/* Of the first `count` parts of a struct or a tuple. */
static measures measure_parts(ir_module *module, const ir_type *type, uint32_t count,
                              unsigned depth)
{
    const ir_layout *layout = ir_type_layout(module, type);
    measures whole = {.alignment = 1, .uses_all_bits = true};

    if (layout->kind == IR_LAYOUT_ENUM || !has_real_parts(module, type))
        return (measures){0};
    for (uint32_t i = 0; i < count; i++) {
        measures part = measure(module, layout->parts[i].type, depth + 1);

        if (part.alignment == 0)
            return part;
        whole.uses_all_bits &= part.uses_all_bits && whole.size % part.alignment == 0;
        if (part.spare_values > whole.spare_values)
            whole.spare_values = part.spare_values;
        whole.size = aligned(whole.size, part.alignment) + part.size;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
    }
    return whole;
}

/* Those whose tag needs more than a byte, or may be in spare bits of the payloads, are not known.
 */
static measures measure_cases(ir_module *module, const ir_layout *layout, unsigned depth)
{
    measures whole = {.alignment = 1, .uses_all_bits = true};
    int64_t payloads = 0;

    for (uint32_t i = 0; i < layout->count; i++) {
        if (layout->parts[i].type == NULL)
            continue;
        measures part = measure(module, layout->parts[i].type, depth + 1);

        if (part.alignment == 0 || part.size == 0)
            return (measures){0};
        payloads++;
        whole.size = part.size > whole.size ? part.size : whole.size;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
        whole.spare_values = part.spare_values;
        whole.uses_all_bits &= part.uses_all_bits;
    }
    int64_t others = layout->count - payloads;

    if (layout->count > BYTE_VALUES || (payloads > 1 && !whole.uses_all_bits))
        return (measures){0};
    if (layout->count <= 1)
        return whole;
    if (payloads == 0)
        return (measures){1, 1, BYTE_VALUES - others, false};
    if (payloads == 1 && others <= whole.spare_values)
        return (measures){whole.size, whole.alignment, whole.spare_values - others, false};
    /* The other cases share one tag. */
    return (measures){whole.size + 1, whole.alignment,
                      payloads == 1 ? 0 : BYTE_VALUES - payloads - (others > 0), false};
}

/* The lanes that the library's SIMD2 to SIMD64 have room for; 0 for any other type. */
static int64_t count_lanes(ir_module *module, const ir_type *type)
{
    if (type->kind != IR_TYPE_NAMED || type->base != NULL || type->count != 1 ||
        !ir_type_layout(module, type)->is_from_prelude ||
        strncmp(type->name, "SIMD", strlen("SIMD")) != 0)
        return 0;
    return aligned(strtol(type->name + strlen("SIMD"), NULL, 10), 2);
}

static measures measure(ir_module *module, const ir_type *type, unsigned depth)
{
    const ir_layout *layout = ir_type_layout(module, type);

    if (type == NULL || depth == MAX_DEPTH)
        return (measures){0};
    if (type->kind == IR_TYPE_BUILTIN) {
        int64_t bits = ir_scalar_type_named(type->name).bits, size = (bits + 7) / 8;

        return (measures){size, size, bits == 1 ? BYTE_VALUES - 2 : 0, bits != 1};
    }
    if (layout->is_from_prelude && type->kind == IR_TYPE_NAMED &&
        strcmp(type->name, "Float16") == 0)
        return (measures){2, 2, 0, true};
    if (count_lanes(module, type) > 0) {
        int64_t size =
            count_lanes(module, type) * measure(module, type->elements[0], depth + 1).size;

        return (measures){size, size < MAX_ALIGNMENT ? size : MAX_ALIGNMENT, 0, true};
    }
    if (ir_type_pointee(type) != NULL)
        return (measures){WORD_SIZE, WORD_SIZE, 1, true};
    if (layout->kind == IR_LAYOUT_CLASS || ir_type_array_element(type) != NULL)
        return (measures){WORD_SIZE, WORD_SIZE, SPARE_REFERENCES, false};
    if (layout->kind == IR_LAYOUT_ENUM && has_real_cases(module, type))
        return measure_cases(module, layout, depth);
    return measure_parts(module, type, layout->count, depth);
}

int64_t ir_memory_size(ir_module *module, const ir_type *type)
{
    measures m = measure(module, type, 0);

    return m.alignment == 0 ? IR_UNKNOWN_BYTES : m.size;
}

static int64_t stride_of(measures m)
{
    return aligned(m.size == 0 ? 1 : m.size, m.alignment);
}

int64_t ir_memory_stride(ir_module *module, const ir_type *type)
{
    measures m = measure(module, type, 0);

    return m.alignment == 0 ? IR_UNKNOWN_BYTES : stride_of(m);
}

int64_t ir_memory_offset(ir_module *module, const ir_type *type, uint32_t part)
{
    const ir_layout *layout = ir_type_layout(module, type);
    measures through = measure_parts(module, type, part + 1, 0);
    int64_t size = ir_memory_size(module, layout->parts[part].type);

    /* Swift does not put an empty part after the others. */
    return through.alignment == 0 || size == 0 ? IR_UNKNOWN_BYTES : through.size - size;
}

bool ir_builtin_measures(const ir_inst *builtin)
{
    const char *name = ir_inst_string(builtin);

    return name != NULL && (strcmp(name, "sizeof") == 0 || strcmp(name, "strideof") == 0 ||
                            strcmp(name, "alignof") == 0);
}

void ir_lower_memory_layout(const ir_lowering *l, ir_inst *builtin)
{
    const char *name = ir_inst_string(builtin);
    bool is_size = strcmp(name, "sizeof") == 0, is_stride = strcmp(name, "strideof") == 0;

    if (!ir_builtin_measures(builtin))
        return;
    measures m = measure(l->module, ir_inst_field(builtin, IR_FIELD_SUBSTITUTION)->type, 0);
    ir_builder b = ir_builder_before(builtin);

    if (m.alignment == 0)
        return;
    int64_t answer = is_size ? m.size : is_stride ? stride_of(m) : m.alignment;

    ir_lowering_replace_uses(l, builtin->results,
                             ir_build_integer(&b, builtin->results->type, answer));
    ir_inst_remove(builtin);
}
