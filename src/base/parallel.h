/* Running independent pieces of work on several threads. */
#ifndef IR_BASE_PARALLEL_H
#define IR_BASE_PARALLEL_H

#include <stddef.h>

enum { IR_MAX_THREADS = 64 };

/* `worker` is below the thread count, and no two calls with the same worker overlap, so it can
 * index scratch space. The indices that one worker gets ascend. */
typedef void ir_parallel_work(void *context, size_t index, unsigned worker);

/* Calls `work` once for each index below `count`, and returns when all calls have. The calling
 * thread is worker 0; with a `thread_count` of 0 or 1 it is the only one. */
void ir_parallel_for(size_t count, unsigned thread_count, ir_parallel_work *work, void *context);

/* The number of processors, from 1 to IR_MAX_THREADS. */
unsigned ir_processor_count(void);

/* How many threads to use when `wanted` are asked for; 0 asks for one for each processor. */
unsigned ir_thread_count(unsigned wanted);

#endif
