/* The table of top-level forms as data. */
#include "ir/item.h"

#include "ir/phrases.h"

const ir_form_row *ir_form_describe(ir_form form)
{
    static const ir_form_row rows[IR_FORM_COUNT] = {
#define IR_FORM(form, keyword, format) {keyword, format},
#include "ir/forms.def"
#undef IR_FORM
    };

    return &rows[form];
}

ir_inst ir_record_as_parts(const ir_record *record)
{
    return (ir_inst){.fields = (ir_field *)record->fields, .field_count = record->field_count};
}
