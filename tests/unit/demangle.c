/* The installed demangling interface: its buffers, failures, limits and threads. */
#include "libir/demangle.h"

#include "base/buffer.h"
#include "tests/unit/test.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

enum { TEXT_SIZE = 1 << 14 };

static const char cube[] = "$s1m4cubeyS2dF";
static const char cube_text[] = "m.cube(Swift.Double) -> Swift.Double";

/* The linker sends this program's malloc and realloc here. Once `allocations_left` is 0, they
 * fail; a negative number is no limit. */
static _Thread_local long allocations_left = -1;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__real_realloc(void *memory, size_t size);

static bool may_allocate(void)
{
    return allocations_left < 0 || (allocations_left > 0 && allocations_left-- > 0);
}

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    return may_allocate() ? __real_realloc(memory, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

static ir_demangle_status status_of(const char *name, unsigned flags)
{
    ir_demangler *d = ir_demangler_new();
    size_t length = ir_demangler_text(d, name, strlen(name), flags, NULL, 0);
    ir_demangle_status status = ir_demangler_status(d);

    if (status != IR_DEMANGLE_OK)
        assert_int_equal(length, strlen(name));
    ir_demangler_free(d);
    return status;
}

/* START, then `count` times MIDDLE, then END. */
static char *repeated(const char *start, const char *middle, size_t count, const char *end)
{
    ir_buffer name = {0};

    ir_buffer_add_string(&name, start);
    while (count-- > 0)
        ir_buffer_add_string(&name, middle);
    ir_buffer_add_string(&name, end);
    return ir_buffer_take(&name);
}

static ir_demangle_status status_of_repeated(const char *start, const char *middle, size_t count,
                                             const char *end)
{
    char *name = repeated(start, middle, count, end);
    ir_demangle_status status = status_of(name, 0);

    free(name);
    return status;
}

TEST(writes_as_snprintf_does)
{
    char text[sizeof cube_text + 1];

    assert_int_equal(ir_demangle(cube, 0, NULL, 0), strlen(cube_text));
    for (size_t size = 1; size < sizeof text; size++) {
        memset(text, '#', sizeof text);
        assert_int_equal(ir_demangle(cube, 0, text, size), strlen(cube_text));
        assert_memory_equal(text, cube_text, size - 1);
        assert_int_equal(text[size - 1], '\0');
        assert_int_equal(text[size], '#');
    }
}

TEST(reads_only_the_given_length)
{
    ir_demangler *d = ir_demangler_new();
    char text[TEXT_SIZE];

    ir_demangler_text(d, "$sSiNTA", strlen("$sSiN"), 0, text, sizeof text);
    assert_string_equal(text, "type metadata for Swift.Int");
    ir_demangler_text(d, "$sSi\0N", sizeof "$sSi\0N" - 1, 0, text, sizeof text);
    assert_int_equal(ir_demangler_status(d), IR_DEMANGLE_MALFORMED);
    ir_demangler_free(d);
}

TEST(follows_the_flags)
{
    char text[TEXT_SIZE];

    ir_demangle(cube, IR_DEMANGLE_SIMPLIFIED, text, sizeof text);
    assert_string_equal(text, "cube(_:)");
    ir_demangle("SaySiG", IR_DEMANGLE_TYPE, text, sizeof text);
    assert_string_equal(text, "[Swift.Int]");
    ir_demangle("SaySiG", IR_DEMANGLE_TYPE | IR_DEMANGLE_NO_SUGAR, text, sizeof text);
    assert_string_equal(text, "Swift.Array<Swift.Int>");
    ir_demangle("$sBw", IR_DEMANGLE_TREE, text, sizeof text);
    assert_string_equal(text, "kind=Global\n  kind=BuiltinTypeName, text=\"Builtin.Word\"\n");
}

TEST(says_why_a_name_is_unchanged)
{
    assert_int_equal(status_of("", 0), IR_DEMANGLE_NOT_SWIFT);
    assert_int_equal(status_of("main", 0), IR_DEMANGLE_NOT_SWIFT);
    assert_int_equal(status_of("_TF1m1fFT_T_", 0), IR_DEMANGLE_OK);
    assert_int_equal(status_of("_TIFFOpen", 0), IR_DEMANGLE_NOT_SWIFT);
    assert_int_equal(status_of("_TtC1m", 0), IR_DEMANGLE_MALFORMED);
    assert_int_equal(status_of("$sTB", 0), IR_DEMANGLE_MALFORMED);
    assert_int_equal(status_of("$s9short", 0), IR_DEMANGLE_MALFORMED);
    assert_int_equal(status_of("$s99999999999999999999a", 0), IR_DEMANGLE_MALFORMED);
    assert_int_equal(status_of("$s\001abcdN", 0), IR_DEMANGLE_MALFORMED);
    assert_int_equal(status_of("SiSi", IR_DEMANGLE_TYPE), IR_DEMANGLE_MALFORMED);
}

TEST(limits_nesting_and_length)
{
    assert_int_equal(status_of_repeated("$sSi", "Sg", 200, "N"), IR_DEMANGLE_OK);
    assert_int_equal(status_of_repeated("$sSi", "Sg", 50000, "N"), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("$s1m1fyyF", "TA", 50000, ""), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("_Tt", "M", 50000, "Si"), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("_Tt", "C", 50000, "1m"), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("_T", "PA__T", 200, "PA"), IR_DEMANGLE_OK);
    assert_int_equal(status_of_repeated("_T", "PA__T", 50000, "PA"), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("_Tt", "uRxz", 50000, "Si"), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("_T", "F", 50000, "1m"), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("_TTSf1cl1a", "M", 50000, "Si___TPA"),
                     IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("$s", "S2000i", 1000, ""), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of_repeated("$sSi_", "Si", 50000, "tN"), IR_DEMANGLE_OK);
    assert_int_equal(status_of_repeated("$sSi_", "Si", 500000, "tN"), IR_DEMANGLE_TOO_LARGE);
}

/* Each level is a dictionary whose key and value are the level before. */
TEST(limits_what_substitutions_expand_to)
{
    ir_buffer name = {0};

    ir_buffer_add_string(&name, "$sSiSg");
    for (int level = 0; level < 25; level++)
        ir_buffer_printf(&name, "SDyA2%cG", 'A' + level);
    assert_int_equal(status_of(name.text, 0), IR_DEMANGLE_TOO_LARGE);
    assert_int_equal(status_of(name.text, IR_DEMANGLE_TREE), IR_DEMANGLE_TOO_LARGE);
    ir_buffer_truncate(&name, strlen("$sSiSg") + 8 * strlen("SDyA2AG"));
    assert_int_equal(status_of(name.text, 0), IR_DEMANGLE_OK);
    ir_buffer_free(&name);
}

TEST(survives_each_allocation_failing)
{
    char *name = repeated("$s1m0012vergenza_JFaV_", "SiSg", 1000, "tN");
    size_t length = strlen(name);
    char text[TEXT_SIZE];
    long failures = 0;

    for (;; failures++) {
        allocations_left = failures;
        size_t written = ir_demangle(name, 0, text, sizeof text);

        allocations_left = -1;
        if (written != length)
            break;
        assert_string_equal(text, name);
    }
    assert_true(failures > 10);
    assert_memory_equal(text, "type metadata for (m.verg", strlen("type metadata for (m.verg"));
    free(name);
}

TEST(works_again_after_running_out_of_memory)
{
    ir_demangler *d = ir_demangler_new();
    char text[TEXT_SIZE];

    allocations_left = 0;
    ir_demangler_remangle(d, cube, strlen(cube), 0, text, sizeof text);
    allocations_left = -1;
    assert_int_equal(ir_demangler_status(d), IR_DEMANGLE_NO_MEMORY);
    assert_string_equal(text, cube);
    ir_demangler_text(d, cube, strlen(cube), 0, text, sizeof text);
    assert_string_equal(text, cube_text);
    ir_demangler_free(d);
}

/* The parts in order, each followed by a space; `-` is one that the name lacks. */
static void assert_parts(const char *name, const char *expected)
{
    ir_demangler *d = ir_demangler_new();
    char *longer = repeated(name, "", 0, "TA");
    ir_name_parts *parts = ir_demangler_parts(d, longer, strlen(name));
    ir_buffer found = {0};

    assert_int_equal(ir_demangler_status(d), IR_DEMANGLE_OK);
    free(longer);
    ir_demangler_free(d);
    for (int part = 0; part <= IR_NAME_DERIVATIVE_TO_PARAMETERS; part++) {
        const char *value = ir_name_parts_get(parts, (ir_name_part)part);

        ir_buffer_printf(&found, "%s ", value != NULL ? value : "-");
    }
    assert_string_equal(found.text, expected);
    assert_null(ir_name_parts_get(parts, (ir_name_part)(IR_NAME_DERIVATIVE_TO_PARAMETERS + 1)));
    ir_buffer_free(&found);
    ir_name_parts_free(parts);
}

TEST(gives_the_parts_of_a_declaration)
{
    assert_parts(cube, "m - cube (_:) - function - original - - - - - - - - - ");
    assert_parts("$s1m1AV1BV1xSivgZ",
                 "m A.B x - getter variable static original - - - - - - - - - ");
    assert_parts("$sSi1mE1f2atySi_tFyycfU_",
                 "m Int f (at:) - function - closure - - - - - - - - - ");
    assert_parts("_TMC1m1C", "m - C - - class - data - - - - - - - - - ");
}

TEST(gives_the_parts_of_a_derivative)
{
    assert_parts("sinTJrSpSr", "- - sin - - - - derivative function vjp sin S S - - - - ");
    assert_parts("$s1m1fyxxlFSQRzlWJfSpSr",
                 "m - f (_:) - function - data witness forward $s1m1fyxxlF S S SQRzl - - - ");
    assert_parts("$sSiTJSdSSpSrSUP", "Swift - Int - - structure - thunk "
                                     "subset-thunk differential - SS S - Si - SU ");
    assert_parts("$sSiSbTJOp", "Swift - Int - - structure - thunk "
                               "reordering-thunk pullback - - - - Si Sb - ");
}

TEST(says_why_a_name_has_no_parts)
{
    ir_demangler *d = ir_demangler_new();

    assert_null(ir_demangler_parts(d, "main", strlen("main")));
    assert_int_equal(ir_demangler_status(d), IR_DEMANGLE_NOT_SWIFT);
    assert_null(ir_demangler_parts(d, "$sTB", strlen("$sTB")));
    assert_int_equal(ir_demangler_status(d), IR_DEMANGLE_MALFORMED);
    ir_name_parts_free(NULL);
    ir_demangler_free(d);
}

TEST(gives_all_parts_or_none_when_memory_runs_out)
{
    static const char name[] = "$s1m4cubeyS2dFTJrSpSr";
    ir_name_parts *parts = NULL;
    long failures = 0;

    for (; parts == NULL; failures++) {
        ir_demangler *d = ir_demangler_new();

        allocations_left = failures;
        parts = ir_demangler_parts(d, name, strlen(name));
        allocations_left = -1;
        assert_int_equal(ir_demangler_status(d),
                         parts != NULL ? IR_DEMANGLE_OK : IR_DEMANGLE_NO_MEMORY);
        ir_demangler_free(d);
    }
    assert_true(failures > 3);
    assert_string_equal(ir_name_parts_get(parts, IR_NAME_DERIVATIVE_ORIGINAL), cube);
    ir_name_parts_free(parts);
}

/* Returns its argument if all went well. */
static void *demangle_deep_names(void *deep)
{
    char text[TEXT_SIZE];
    bool is_right = true;

    for (int i = 0; i < 50; i++) {
        ir_demangle(cube, 0, text, sizeof text);
        is_right &= strcmp(text, cube_text) == 0;
        ir_demangle(deep, 0, text, sizeof text);
        is_right &= strncmp(text, "[[[", 3) == 0;
    }
    return is_right ? deep : NULL;
}

TEST(runs_on_several_threads)
{
    char *deep = repeated("$sSi", "XSa", 380, "");
    pthread_t threads[4];

    for (size_t i = 0; i < IR_COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, demangle_deep_names, deep), 0);
    for (size_t i = 0; i < IR_COUNT_OF(threads); i++) {
        void *result;

        assert_int_equal(pthread_join(threads[i], &result), 0);
        assert_ptr_equal(result, deep);
    }
    free(deep);
}

static uint32_t next_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

/* Whatever a damaged name still means, mangling it again keeps that meaning. */
TEST(remangling_keeps_the_meaning_of_damaged_names)
{
    static const char *const names[] = {
        "$s1m5StackV4push_5labelyx_SStKF",
        "$s1m1fyS2d_xt16_Differentiation14DifferentiableRzlFAcDRzlTJrSUpSr",
        "$sSa1mSQRzlE5InnerVySi_SDySSxGSgGMa",
        "$s1m1SVS2dIegnr_ACS2dIegydo_TRTATQ0_",
    };
    static const char letters[] = "ABCDEFGIKMOPQRSTVXYZacdefgilmnpqrstuvxyz_012";
    ir_demangler *d = ir_demangler_new();
    uint32_t seed = 1;
    size_t checked = 0;

    for (size_t i = 0; i < 20000; i++) {
        char name[128], again[TEXT_SIZE], before[TEXT_SIZE], after[TEXT_SIZE];
        size_t length = strlen(names[i % IR_COUNT_OF(names)]);

        memcpy(name, names[i % IR_COUNT_OF(names)], length);
        name[2 + next_random(&seed) % (length - 2)] = letters[next_random(&seed) % strlen(letters)];
        ir_demangler_text(d, name, length, 0, before, sizeof before);
        if (ir_demangler_status(d) != IR_DEMANGLE_OK)
            continue;
        length = ir_demangler_remangle(d, name, length, 0, again, sizeof again);
        assert_int_equal(ir_demangler_status(d), IR_DEMANGLE_OK);
        ir_demangler_text(d, again, length, 0, after, sizeof after);
        assert_string_equal(after, before);
        checked++;
    }
    assert_true(checked > 2000);
    ir_demangler_free(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_as_snprintf_does),
        cmocka_unit_test(reads_only_the_given_length),
        cmocka_unit_test(follows_the_flags),
        cmocka_unit_test(says_why_a_name_is_unchanged),
        cmocka_unit_test(limits_nesting_and_length),
        cmocka_unit_test(limits_what_substitutions_expand_to),
        cmocka_unit_test(survives_each_allocation_failing),
        cmocka_unit_test(works_again_after_running_out_of_memory),
        cmocka_unit_test(gives_the_parts_of_a_declaration),
        cmocka_unit_test(gives_the_parts_of_a_derivative),
        cmocka_unit_test(says_why_a_name_has_no_parts),
        cmocka_unit_test(gives_all_parts_or_none_when_memory_runs_out),
        cmocka_unit_test(runs_on_several_threads),
        cmocka_unit_test(remangling_keeps_the_meaning_of_damaged_names),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
