/* What the instruction table (ops.def) says of each instruction. */
#ifndef IR_IR_OPS_H
#define IR_IR_OPS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum ir_op {
    IR_OP_UNKNOWN, /* of a later compiler: assume the worst of it */
#define IR_OP(opcode, ...) IR_OP_##opcode,
#include "ir/ops.def"
#undef IR_OP
    IR_OP_COUNT
} ir_op;

typedef enum ir_flag {
#define IR_FLAG(constant, spelling) IR_FLAG_##constant,
#include "ir/flags.def"
#undef IR_FLAG
    IR_FLAG_COUNT
} ir_flag;

const char *ir_flag_spelling(ir_flag flag);

/* What an instruction does with the ownership of an operand. */
typedef enum ir_operand_use {
    IR_USE_TRIVIAL = 1,    /* the operand is an address or has no ownership */
    IR_USE_ANY,            /* no use that a lifetime must cover */
    IR_USE_READ,           /* needs it alive for an instant */
    IR_USE_UNOWNED_READ,   /* the same, and accepts an unowned value */
    IR_USE_ESCAPE,         /* lets a pointer to it out */
    IR_USE_BITWISE_ESCAPE, /* copies its bits */
    IR_USE_BORROW,         /* opens a scope that it must outlive */
    IR_USE_END_BORROW,     /* closes the scope that it is */
    IR_USE_CONSUME,
    IR_USE_FORWARD,  /* hands its ownership to the result */
    IR_USE_PROJECT,  /* the result is a borrowed part of it */
    IR_USE_INTERIOR, /* the result is an address within it */
    IR_USE_VARIES,   /* with the flags, the callee or the successor */
} ir_operand_use;

typedef enum ir_result_ownership {
    IR_RESULT_NONE,
    IR_RESULT_UNOWNED,
    IR_RESULT_OWNED,
    IR_RESULT_GUARANTEED,
    IR_RESULT_SAME,   /* as that of the forwarded operands */
    IR_RESULT_VARIES, /* with the flags or the callee */
} ir_result_ownership;

/* How the type of the result is found. "The operand" is the first. */
typedef enum ir_type_rule {
    IR_RULE_NOTHING, /* there is no result */
    IR_RULE_UNKNOWN,
    IR_RULE_WRITTEN,         /* the last SIL type among the fields */
    IR_RULE_WRITTEN_OR_VOID, /* the same, or () if there is none */
    IR_RULE_FIRST_WRITTEN,
    IR_RULE_WRITTEN_ADDRESS, /* the address of the first SIL type among the fields */
    IR_RULE_PAYLOAD_ADDRESS, /* the same, of a formal type that has yet to be lowered */
    IR_RULE_LOWERED,         /* the last Swift type among the fields, lowered */
    IR_RULE_OPERAND,
    IR_RULE_LAST_OPERAND,
    IR_RULE_OBJECT, /* what the operand points to */
    IR_RULE_PART,   /* of the operand, by member or index */
    IR_RULE_PART_ADDRESS,
    IR_RULE_PARTS,
    IR_RULE_TUPLE, /* as written, or of the operands */
    IR_RULE_VECTOR,
    IR_RULE_VECTOR_ELEMENT,
    IR_RULE_BORROW,   /* Builtin.Borrow of the operand's object */
    IR_RULE_REFERENT, /* the reverse */
    IR_RULE_REFERENT_ADDRESS,
    IR_RULE_BOX_CONTENT,
    IR_RULE_BLOCK_CAPTURE,
    IR_RULE_CALL,
    IR_RULE_YIELDS, /* then the token, and for @yield_once_2 the allocation */
    IR_RULE_CLOSURE,
    IR_RULE_THUNK,
    IR_RULE_STRONG,    /* the operand's object without @sil_weak, @sil_unowned or @sil_unmanaged */
    IR_RULE_UNOWNED,   /* the operand with @sil_unowned */
    IR_RULE_WEAK,      /* the operand with @sil_weak */
    IR_RULE_MOVE_ONLY, /* the operand with @moveOnly */
    IR_RULE_COPYABLE,  /* the operand, or the content of that box, without @moveOnly */
    IR_RULE_DIFFERENTIABLE,
    IR_RULE_EXTRACTED,
    IR_RULE_DERIVATIVE,
    IR_RULE_BIT_AND_OPERAND,
    IR_RULE_BIT,           /* Builtin.Int1 */
    IR_RULE_TWO_BITS,      /* (Builtin.Int1, Builtin.Int1) */
    IR_RULE_WORD,          /* Builtin.Word */
    IR_RULE_RAW_POINTER,   /* Builtin.RawPointer */
    IR_RULE_BRIDGE_OBJECT, /* Builtin.BridgeObject */
    IR_RULE_PACK_INDEX,    /* Builtin.PackIndex */
    IR_RULE_TOKEN,         /* Builtin.SILToken */
    IR_RULE_CONTINUATION,  /* Builtin.RawUnsafeContinuation */
    IR_RULE_EXECUTOR,      /* Builtin.Executor */
    IR_RULE_ISOLATION,     /* Optional<any Actor> */
} ir_type_rule;

/* An instruction that is neither IR_PURE, IR_READS nor IR_DEBUG may have any effect. */
typedef enum ir_trait {
    IR_PURE = 1 << 0,  /* no effect but on the ownership of its operands */
    IR_READS = 1 << 1, /* the same, but it reads memory; `load [take]` empties it too */
    IR_DEBUG = 1 << 2,
    IR_TERMINATOR = 1 << 3,
    IR_EXIT = 1 << 4, /* returns to the caller */
    IR_CALL = 1 << 5,
    IR_STACK_ALLOC = 1 << 6, /* always; `[stack]` and `[on_stack]` make others so */
    IR_STACK_DEALLOC = 1 << 7,
    IR_MANY_RESULTS = 1 << 8, /* any number of them, written in parentheses */
    IR_OSSA_ONLY = 1 << 9,
    IR_NOT_OSSA = 1 << 10,
    IR_RAW_ONLY = 1 << 11,
    IR_IDENTITY = 1 << 12, /* its result is its first operand, but for ownership and static type */
    IR_MARKER = 1 << 13,   /* it has no result, and does nothing at run time */
    IR_NONCOPYABLE = 1 << 14, /* it serves the checking of noncopyable values */
} ir_trait;

enum { IR_LISTED_USES = 3 };

typedef struct ir_op_row {
    const char *name;
    const char *format;
    uint8_t uses[IR_LISTED_USES]; /* of ir_operand_use; 0 past the last */
    uint8_t ownership;            /* ir_result_ownership */
    uint8_t type_rule;            /* ir_type_rule */
    uint16_t traits;
} ir_op_row;

extern const ir_op_row ir_op_rows[IR_OP_COUNT];

static inline const ir_op_row *ir_op_describe(ir_op op)
{
    return &ir_op_rows[op];
}

ir_operand_use ir_op_operand_use(ir_op op, uint32_t operand);

static inline const char *ir_op_name(ir_op op)
{
    return ir_op_describe(op)->name;
}

/* Whether it has any of `traits`. */
static inline bool ir_op_has(ir_op op, unsigned traits)
{
    return (ir_op_describe(op)->traits & traits) != 0;
}

static inline bool ir_op_is_terminator(ir_op op)
{
    return ir_op_has(op, IR_TERMINATOR);
}

static inline ir_result_ownership ir_op_result_ownership(ir_op op)
{
    return (ir_result_ownership)ir_op_describe(op)->ownership;
}

static inline ir_type_rule ir_op_type_rule(ir_op op)
{
    return (ir_type_rule)ir_op_describe(op)->type_rule;
}

#endif
