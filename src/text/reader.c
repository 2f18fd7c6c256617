/* What all parts of the reader share: names, types, comments and the wording of errors. */
#include "text/reader.h"

#include "base/hash.h"

enum { LONGEST_QUOTE = 40 };

ir_reader *ir_reader_new(ir_module *module, uint32_t base, ir_items *items)
{
    ir_reader *reader = ir_alloc_zeroed(1, sizeof(*reader));

    reader->module = module;
    reader->source = ir_module_span(module, base).source;
    reader->base = base;
    reader->items = items;
    reader->types = ir_type_reader_new(module);
    return reader;
}

void ir_reader_free(ir_reader *reader)
{
    if (reader == NULL)
        return;
    ir_arena_adopt(&reader->module->arena, &reader->arena);
    ir_type_reader_free(reader->types);
    ir_match_free(&reader->match);
    IR_VEC_FREE(&reader->entries);
    IR_VEC_FREE(&reader->bodies);
    IR_VEC_FREE(&reader->results);
    IR_VEC_FREE(&reader->numbered_values);
    IR_VEC_FREE(&reader->forward_uses);
    IR_VEC_FREE(&reader->numerals);
    ir_map_free(&reader->values);
    ir_map_free(&reader->blocks);
    ir_buffer_free(&reader->scratch);
    free(reader);
}

static bool spells(ir_name name, ir_slice text)
{
    size_t length = ir_slice_length(text);

    return ir_name_length(name) == length && memcmp(name, text.start, length) == 0;
}

/* The module's tables take a lock, and most names recur, so each reader remembers recent ones. */
ir_name ir_reader_name(ir_reader *reader, ir_slice text)
{
    size_t length = ir_slice_length(text);
    ir_name *cached = &reader->names[ir_hash_bytes(text.start, length) % IR_NAME_CACHE_SIZE];

    if (*cached == NULL || !spells(*cached, text))
        *cached = ir_intern(reader->module->names, text.start, length);
    return *cached;
}

const ir_member *ir_reader_member(ir_reader *reader, ir_slice text)
{
    size_t length = ir_slice_length(text);
    const ir_member **cached =
        &reader->members[ir_hash_bytes(text.start, length) % IR_MEMBER_CACHE_SIZE];

    if (*cached == NULL || !spells((*cached)->spelling, text)) {
        text = ir_reader_tidy(reader, text);
        *cached = ir_member_intern(reader->module, text.start, ir_slice_length(text));
    }
    return *cached;
}

/* As swiftc prints it in `[_specialize ...]`. */
static bool has_two_blanks_before(const char *token)
{
    return strncmp(token, "@_noMetadata", strlen("@_noMetadata")) == 0;
}

static bool is_tidy(ir_slice text)
{
    for (const char *at = text.start; at < text.end; at++)
        if ((unsigned char)*at <= ' ' &&
            (*at != ' ' || at == text.start || at + 1 == text.end || at[1] == ' '))
            return false;
    return true;
}

ir_slice ir_reader_tidy(ir_reader *reader, ir_slice text)
{
    ir_buffer *tidy = &reader->scratch;

    if (is_tidy(text))
        return text;
    ir_buffer_clear(tidy);
    for (const char *at = text.start; at < text.end;) {
        const char *token = at + strspn(at, " \t\r\n");

        if (token >= text.end)
            break;
        if (token > at && tidy->length > 0)
            ir_buffer_add_repeated(tidy, ' ', has_two_blanks_before(token) ? 2 : 1);
        at = *token == '"' ? ir_lex_token(token).end : token + 1;
        ir_buffer_add(tidy, token, (size_t)(at - token));
    }
    return (ir_slice){ir_buffer_text(tidy), ir_buffer_text(tidy) + tidy->length};
}

const ir_type *ir_reader_type(ir_reader *reader, const char *text, ir_diags *diags)
{
    uint32_t offset = (uint32_t)(text - reader->source->text);
    const ir_type *type = ir_type_reader_type(reader->types, reader->source, &offset, diags);

    if (type != NULL)
        ir_reader_advance(reader, reader->source->text + offset);
    return type;
}

const ir_generics *ir_reader_generics(ir_reader *reader, const char *text, ir_diags *diags)
{
    uint32_t offset = (uint32_t)(text - reader->source->text);
    const ir_generics *generics =
        ir_type_reader_generics(reader->types, reader->source, &offset, diags);

    if (generics != NULL)
        ir_reader_advance(reader, reader->source->text + offset);
    return generics;
}

/* Shares out what lies before the next token: up to a line ending it goes to the last line. */
void ir_reader_begin_line(ir_reader *reader)
{
    const char *gap = reader->at.end;

    if (reader->trailing != NULL) {
        const char *comment = ir_lex_many_blanks(gap);

        gap = reader->at.newline == NULL ? reader->at.next : reader->at.newline + 1;
        if (*comment != '\n' && comment < gap)
            *reader->trailing = ir_reader_position(reader, comment);
    }
    reader->above = ir_lex_blanks(gap) < reader->at.next ? ir_reader_position(reader, gap) : 0;
    reader->trailing = NULL;
    reader->line = reader->at.next;
    reader->is_within_line = true;
}

void ir_reader_end_line(ir_reader *reader, ir_comments *comments)
{
    comments->before = reader->above;
    reader->trailing = &comments->after;
    reader->is_within_line = false;
}

/* The comments between the tokens of the line so far, each with a line ending; NULL if none. */
const char *ir_reader_inner_comments(ir_reader *reader, ir_arena *arena)
{
    const char *end = reader->at.end;
    ir_buffer *found = &reader->scratch;

    if (memchr(reader->line, '/', (size_t)(end - reader->line)) == NULL)
        return NULL;
    ir_buffer_clear(found);
    for (const char *at = reader->line; (at = ir_lex_find_comment(at, end)) < end;) {
        const char *comment_end = ir_lex_comment(at);

        if (comment_end == NULL)
            break;
        ir_buffer_printf(found, " %.*s\n", (int)(comment_end - at), at);
        at = comment_end;
    }
    return found->length == 0 ? NULL : ir_arena_string(arena, found->text, found->length);
}

ir_span ir_reader_span(const ir_reader *reader, ir_slice text)
{
    return (ir_span){reader->source, (uint32_t)(text.start - reader->source->text),
                     (uint32_t)ir_slice_length(text)};
}

bool ir_slice_has_no_break_space(ir_slice text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (at[0] == '\xc2' && at[1] == '\xa0')
            return true;
    return false;
}

static ir_slice describe_found(const ir_reader *reader, ir_cursor at, ir_buffer *message)
{
    ir_token token = ir_lex_token(at.next);
    ir_slice found = {at.next, token.end};
    size_t length = ir_slice_length(found);

    if (at.end > reader->line && (at.newline != NULL || token.kind == IR_TOKEN_END)) {
        ir_buffer_add_string(message, "the end of the line");
        return (ir_slice){at.end, at.end};
    }
    if (token.kind == IR_TOKEN_END)
        ir_buffer_add_string(message, "the end of the file");
    else if (token.kind == IR_TOKEN_OTHER && *at.next == '"')
        ir_buffer_add_string(message, "a string that is not closed");
    else if (*at.next == '\x1b')
        ir_buffer_add_string(message, "a terminal's colour code");
    else if (ir_slice_has_no_break_space(found))
        ir_buffer_add_string(message, "a no-break space, as in text copied from a web page");
    else if (strncmp(at.next, "/*", 2) == 0)
        ir_buffer_add_string(message, "a comment that is not closed");
    else if (length > LONGEST_QUOTE)
        ir_buffer_printf(message, "'%.*s...'", LONGEST_QUOTE, at.next);
    else
        ir_buffer_printf(message, "'%.*s'", (int)length, at.next);
    return found;
}

void ir_reader_expected(ir_reader *reader, ir_cursor at, const char *const *names, size_t count)
{
    ir_buffer message = {0};

    for (size_t i = 0; i < count; i++)
        ir_buffer_printf(&message, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", names[i]);
    ir_buffer_add_string(&message, ", found ");
    ir_slice found = describe_found(reader, at, &message);

    ir_diag_error(reader->diags, ir_reader_span(reader, found), "syntax", "expected %s",
                  message.text);
    ir_buffer_free(&message);
}

static size_t indentation(const ir_reader *reader, const char *token)
{
    const char *start = token;

    while (start > reader->source->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
    return (size_t)(token - start);
}

/* Lines that are indented further are taken to continue an indented one. */
void ir_reader_skip_rest_of_line(ir_reader *reader, const char *from)
{
    size_t own = indentation(reader, reader->line);

    do {
        const char *end = from + strcspn(from, "\n");

        if (end >= reader->limit || strncmp(from, "/*", 2) == 0)
            end = reader->limit;
        ir_reader_advance(reader, end);
        from = reader->at.next;
    } while (own > 0 && from < reader->limit && indentation(reader, from) > own);
    reader->trailing = NULL;
    reader->is_within_line = false;
    reader->has_skipped = true;
}
