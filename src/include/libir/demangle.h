/* Demangling and remangling of Swift symbols.
 *
 * These functions need only libc and keep no global state. They write as snprintf does: at most
 * `size` bytes go to `buffer`, ending in NUL unless `size` is 0, and the result is the length of
 * the whole text. A name that is malformed, too large or not Swift's is written unchanged. */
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

/* How the last call went. Unless it is IR_DEMANGLE_OK, that call wrote the name unchanged. */
IR_API ir_demangle_status ir_demangler_status(const ir_demangler *demangler);

#ifdef __cplusplus
}
#endif

#endif
