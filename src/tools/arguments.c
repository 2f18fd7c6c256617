/* Reading a tool's command line with getopt_long, and answering questions about it. */
#include "tools/arguments.h"

#include <errno.h>
#include <getopt.h>

/* getopt_long reports a long option as this plus its index, clear of any letter. */
enum { FIRST_LONG_CODE = 256 };

static int argument_kind(const tool_spec *spec, const tool_option *option)
{
    if (option->argument == NULL)
        return (spec->features & TOOL_LLVM_FLAGS) != 0 ? optional_argument : no_argument;
    return option->is_argument_optional ? optional_argument : required_argument;
}

static void describe_to_getopt(const tool_spec *spec, struct option *longs, ir_buffer *letters)
{
    ir_buffer_add_char(letters, ':');
    for (size_t i = 0; i < tool_spec_option_count(spec); i++) {
        const tool_option *option = tool_spec_option(spec, i);

        if (option == NULL)
            continue;
        int kind = argument_kind(spec, option);

        *longs++ = (struct option){option->name, kind, NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter != 0)
            ir_buffer_printf(letters, "%c%s", option->letter, kind == required_argument ? ":" : "");
    }
}

static size_t index_of_code(const tool_spec *spec, int code)
{
    if (code >= FIRST_LONG_CODE)
        return (size_t)(code - FIRST_LONG_CODE);
    for (size_t i = 0;; i++) {
        const tool_option *option = tool_spec_option(spec, i);

        if (option != NULL && option->letter == code)
            return i;
    }
}

static _Noreturn void refuse_option(tool *t, int code, const char *word)
{
    if (code == ':')
        tool_usage_error(t, "option '%s' needs an argument", word);
    if (optopt >= FIRST_LONG_CODE)
        tool_usage_error(t, "option '%.*s' takes no argument", (int)strcspn(word, "="), word);
    if (optopt != 0)
        tool_usage_error(t, "unknown option '-%c'", optopt);
    tool_usage_error(t, "unknown option '%s'", word);
}

static bool is_turned_on(tool *t, const tool_option *flag, const char *value)
{
    static const tool_option on = {.argument = "true|True|TRUE|1|"};
    static const tool_option off = {.argument = "false|False|FALSE|0"};

    if (value == NULL || tool_option_find_choice(&on, value) >= 0)
        return true;
    if (tool_option_find_choice(&off, value) < 0)
        tool_usage_error(t, "--%s takes true, false, 1 or 0, not '%s'", flag->name, value);
    return false;
}

/* In LLVM's tools, --color is a flag like any other. */
static bool is_llvm_color(const tool_spec *spec, size_t index)
{
    return (spec->features & TOOL_LLVM_FLAGS) != 0 &&
           index == spec->option_count + TOOL_OPTION_COLOR;
}

static void record_option(tool *t, size_t index, const char *value)
{
    const tool_option *option = tool_spec_option(t->spec, index);

    if (option->argument == NULL) {
        if (is_turned_on(t, option, value))
            IR_VEC_PUSH(&t->values[index], "");
        else
            t->values[index].count = 0;
        return;
    }
    if (value != NULL && is_llvm_color(t->spec, index) &&
        tool_option_find_choice(option, value) < 0)
        value = is_turned_on(t, option, value) ? "always" : "never";
    if (value != NULL && tool_option_has_choices(option) &&
        tool_option_find_choice(option, value) < 0)
        tool_usage_error(t, "--%s takes %s, not '%s'", option->name, option->argument, value);
    IR_VEC_PUSH(&t->values[index], value == NULL ? "" : value);
}

void tool_parse_arguments(tool *t, int argc, char **argv)
{
    size_t count = tool_spec_option_count(t->spec);
    struct option *longs = ir_alloc_zeroed(count + 1, sizeof(*longs));
    ir_buffer letters = {0};
    int code;

    t->values = ir_alloc_zeroed(count, sizeof(*t->values));
    for (size_t i = 0; i < t->spec->option_count; i++)
        if (t->spec->options[i].is_on_by_default)
            record_option(t, i, NULL);
    describe_to_getopt(t->spec, longs, &letters);
    for (;;) {
        if ((t->spec->features & TOOL_LLVM_FLAGS) != 0)
            code = getopt_long_only(argc, argv, letters.text, longs, NULL);
        else
            code = getopt_long(argc, argv, letters.text, longs, NULL);
        if (code == -1 || code == '?' || code == ':')
            break;
        record_option(t, index_of_code(t->spec, code), optarg);
    }
    free(longs);
    ir_buffer_free(&letters);
    if (code != -1)
        refuse_option(t, code, argv[optind - 1]);
    t->inputs = (const char *const *)argv + optind;
    t->input_count = (size_t)(argc - optind);
}

const tool_values *tool_all_values(const tool *t, size_t option)
{
    return &t->values[option];
}

bool tool_has(const tool *t, size_t option)
{
    return t->values[option].count > 0;
}

const char *tool_value(const tool *t, size_t option)
{
    return tool_has(t, option) ? IR_VEC_LAST(&t->values[option]) : NULL;
}

int tool_choice(const tool *t, size_t option)
{
    const char *value = tool_value(t, option);

    if (value == NULL || *value == '\0')
        return 0;
    return tool_option_find_choice(tool_spec_option(t->spec, option), value);
}

uint64_t tool_number(tool *t, size_t option, uint64_t if_missing)
{
    const char *value = tool_value(t, option);

    if (value == NULL)
        return if_missing;
    const char *name = tool_spec_option(t->spec, option)->name;

    if (*value == '\0' || value[strspn(value, "0123456789")] != '\0')
        tool_usage_error(t, "--%s takes a whole number, not '%s'", name, value);
    errno = 0;
    uint64_t number = strtoull(value, NULL, 10);

    if (errno != 0)
        tool_usage_error(t, "%s is too large for --%s", value, name);
    return number;
}
