/* How many instructions of the costly kinds a function has. */
#ifndef IR_COMPARE_COUNTS_H
#define IR_COMPARE_COUNTS_H

#include "ir/function.h"

typedef enum ir_measure {
    IR_MEASURE_INSTRUCTIONS,
    IR_MEASURE_COPIES,
    IR_MEASURE_RETAINS,
    IR_MEASURE_ALLOCATIONS,
    IR_MEASURE_CALLS,
    IR_MEASURE_COUNT
} ir_measure;

typedef struct ir_counts {
    uint32_t of[IR_MEASURE_COUNT];
    uint32_t blocks;
} ir_counts;

/* "instructions", "copies", ... */
const char *ir_measure_name(ir_measure measure);

/* All are zero if `func` is NULL. */
ir_counts ir_func_counts(const ir_func *func);

#endif
