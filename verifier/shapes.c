/* What kind of type each operand and result must have, whatever the others are. */
#include "verifier/kinds.h"

/* A row's last operand stands for all further ones, so REST is never written. */
typedef enum shape_name {
    REST,
    ANY,
    ADDRESS,
    OBJECT,
    LOADABLE_ADDRESS,
    LOADABLE,
    BIT,
    WORD,
    INTEGER,
    FLOAT,
    RAW_POINTER,
    BRIDGE_OBJECT,
    TOKEN,
    CONTINUATION,
    PACK_INDEX,
    PACK_ADDRESS,
    BUFFER_ADDRESS,
    VECTOR_ADDRESS,
    INSTANCE,
    INSTANCE_OR_TYPE,
    HEAP_OBJECT,
    OPTIONAL_HEAP_OBJECT,
    COUNTED,
    VARIABLE,
    BOX,
    FUNCTION,
    THIN_FUNCTION,
    CLOSURE,
    BLOCK,
    BLOCK_STORAGE,
    METATYPE,
    PLAIN_METATYPE,
    EXISTENTIAL_METATYPE,
    EXISTENTIAL,
    OPAQUE_EXISTENTIAL,
    OPAQUE_EXISTENTIAL_ADDRESS,
    CLASS_EXISTENTIAL,
    CLASS_OR_ERROR,
    BOXED_EXISTENTIAL,
    ARCHETYPE,
    ARCHETYPE_ADDRESS,
    WEAK,
    WEAK_ADDRESS,
    UNOWNED,
    UNOWNED_ADDRESS,
    UNMANAGED,
} shape_name;

typedef enum category { EITHER, IN_MEMORY, AS_VALUE } category;

static const struct shape {
    category category;
    unsigned kinds;
    const char *noun;
} shapes[] = {
    [REST] = {EITHER, IR_KIND_ANY, NULL},
    [ANY] = {EITHER, IR_KIND_ANY, NULL},
    [ADDRESS] = {IN_MEMORY, IR_KIND_ANY, NULL},
    [OBJECT] = {AS_VALUE, IR_KIND_ANY, NULL},
    [LOADABLE_ADDRESS] = {IN_MEMORY, IR_KIND_ANY, "a loadable type"},
    [LOADABLE] = {AS_VALUE, IR_KIND_ANY, "a loadable type"},
    [BIT] = {AS_VALUE, IR_KIND_BIT, "a Builtin.Int1"},
    [WORD] = {AS_VALUE, IR_KIND_WORD, "a Builtin.Word"},
    [INTEGER] = {AS_VALUE, IR_KIND_INTEGER, "a builtin integer"},
    [FLOAT] = {AS_VALUE, IR_KIND_FLOAT, "a builtin float"},
    [RAW_POINTER] = {AS_VALUE, IR_KIND_RAW_POINTER, "a Builtin.RawPointer"},
    [BRIDGE_OBJECT] = {AS_VALUE, IR_KIND_BRIDGE_OBJECT, "a Builtin.BridgeObject"},
    [TOKEN] = {AS_VALUE, IR_KIND_TOKEN, "a Builtin.SILToken"},
    [CONTINUATION] = {AS_VALUE, IR_KIND_CONTINUATION, "a continuation"},
    [PACK_INDEX] = {AS_VALUE, IR_KIND_PACK_INDEX, "a pack index"},
    [PACK_ADDRESS] = {IN_MEMORY, IR_KIND_PACK, "a pack"},
    [BUFFER_ADDRESS] = {IN_MEMORY, IR_KIND_VALUE_BUFFER, "a Builtin.UnsafeValueBuffer"},
    [VECTOR_ADDRESS] = {IN_MEMORY, IR_KIND_FIXED_ARRAY, "a Builtin.FixedArray"},
    [INSTANCE] = {AS_VALUE, IR_KIND_INSTANCE, "a class instance"},
    [INSTANCE_OR_TYPE] = {AS_VALUE, IR_KIND_INSTANCE | IR_KIND_PLAIN_METATYPE,
                          "a class instance or its metatype"},
    [HEAP_OBJECT] = {AS_VALUE, IR_KIND_HEAP_OBJECT, "a reference"},
    [OPTIONAL_HEAP_OBJECT] = {AS_VALUE, IR_KIND_HEAP_OBJECT | IR_KIND_OPTIONAL_REFERENCE,
                              "a reference"},
    [COUNTED] = {AS_VALUE, IR_KIND_HEAP_OBJECT | IR_KIND_THICK_FUNCTION, "a reference"},
    [VARIABLE] = {AS_VALUE, IR_KIND_INSTANCE | IR_KIND_BOX, "an address, a box or an instance"},
    [BOX] = {AS_VALUE, IR_KIND_BOX, "a box"},
    [FUNCTION] = {AS_VALUE, IR_KIND_FUNCTION, "a function"},
    [THIN_FUNCTION] = {AS_VALUE, IR_KIND_THIN_FUNCTION, "a function without a context"},
    [CLOSURE] = {AS_VALUE, IR_KIND_THICK_FUNCTION, "a thick function"},
    [BLOCK] = {AS_VALUE, IR_KIND_BLOCK | IR_KIND_OPTIONAL_REFERENCE, "a block"},
    [BLOCK_STORAGE] = {IN_MEMORY, IR_KIND_BLOCK_STORAGE, "@block_storage"},
    [METATYPE] = {AS_VALUE, IR_KIND_METATYPE, "a metatype"},
    [PLAIN_METATYPE] = {AS_VALUE, IR_KIND_PLAIN_METATYPE, "a metatype that is no existential"},
    [EXISTENTIAL_METATYPE] = {AS_VALUE, IR_KIND_EXISTENTIAL_METATYPE, "an existential metatype"},
    [EXISTENTIAL] = {EITHER, IR_KIND_EXISTENTIAL | IR_KIND_EXISTENTIAL_METATYPE, "an existential"},
    [OPAQUE_EXISTENTIAL] = {AS_VALUE, IR_KIND_OPAQUE_EXISTENTIAL, "an opaque existential"},
    [OPAQUE_EXISTENTIAL_ADDRESS] = {IN_MEMORY, IR_KIND_OPAQUE_EXISTENTIAL, "an opaque existential"},
    [CLASS_EXISTENTIAL] = {AS_VALUE, IR_KIND_CLASS_EXISTENTIAL, "a class existential"},
    [CLASS_OR_ERROR] = {AS_VALUE, IR_KIND_CLASS_EXISTENTIAL | IR_KIND_BOXED_EXISTENTIAL,
                        "a class existential"},
    [BOXED_EXISTENTIAL] = {AS_VALUE, IR_KIND_BOXED_EXISTENTIAL, "a boxed existential"},
    [ARCHETYPE] = {AS_VALUE, IR_KIND_ARCHETYPE, "an @opened type"},
    [ARCHETYPE_ADDRESS] = {IN_MEMORY, IR_KIND_ARCHETYPE, "an @opened type"},
    [WEAK] = {AS_VALUE, IR_KIND_WEAK, "@sil_weak storage"},
    [WEAK_ADDRESS] = {IN_MEMORY, IR_KIND_WEAK, "@sil_weak storage"},
    [UNOWNED] = {AS_VALUE, IR_KIND_UNOWNED, "@sil_unowned storage"},
    [UNOWNED_ADDRESS] = {IN_MEMORY, IR_KIND_UNOWNED, "@sil_unowned storage"},
    [UNMANAGED] = {AS_VALUE, IR_KIND_UNMANAGED, "@sil_unmanaged storage"},
};

static const struct row {
    uint8_t operands[3], result; /* of shape_name */
} rows[IR_OP_COUNT] = {
#define IR_SHAPES(op, ...) [IR_OP_##op] = {__VA_ARGS__},
#include "verifier/shapes.def"
#undef IR_SHAPES
};

/* What a type of this shape is, if `type` is known not to be one; otherwise NULL. */
static const char *unmet(ir_verifier *v, const ir_type *type, shape_name name)
{
    const struct shape *shape = &shapes[name];

    if (type == NULL || (name == VARIABLE && ir_type_is_address(type)))
        return NULL;
    if (shape->category == (ir_type_is_address(type) ? AS_VALUE : IN_MEMORY))
        return shape->category == AS_VALUE ? "an object" : "an address";
    if (name == LOADABLE || name == LOADABLE_ADDRESS)
        return !v->has_opaque_values && !v->is_linked &&
                       ir_verifier_is_address_only(v, v->generics, type)
                   ? shape->noun
                   : NULL;
    return shape->kinds == IR_KIND_ANY || ir_verifier_may_be(v, type, shape->kinds) ? NULL
                                                                                    : shape->noun;
}

void ir_check_shapes(ir_verifier *v, const ir_inst *inst)
{
    const struct row *row = &rows[inst->op];
    shape_name name = REST;
    const char *wanted;

    for (uint32_t i = 0; row->operands[0] != REST && i < inst->operand_count; i++) {
        if (i < IR_COUNT_OF(row->operands) && row->operands[i] != REST)
            name = row->operands[i];
        if ((wanted = unmet(v, ir_operand_type(v, inst, i), name)) != NULL)
            ir_verifier_reject(v, inst, IR_FAULT_OPERAND_TYPE, "%s needs %s, but %s has type %s",
                               ir_op_name(inst->op), wanted,
                               ir_verifier_value(v, ir_inst_operand(inst, i)),
                               ir_verifier_type(v, ir_operand_type(v, inst, i)));
    }
    if (row->result != REST && inst->result_count == 1 &&
        (wanted = unmet(v, inst->results[0].type, row->result)) != NULL)
        ir_verifier_reject(v, inst, IR_FAULT_RESULT_TYPE, "%s makes %s, not %s",
                           ir_op_name(inst->op), wanted,
                           ir_verifier_type(v, inst->results[0].type));
}
