/* Finding Swift symbols in a stream. A symbol is a prefix and the longest run of symbol characters
 * after it, wherever it stands, which is how swift-demangle finds them.
 *
 * Each thread in turn reads a chunk, demangles it by itself, and writes it once those before it
 * are written. */
#include "tools/symbol_filter.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

#include "base/parallel.h"
#include "mangle/read.h"

enum {
    CHUNK_SIZE = 1 << 16,
    OUTPUT_LIMIT = 8 * CHUNK_SIZE, /* past it, a chunk waits until that much is written */
    BLOCK_SIZE = 16
};
enum { IN_SYMBOL = 1, MAY_START_SYMBOL = 2 };

typedef struct {
    const char *at; /* what is still to do */
    const char *end;
    bool is_last;
    bool is_in_long_symbol; /* one too long to demangle, which is passed on as it comes */
    size_t number;
} chunk;

typedef struct {
    tool *t;
    bool keeps_text;
    tool_symbol_handler *handle;
    const void *context;
    unsigned char classes[UCHAR_MAX + 1];

    pthread_mutex_t reading;
    size_t read_count;
    ir_buffer carried; /* the start of a symbol that the last chunk ended in */
    bool is_in_long_symbol;
    bool is_at_end;
    int error;

    pthread_mutex_t writing;
    pthread_cond_t has_written;
    size_t written_count;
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

static unsigned class_at(const filter *f, const char *at)
{
    return f->classes[(unsigned char)*at];
}

/* Whether all of a block is the commonest characters of a symbol: letters, digits and `_`. */
static bool is_block_in_symbol(const char *text)
{
    typedef unsigned char block __attribute__((vector_size(BLOCK_SIZE)));
    block bytes;
    uint64_t halves[2];

    memcpy(&bytes, text, sizeof bytes);
    bytes = (block)(((bytes | ('a' - 'A')) - 'a' <= 'z' - 'a') | (bytes - '0' <= '9' - '0') |
                    (bytes == '_'));
    memcpy(halves, &bytes, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

/* The text is followed by NUL, which stops this, and by room for a block. */
static const char *skip_symbol(const filter *f, const char *at)
{
    while (is_block_in_symbol(at))
        at += BLOCK_SIZE;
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

/* Moves the chunk past its next symbol, and returns where that starts. If there is none, returns
 * NULL, and the chunk is at its end or at what has to wait for more text. */
static const char *next_symbol(const filter *f, chunk *c)
{
    const char *at = c->at;
    const char *end = c->end;

    if (c->is_in_long_symbol) {
        at = skip_symbol(f, at);
        c->is_in_long_symbol = at == end;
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
            c->is_in_long_symbol = stop == end;
        } else if (stop == end && !c->is_last) {
            break;
        } else if (stop > body) {
            c->at = stop;
            return at;
        }
        at = stop;
    }
    c->at = at;
    return NULL;
}

/* Only the end of a chunk can matter to the next: what follows the last byte that is in no symbol.
 */
static void carry_over(filter *f, chunk c)
{
    const char *tail = c.end;

    while (tail > c.at && class_at(f, tail - 1) != 0)
        tail--;
    c.is_in_long_symbol &= tail == c.at;
    c.at = tail;
    while (next_symbol(f, &c) != NULL)
        continue;
    f->is_in_long_symbol = c.is_in_long_symbol;
    ir_buffer_clear(&f->carried);
    ir_buffer_add(&f->carried, c.at, (size_t)(c.end - c.at));
}

static chunk read_more(filter *f, char *text)
{
    size_t length = f->carried.length;
    ssize_t count = read(STDIN_FILENO, text + length, CHUNK_SIZE);

    memcpy(text, ir_buffer_text(&f->carried), length);
    if (count < 0)
        f->error = errno;
    f->is_at_end = count <= 0;
    length += f->is_at_end ? 0 : (size_t)count;
    text[length] = '\0';
    return (chunk){text, text + length, f->is_at_end, f->is_in_long_symbol, f->read_count++};
}

/* False after the last. */
static bool read_chunk(filter *f, char *text, chunk *c)
{
    bool has_more;

    pthread_mutex_lock(&f->reading);
    has_more = !f->is_at_end;
    if (has_more) {
        *c = read_more(f, text);
        carry_over(f, *c);
    }
    pthread_mutex_unlock(&f->reading);
    return has_more;
}

static void write_in_turn(filter *f, const chunk *c, ir_buffer *out, bool is_complete)
{
    pthread_mutex_lock(&f->writing);
    while (f->written_count != c->number)
        pthread_cond_wait(&f->has_written, &f->writing);
    tool_write(f->t, ir_buffer_text(out), out->length);
    tool_flush(f->t);
    f->written_count += is_complete;
    pthread_cond_broadcast(&f->has_written);
    pthread_mutex_unlock(&f->writing);
    ir_buffer_clear(out);
}

static void filter_chunk(filter *f, chunk *c, tool_symbol *symbol)
{
    do {
        const char *passed = c->at;

        symbol->text = next_symbol(f, c);
        if (f->keeps_text)
            ir_buffer_add(symbol->out, passed,
                          (size_t)((symbol->text != NULL ? symbol->text : c->at) - passed));
        if (symbol->text != NULL) {
            symbol->length = (size_t)(c->at - symbol->text);
            f->handle(f->context, symbol);
        }
        if (symbol->text == NULL || symbol->out->length > OUTPUT_LIMIT)
            write_in_turn(f, c, symbol->out, symbol->text == NULL);
    } while (symbol->text != NULL);
}

static void filter_chunks(filter *f, size_t limit)
{
    char *text = ir_alloc_zeroed(DEMANGLE_NAME_LIMIT + CHUNK_SIZE + BLOCK_SIZE, 1);
    ir_buffer out = {0};
    tool_symbol symbol = {.demangler = ir_demangler_new(), .out = &out};
    chunk c;

    if (symbol.demangler == NULL)
        ir_out_of_memory();
    for (size_t i = 0; i < limit && read_chunk(f, text, &c); i++)
        filter_chunk(f, &c, &symbol);
    ir_demangler_free(symbol.demangler);
    ir_buffer_free(&out);
    free(text);
}

static void filter_to_end(void *context, size_t index, unsigned worker)
{
    (void)index;
    (void)worker;
    filter_chunks(context, SIZE_MAX);
}

void tool_filter_symbols(tool *t, bool keeps_text, tool_symbol_handler *handle, const void *context)
{
    enum { CHUNKS_WITHOUT_THREADS = 4 };
    filter f = {.t = t,
                .keeps_text = keeps_text,
                .handle = handle,
                .context = context,
                .reading = PTHREAD_MUTEX_INITIALIZER,
                .writing = PTHREAD_MUTEX_INITIALIZER,
                .has_written = PTHREAD_COND_INITIALIZER};

    for (int c = 0; c <= UCHAR_MAX; c++)
        f.classes[c] = is_symbol_character((char)c) || c == '.' ? IN_SYMBOL : 0;
    for (size_t i = 0; i < IR_COUNT_OF(prefixes); i++)
        f.classes[(unsigned char)prefixes[i].text[0]] |= MAY_START_SYMBOL;
    filter_chunks(&f, CHUNKS_WITHOUT_THREADS);
    if (!f.is_at_end)
        ir_parallel_for(t->thread_count, t->thread_count, filter_to_end, &f);
    if (f.error != 0)
        ir_diag_io_error(t->diags, f.error, "cannot read standard input");
    ir_buffer_free(&f.carried);
}
