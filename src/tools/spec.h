/* What a tool declares about itself. Its option parsing, --help, man page and bash completion
 * all come from this one description. */
#ifndef IR_TOOLS_SPEC_H
#define IR_TOOLS_SPEC_H

#include "base/buffer.h"

typedef struct tool_option {
    const char *name;     /* without dashes */
    char letter;          /* the short form, or 0 */
    const char *argument; /* NULL for none; a placeholder such as "FILE"; or choices, as "a|b" */
    const char *help;
    bool is_argument_optional; /* without one, a choice is the first */
    bool is_on_by_default;     /* a flag that only `=false` changes; needs TOOL_LLVM_FLAGS */
    bool needs_no_input;       /* with this option the tool reads nothing, as with --list-passes */
} tool_option;

typedef struct tool_example {
    const char *purpose;
    const char *command;
} tool_example;

/* The shared behaviour that a tool asks for. */
enum {
    TOOL_OUTPUT = 1 << 0,          /* -o FILE */
    TOOL_DIAGNOSTICS = 1 << 1,     /* --error-limit and --color */
    TOOL_REPORT_FORMAT = 1 << 2,   /* --format=text|json|sarif, for diagnostics as the output */
    TOOL_JOBS = 1 << 3,            /* -j N */
    TOOL_SYMBOL_OPERANDS = 1 << 4, /* operands are not files, so none does not mean "-" */
    TOOL_LLVM_FLAGS = 1 << 5,      /* long options may have one dash, and flags `=true` or `=0` */
    TOOL_DIFF_STATUS = 1 << 6,     /* as in diff(1), every error is exit 2 */
};

typedef struct tool_spec {
    const char *name;
    const char *summary;     /* a phrase: "check SIL" */
    const char *operands;    /* for the usage line: "[FILE]..." */
    const char *description; /* paragraphs, with a newline between them */
    const char *exit_status; /* NULL for the usual meanings */
    unsigned features;
    size_t min_inputs, max_inputs; /* a maximum of 0 is none */
    const char *too_many_inputs;   /* advice to add to that error, or NULL */
    const tool_option *options;    /* an option is known by its index here */
    size_t option_count;
    const tool_example *examples;
    size_t example_count;
} tool_spec;

/* These follow a tool's own options in its numbering. */
typedef enum tool_shared_option {
    TOOL_OPTION_OUTPUT,
    TOOL_OPTION_FORMAT,
    TOOL_OPTION_ERROR_LIMIT,
    TOOL_OPTION_COLOR,
    TOOL_OPTION_JOBS,
    TOOL_OPTION_HELP,
    TOOL_OPTION_VERSION,
    TOOL_SHARED_OPTION_COUNT,
} tool_shared_option;

static inline size_t tool_spec_option_count(const tool_spec *spec)
{
    return spec->option_count + TOOL_SHARED_OPTION_COUNT;
}

/* NULL for a shared option that this tool did not ask for. */
const tool_option *tool_spec_option(const tool_spec *spec, size_t index);

bool tool_option_has_choices(const tool_option *option);

/* The position of `value` among the option's choices, or -1. */
int tool_option_find_choice(const tool_option *option, const char *value);

void tool_spec_print_help(const tool_spec *spec, ir_buffer *out);
void tool_spec_print_man_page(const tool_spec *spec, ir_buffer *out);
void tool_spec_print_completion(const tool_spec *spec, ir_buffer *out);

#endif
