/* Growable text. */
#include "base/buffer.h"

#include <stdio.h>

enum { FIRST_CAPACITY = 64 };

void ir_buffer_grow(ir_buffer *buffer, size_t extra)
{
    if (extra >= SIZE_MAX - buffer->length)
        ir_out_of_memory();
    size_t needed = buffer->length + extra + 1;
    size_t doubled = buffer->capacity == 0 ? FIRST_CAPACITY : buffer->capacity * 2;

    buffer->capacity = needed > doubled ? needed : doubled;
    buffer->text = ir_realloc(buffer->text, buffer->capacity);
    buffer->text[buffer->length] = '\0';
}

void ir_buffer_add_unsigned(ir_buffer *buffer, uint64_t number)
{
    char digits[sizeof("18446744073709551615")];
    size_t first = sizeof(digits);

    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    ir_buffer_add(buffer, digits + first, sizeof(digits) - first);
}

void ir_buffer_add_repeated(ir_buffer *buffer, char character, size_t count)
{
    ir_buffer_reserve(buffer, count);
    memset(buffer->text + buffer->length, character, count);
    buffer->length += count;
    buffer->text[buffer->length] = '\0';
}

void ir_buffer_vprintf(ir_buffer *buffer, const char *format, va_list arguments)
{
    va_list trial;

    ir_buffer_reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->length;

    va_copy(trial, arguments);
    int length = vsnprintf(buffer->text + buffer->length, room, format, trial);
    va_end(trial);
    if (length < 0) {
        buffer->text[buffer->length] = '\0';
        return;
    }
    if ((size_t)length >= room) {
        ir_buffer_grow(buffer, (size_t)length);
        vsnprintf(buffer->text + buffer->length, (size_t)length + 1, format, arguments);
    }
    buffer->length += (size_t)length;
}

void ir_buffer_printf(ir_buffer *buffer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    ir_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

char *ir_buffer_take(ir_buffer *buffer)
{
    ir_buffer_reserve(buffer, 0);
    char *text = buffer->text;

    *buffer = (ir_buffer){0};
    return text;
}

void ir_buffer_free(ir_buffer *buffer)
{
    free(buffer->text);
    *buffer = (ir_buffer){0};
}
