/* What every tool shares: its command line, its output, its diagnostics and its exit status.
 *
 * main() calls tool_init(), does its work and returns tool_finish(). */
#ifndef IR_TOOLS_TOOL_H
#define IR_TOOLS_TOOL_H

#include "base/diag.h"
#include "tools/destination.h"
#include "tools/report.h"
#include "tools/spec.h"

enum { TOOL_EXIT_OK, TOOL_EXIT_BAD_INPUT, TOOL_EXIT_TROUBLE };

/* The arguments of each use of one option, in order; "" for a use without one. */
typedef IR_VEC(const char *) tool_values;

typedef struct tool {
    const tool_spec *spec;
    const char *const *inputs; /* the operands; one "-" if a tool that reads files was given none */
    size_t input_count;
    unsigned thread_count;
    ir_diags *diags;    /* pass this to the library */
    ir_buffer output;   /* add to this; it is written at the end, and only if there was no error */
    bool keeps_output;  /* set this if the output is wanted even after an error */
    bool reports_aside; /* set this to send JSON and SARIF to standard error, not to the output */
    bool raises_warnings; /* they are reported as errors */
    int status;           /* raised by errors; a tool may also set it, which discards nothing */

    /* The rest is private. */
    bool has_failed;
    tool_values *values;
    tool_reporter reporter;
    tool_destination destination;
    tool_destination companions[TOOL_MAX_DESTINATIONS - 1];
    size_t companion_count;
} tool;

/* Reads the command line. Exits after --help, --version or a usage error. */
void tool_init(tool *t, const tool_spec *spec, int argc, char **argv);

/* Reports what is left, completes the output, frees the tool and returns the exit status. */
int tool_finish(tool *t);

/* An `option` is an index into the spec's table. Of several uses, the last counts. */
bool tool_has(const tool *t, size_t option);
const char *tool_value(const tool *t, size_t option); /* NULL if not given */
const tool_values *tool_all_values(const tool *t, size_t option);
int tool_choice(const tool *t, size_t option); /* the position in "a|b|c"; 0 if not given */
uint64_t tool_number(tool *t, size_t option, uint64_t if_missing); /* or a usage error */

/* Says what is wrong with the command line, and exits 2. */
IR_PRINTF(2, 3) _Noreturn void tool_usage_error(tool *t, const char *format, ...);

/* Shows the diagnostics in t->diags by position, and empties it. Returns whether the run is
 * still free of errors. */
bool tool_report(tool *t);

/* Writes t->output and then `text` now, for output that is large or must stream. Standard output
 * cannot be taken back, so call it once nothing can fail. After an error it writes nothing. It
 * exits 2 if the write fails. */
void tool_write(tool *t, const char *text, size_t length);

/* Delivers t->output and all that was written, as a filter must before it waits for input. */
void tool_flush(tool *t);

/* Writes a file that goes with the output, as a header does. It replaces `path` only if the output
 * is delivered, and the output is dropped if this cannot be written. */
void tool_write_companion(tool *t, const char *path, const ir_buffer *text);

/* Whether the output should be coloured. */
bool tool_output_has_color(const tool *t);

#endif
