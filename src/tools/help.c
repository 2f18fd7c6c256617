/* Describing a tool: --help, the man page and the bash completion script. */
#include "config.h"
#include "tools/spec.h"

enum { PAGE_WIDTH = 79, HELP_COLUMN = 26 };

static const char *exit_status_of(const tool_spec *spec)
{
    return spec->exit_status != NULL
               ? spec->exit_status
               : "0 on success, 1 if the input is at fault, 2 on a usage or I/O error.";
}

/* "-o, --output=FILE" */
static void add_spelling(ir_buffer *out, const tool_option *option)
{
    if (option->letter != 0)
        ir_buffer_printf(out, "-%c, ", option->letter);
    ir_buffer_printf(out, "--%s%s", option->name, option->is_on_by_default ? "=false" : "");
    if (option->argument != NULL)
        ir_buffer_printf(out, option->is_argument_optional ? "[=%s]" : "=%s", option->argument);
}

/* Fills lines with words. The output already stands at column `indent`. */
static void add_wrapped(ir_buffer *out, const char *text, size_t indent)
{
    size_t column = indent;

    while (*text != '\0') {
        size_t length = strcspn(text, " \n");

        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            ir_buffer_add_char(out, '\n');
            ir_buffer_add_repeated(out, ' ', indent);
            column = indent;
        } else if (column > indent) {
            ir_buffer_add_char(out, ' ');
            column++;
        }
        ir_buffer_add(out, text, length);
        column += length;
        text += length;
        if (*text == '\n') {
            ir_buffer_add_string(out, "\n\n");
            column = indent;
        }
        text += strspn(text, " \n");
    }
    ir_buffer_add_char(out, '\n');
}

static void add_option_help(ir_buffer *out, const tool_option *option)
{
    size_t line_start = out->length;

    ir_buffer_add_string(out, option->letter != 0 ? "  " : "      ");
    add_spelling(out, option);
    if (out->length - line_start + 2 > HELP_COLUMN) {
        ir_buffer_add_char(out, '\n');
        line_start = out->length;
    }
    ir_buffer_add_repeated(out, ' ', HELP_COLUMN - (out->length - line_start));
    add_wrapped(out, option->help, HELP_COLUMN);
}

void tool_spec_print_help(const tool_spec *spec, ir_buffer *out)
{
    ir_buffer_printf(out, "Usage: %s [OPTION]... %s\n\n", spec->name, spec->operands);
    add_wrapped(out, spec->description, 0);
    ir_buffer_add_string(out, "\nOptions:\n");
    for (size_t i = 0; i < tool_spec_option_count(spec); i++) {
        const tool_option *option = tool_spec_option(spec, i);

        if (option != NULL)
            add_option_help(out, option);
    }
    ir_buffer_add_string(out, "\nExamples:\n");
    for (size_t i = 0; i < spec->example_count; i++)
        ir_buffer_printf(out, "  # %s\n  %s\n\n", spec->examples[i].purpose,
                         spec->examples[i].command);
    ir_buffer_add_string(out, "Exit status:\n  ");
    add_wrapped(out, exit_status_of(spec), 2);
}

/* Writes a line of roff: `markup` as it is, then `text` so that it reads and pastes unchanged. */
static void add_roff(ir_buffer *out, const char *markup, const char *text)
{
    static const char *const escapes[] = {
        ['\n'] = "\n.PP\n\\&", ['-'] = "\\-", ['\\'] = "\\e", ['\''] = "\\(aq", ['`'] = "\\(ga",
    };

    ir_buffer_printf(out, "%s\\&", markup);
    for (; *text != '\0'; text++) {
        unsigned char byte = (unsigned char)*text;

        if (byte < IR_COUNT_OF(escapes) && escapes[byte] != NULL)
            ir_buffer_add_string(out, escapes[byte]);
        else
            ir_buffer_add_char(out, *text);
    }
    ir_buffer_add_char(out, '\n');
}

void tool_spec_print_man_page(const tool_spec *spec, ir_buffer *out)
{
    ir_buffer spelling = {0};

    ir_buffer_printf(out, ".TH %s 1 \"\" \"%s\"\n.SH NAME\n%s", spec->name, PACKAGE_STRING,
                     spec->name);
    add_roff(out, " \\- ", spec->summary);
    ir_buffer_printf(out, ".SH SYNOPSIS\n.B %s\n", spec->name);
    add_roff(out, "[OPTION]... ", spec->operands);
    add_roff(out, ".SH DESCRIPTION\n", spec->description);
    ir_buffer_add_string(out, ".SH OPTIONS\n");
    for (size_t i = 0; i < tool_spec_option_count(spec); i++) {
        const tool_option *option = tool_spec_option(spec, i);

        if (option == NULL)
            continue;
        ir_buffer_clear(&spelling);
        add_spelling(&spelling, option);
        add_roff(out, ".TP\n\\fB", spelling.text);
        add_roff(out, "\\fR", option->help);
    }
    add_roff(out, ".SH EXIT STATUS\n", exit_status_of(spec));
    ir_buffer_add_string(out, ".SH EXAMPLES\n");
    for (size_t i = 0; i < spec->example_count; i++) {
        add_roff(out, ".TP\n", spec->examples[i].purpose);
        add_roff(out, ".nf\n", spec->examples[i].command);
        ir_buffer_add_string(out, ".fi\n");
    }
    ir_buffer_free(&spelling);
}

static void add_choice_case(ir_buffer *out, const tool_option *option)
{
    ir_buffer_printf(out, "    --%s=", option->name);
    if (!option->is_argument_optional)
        ir_buffer_printf(out, " | --%s", option->name);
    ir_buffer_printf(out, ") words='%s' ;;\n", option->argument);
}

/* Bash splits `--name=value` into three words. What is not completed here falls to file names. */
void tool_spec_print_completion(const tool_spec *spec, ir_buffer *out)
{
    ir_buffer_printf(
        out,
        "# bash completion for %s\n"
        "_%s() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
        "    if [[ $word == = ]]; then\n"
        "        word= before+==\n"
        "    elif [[ $before == = ]]; then\n"
        "        before=${COMP_WORDS[COMP_CWORD - 2]}=\n"
        "    fi\n"
        "    case $before in\n",
        spec->name, spec->name);
    for (size_t i = 0; i < tool_spec_option_count(spec); i++) {
        const tool_option *option = tool_spec_option(spec, i);

        if (option != NULL && tool_option_has_choices(option))
            add_choice_case(out, option);
    }
    ir_buffer_add_string(out, "    *) [[ $word == -* ]] && words='");
    for (size_t i = 0; i < tool_spec_option_count(spec); i++) {
        const tool_option *option = tool_spec_option(spec, i);

        if (option != NULL)
            ir_buffer_printf(out, "--%s ", option->name);
    }
    ir_buffer_printf(out,
                     "' ;;\n"
                     "    esac\n"
                     "    COMPREPLY=($(compgen -W \"${words//|/ }\" -- \"$word\"))\n"
                     "}\n"
                     "complete -o default -F _%s %s\n",
                     spec->name, spec->name);
}
