/* Finding Swift symbols in a stream. A symbol is a prefix and the longest run of symbol characters
 * after it, wherever it stands, which is how swift-demangle finds them.
 *
 * What one read gives is cut after newlines into pieces, which threads take in turn. */
#include "tools/symbol_filter.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "base/parallel.h"
#include "mangle/read.h"

enum {
    READ_SIZE = 1 << 21,
    PIECE_SIZE = 1 << 14, /* at least, in all but the last */
    PIECE_LIMIT = (DEMANGLE_NAME_LIMIT + READ_SIZE) / PIECE_SIZE + 1,
    PIECE_OUTPUT_LIMIT = 16 * PIECE_SIZE, /* past it, a piece waits until that is written */
    LOOKAHEAD = 4
};
enum { IN_SYMBOL = 1, MAY_START_SYMBOL = 2 };

typedef struct {
    const char *at; /* what is still to do */
    const char *end;
    bool is_open;           /* a symbol at its end may go on in the next read */
    bool is_in_long_symbol; /* one too long to demangle, which is passed on as it comes */
    ir_buffer out;
} piece;

typedef struct {
    bool keeps_text;
    tool_symbol_handler *handle;
    const void *context;
    unsigned char classes[UCHAR_MAX + 1];
    ir_demangler *demanglers[IR_MAX_THREADS];
    piece pieces[PIECE_LIMIT];
} filter;

typedef struct {
    const char *text;
    bool starts_symbol;
} prefix;

/* A macro's name is not looked for straight after `_` or `$`. */
static const prefix prefixes[] = {
    {"$s", true}, {"_$s", true}, {"_T", true},  {"$S", true},  {"_$S", true},
    {"$e", true}, {"_$e", true}, {"_@", false}, {"$@", false}, {MACRO_PREFIX, true},
};

static void pass_on(const filter *f, ir_buffer *out, const char *from, const char *to)
{
    if (f->keeps_text)
        ir_buffer_add(out, from, (size_t)(to - from));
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

/* Stops at the end of the piece, before a symbol that may go on, or when the output is full. */
static void scan(const filter *f, piece *p, ir_demangler *demangler)
{
    const char *at = p->at;
    const char *end = p->end;
    const char *passed = at;

    if (p->is_in_long_symbol) {
        at = skip_symbol(f, at);
        p->is_in_long_symbol = at == end;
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
            p->is_in_long_symbol = stop == end;
        } else if ((stop == end && p->is_open) || p->out.length > PIECE_OUTPUT_LIMIT) {
            break;
        } else if (stop > body) {
            pass_on(f, &p->out, passed, at);
            f->handle(f->context, &(tool_symbol){at, (size_t)(stop - at), demangler, &p->out});
            passed = stop;
        }
        at = stop;
    }
    pass_on(f, &p->out, passed, at);
    p->at = at;
}

static void scan_piece(void *context, size_t index, unsigned worker)
{
    filter *f = context;
    piece own = f->pieces[index]; /* its neighbours, of other threads, share its cache line */

    if (f->demanglers[worker] == NULL)
        f->demanglers[worker] = ir_demangler_new();
    if (f->demanglers[worker] == NULL)
        ir_out_of_memory();
    scan(f, &own, f->demanglers[worker]);
    f->pieces[index] = own;
}

static size_t cut_into_pieces(filter *f, const char *at, const char *end, bool is_open)
{
    size_t count = 0;

    do {
        piece *p = &f->pieces[count++];
        size_t left = (size_t)(end - at);
        const char *newline =
            left > PIECE_SIZE ? memchr(at + PIECE_SIZE, '\n', left - PIECE_SIZE) : NULL;

        p->at = at;
        p->end = at = newline != NULL ? newline + 1 : end;
        p->is_open = is_open && at == end;
    } while (at < end);
    return count;
}

static void write_piece(tool *t, filter *f, size_t index)
{
    ir_buffer *out = &f->pieces[index].out;

    while (out->length > PIECE_OUTPUT_LIMIT) {
        tool_write(t, out->text, out->length);
        ir_buffer_free(out);
        scan_piece(f, index, 0);
    }
    tool_write(t, ir_buffer_text(out), out->length);
    ir_buffer_clear(out);
}

/* Returns where the text that has to wait for more begins. */
static const char *filter_text(tool *t, filter *f, const char *text, size_t length, bool is_open)
{
    size_t count = cut_into_pieces(f, text, text + length, is_open);
    piece *last = &f->pieces[count - 1];
    bool is_in_long_symbol;

    ir_parallel_for(count, t->thread_count, scan_piece, f);
    for (size_t i = 0; i < count; i++)
        write_piece(t, f, i);
    tool_flush(t);
    is_in_long_symbol = last->is_in_long_symbol;
    last->is_in_long_symbol = false;
    f->pieces[0].is_in_long_symbol = is_in_long_symbol;
    return last->at;
}

void tool_filter_symbols(tool *t, bool keeps_text, tool_symbol_handler *handle, const void *context)
{
    filter f = {.keeps_text = keeps_text, .handle = handle, .context = context};
    char *text = ir_alloc_zeroed(DEMANGLE_NAME_LIMIT + READ_SIZE + LOOKAHEAD, 1);
    size_t length = 0;
    ssize_t count;

    for (int c = 0; c <= UCHAR_MAX; c++)
        f.classes[c] = is_symbol_character((char)c) || c == '.' ? IN_SYMBOL : 0;
    for (size_t i = 0; i < IR_COUNT_OF(prefixes); i++)
        f.classes[(unsigned char)prefixes[i].text[0]] |= MAY_START_SYMBOL;
    do {
        const char *rest;

        count = read(STDIN_FILENO, text + length, READ_SIZE);
        if (count < 0) {
            ir_diag_io_error(t->diags, errno, "cannot read standard input");
            break;
        }
        length += (size_t)count;
        text[length] = '\0';
        rest = filter_text(t, &f, text, length, count > 0);
        length -= (size_t)(rest - text);
        memmove(text, rest, length);
    } while (count > 0);
    for (size_t i = 0; i < IR_COUNT_OF(f.pieces); i++)
        ir_buffer_free(&f.pieces[i].out);
    for (size_t i = 0; i < IR_COUNT_OF(f.demanglers); i++)
        ir_demangler_free(f.demanglers[i]);
    free(text);
}
