/* The lazy initialisers of globals, as calls that can be differentiated. */
#ifndef IR_AUTODIFF_PREPARE_LAZY_GLOBALS_H
#define IR_AUTODIFF_PREPARE_LAZY_GLOBALS_H

#include "autodiff/analysis/activity.h"

/* Turns each `once` of an initialiser that is active into a test and a call. Gives whether there
 * was any; the analysis then has to be made again. */
bool ir_expose_initializers(const ir_activity *activity);

#endif
