/* Symbols as the rest of libir needs them: their text, the names a user calls them by, their
 * parts, and the names of their derivatives.
 *
 * Symbols are NUL-terminated and have no leading `@`. Every `char *` result is the caller's to
 * free(), and NULL means that memory ran out unless the function says more. */
#ifndef IR_MANGLE_NAMES_H
#define IR_MANGLE_NAMES_H

#include "libir/demangle.h"

#include <stdbool.h>

/* What a user wrote, past the `@` that SIL puts before a symbol. */
const char *ir_symbol_without_sigil(const char *name);

/* "m.f(Swift.Double) -> Swift.Double". A name that is not Swift's is copied. */
char *ir_symbol_text(const char *symbol);

/* "f(_:)", as `irdemangle --simplified` prints it. A name that is not Swift's is copied. */
char *ir_symbol_simplified_text(const char *symbol);

/* What a symbol is to the declaration that it is named after. The outermost wrapping decides. */
typedef enum {
    IR_SYMBOL_ORIGINAL,       /* the function, initializer or accessor itself; or a plain C name */
    IR_SYMBOL_CLOSURE,        /* a closure inside it */
    IR_SYMBOL_INITIAL_VALUE,  /* one of its default arguments, or a variable's initial value */
    IR_SYMBOL_DERIVATIVE,     /* its JVP, VJP, differential or pullback */
    IR_SYMBOL_SPECIALIZATION, /* a specialised copy */
    IR_SYMBOL_THUNK,          /* a witness, a forwarder, a bridge to C, a part of an async body */
    IR_SYMBOL_SUFFIXED,       /* SYMBOL.suffix: a helper generated from it */
    IR_SYMBOL_DATA            /* not code: a type, metadata, a descriptor, a table */
} ir_symbol_role;

ir_symbol_role ir_symbol_role_of(const char *symbol);

/* Whether a user who writes `name` may mean `symbol`. A name is the symbol itself, or the end of
 * the declaration's dotted path, with or without argument labels and accessor:
 *
 *     loss   loss(_:_:)   m.loss   S.method(at:)   S.init(a:)   S.x   S.x.modify
 *     S.subscript.getter   S.subscript(_:).setter   C.deinit   Double.*   outer.inner
 *
 * Closures, derivatives and thunks match the names of the declaration that they come from, so
 * that a caller can prefer IR_SYMBOL_ORIGINAL and list the others. */
bool ir_symbol_matches(const char *symbol, const char *name);

/* The declaration that a symbol is named after, found through any thunk, closure or derivative.
 * A part that the symbol lacks is "". A plain C name has only `name` and `path`. */
typedef struct {
    ir_symbol_role role;
    bool is_static;
    const char *module;   /* "m"; "__C" for `$sSo3sinyS2dFTo`; of an extension, the extending one */
    const char *context;  /* enclosing types and functions, without the module: "Outer.Inner" */
    const char *name;     /* "loss", "+", "subscript", "init", "deinit"; a type's own name */
    const char *labels;   /* "(_:at:)" or "()" for what takes arguments */
    const char *accessor; /* "getter", "setter", "modify", "read", "didset", ... */
    const char *kind;     /* "function", "variable", "subscript", "allocator", "constructor",
                             "deallocator", "destructor", "structure", "class", "enum", ... */
    const char *path;     /* the longest name that matches: "m.S.subscript(_:).modify" */
} ir_symbol_parts;

/* One free() releases the result and its strings. */
ir_symbol_parts *ir_symbol_parts_of(const char *symbol);

/* The same with the caller's demangler, whose status tells of a failure. */
ir_symbol_parts *ir_symbol_read_parts(ir_demangler *d, const char *symbol);

/* Each value is the letter that stands for it in a symbol. */
typedef enum {
    IR_SYMBOL_JVP = 'f',
    IR_SYMBOL_VJP = 'r',
    IR_SYMBOL_DIFFERENTIAL = 'd',
    IR_SYMBOL_PULLBACK = 'p'
} ir_symbol_derivative_kind;

/* A mask has one letter for each parameter or result: S if it is differentiated, else U. */
typedef struct {
    const char *original;
    ir_symbol_derivative_kind kind;
    const char *parameters;
    const char *results;
} ir_symbol_derivative;

/* ORIGINAL + "TJrSUSpSr". The original may be a plain C name or itself a derivative. After a
 * `.suffix` the operator becomes part of the suffix, `$s1m1fyS2dF.2TJrSpSr`, which keeps the
 * derivative of a helper apart from the helper of a derivative, `$s1m1fyS2dFTJrSpSr.2`. */
char *ir_symbol_of_derivative(const ir_symbol_derivative *derivative);

/* The reverse, for the outermost derivative; a generic signature is dropped. NULL if `symbol`
 * is not a derivative. One free() releases the result and its strings. */
ir_symbol_derivative *ir_symbol_derivative_of(const char *symbol);

/* Thunks are named after SIL function types, given here as manglings without a prefix, such as
 * "S2dIegyd_", or in words: "@escaping @callee_guaranteed (@unowned Double) -> (@unowned Double)".
 * Both functions also return NULL if a type does not demangle. */

/* The thunk that narrows `from` to the parameters in the mask `to_parameters`. For a JVP or VJP,
 * `type` is the thunk's type. For a differential or pullback it is the type of the linear map,
 * and `from->original` is not used. */
char *ir_symbol_of_subset_thunk(const ir_symbol_derivative *from, const char *type,
                                const char *to_parameters);

/* The thunk that moves self's tangent to its place in a differential or a pullback. */
char *ir_symbol_of_reordering_thunk(ir_symbol_derivative_kind kind, const char *from_type,
                                    const char *to_type);

#endif
