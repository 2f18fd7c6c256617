/* The public view of diagnostics. An ir_diagnostic is an ir_diag under an opaque name. */
#include "api/sil.h"

static const ir_diag *inside(const ir_diagnostic *diagnostic)
{
    return (const ir_diag *)diagnostic;
}

size_t ir_sil_error_count(const ir_sil *sil)
{
    return ir_diags_error_count(&sil->diags);
}

const ir_diagnostic *ir_sil_diagnostic(const ir_sil *sil, size_t index)
{
    if (index >= ir_diags_count(&sil->diags))
        return NULL;
    return (const ir_diagnostic *)ir_diags_get(&sil->diags, index);
}

const ir_diagnostic *ir_diagnostic_next_note(const ir_diagnostic *diagnostic)
{
    return (const ir_diagnostic *)inside(diagnostic)->next_note;
}

const char *ir_diagnostic_severity(const ir_diagnostic *diagnostic)
{
    return ir_severity_name(inside(diagnostic)->severity);
}

const char *ir_diagnostic_rule(const ir_diagnostic *diagnostic)
{
    return inside(diagnostic)->rule;
}

const char *ir_diagnostic_message(const ir_diagnostic *diagnostic)
{
    return inside(diagnostic)->message;
}

const char *ir_diagnostic_function(const ir_diagnostic *diagnostic)
{
    return inside(diagnostic)->function;
}

const char *ir_diagnostic_file(const ir_diagnostic *diagnostic)
{
    return inside(diagnostic)->file;
}

unsigned ir_diagnostic_line(const ir_diagnostic *diagnostic)
{
    return inside(diagnostic)->line;
}

unsigned ir_diagnostic_column(const ir_diagnostic *diagnostic)
{
    return inside(diagnostic)->column;
}
