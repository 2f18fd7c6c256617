/* Marks the functions of the public API. The shared library exports nothing else. */
#ifndef LIBIR_EXPORT_H
#define LIBIR_EXPORT_H

#if defined(__GNUC__)
#define IR_API __attribute__((visibility("default")))
#else
#define IR_API
#endif

#endif
