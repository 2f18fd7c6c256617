/* A tool's options: its own, then those that tools share. */
#include "tools/spec.h"

static const struct {
    unsigned feature;
    tool_option option;
} shared_options[TOOL_SHARED_OPTION_COUNT] = {
    [TOOL_OPTION_OUTPUT] = {TOOL_OUTPUT,
                            {.name = "output",
                             .letter = 'o',
                             .argument = "FILE",
                             .help = "write to FILE, which is replaced only on success"}},
    [TOOL_OPTION_FORMAT] = {TOOL_REPORT_FORMAT,
                            {.name = "format",
                             .argument = "text|json|sarif",
                             .help = "report as text on standard error (the default), or as JSON "
                                     "Lines or SARIF on standard output"}},
    [TOOL_OPTION_ERROR_LIMIT] =
        {TOOL_DIAGNOSTICS,
         {.name = "error-limit",
          .argument = "N",
          .help =
              "show at most N errors and N warnings; 0 shows all (the default for text is 20)"}},
    [TOOL_OPTION_COLOR] =
        {TOOL_DIAGNOSTICS,
         {.name = "color",
          .argument = "always|never|auto",
          .help = "when to use color; by default, on a terminal unless NO_COLOR is set",
          .is_argument_optional = true}},
    [TOOL_OPTION_JOBS] = {TOOL_JOBS,
                          {.name = "jobs",
                           .letter = 'j',
                           .argument = "N",
                           .help = "use N threads (default: one for each processor)"}},
    [TOOL_OPTION_HELP] = {0,
                          {.name = "help",
                           .letter = 'h',
                           .argument = "text|man|bash",
                           .help = "print this help, the man page or a completion script",
                           .is_argument_optional = true}},
    [TOOL_OPTION_VERSION] = {0, {.name = "version", .help = "print the version"}},
};

const tool_option *tool_spec_option(const tool_spec *spec, size_t index)
{
    if (index < spec->option_count)
        return &spec->options[index];
    index -= spec->option_count;
    if ((shared_options[index].feature & ~spec->features) != 0)
        return NULL;
    return &shared_options[index].option;
}

bool tool_option_has_choices(const tool_option *option)
{
    return option->argument != NULL && strchr(option->argument, '|') != NULL;
}

int tool_option_find_choice(const tool_option *option, const char *value)
{
    const char *choice = option->argument;

    for (int position = 0;; position++) {
        size_t length = strcspn(choice, "|");

        if (length == strlen(value) && strncmp(choice, value, length) == 0)
            return position;
        if (choice[length] == '\0')
            return -1;
        choice += length + 1;
    }
}
