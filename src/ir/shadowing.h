/* Names that stand for two types in one body. swiftc prints the signature of a method `f<T>` of
 * `S<T>` with `<T><T1>`, but its body with `T` for both. It prints a private type without its file.
 */
#ifndef IR_IR_SHADOWING_H
#define IR_IR_SHADOWING_H

#include "base/diag.h"
#include "ir/function.h"

/* Whether `inner` is named as swiftc would rename a parameter that shadows `outer`. */
bool ir_generic_may_shadow(const ir_type *inner, const ir_type *outer);

bool ir_func_has_shadowed_generics(const ir_func *func);
/* The same, but also where no type shows the parameter in use, as in a closure that captures
 * nothing. It may then merely have such a name. */
bool ir_func_may_have_shadowed_generics(const ir_func *func);

/* Whether two parameters have one name, as in the formal type of such a method. */
bool ir_generics_repeat_name(const ir_generics *generics);

/* Whether private types of several files have the name of this named type. */
bool ir_type_is_redeclared(const ir_module *module, const ir_type *type);

/* Such a type that the function uses, or NULL. Its layout and tables may be another's. */
const ir_type *ir_func_redeclared_type(const ir_func *func);
/* Reports an error, and gives true, if there is one. In a function of a linked file, so is a type
 * that a different one of the input, or of an earlier linked file, hides. */
bool ir_func_refuse_redeclared_type(const ir_func *func, ir_diags *diags);

typedef bool ir_name_test(void *context, const ir_type *named);

/* The first named type that passes `test`, in the function's signature and values, or NULL. */
const ir_type *ir_func_find_named_type(const ir_func *func, ir_name_test *test, void *context);

#endif
