/* The installed interface: a name in, text out, in the manner of snprintf. */
#include "libir/demangle.h"

#include "mangle/print.h"
#include "mangle/read.h"
#include "mangle/write.h"

static size_t copy_out(const char *text, size_t length, char *buffer, size_t size)
{
    if (size > 0) {
        size_t copied = length < size ? length : size - 1;

        memmove(buffer, text, copied);
        buffer[copied] = '\0';
    }
    return length;
}

static size_t finish(ir_demangler *d, const char *name, size_t length, char *buffer, size_t size)
{
    if (d->output_length == 0)
        malformed(d);
    if (has_failed(d))
        return copy_out(name, length, buffer, size);
    return copy_out(d->output, d->output_length, buffer, size);
}

size_t ir_demangler_text(ir_demangler *demangler, const char *name, size_t length, unsigned flags,
                         char *buffer, size_t size)
{
    ir_wording_print_name(demangler, name, length, &(ir_wording_style){.flags = flags});
    return finish(demangler, name, length, buffer, size);
}

/* The names of Swift 4.0 and of the Objective-C runtime are written in today's grammar. Other old
 * names are kept, since they do not tell what today's compiler would call the same thing. */
static void write_symbol(ir_demangler *d, ir_node *root, const char *name, size_t length)
{
    if (ir_demangle_is_old(name, length) && name[strlen("_T")] != 't') {
        ir_demangler_put_bytes(d, name, length);
        return;
    }
    if (name[0] == '_' && name[1] == 'T')
        put(d, "$s");
    else
        ir_demangler_put_bytes(d, name, ir_demangle_prefix_length(name, length));
    ir_remangle_tree(d, root);
}

size_t ir_demangler_remangle(ir_demangler *demangler, const char *name, size_t length,
                             unsigned flags, char *buffer, size_t size)
{
    ir_node *root = ir_demangle_name(demangler, name, length, flags);

    if (root != NULL && (flags & IR_DEMANGLE_TYPE))
        ir_remangle_tree(demangler, root);
    else if (root != NULL)
        write_symbol(demangler, root, name, length);
    return finish(demangler, name, length, buffer, size);
}

ir_demangle_status ir_demangler_status(const ir_demangler *demangler)
{
    return demangler->status;
}

size_t ir_demangle(const char *name, unsigned flags, char *buffer, size_t size)
{
    ir_demangler *d = ir_demangler_new();
    size_t length = d != NULL ? ir_demangler_text(d, name, strlen(name), flags, buffer, size)
                              : copy_out(name, strlen(name), buffer, size);

    ir_demangler_free(d);
    return length;
}
