/* What the handles of <libir/module.h> point to.
 *
 * The internal IR is linked lists without uses or roles, so the view lays arrays over it. Those of
 * a function are made when its body is first asked for, and never change afterwards. */
#ifndef IR_API_VIEW_VIEW_H
#define IR_API_VIEW_VIEW_H

#include <stdatomic.h>

#include "analysis/dominance.h"
#include "api/sil.h"
#include "base/table.h"
#include "ir/format.h"
#include "libir/module.h"
#include "text/locations.h"

/* The first member of an operand, a field and a successor. */
typedef struct ir_view_part {
    const char *role;
    uint32_t run; /* how many parts, from this one on, have its role without a break */
} ir_view_part;

/* An array of one of those three. */
typedef struct ir_view_parts {
    void *items;
    uint32_t count, item_size;
} ir_view_parts;

struct ir_sil_field {
    ir_view_part part;
    const ir_sil_module *module;
    ir_field field;
};

struct ir_sil_operand {
    ir_view_part part;
    const ir_sil_inst *inst;
    ir_sil_value *value;
    const ir_sil_value *destination;
    const char *ownership;
};

typedef struct ir_view_successor {
    ir_view_part part;
    const ir_sil_block *block;
} ir_view_successor;

struct ir_sil_value {
    const ir_value *value;
    const ir_sil_block *block; /* of an `undef`, that of its use */
    const ir_sil_inst *inst;
    const char *ownership;
    const ir_sil_operand **uses;
    uint32_t use_count, index;
};

struct ir_sil_inst {
    ir_inst *inst;
    const ir_sil_block *block;
    const ir_sil_value *results;
    ir_view_parts operands, fields;
};

struct ir_sil_block {
    const ir_block *block;
    const ir_sil_function *function;
    const struct ir_view_body *body;
    const ir_sil_value *arguments;
    const ir_sil_inst *insts;
    uint32_t inst_count;
    ir_view_parts successors;
};

typedef struct ir_view_body {
    ir_sil_block *blocks;
    ir_sil_inst *insts;
    ir_sil_value *values;
    uint32_t block_count, inst_count, value_count;
    const ir_sil_block **blocks_by_id;
    const ir_dominance *dominance;
    ir_arena arena;
} ir_view_body;

struct ir_sil_function {
    const ir_func *func;
    const ir_sil_module *module;
    ir_name location; /* of its first debug scope that has one */
    ir_view_body *_Atomic body;
};

struct ir_sil_record {
    const ir_record *record;
    const ir_sil_module *module;
    ir_view_parts fields;
    const ir_sil_record *entries;
    uint32_t entry_count;
};

struct ir_sil_type {
    const ir_type *type;
    const ir_sil_module *module;
    const char *text, *name;
};

/* Types are met one by one, so they alone need a lock. */
typedef struct ir_view_types {
    pthread_mutex_t lock;
    ir_map handles; /* by canonical type */
    ir_arena arena;
} ir_view_types;

struct ir_sil_module {
    ir_module *module;
    ir_shared_source *source;
    ir_sil_function *functions;
    ir_table functions_by_symbol;
    IR_VEC(ir_sil_record) records;
    ir_debug_scopes scopes;
    ir_view_types *types;
    ir_arena arena;
};

/* body.c. An empty body for NULL. */
const ir_view_body *ir_view_body_of(const ir_sil_function *function);
void ir_view_body_free(ir_view_body *body);

/* parts.c. Each role starts as "". */
ir_view_parts ir_view_parts_new(ir_arena *arena, uint32_t count, size_t item_size);
/* Takes the roles of operands and successors from a walk; `successors` may be NULL. */
void ir_view_name_parts(const ir_walk *walk, ir_view_parts *operands, ir_view_parts *successors);
/* The fields that a walk of `parts` has met. */
ir_view_parts ir_view_fields(const ir_sil_module *module, const ir_walk *walk, const ir_inst *parts,
                             ir_arena *arena);
const void *ir_view_find_part(ir_view_parts parts, const char *role, size_t index);

/* type.c */
const ir_sil_type *ir_view_type(const ir_sil_module *module, const ir_type *type);
const char *ir_view_convention(ir_param param); /* NULL if it has no type */

/* module.c. Takes over `text`, and gives a copy that lasts as long as the module. */
const char *ir_view_keep_text(const ir_sil_module *module, ir_buffer *text);

#endif
