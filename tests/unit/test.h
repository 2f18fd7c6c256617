/* cmocka, after the headers that it expects. */
#ifndef IR_TESTS_TEST_H
#define IR_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Begins a test that needs no state: `TEST(name) { ... }`. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
