/* Demangling and remangling of Swift symbols.
 *
 * These functions need only libc and keep no global state. Those with a `buffer` write as snprintf
 * does: at most `size` bytes go to it, ending in NUL unless `size` is 0, and the result is the
 * length of the whole text. A name that is malformed, too large or not Swift's is written
 * unchanged. */
#ifndef LIBIR_DEMANGLE_H
#define LIBIR_DEMANGLE_H

#include <libir/export.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Flags, combined with `|`. */
enum {
    IR_DEMANGLE_SIMPLIFIED = 1, /* no modules, parameter types or specialisation arguments */
    IR_DEMANGLE_NO_SUGAR = 2,   /* Swift.Array<T> for [T] and so on, unless simplified */
    IR_DEMANGLE_TYPE = 4,       /* the name is a type's mangling without a prefix: "SaySiG" */
    IR_DEMANGLE_TREE = 8        /* write the node tree, a node a line, instead of the text */
};

typedef enum {
    IR_DEMANGLE_OK,
    IR_DEMANGLE_NOT_SWIFT,
    IR_DEMANGLE_MALFORMED,
    IR_DEMANGLE_TOO_LARGE, /* past a limit of length, nesting or output */
    IR_DEMANGLE_NO_MEMORY
} ir_demangle_status;

/* Demangles one NUL-terminated name. */
IR_API size_t ir_demangle(const char *name, unsigned flags, char *buffer, size_t size);

/* A demangler keeps its tables and memory from one name to the next. One thread at a time may
 * use it. ir_demangler_new() returns NULL if memory runs out. */
typedef struct ir_demangler ir_demangler;

IR_API ir_demangler *ir_demangler_new(void);
IR_API void ir_demangler_free(ir_demangler *demangler);

/* Demangles the `length` bytes at `name`. */
IR_API size_t ir_demangler_text(ir_demangler *demangler, const char *name, size_t length,
                                unsigned flags, char *buffer, size_t size);

/* Mangles the name again from its tree, with every substitution that the compiler would use.
 * Of the flags, only IR_DEMANGLE_TYPE applies. */
IR_API size_t ir_demangler_remangle(ir_demangler *demangler, const char *name, size_t length,
                                    unsigned flags, char *buffer, size_t size);

/* The parts of a symbol, which `irdemangle --json` prints. Those up to IR_NAME_STATIC describe the
 * declaration that the symbol is named after, found through any thunk, closure or derivative. */
typedef enum {
    IR_NAME_MODULE,   /* of a member of an extension, the extending module */
    IR_NAME_CONTEXT,  /* the enclosing types and functions: "Outer.Inner" */
    IR_NAME_BASE,     /* "loss", "+", "subscript", "init"; a type's own name */
    IR_NAME_LABELS,   /* "(_:at:)" */
    IR_NAME_ACCESSOR, /* "getter", "modify", ... */
    IR_NAME_KIND,     /* "function", "variable", "structure", ... */
    IR_NAME_STATIC,   /* "static" */
    IR_NAME_ROLE,     /* what the symbol is to the declaration: "original", "closure", ... */

    /* Only the names of automatic differentiation have these. A mask has S for each parameter or
     * result that is differentiated and U for each other. */
    IR_NAME_DERIVATIVE_FORM,         /* "function", "witness", "subset-thunk", ... */
    IR_NAME_DERIVATIVE_KIND,         /* "vjp", "pullback", ...; of a witness, "reverse", ... */
    IR_NAME_DERIVATIVE_ORIGINAL,     /* a symbol */
    IR_NAME_DERIVATIVE_PARAMETERS,   /* a mask */
    IR_NAME_DERIVATIVE_RESULTS,      /* a mask */
    IR_NAME_DERIVATIVE_SIGNATURE,    /* a mangling, as IR_DEMANGLE_TYPE reads it */
    IR_NAME_DERIVATIVE_TYPE,         /* a mangling: of what a thunk converts */
    IR_NAME_DERIVATIVE_TO_TYPE,      /* a mangling: of what a reordering thunk gives */
    IR_NAME_DERIVATIVE_TO_PARAMETERS /* a mask: of what a subset thunk keeps */
} ir_name_part;

typedef struct ir_name_parts ir_name_parts;

/* Takes apart the symbol in the `length` bytes at `name`. NULL if it does not demangle or memory
 * runs out; the status says which. The result needs neither the name nor the demangler, and any
 * number of threads may read it. The caller releases it with ir_name_parts_free(). */
IR_API ir_name_parts *ir_demangler_parts(ir_demangler *demangler, const char *name, size_t length);

/* NULL if the symbol lacks that part. The string belongs to `parts`, and is never empty. */
IR_API const char *ir_name_parts_get(const ir_name_parts *parts, ir_name_part part);

/* Does nothing with NULL. */
IR_API void ir_name_parts_free(ir_name_parts *parts);

/* How the last call went. Unless it is IR_DEMANGLE_OK, that call wrote the name unchanged or
 * returned NULL. */
IR_API ir_demangle_status ir_demangler_status(const ir_demangler *demangler);

#ifdef __cplusplus
}
#endif

#endif
