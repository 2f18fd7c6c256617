/* The back ends agree: whatever ir2c compiles can also be run, optimised and linearised, or is
 * listed here. A listed instruction that gains support fails too, so the lists stay true. */
#include "autodiff/analysis/linear.h"
#include "cgen/cgen.h"
#include "interp/machine.h"
#include "opt/ownership/ownership.h"
#include "prelude/prelude.h"
#include "tests/unit/test.h"

static const char not_run[] =
    /* A slot holds no raw address. */
    "index_raw_pointer ref_to_raw_pointer ";

/* What runs, and yet has no writer in C. None of it reaches the C generator. */
static const char lowered_before_c[] =
    /* By the lowering of raw SIL */
    "assign mark_uninitialized mark_function_escape tuple_addr_constructor "
    /* By the linker, as an old spelling */
    "debug_value_addr "
    /* By the linker, for noncopyable values */
    "mark_unresolved_move_addr mark_unresolved_non_copyable_value copyable_to_moveonlywrapper "
    "moveonlywrapper_to_copyable copyable_to_moveonlywrapper_addr moveonlywrapper_to_copyable_addr "
    "moveonlywrapper_to_copyable_box "
    /* By the linker, within the limits on dynamic types */
    "existential_metatype open_existential_addr open_existential_box open_existential_metatype "
    "open_existential_ref ";

/* A function with one of these keeps its ownership as written. */
static const char not_stripped[] =
    /* Raw SIL's lowering removes these first. */
    "begin_access end_access "
    /* Only SIL without ownership has these. */
    "strong_retain strong_release retain_value release_value retain_value_addr "
    "release_value_addr "
    /* The rest have no role. */
    "specify_test increment_profiler_counter merge_isolation_region begin_unpaired_access "
    "end_unpaired_access is_escaping_closure destroy_not_escaped_closure unowned_retain "
    "unowned_release unmanaged_retain_value unmanaged_release_value strong_copy_weak_value "
    "weak_copy_value unowned_to_ref "
    "dealloc_stack_ref debug_step ignored_use end_lifetime begin_dealloc_ref end_init_let_ref "
    "mark_dependence_addr begin_cow_mutation end_cow_mutation end_cow_mutation_addr "
    "unchecked_ownership unchecked_ownership_conversion unchecked_bitwise_cast "
    "unchecked_value_cast ";

/* These are opaque steps, which are refused where a tangent would pass through them. */
static const char not_linearized[] =
    /* Allocation and reference counting */
    "alloc_box alloc_existential_box alloc_global dealloc_stack_ref "
    "dealloc_ref dealloc_partial_ref dealloc_box dealloc_existential_box strong_retain "
    "strong_release retain_value release_value retain_value_addr release_value_addr "
    "begin_dealloc_ref end_init_let_ref begin_cow_mutation end_cow_mutation destroy_value "
    /* Literals, functions and metatypes */
    "integer_literal string_literal function_ref class_method super_method witness_method "
    "convert_escape_to_noescape thin_to_thick_function differentiable_function "
    "differentiable_function_extract differentiability_witness_function metatype value_metatype "
    /* Control and debugging */
    "cond_br switch_value cond_fail unreachable throw throw_addr unwind debug_step "
    "specify_test increment_profiler_counter merge_isolation_region begin_unpaired_access "
    "end_unpaired_access is_escaping_closure destroy_not_escaped_closure "
    "unowned_retain unowned_release unmanaged_retain_value unmanaged_release_value "
    /* Pointers, casts and selections */
    "index_raw_pointer ref_to_raw_pointer bind_memory rebind_memory "
    "unchecked_ownership init_existential_metatype select_enum select_enum_addr ";

static bool has_word(const char *text, const char *word)
{
    for (const char *at = strstr(text, word); at != NULL; at = strstr(at + 1, word))
        if ((at == text || at[-1] == ' ') && strchr(" }", at[strlen(word)]) != NULL)
            return true;
    return false;
}

static void assert_covers(bool (*supports)(ir_op), const char *exceptions)
{
    for (ir_op op = 0; op < IR_OP_COUNT; op++) {
        bool is_missing = ir_op_can_be_compiled(op) && !supports(op);

        if (is_missing != has_word(exceptions, ir_op_name(op)))
            fail_msg("%s is %s", ir_op_name(op), is_missing ? "not supported" : "no exception");
    }
}

static bool can_be_stripped(ir_op op)
{
    return ir_op_role(op) != IR_ROLE_OPAQUE;
}

TEST(what_compiles_runs)
{
    assert_covers(ir_op_can_be_run, not_run);
}

TEST(what_runs_compiles)
{
    for (ir_op op = 0; op < IR_OP_COUNT; op++) {
        bool is_missing = ir_op_can_be_run(op) && !ir_op_can_be_compiled(op);

        if (is_missing != has_word(lowered_before_c, ir_op_name(op)))
            fail_msg("%s is %s", ir_op_name(op), is_missing ? "not compiled" : "no exception");
    }
}

TEST(what_compiles_is_optimised)
{
    assert_covers(can_be_stripped, not_stripped);
}

TEST(what_compiles_is_linearised)
{
    assert_covers(ir_op_can_be_linearized, not_linearized);
}

TEST(each_flag_belongs_to_an_instruction)
{
    for (ir_flag flag = 0; flag < IR_FLAG_COUNT; flag++) {
        bool is_known = false;

        for (ir_op op = 0; op < IR_OP_COUNT; op++)
            is_known |= has_word(ir_op_describe(op)->format, ir_flag_spelling(flag));
        if (!is_known)
            fail_msg("no format has [%s]", ir_flag_spelling(flag));
    }
}

TEST(the_model_has_each_function_that_c_calls)
{
    ir_module *module = ir_module_new();
    ir_diags diags = {0};

    for (ir_model_function function = 0; function < IR_MODEL_FUNCTION_COUNT; function++)
        if (ir_prelude_function(module, ir_model_symbol(module, function), &diags) == NULL)
            fail_msg("the model lacks %s", ir_model_symbol(module, function));
    ir_diags_free(&diags);
    ir_module_free(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_compiles_runs),
        cmocka_unit_test(what_runs_compiles),
        cmocka_unit_test(what_compiles_is_optimised),
        cmocka_unit_test(what_compiles_is_linearised),
        cmocka_unit_test(each_flag_belongs_to_an_instruction),
        cmocka_unit_test(the_model_has_each_function_that_c_calls),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
