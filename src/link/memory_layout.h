/* Where Swift keeps a value's bytes on a 64-bit machine. */
#ifndef IR_LINK_MEMORY_LAYOUT_H
#define IR_LINK_MEMORY_LAYOUT_H

#include "ir/function.h"
#include "ir/types/type.h"

enum { IR_UNKNOWN_BYTES = -2 }; /* as the model's key paths have it */

int64_t ir_memory_size(ir_module *module, const ir_type *type);
int64_t ir_memory_stride(ir_module *module, const ir_type *type);
/* Of a part of a struct or a tuple. */
int64_t ir_memory_offset(ir_module *module, const ir_type *type, uint32_t part);

/* Whether the builtin asks for the size, the stride or the alignment of a type. */
bool ir_builtin_measures(const ir_inst *builtin);

#endif
