/* Finding Swift symbols in a stream. A symbol is a prefix and the longest run of symbol characters
 * after it, wherever it stands, which is how swift-demangle finds them. */
#include "tools/symbol_filter.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "mangle/demangler.h"

enum { CHUNK_SIZE = 1 << 16, LOOKAHEAD = 4 };
enum { IN_SYMBOL = 1, MAY_START_SYMBOL = 2 };

typedef struct {
    tool *t;
    bool keeps_text;
    tool_symbol_handler *handle;
    void *context;
    unsigned char classes[UCHAR_MAX + 1];
    bool is_in_long_symbol; /* one too long to demangle, which is passed on as it comes */
} filter;

typedef struct {
    const char *text;
    bool starts_symbol;
} prefix;

/* A macro's name is not looked for straight after `_` or `$`. */
static const prefix prefixes[] = {
    {"$s", true}, {"_$s", true}, {"_T", true},  {"$S", true},  {"_$S", true},
    {"$e", true}, {"_$e", true}, {"_@", false}, {"$@", false}, {"@__swiftmacro_", true},
};

static void pass_on(filter *f, const char *from, const char *to)
{
    if (f->keeps_text)
        ir_buffer_add(&f->t->output, from, (size_t)(to - from));
}

static unsigned class_at(const filter *f, const char *at)
{
    return f->classes[(unsigned char)*at];
}

/* The text is followed by NUL, which stops this, and by room to look ahead. */
static const char *skip_symbol(const filter *f, const char *at)
{
    while (class_at(f, at) & class_at(f, at + 1) & class_at(f, at + 2) & class_at(f, at + 3) &
           IN_SYMBOL)
        at += LOOKAHEAD;
    while (class_at(f, at) & IN_SYMBOL)
        at++;
    return at;
}

/* The prefix at `at`, or the one that the text ends within. */
static const prefix *prefix_at(const char *at, const char *end, const char **after)
{
    for (size_t i = 0; i < IR_COUNT_OF(prefixes); i++) {
        const char *expected = prefixes[i].text;

        for (*after = at; *expected != '\0' && **after == *expected; expected++)
            ++*after;
        if (*expected == '\0' || *after == end)
            return &prefixes[i];
    }
    return NULL;
}

/* Returns where the text that has to wait for more begins. */
static const char *scan(filter *f, const char *at, const char *end, bool is_last)
{
    const char *passed = at;

    if (f->is_in_long_symbol) {
        at = skip_symbol(f, at);
        f->is_in_long_symbol = at == end;
    }
    while (at < end) {
        const char *body = at;
        const prefix *found = class_at(f, at) & MAY_START_SYMBOL ? prefix_at(at, end, &body) : NULL;
        const char *stop = found != NULL && found->starts_symbol ? skip_symbol(f, body) : body;

        if (found == NULL) {
            at++;
            continue;
        }
        if (stop - at > DEMANGLE_NAME_LIMIT) {
            f->is_in_long_symbol = stop == end;
        } else if (stop == end && !is_last) {
            break;
        } else if (stop > body) {
            pass_on(f, passed, at);
            f->handle(f->context, at, (size_t)(stop - at));
            passed = stop;
            if (f->t->output.length > CHUNK_SIZE)
                tool_flush(f->t);
        }
        at = stop;
    }
    pass_on(f, passed, at);
    return at;
}

void tool_filter_symbols(tool *t, bool keeps_text, tool_symbol_handler *handle, void *context)
{
    filter f = {.t = t, .keeps_text = keeps_text, .handle = handle, .context = context};
    char *text = ir_alloc_zeroed(DEMANGLE_NAME_LIMIT + CHUNK_SIZE + LOOKAHEAD, 1);
    size_t length = 0;
    ssize_t count;

    for (int c = 0; c <= UCHAR_MAX; c++)
        f.classes[c] = is_symbol_character((char)c) || c == '.' ? IN_SYMBOL : 0;
    for (size_t i = 0; i < IR_COUNT_OF(prefixes); i++)
        f.classes[(unsigned char)prefixes[i].text[0]] |= MAY_START_SYMBOL;
    do {
        const char *rest;

        count = read(STDIN_FILENO, text + length, CHUNK_SIZE);
        if (count < 0) {
            ir_diag_io_error(t->diags, errno, "cannot read standard input");
            break;
        }
        length += (size_t)count;
        text[length] = '\0';
        rest = scan(&f, text, text + length, count == 0);
        length -= (size_t)(rest - text);
        memmove(text, rest, length);
        tool_flush(t);
    } while (count > 0);
    free(text);
}
