/* Telling SIL from the other lines that compilers, build systems and people write. */
#include "text/log_line.h"

#include <stdio.h>

#include "grammar/lexer.h"
#include "ir/item.h"
#include "text/type_syntax.h"

#define DIGITS "0123456789"

static const char *const banners[] = {"*** SIL function ", "*** SIL module ", "*** New SIL ", NULL};
static const char *const progress[] = {"Run #",        "Run module pass #",         "(Skip) #",
                                       "(Disabled) #", "Start function passes at ", NULL};
static const char *const fences[] = {"```", "~~~", NULL};
static const char *const crash_phrases[] = {
    "SIL verification failed", "In function:",        "Begin Error in Function",
    "Found ownership error",   "Stack dump",          "Please submit a bug report",
    "While running pass #",    "While verifying SIL", "Program crashed",
    "Assertion failed",        "LLVM ERROR",          NULL};

static bool begins_with(const char *text, const char *start)
{
    return *text == *start && strncmp(text, start, strlen(start)) == 0;
}

static bool begins_with_any(const char *text, const char *const *starts)
{
    while (*starts != NULL && !begins_with(text, *starts))
        starts++;
    return *starts != NULL;
}

static bool holds_any(const char *text, const char *const *phrases)
{
    while (*phrases != NULL && strstr(text, *phrases) == NULL)
        phrases++;
    return *phrases != NULL;
}

static bool ends_in(const char *line, char character)
{
    const char *end = ir_lex_line(line);

    return end > line && end[-1] == character;
}

static ir_log_line classify_head(const char *line)
{
    static const char *const stages[] = {"sil_stage raw", "sil_stage canonical",
                                         "sil_stage lowered", NULL};

    if (begins_with(line, "sil ") || begins_with(line, "sil\t"))
        return strchr(line, '@') != NULL && (strchr(line, '$') != NULL || ends_in(line, '{'))
                   ? IR_LOG_FUNCTION
                   : IR_LOG_OTHER;
    if (begins_with_any(line, stages))
        return IR_LOG_STAGE;
    for (ir_form form = IR_FORM_GLOBAL; form <= IR_FORM_COVERAGE_MAP && *line == 's'; form++) {
        const char *keyword = ir_form_describe(form)->keyword;

        if (begins_with(line, keyword) && line[strlen(keyword)] == ' ')
            return form == IR_FORM_SCOPE ? IR_LOG_SCOPE : IR_LOG_ITEM;
    }
    return IR_LOG_OTHER;
}

/* It is passed on, so that the reader reports it. */
static bool is_misspelt_head(const char *line)
{
    size_t word = strspn(line, "abcdefghijklmnopqrstuvwxyz_");

    return word > 0 && line[word] == ' ' && strstr(line, " : $@") != NULL && ends_in(line, '{');
}

/* "PerfInliner will inline f into g.", from -sil-print-inlining-callee and its kin. */
static bool is_inlining_banner(const char *text)
{
    const char *verb = text + strcspn(text, " \n");

    return (begins_with(verb, " will inline ") || begins_with(verb, " has inlined ")) &&
           strstr(text, "Inlin") != NULL && strstr(text, "Inlin") < verb;
}

ir_log_line ir_log_classify(const char *line)
{
    const char *text = ir_lex_blanks(line);

    if (*text == '%')
        return IR_LOG_OTHER;
    if (*text == '\0' || *text == '\n' || begins_with(text, "//"))
        return IR_LOG_BLANK;
    if (begins_with_any(text, banners) || is_inlining_banner(text))
        return IR_LOG_BANNER;
    if (begins_with_any(text, progress))
        return IR_LOG_PROGRESS;
    if (begins_with_any(text, fences))
        return IR_LOG_FENCE;
    if (classify_head(text) != IR_LOG_OTHER)
        return classify_head(text);
    if (text > line || begins_with(text, "bb"))
        return IR_LOG_OTHER;
    if (is_misspelt_head(text))
        return IR_LOG_ITEM;
    return holds_any(text, crash_phrases) && !begins_with(text, "cond_fail") ? IR_LOG_CRASH
                                                                             : IR_LOG_OTHER;
}

bool ir_log_is_declaration(const char *line)
{
    if (begins_with(line, "import "))
        return line + strlen("import ") + strcspn(line + strlen("import "), " \r\n") ==
               ir_lex_line(line);
    return ir_starts_declaration(line) && (ends_in(line, '{') || ends_in(line, '}') ||
                                           (begins_with(line, "typealias ") && strchr(line, '=')));
}

/* Comments and strings in SIL quote SIL too, and so does a sentence. */
static bool may_be_prefix(const char *line, const char *end)
{
    const char *last = end;

    for (const char *at = line; at < end; at++)
        if (*at == '"' || *at == '`' || begins_with(at, "//") || begins_with(at, "/*"))
            return false;
    while (last > line && (last[-1] == ' ' || last[-1] == '\t'))
        last--;
    if (last == line || strchr("|>]", last[-1]) != NULL)
        return true;
    return last < end && (strchr(":+-", last[-1]) != NULL || (unsigned char)last[-1] >= 0x80 ||
                          line + strcspn(line, DIGITS) < last);
}

/* No real prefix is longer, and the bound keeps the search of a long line linear. */
enum { LONGEST_PREFIX = 256 };

const char *ir_log_find_banner(const char *text)
{
    for (const char *at = text; (at = strchr(at, '*')) != NULL; at++) {
        const char *line = at;

        if (at[1] != '*' || !begins_with(at, "*** "))
            continue;
        while (line > text && line[-1] != '\n' && at - line < LONGEST_PREFIX)
            line--;
        if (begins_with_any(at, banners) && (may_be_prefix(line, at) || at[-1] == 'm'))
            return at; /* `m` ends a colour code */
    }
    return NULL;
}

bool ir_log_find_prefix(const char *line, size_t *length)
{
    for (const char *at = line; *at != '\0' && at - line < LONGEST_PREFIX; at++) {
        bool is_banner = *at == '*' && begins_with_any(at, banners);

        if (!is_banner && !begins_with(at, "// Isolation: ") &&
            (*at != 's' || classify_head(at) == IR_LOG_OTHER))
            continue;
        if (!may_be_prefix(line, at))
            return false;
        *length = (size_t)(at - line);
        /* swiftc indents the banners that name a pass. */
        if (is_banner && *length >= 2 && begins_with(at - 2, "  ") && strchr(at, '#') != NULL)
            *length -= 2;
        return true;
    }
    return false;
}

bool ir_log_match_prefix(const char *line, const char *prefix, size_t *length)
{
    const char *at = line;

    while (*prefix != '\0') {
        const char *number = prefix + strspn(prefix, " ");
        const char *other = at + strspn(at, " ");

        if (strspn(number, DIGITS) > 0 && strspn(other, DIGITS) > 0) {
            prefix = number + strspn(number, DIGITS);
            at = other + strspn(other, DIGITS);
        } else if (*prefix == *at) {
            prefix++;
            at++;
        } else if (*ir_lex_blanks(prefix) == '\0' && strchr("\r\n", *at) != NULL) {
            break; /* an empty line has lost its last blanks */
        } else {
            return false;
        }
    }
    *length = (size_t)(at - line);
    return true;
}

size_t ir_log_escape_length(const char *text)
{
    /* A link, a window's title or Buildkite's time stamp: a string up to BEL or ESC backslash. */
    if (text[1] == ']' || text[1] == '_') {
        size_t end = 2 + strcspn(text + 2, "\a\033\r\n");

        return end + (text[end] == '\a' ? 1 : begins_with(text + end, "\033\\") ? 2 : 0);
    }
    if (text[1] != '[' && text[1] != '(')
        return 1;
    size_t length = 2 + strspn(text + 2, DIGITS ";:?");

    return length + (text[length] >= '@');
}

/* Copies up to `stop` or the end of the line, and gives the end of what it copied. */
static const char *copy_until(char *out, size_t size, const char *text, const char *stop)
{
    const char *end = strstr(text, stop);

    end = end != NULL ? end : text + strcspn(text, "\r\n");
    snprintf(out, size, "%.*s", (int)(end - text), text);
    return end;
}

ir_banner ir_banner_read(const char *line)
{
    const char *run = strchr(line, '#');
    const char *before = strstr(line, " before ");
    const char *stage = strstr(line, ", stage ");
    const char *pass = stage == NULL ? NULL : strstr(stage, ", pass");
    ir_banner banner = {.is_before = before != NULL && (run == NULL || before < run)};

    if (is_inlining_banner(ir_lex_blanks(line))) {
        const char *verb = copy_until(banner.pass, sizeof(banner.pass), ir_lex_blanks(line), " ");

        banner.is_before = begins_with(verb, " will ");
        banner.is_inlining = true;
        return banner;
    }
    if (run == NULL || pass == NULL || (pass = strstr(pass, ": ")) == NULL) {
        if (banner.is_before)
            copy_until(banner.pipeline, sizeof(banner.pipeline), before + strlen(" before "),
                       " ***");
        return banner;
    }
    banner.run = (uint32_t)strtoul(run + 1, NULL, 10);
    copy_until(banner.pipeline, sizeof(banner.pipeline), stage + strlen(", stage "), ", pass");
    pass = copy_until(banner.pass, sizeof(banner.pass), pass + strlen(": "), " (");
    if (*pass == ' ')
        copy_until(banner.option, sizeof(banner.option), pass + strlen(" ("), ")");
    return banner;
}

void ir_banner_read_subpass(ir_banner *banner, const char *line)
{
    const char *text = ir_lex_blanks(line);

    if (!begins_with(text, "*** sub-pass "))
        return;
    banner->has_subpass = true;
    banner->subpass = (uint32_t)strtoul(text + strlen("*** sub-pass "), NULL, 10);
}

ir_stage ir_banner_stage(const ir_banner *banner, ir_stage previous)
{
    if (strstr(banner->pipeline, "SILGen") != NULL ||
        begins_with(banner->pipeline, "Mandatory Diag"))
        return IR_STAGE_RAW;
    /* sil-opt runs any passes at the stage of its input. */
    if (banner->pipeline[0] == '\0' || begins_with(banner->pipeline, "Pass List"))
        return previous;
    return begins_with(banner->pipeline, "IRGen") ? IR_STAGE_LOWERED : IR_STAGE_CANONICAL;
}

void ir_banner_print(ir_buffer *out, const ir_banner *banner)
{
    const char *when = banner->is_before ? "before" : "after";

    if (banner->is_inlining) {
        ir_buffer_printf(out, "%s %s inlines a call", when, banner->pass);
    } else if (banner->pass[0] != '\0') {
        ir_buffer_printf(out, "%s ", when);
        if (banner->has_subpass)
            ir_buffer_printf(out, "sub-pass %u of ", banner->subpass);
        ir_buffer_printf(out, "pass #%u, %s", banner->run, banner->pass);
        if (banner->option[0] != '\0')
            ir_buffer_printf(out, " (%s)", banner->option);
        ir_buffer_printf(out, ", in %s", banner->pipeline);
    } else if (banner->pipeline[0] != '\0') {
        ir_buffer_printf(out, "before the passes of %s", banner->pipeline);
    }
}
