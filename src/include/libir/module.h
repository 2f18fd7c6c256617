/* A read-only view of SIL, for writing analyses.
 *
 * Lifetime. A module owns every handle and string that comes from it, and they last until
 * ir_sil_module_free(). One thing has one handle, so handles compare with == and serve as keys.
 *
 * Failure. Given a NULL handle, an index past the end or a name that does not apply, a function
 * gives NULL, false or 0. So calls can be chained, and a list is read by counting up from 0 until
 * NULL comes. The SIL need not be valid, but what is worked out from invalid SIL means little. If
 * memory runs out, the process aborts.
 *
 * Threads. Any number may read one module at once.
 *
 * Names. Opcodes, kinds and the like are strings. Those listed here keep their meaning, and later
 * releases may add others. Names from the SIL lack their sigil: `@`, `%`, `#` or `$`.
 *
 * Operands, fields and successors are named by their roles, as in
 *     store {source} to [{flags}] {destination}
 * Functions that take a `role` and an `index` count only the parts in that role, or all of them, in
 * the order of the text, if `role` is NULL.
 *
 * Positions. These functions give a file's name, and put a line and a column, which count from 1,
 * where the pointers are not NULL. Without a position they give NULL, 0 and 0. */
#ifndef LIBIR_MODULE_H
#define LIBIR_MODULE_H

#include <libir/ir.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ir_sil_module ir_sil_module;
typedef struct ir_sil_function ir_sil_function;
typedef struct ir_sil_block ir_sil_block;
typedef struct ir_sil_inst ir_sil_inst;
/* A block's argument, an instruction's result, or one occurrence of `undef`. */
typedef struct ir_sil_value ir_sil_value;
/* One use of a value by an instruction. */
typedef struct ir_sil_operand ir_sil_operand;
/* What an instruction or a record says beside values and blocks: a symbol, a type, a flag, ... */
typedef struct ir_sil_field ir_sil_field;
/* A global, a vtable, a witness table or the like; or one entry of a table. */
typedef struct ir_sil_record ir_sil_record;
typedef struct ir_sil_type ir_sil_type;

/* Modules */

/* A snapshot of `sil` as it is now, without its linked files; NULL if it could not be read. `sil`
 * keeps its diagnostics, and may be changed or freed afterwards. */
IR_API ir_sil_module *ir_sil_module_new(ir_sil *sil);
IR_API void ir_sil_module_free(ir_sil_module *module);

/* "raw", "canonical" or "lowered"; NULL if the file does not say. */
IR_API const char *ir_sil_module_stage(const ir_sil_module *module);
/* Definitions and declarations, in the order of the text. */
IR_API size_t ir_sil_module_function_count(const ir_sil_module *module);
IR_API const ir_sil_function *ir_sil_module_function(const ir_sil_module *module, size_t index);
/* `symbol` may have its `@`. A definition wins over a declaration. */
IR_API const ir_sil_function *ir_sil_module_find_function(const ir_sil_module *module,
                                                          const char *symbol);
/* The other items that begin with `sil_`, except the stage and debug scopes. */
IR_API const ir_sil_record *ir_sil_module_record(const ir_sil_module *module, size_t index);

/* Functions */

IR_API const ir_sil_module *ir_sil_function_module(const ir_sil_function *function);
IR_API size_t ir_sil_function_index(const ir_sil_function *function);
/* Mangled: see <libir/demangle.h>. */
IR_API const char *ir_sil_function_symbol(const ir_sil_function *function);
IR_API const ir_sil_type *ir_sil_function_type(const ir_sil_function *function);
/* "hidden", "shared", ...; NULL if none is written. */
IR_API const char *ir_sil_function_linkage(const ir_sil_function *function);
/* Without brackets: "ossa", "thunk", "_semantics \"array.count\"", ... */
IR_API const char *ir_sil_function_attribute(const ir_sil_function *function, size_t index);
/* In the SIL text. */
IR_API const char *ir_sil_function_position(const ir_sil_function *function, unsigned *line,
                                            unsigned *column);
/* In the Swift source. */
IR_API const char *ir_sil_function_location(const ir_sil_function *function, unsigned *line,
                                            unsigned *column);

/* Blocks, instructions and values are each numbered from 0 through their function, in the order of
 * the text, so that their indices can select from arrays of these counts. A declaration has none.
 * Block 0 is the entry, and its arguments are the function's. */
IR_API size_t ir_sil_function_block_count(const ir_sil_function *function);
IR_API size_t ir_sil_function_inst_count(const ir_sil_function *function);
IR_API size_t ir_sil_function_value_count(const ir_sil_function *function);
IR_API const ir_sil_block *ir_sil_function_block(const ir_sil_function *function, size_t index);
IR_API const ir_sil_inst *ir_sil_function_inst(const ir_sil_function *function, size_t index);
IR_API const ir_sil_value *ir_sil_function_value(const ir_sil_function *function, size_t index);

/* Blocks */

IR_API const ir_sil_function *ir_sil_block_function(const ir_sil_block *block);
IR_API size_t ir_sil_block_index(const ir_sil_block *block);
/* NULL if it has no label. */
IR_API const char *ir_sil_block_name(const ir_sil_block *block);
IR_API const char *ir_sil_block_position(const ir_sil_block *block, unsigned *line,
                                         unsigned *column);
IR_API const ir_sil_value *ir_sil_block_argument(const ir_sil_block *block, size_t index);
/* Here `index` counts from the start of the block. */
IR_API const ir_sil_inst *ir_sil_block_inst(const ir_sil_block *block, size_t index);
/* The last instruction. */
IR_API const ir_sil_inst *ir_sil_block_terminator(const ir_sil_block *block);
/* There is one of these for each edge, so a block may come twice. */
IR_API const ir_sil_block *ir_sil_block_successor(const ir_sil_block *block, const char *role,
                                                  size_t index);
IR_API const ir_sil_block *ir_sil_block_predecessor(const ir_sil_block *block, size_t index);
/* Whether every path from the entry to `other` passes `block`. A block dominates itself if it can
 * be reached; one that cannot neither dominates nor is dominated. */
IR_API bool ir_sil_block_dominates(const ir_sil_block *block, const ir_sil_block *other);
IR_API const ir_sil_block *ir_sil_block_immediate_dominator(const ir_sil_block *block);

/* Instructions */

IR_API const ir_sil_block *ir_sil_inst_block(const ir_sil_inst *inst);
IR_API size_t ir_sil_inst_index(const ir_sil_inst *inst);
/* As SIL spells it: "apply", "strong_retain", ... */
IR_API const char *ir_sil_inst_opcode(const ir_sil_inst *inst);
/* Whether it has a trait:
 *   "call"      apply, try_apply and begin_apply
 *   "exit"      returns, throws or unwinds to the caller
 *   "pure"      does nothing but compute its results, and perhaps take over its operands
 *   "identity"  its result is its first operand, but for ownership and static type
 *   "debug"     is only debug information
 *   "unknown"   this release does not know it. It has results, operands and successors, whose role
 *               is "", but no fields and no other trait.
 * False is the safe answer for "pure" and "identity", and a later release may know better. */
IR_API bool ir_sil_inst_is(const ir_sil_inst *inst, const char *trait);
/* As `irfmt` prints it, without comments. */
IR_API const char *ir_sil_inst_text(const ir_sil_inst *inst);
IR_API const ir_sil_value *ir_sil_inst_result(const ir_sil_inst *inst, size_t index);
IR_API const ir_sil_operand *ir_sil_inst_operand(const ir_sil_inst *inst, const char *role,
                                                 size_t index);
IR_API const ir_sil_field *ir_sil_inst_field(const ir_sil_inst *inst, const char *role,
                                             size_t index);
/* As for blocks; within a block, an instruction dominates itself and those after it. */
IR_API bool ir_sil_inst_dominates(const ir_sil_inst *inst, const ir_sil_inst *other);
/* In the SIL text. Once the SIL has been changed, that is what ir_sil_print() gives. */
IR_API const char *ir_sil_inst_position(const ir_sil_inst *inst, unsigned *line, unsigned *column);
/* In the Swift source of its function: for inlined code, that of the outermost call. */
IR_API const char *ir_sil_inst_location(const ir_sil_inst *inst, unsigned *line, unsigned *column);

/* Values */

IR_API size_t ir_sil_value_index(const ir_sil_value *value);
/* NULL for `undef`, and for a result that the text gives no name. */
IR_API const char *ir_sil_value_name(const ir_sil_value *value);
/* The instruction whose result it is, or else NULL. */
IR_API const ir_sil_inst *ir_sil_value_inst(const ir_sil_value *value);
/* The block in which it is defined; NULL only for `undef`. */
IR_API const ir_sil_block *ir_sil_value_block(const ir_sil_value *value);
/* NULL if the type is not written and cannot be inferred. */
IR_API const ir_sil_type *ir_sil_value_type(const ir_sil_value *value);
/* "owned", "guaranteed", "unowned" or "none". NULL outside [ossa] functions, in blocks that cannot
 * be reached, and where it depends on something unknown. */
IR_API const char *ir_sil_value_ownership(const ir_sil_value *value);
/* In the order of the text. */
IR_API const ir_sil_operand *ir_sil_value_use(const ir_sil_value *value, size_t index);

/* Operands */

IR_API const ir_sil_inst *ir_sil_operand_inst(const ir_sil_operand *operand);
/* Among all the operands of its instruction. */
IR_API size_t ir_sil_operand_index(const ir_sil_operand *operand);
IR_API const char *ir_sil_operand_role(const ir_sil_operand *operand);
IR_API const ir_sil_value *ir_sil_operand_value(const ir_sil_operand *operand);
/* The block argument that a branch passes it to, or else NULL. */
IR_API const ir_sil_value *ir_sil_operand_destination(const ir_sil_operand *operand);
/* How an argument of a call, a partial_apply or a yield is passed, or else NULL: "owned",
 * "guaranteed", "unowned" (no attribute), "in", "in_guaranteed", "inout", "inout_aliasable" or
 * "out". */
IR_API const char *ir_sil_operand_convention(const ir_sil_operand *operand);
/* What the use does to the lifetime of its value; NULL where that, or the value's ownership, is
 * not known:
 *   "none"        nothing
 *   "read"        needs it alive for an instant
 *   "consume"     ends the lifetime of an owned value, or hands it to the result
 *   "borrow"      opens a scope that the value must outlive
 *   "end_borrow"  ends the scope that the value is, or hands it to a block's argument
 *   "project"     makes a value or an address that is valid only while this one is
 *   "escape"      lets a pointer to it, or its bits, out of sight */
IR_API const char *ir_sil_operand_ownership(const ir_sil_operand *operand);

/* Fields */

IR_API const char *ir_sil_field_role(const ir_sil_field *field);
/* "symbol", "member", "type", "flag", "number", "string", or "word" for the rest. */
IR_API const char *ir_sil_field_kind(const ir_sil_field *field);
/* As written, without its sigil, brackets or quotes. A string keeps its escapes. */
IR_API const char *ir_sil_field_text(const ir_sil_field *field);
/* NULL unless its kind is "type". */
IR_API const ir_sil_type *ir_sil_field_type(const ir_sil_field *field);

/* Records */

/* "sil_global", "sil_vtable", "sil_witness_table", ...; of an entry "method", "vjp:", ..., or ""
 * if it begins with no keyword, as those of a vtable do. */
IR_API const char *ir_sil_record_keyword(const ir_sil_record *record);
IR_API const ir_sil_field *ir_sil_record_field(const ir_sil_record *record, const char *role,
                                               size_t index);
IR_API const ir_sil_record *ir_sil_record_entry(const ir_sil_record *record, size_t index);
IR_API const char *ir_sil_record_position(const ir_sil_record *record, unsigned *line,
                                          unsigned *column);

/* Types. They are canonical, without sugar, aliases or module names: `[Swift.Int]` and `Array<Int>`
 * are one handle. */

IR_API const char *ir_sil_type_text(const ir_sil_type *type);
/* Kind         Name           Elements
 * "struct"     "Array"        the generic arguments
 * "enum"       "Outer.Inner"  the same, those of Outer first
 * "class"      "Node"         the same
 * "named"      "T"            the same; a generic parameter, a protocol or an undeclared type
 * "builtin"    "Int64"        the same
 * "tuple"                     the elements
 * "address"                   the object
 * "metatype"                  the instance
 * "box"                       the fields
 * "function"                  the arguments, as a call or the entry block has them
 * "existential"               the protocols, and any superclass
 * "modified"   "@sil_weak"    the type after that word
 * "other"                     none; a later release may give such a type a kind */
IR_API const char *ir_sil_type_kind(const ir_sil_type *type);
IR_API const char *ir_sil_type_name(const ir_sil_type *type);
IR_API const ir_sil_type *ir_sil_type_element(const ir_sil_type *type, size_t index);
/* Of a function type: how an argument is passed, in the words of ir_sil_operand_convention(), and
 * what `return` returns. */
IR_API const char *ir_sil_type_convention(const ir_sil_type *type, size_t index);
IR_API const ir_sil_type *ir_sil_type_result(const ir_sil_type *type);

#ifdef __cplusplus
}
#endif

#endif
