/* The public API, through its installed header alone. */
#include "tests/unit/test.h"

#include <libir/ir.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BINARY "$@convention(thin) (Double, Double) -> Double"
#define ENTRY "bb0(%0 : $Double, %1 : $Double):\n"

static const char product[] =
    "sil [ossa] @product : " BINARY " {\n" ENTRY "  %2 = struct_extract %0, #Double._value\n"
    "  %3 = struct_extract %1, #Double._value\n"
    "  %4 = builtin \"fmul_FPIEEE64\"(%2, %3) : $Builtin.FPIEEE64\n"
    "  %5 = struct $Double (%4)\n"
    "  return %5\n"
    "}\n";

static const char caller[] =
    "sil @product : " BINARY "\n"
    "sil [ossa] @f : " BINARY " {\n" ENTRY "  %2 = function_ref @product : " BINARY "\n"
    "  %3 = apply %2(%0, %1) : " BINARY "\n"
    "  return %3\n"
    "}\n";

static const char leaking[] = "class C {}\n"
                              "sil [ossa] @f : $@convention(thin) (@owned C, Double) -> Double {\n"
                              "bb0(%0 : @owned $C, %1 : $Double):\n"
                              "  return %1\n"
                              "}\n";

static ir_sil *read_text(const char *text)
{
    return ir_sil_read_text("input.sil", text, strlen(text));
}

/* Takes over `text`. */
static bool contains(char *text, const char *part)
{
    bool is_found = text != NULL && strstr(text, part) != NULL;

    free(text);
    return is_found;
}

static const char *first_rule(const ir_sil *sil)
{
    assert_true(ir_sil_error_count(sil) > 0);
    return ir_diagnostic_rule(ir_sil_diagnostic(sil, 0));
}

static void runs_the_pipeline(void **state)
{
    ir_sil *sil = read_text(product);
    size_t length = 0;
    char *text = ir_sil_print(sil, &length);

    (void)state;
    assert_string_equal(text, product);
    assert_int_equal(length, strlen(product));
    free(text);
    assert_false(contains(ir_sil_emit_c(sil, "product", NULL, NULL), "product_gradient("));
    assert_true(ir_sil_differentiate(sil, "product", IR_MODE_REVERSE, NULL, 0));
    assert_true(ir_sil_differentiate(sil, "product", IR_MODE_FORWARD, NULL, 0));
    assert_true(ir_sil_optimise(sil));
    assert_true(ir_sil_verify(sil));
    assert_true(contains(ir_sil_print(sil, NULL), "vjp: @"));
    assert_true(contains(ir_sil_print(sil, NULL), "jvp: @"));
    assert_true(contains(ir_sil_emit_c(sil, "product", "area", NULL), "double area_gradient("));
    assert_null(ir_sil_diagnostic(sil, 0));
    ir_sil_free(sil);
}

static void chooses_parameters(void **state)
{
    static const unsigned second[] = {1}, unordered[] = {1, 0, 1}, absent[] = {2};
    ir_sil *sil = read_text(product);

    (void)state;
    assert_false(ir_sil_differentiate(sil, "product", IR_MODE_REVERSE, absent, 1));
    assert_false(ir_sil_differentiate(sil, NULL, IR_MODE_REVERSE, second, 1));
    assert_false(contains(ir_sil_print(sil, NULL), "witness"));
    assert_true(ir_sil_differentiate(sil, "product", IR_MODE_REVERSE, second, 1));
    assert_true(contains(ir_sil_print(sil, NULL), "[parameters 1]"));
    assert_true(ir_sil_differentiate(sil, "product", IR_MODE_REVERSE, unordered, 3));
    assert_true(contains(ir_sil_print(sil, NULL), "[parameters 0 1]"));
    ir_sil_free(sil);
}

static void links_a_file(void **state)
{
    char path[] = "linked-XXXXXX";
    int descriptor = mkstemp(path);
    ir_sil *sil = read_text(caller);

    (void)state;
    assert_int_equal(write(descriptor, product, strlen(product)), strlen(product));
    close(descriptor);
    assert_false(ir_sil_differentiate(sil, "f", IR_MODE_REVERSE, NULL, 0));
    bool is_linked = ir_sil_link_file(sil, path);

    unlink(path);
    assert_true(is_linked);
    assert_false(ir_sil_link_file(sil, path));
    assert_true(ir_sil_differentiate(sil, "f", IR_MODE_REVERSE, NULL, 0));
    assert_true(ir_sil_optimise(sil));
    assert_true(contains(ir_sil_emit_c(sil, "f", NULL, NULL), "double f_gradient("));
    ir_sil_free(sil);
}

static void refuses_invalid_sil(void **state)
{
    ir_sil *sil = read_text(leaking);

    (void)state;
    assert_int_equal(ir_sil_error_count(sil), 0);
    assert_false(ir_sil_verify(sil));
    const ir_diagnostic *error = ir_sil_diagnostic(sil, 0);

    assert_string_equal(ir_diagnostic_severity(error), "error");
    assert_string_equal(ir_diagnostic_file(error), "input.sil");
    assert_string_equal(ir_diagnostic_function(error), "f");
    assert_non_null(strstr(ir_diagnostic_message(error), "%0"));
    assert_int_equal(ir_diagnostic_line(error), 3);
    assert_int_equal(ir_diagnostic_column(error), 1);
    assert_string_equal(ir_diagnostic_severity(ir_diagnostic_next_note(error)), "note");
    assert_false(ir_sil_differentiate(sil, "f", IR_MODE_REVERSE, NULL, 0));
    assert_string_equal(first_rule(sil), "leak");
    assert_false(ir_sil_optimise(sil));
    assert_string_equal(first_rule(sil), "leak");
    assert_null(ir_sil_emit_c(sil, "f", NULL, NULL));
    assert_string_equal(first_rule(sil), "leak");
    ir_sil_free(sil);
}

static void fails_after_failing_to_read(void **state)
{
    ir_sil *handles[] = {ir_sil_read_file("no/such/file.sil"), read_text("sil @f : {")};

    (void)state;
    for (size_t i = 0; i < sizeof handles / sizeof *handles; i++) {
        assert_string_not_equal(first_rule(handles[i]), "usage");
        assert_false(ir_sil_verify(handles[i]));
        assert_false(ir_sil_optimise(handles[i]));
        assert_null(ir_sil_print(handles[i], NULL));
        assert_string_equal(first_rule(handles[i]), "usage");
        ir_sil_free(handles[i]);
    }
    ir_sil_free(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_the_pipeline),
        cmocka_unit_test(chooses_parameters),
        cmocka_unit_test(links_a_file),
        cmocka_unit_test(refuses_invalid_sil),
        cmocka_unit_test(fails_after_failing_to_read),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
