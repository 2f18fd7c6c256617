/* Reading, verifying, differentiating, optimising and compiling SIL.
 *
 * The library never prints and keeps no global state. One thread at a time may use a handle, and
 * different handles may be used at once. If memory runs out, the process aborts.
 *
 * Each call from ir_sil_link_file() to ir_sil_emit_c() replaces the handle's diagnostics with its
 * own. One that fails gives false or NULL, reports at least one error and leaves the SIL as it
 * was. */
#ifndef LIBIR_IR_H
#define LIBIR_IR_H

#include <libir/export.h>

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A file of SIL, the files linked to it, and the diagnostics of the last call. */
typedef struct ir_sil ir_sil;

/* These never give NULL: ir_sil_error_count() says whether the text could be read. If it could
 * not, every later call fails. The path "-" is standard input. `text` is copied, and `name` stands
 * for its file in diagnostics. */
IR_API ir_sil *ir_sil_read_file(const char *path);
IR_API ir_sil *ir_sil_read_text(const char *name, const char *text, size_t length);

/* `sil` may be NULL. */
IR_API void ir_sil_free(ir_sil *sil);

/* Takes the functions that `sil` only declares from the SIL file at `path`, as they are needed. */
IR_API bool ir_sil_link_file(ir_sil *sil, const char *path);

/* Whether the SIL is valid. Differentiating, optimising and emitting C check this themselves. */
IR_API bool ir_sil_verify(ir_sil *sil);

typedef enum { IR_MODE_REVERSE, IR_MODE_FORWARD } ir_mode;

/* Adds the derivative of `function`, a Swift name or a symbol, and a witness that names it.
 * `parameters` holds `count` indices, from 0 and with self last. If `count` is 0 they are those of
 * the function's witnesses, or else all that have a tangent. If `function` is NULL, `count` must be
 * 0, and every differentiability witness is filled in. */
IR_API bool ir_sil_differentiate(ir_sil *sil, const char *function, ir_mode mode,
                                 const unsigned *parameters, size_t count);

/* Runs all passes. Results stay the same to the last bit. */
IR_API bool ir_sil_optimise(ir_sil *sil);

/* These give NUL-terminated text, which the caller releases with free(). Its length goes to
 * `*length` unless that is NULL. */
IR_API char *ir_sil_print(ir_sil *sil, size_t *length);
/* A C file that exports `function`, and its gradient if it has been differentiated, as `name` and
 * `name_gradient`. A `name` of NULL takes the Swift name. */
IR_API char *ir_sil_emit_c(ir_sil *sil, const char *function, const char *name, size_t *length);

/* An error, a warning or a note. It and its strings last until the handle's diagnostics are
 * replaced. */
typedef struct ir_diagnostic ir_diagnostic;

IR_API size_t ir_sil_error_count(const ir_sil *sil);
/* The errors and warnings, in the order of the text; NULL once `index` is past the last. */
IR_API const ir_diagnostic *ir_sil_diagnostic(const ir_sil *sil, size_t index);
/* The first note of an error or warning, or the one after a note; NULL if there is none. */
IR_API const ir_diagnostic *ir_diagnostic_next_note(const ir_diagnostic *diagnostic);

/* "error", "warning" or "note". */
IR_API const char *ir_diagnostic_severity(const ir_diagnostic *diagnostic);
/* A short name for the kind of fault, such as "leak". */
IR_API const char *ir_diagnostic_rule(const ir_diagnostic *diagnostic);
IR_API const char *ir_diagnostic_message(const ir_diagnostic *diagnostic);
/* The symbol of the function that it is about, without `@`; or NULL. */
IR_API const char *ir_diagnostic_function(const ir_diagnostic *diagnostic);
/* NULL, 0 and 0 if it has no position. Lines and columns count from 1, and columns count bytes.
 * Once the SIL has been changed, positions are in what ir_sil_print() gives, as "<transformed>". */
IR_API const char *ir_diagnostic_file(const ir_diagnostic *diagnostic);
IR_API unsigned ir_diagnostic_line(const ir_diagnostic *diagnostic);
IR_API unsigned ir_diagnostic_column(const ir_diagnostic *diagnostic);

#ifdef __cplusplus
}
#endif

#endif
