/* Growable text. */
#ifndef IR_BASE_BUFFER_H
#define IR_BASE_BUFFER_H

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

/* Zero-initialised is empty. `text` is NULL until something is added, then NUL-terminated. */
typedef struct ir_buffer {
    char *text;
    size_t length, capacity;
} ir_buffer;

void ir_buffer_grow(ir_buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes and the terminator. */
static inline void ir_buffer_reserve(ir_buffer *buffer, size_t extra)
{
    if (buffer->text == NULL || buffer->capacity - buffer->length <= extra)
        ir_buffer_grow(buffer, extra);
}

/* `text` must not point into the buffer. It may be NULL if `length` is 0. */
static inline void ir_buffer_add(ir_buffer *buffer, const char *text, size_t length)
{
    ir_buffer_reserve(buffer, length);
    char *end = buffer->text + buffer->length;

    buffer->length += length;
    if (length > 0)
        memcpy(end, text, length);
    end[length] = '\0';
}

/* The same for text of a few bytes, where a call of memcpy() costs more than the copy. */
static inline void ir_buffer_add_short(ir_buffer *buffer, const char *text, size_t length)
{
    ir_buffer_reserve(buffer, length);
    char *end = buffer->text + buffer->length;

    buffer->length += length;
    for (size_t i = 0; i < length; i++)
        end[i] = text[i];
    end[length] = '\0';
}

static inline void ir_buffer_add_char(ir_buffer *buffer, char character)
{
    ir_buffer_add(buffer, &character, 1);
}

static inline void ir_buffer_add_string(ir_buffer *buffer, const char *text)
{
    ir_buffer_add(buffer, text, strlen(text));
}

/* Keeps the first `length` bytes. */
static inline void ir_buffer_truncate(ir_buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->text[length] = '\0';
    }
}

static inline void ir_buffer_clear(ir_buffer *buffer)
{
    ir_buffer_truncate(buffer, 0);
}

/* The text, never NULL. */
static inline const char *ir_buffer_text(const ir_buffer *buffer)
{
    return buffer->text == NULL ? "" : buffer->text;
}

void ir_buffer_add_unsigned(ir_buffer *buffer, uint64_t number);
void ir_buffer_add_repeated(ir_buffer *buffer, char character, size_t count);
IR_PRINTF(2, 3) void ir_buffer_printf(ir_buffer *buffer, const char *format, ...);
IR_PRINTF(2, 0) void ir_buffer_vprintf(ir_buffer *buffer, const char *format, va_list arguments);

/* Hands the text, never NULL, to the caller to free(), and leaves the buffer empty. */
char *ir_buffer_take(ir_buffer *buffer);

/* Leaves the buffer empty and ready for use. */
void ir_buffer_free(ir_buffer *buffer);

#endif
