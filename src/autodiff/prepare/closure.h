/* Defunctionalisation: calls of closures become direct calls.
 *
 * A derivative calls a closure through a dispatcher, which asks which of the program's closures it
 * has been given and calls that function with the captured values. The dispatcher is then
 * differentiated like any other function, so closures keep their types and representation. */
#ifndef IR_AUTODIFF_PREPARE_CLOSURE_H
#define IR_AUTODIFF_PREPARE_CLOSURE_H

#include "autodiff/context.h"

/* The closure that a partial_apply or thin_to_thick_function makes. Its function is NULL for any
 * other instruction, and if the function is not known. */
ir_closure_kind ir_closure_made_by(ir_autodiff *d, const ir_inst *inst);

/* Notes that the program makes such closures. Returns whether that is news. */
bool ir_closure_register(ir_autodiff *d, ir_closure_kind kind);

/* A name that the function shares with its copies from earlier runs. Their dispatchers read the
 * captures of either as those of the copy. */
ir_name ir_closure_family(ir_autodiff *d, const ir_func *function);

/* The dispatcher for closures of the callee's type; NULL if the program makes none. */
ir_func *ir_closure_dispatcher(ir_autodiff *d, const ir_inst *call);

/* An owned copy of a captured value; an address if the closure captured a variable's. */
ir_value *ir_emit_capture(ir_autodiff *d, ir_builder *b, ir_value *closure, ir_value *function,
                          uint32_t index, ir_param param);

/* A derivative knows closures of copies, but the file's own code hands it closures of originals.
 * This lets an exported function take either, unless the original is generic. It is then no
 * instance any more, so this comes last. */
void ir_closure_accept_originals(ir_autodiff *d, ir_func *func);

/* Whether a closure of that kind may have the signature. One that does not throw may stand where
 * one that does is expected. */
bool ir_closure_can_be(ir_closure_kind kind, const ir_signature *wanted);

#endif
