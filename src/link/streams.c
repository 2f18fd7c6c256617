/* C's `stdout` and `stderr`, which become streams of the model where they are read. */
#include "link/pointers.h"

int ir_stream_read_by(const ir_inst *load)
{
    const ir_inst *source = ir_inst_operand(load, 0)->inst;

    if (source != NULL && source->op == IR_OP_BEGIN_ACCESS)
        source = ir_inst_operand(source, 0)->inst;
    if (source == NULL || source->op != IR_OP_GLOBAL_ADDR)
        return 0;
    ir_name name = ir_inst_symbol(source);

    return strcmp(name, "stdout") == 0 ? 1 : strcmp(name, "stderr") == 0 ? 2 : 0;
}

void ir_lower_stream(const ir_lowering *l, ir_inst *load)
{
    const ir_func *maker =
        ir_linker_definition(l->linker, ir_model_symbol(l->module, IR_MODEL_STANDARD_STREAM));

    if (ir_type_canonical(l->module, maker->type)->signature->results->type != load->results->type)
        return;
    ir_builder b = ir_builder_before(load);
    ir_value *owner = ir_build_string(&b, "");
    ir_value *descriptor =
        ir_build_integer(&b, ir_type_builtin(l->module, "Int64"), ir_stream_read_by(load));

    ir_lowering_replace_uses(l, load->results,
                             ir_linker_call_model(l->linker, &b, IR_MODEL_STANDARD_STREAM,
                                                  (ir_type_list){0}, IR_VALUES(owner, descriptor)));
    ir_inst_remove(load);
}
