/* The parts of a `keypath` instruction, read from its fields. */
#ifndef IR_IR_KEY_PATH_H
#define IR_IR_KEY_PATH_H

#include "ir/function.h"
#include "ir/types/layout.h"

typedef enum ir_key_path_kind {
    IR_KEY_PATH_STORED,   /* a stored property or a tuple's element */
    IR_KEY_PATH_COMPUTED, /* a property or a subscript */
    IR_KEY_PATH_METHOD,
    IR_KEY_PATH_CHAIN,
    IR_KEY_PATH_FORCE,
    IR_KEY_PATH_WRAP,
} ir_key_path_kind;

typedef enum ir_key_path_role {
    IR_KEY_PATH_ID,
    IR_KEY_PATH_GETTER,
    IR_KEY_PATH_SETTER,
    IR_KEY_PATH_EQUALS,
    IR_KEY_PATH_HASH,
    IR_KEY_PATH_ROLE_COUNT,
} ir_key_path_role;

typedef struct ir_key_path_component {
    ir_key_path_kind kind;
    const ir_type *type; /* of its value, as written in the pattern */
    /* What tells it from others: a member, a tuple's number, a symbol, or else its kind's word. */
    const ir_field *name;
    /* Each is a symbol, which its type follows, or NULL. */
    const ir_field *functions[IR_KEY_PATH_ROLE_COUNT];
    const uint32_t *indices; /* the numbers of operands, which may be out of range */
    uint32_t index_count;
} ir_key_path_component;

typedef struct ir_key_path {
    const ir_generics *pattern; /* NULL if it is not generic */
    ir_type_list arguments;     /* the pattern's; none if the instruction has too few */
    const ir_type *root;        /* as written in the pattern */
    const ir_key_path_component *components;
    uint32_t count;
} ir_key_path;

ir_key_path ir_key_path_read(const ir_inst *inst, ir_arena *arena);

/* The index in `layout` of a stored component; `count` or more if it has none such. */
uint32_t ir_key_path_part(const ir_key_path_component *component, const ir_layout *layout);

#endif
