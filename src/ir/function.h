/* Functions: blocks of instructions in SSA form.
 *
 * A function owns its parts in one arena, so functions can be read and checked on several threads.
 * Values and blocks have small numbers that index side tables. There are no use lists: see
 * analysis/uses.h. */
#ifndef IR_IR_FUNCTION_H
#define IR_IR_FUNCTION_H

#include "base/arena.h"
#include "base/source.h"
#include "base/vec.h"
#include "ir/ops.h"
#include "ir/types/type.h"

typedef struct ir_func ir_func;
typedef struct ir_block ir_block;
typedef struct ir_inst ir_inst;

typedef enum ir_ownership {
    IR_OWNERSHIP_NONE,
    IR_OWNERSHIP_UNOWNED,
    IR_OWNERSHIP_OWNED,
    IR_OWNERSHIP_GUARANTEED,
} ir_ownership;

/* In the order in which they print. */
typedef enum ir_argument_attribute {
    IR_ARGUMENT_NO_IMPLICIT_COPY = 1 << 0,
    IR_ARGUMENT_EAGER_MOVE = 1 << 1,
    IR_ARGUMENT_LEXICAL = 1 << 2,
    IR_ARGUMENT_CLOSURE_CAPTURE = 1 << 3,
    IR_ARGUMENT_INFERRED_IMMUTABLE = 1 << 4,
    IR_ARGUMENT_REBORROW = 1 << 5,
    IR_ARGUMENT_POINTER_ESCAPE = 1 << 6,
    IR_ARGUMENT_OWNERSHIP_WRITTEN =
        1 << 7, /* even where it need not be: @none, or beside @reborrow */
} ir_argument_attribute;

/* A position is an offset into the module's sources laid end to end (ir_module_span), or 0.
 * Comments stay in their source, and these are the positions at which they begin. */
typedef struct ir_comments {
    uint32_t before; /* the comments and blank lines above a line */
    uint32_t after;  /* those at its end */
} ir_comments;

typedef struct ir_value {
    const ir_type *type;  /* NULL if unknown */
    ir_inst *inst;        /* NULL for a block's argument and for `undef` */
    ir_block *block;      /* of an argument; NULL for a result and for `undef` */
    ir_name name;         /* without `%`; NULL has the printer choose one */
    uint32_t id;          /* below the function's value_count */
    uint8_t ownership;    /* of an argument, as written; @reborrow is guaranteed */
    bool is_typed_by_use; /* its type could not be inferred, but is written where it is used */
    uint16_t attributes;  /* of an argument: ir_argument_attribute */
} ir_value;

typedef IR_VEC(ir_value *) ir_value_vec;
typedef IR_VEC(ir_inst *) ir_inst_vec;
typedef IR_VEC(ir_func *) ir_func_vec;

typedef struct ir_operand {
    ir_value *value;
    const ir_type *written; /* the type beside it in the text, or NULL */
} ir_operand;

/* #Owner.name!kind, interned. */
typedef struct ir_member {
    ir_name spelling; /* all of it, without `#` */
    ir_name owner;
    ir_name name; /* without quotes */
    ir_name kind; /* "getter", "enumelt", ... or NULL */
} ir_member;

/* A successor. The values passed along it are a range of the instruction's operands. */
typedef struct ir_edge {
    ir_block *target;
    const ir_member *label; /* the case of a switch over an enum; NULL for its default */
    uint32_t first_argument, argument_count;
} ir_edge;

typedef enum ir_field_kind {
    IR_FIELD_FLAG,         /* name: the text in brackets, as "take" or "parameters 0 1" */
    IR_FIELD_TYPE,         /* type: a SIL type, after `$` */
    IR_FIELD_SWIFT_TYPE,   /* type */
    IR_FIELD_SUBSTITUTION, /* type: one for each generic argument of a call */
    IR_FIELD_MEMBER,       /* member */
    IR_FIELD_SYMBOL,       /* name, without `@` */
    IR_FIELD_NUMBER,       /* name: a literal or an index, as written */
    IR_FIELD_STRING,       /* name: the text between the quotes, with its escapes */
    IR_FIELD_WORD,         /* name */
    IR_FIELD_BRACES,       /* name: lines in braces, with those, as written */
    IR_FIELD_GENERICS,     /* generics */
    IR_FIELD_LOCATION,     /* name: what follows `loc` */
    IR_FIELD_SCOPE,        /* name: the number after `scope` */
} ir_field_kind;

/* What an instruction says beside its operands and successors. */
typedef struct ir_field {
    uint8_t kind;
    union {
        const ir_type *type;
        const ir_member *member;
        const ir_generics *generics;
        ir_name name;
    };
} ir_field;

/* The call through which inlined code came to be where it is. Lives as long as the module. */
typedef struct ir_call_site {
    ir_span span;
    ir_name callee;
    const struct ir_call_site *caller;
} ir_call_site;

/* What few instructions have. Lives in the function's arena, and is never changed in place. */
typedef struct ir_inst_notes {
    ir_name location;           /* what follows `loc` */
    ir_name scope;              /* the number after `scope` */
    ir_name home;               /* the function whose scopes these are; elsewhere they are void */
    const char *inner_comments; /* from within an instruction of several lines */
    const ir_call_site *call_site;
    const ir_type *variable_type; /* of a debug_value whose operand has lost its wrappers */
} ir_inst_notes;

/* An IR_OP_UNKNOWN has two words as its fields: its spelling, and the rest of its text with these
 * bytes in the places of its operands and successors. */
enum { IR_OPERAND_MARK = '\1', IR_EDGE_MARK = '\2' };

struct ir_inst {
    ir_op op : 16;
    bool is_as_read : 1; /* it prints with the operand types that it was written with, or without */
    bool hides_results : 1;    /* the text gave them no names */
    bool has_unknown_flag : 1; /* so it may not do what its row says */
    uint32_t operand_count, result_count, edge_count, field_count;
    uint32_t position; /* see ir_inst_span() */
    ir_comments comments;
    ir_operand *operands; /* in the order of the text */
    ir_value *results;    /* one, of type (), for an `apply` that returns nothing */
    ir_edge *edges;       /* in the order of the text */
    ir_field *fields;
    ir_block *block;
    ir_inst *prev, *next;
    const ir_inst_notes *notes; /* mostly NULL */
};

/* An attribute of a block's argument that is misspelt, or comes from a later compiler. */
typedef struct ir_unknown_attribute {
    uint32_t argument; /* its index */
    ir_name spelling;  /* with the `@` */
    struct ir_unknown_attribute *next;
} ir_unknown_attribute;

struct ir_block {
    ir_func *func;
    ir_block *prev, *next;
    ir_inst *first, *last;
    ir_value **arguments;
    uint32_t argument_count;
    uint32_t id;  /* below the function's block_count */
    ir_name name; /* NULL has the printer choose one */
    uint32_t position;
    ir_comments comments;
    bool hides_label; /* the text gave it none */
    const char *inner_comments;
    ir_unknown_attribute *unknown_attributes; /* in the order of the text */
};

struct ir_func {
    ir_module *module;
    ir_name name; /* without `@` */
    const ir_type *type;
    ir_name linkage; /* NULL if none is written */
    bool is_ossa;
    bool is_edited; /* since it was read, so that swiftc's comments on users no longer hold */
    bool is_faulty; /* its errors are among the module's `deferred_faults` */
    bool has_unknown_attribute; /* on a block's argument, whose ownership it may state */
    uint32_t position;
    ir_name *attributes; /* in the order of the text; is_ossa overrules an "ossa" among them */
    uint32_t attribute_count;
    ir_name entry_count;    /* `!function_entry_count(1)`, or NULL */
    ir_block *first, *last; /* NULL without a body */
    uint32_t value_count, block_count;
    ir_arena arena;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is the name being declared. */
#define IR_FOR_EACH_BLOCK(block, func) \
    for (ir_block *block = (func)->first; block != NULL; block = block->next)
#define IR_FOR_EACH_INST(inst, block) \
    for (ir_inst *inst = (block)->first; inst != NULL; inst = inst->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The instruction that defines `value`, if it is an `op`. */
static inline ir_inst *ir_value_made_by(const ir_value *value, ir_op op)
{
    return value->inst != NULL && value->inst->op == op ? value->inst : NULL;
}

/* Positions. A copy of an instruction keeps its original's, which may lie in the prelude. */
ir_span ir_func_span(const ir_func *func);
ir_span ir_block_span(const ir_block *block);
ir_span ir_inst_span(const ir_inst *inst);
const ir_call_site *ir_inst_call_site(const ir_inst *inst);
void ir_inst_set_call_site(ir_inst *inst, const ir_call_site *site); /* `inst` is in a block */
/* Gives an inlined `inst` the `loc` and `scope` of `call`, if it has no `loc` of its own. */
void ir_inst_inherit_location(ir_inst *inst, const ir_inst *call);
/* Gives `inst` the position, `loc`, `scope` and call site of `origin`, but not its comments. */
void ir_inst_copy_origin(ir_inst *inst, const ir_inst *origin);

/* With the `@`. */
const char *ir_ownership_spelling(ir_ownership ownership);
const char *ir_argument_attribute_spelling(ir_argument_attribute attribute);

/* Attributes are the texts in brackets: "transparent", "_semantics \"array.count\"". */
bool ir_func_has_attribute(const ir_func *func, const char *attribute);
void ir_func_add_attribute(ir_func *func, const char *attribute);

/* Fields. Each of these gives the first of its kind, or NULL. */
const ir_field *ir_inst_field(const ir_inst *inst, ir_field_kind kind);
const ir_type *ir_inst_type(const ir_inst *inst);
const ir_member *ir_inst_member(const ir_inst *inst);
ir_name ir_inst_symbol(const ir_inst *inst);
ir_name ir_inst_string(const ir_inst *inst); /* also the name of a `builtin` */
ir_name ir_inst_number(const ir_inst *inst);
bool ir_inst_has_flag(const ir_inst *inst, ir_flag flag);
ir_type_list ir_inst_substitutions(const ir_inst *inst, ir_arena *arena);
/* The spelling of the opcode, even of an unknown one. */
const char *ir_inst_name(const ir_inst *inst);
/* The source variable that a debug_value, alloc_stack or alloc_box names, or NULL. */
ir_name ir_inst_variable(const ir_inst *inst);
/* The type of a debug_value's variable, which may wrap that of its operand. */
const ir_type *ir_inst_variable_type(const ir_inst *inst);
void ir_inst_set_variable_type(ir_inst *inst, const ir_type *type);
/* The name that the source gives to a function's argument, or NULL. */
ir_name ir_argument_variable(const ir_value *argument);
/* The part that a projection, `enum` or the like selects in `aggregate`, by member or by index.
 * It is not below the layout's count if there is no such part. */
uint32_t ir_inst_part(const ir_inst *inst, const ir_type *aggregate);
/* The struct or class whose parts the instruction gathers or selects; NULL for any other. */
const ir_type *ir_inst_aggregate(const ir_inst *inst);
/* The owner, if this gives the address of the first element behind a typed pointer; else NULL. */
ir_value *ir_pinned_owner(const ir_inst *inst);

const ir_member *ir_member_intern(ir_module *module, const char *spelling, size_t length);

static inline ir_value *ir_inst_operand(const ir_inst *inst, uint32_t index)
{
    return inst->operands[index].value;
}

static inline bool ir_value_is_undef(const ir_value *value)
{
    return value->inst == NULL && value->block == NULL;
}

/* Instructions that were read lie end to end, so a first walk over a function that has left the
 * cache can ask for those ahead of `inst` before it needs them. */
static inline void ir_inst_prefetch_ahead(const ir_inst *inst)
{
    enum { DISTANCE = 2048, CACHE_LINE = 64, LINES_PER_INST = 4 };

    for (uintptr_t line = 0; line < LINES_PER_INST; line++)
        __builtin_prefetch((const void *)((uintptr_t)inst + DISTANCE + line * CACHE_LINE));
}

/* Editing. What is removed stays in the arena until the function goes. */
ir_block *ir_func_add_block(ir_func *func, ir_block *after); /* NULL: at the end */
void ir_block_remove(ir_block *block);
ir_value *ir_block_add_argument(ir_block *block, const ir_type *type, ir_ownership ownership);
ir_value *ir_func_undef(ir_func *func, const ir_type *type);
/* An instruction in no block, with zeroed arrays of these sizes and its results numbered. */
ir_inst *ir_inst_new(ir_func *func, ir_op op, uint32_t operands, uint32_t results, uint32_t edges,
                     uint32_t fields);
void ir_block_insert(ir_block *block, ir_inst *before, ir_inst *inst); /* NULL: at the end */
void ir_inst_remove(ir_inst *inst); /* leaves `block` NULL, and `prev` and `next` as they were */

#endif
