/* The names of symbols as the rest of the library uses them, and the tables behind them. */
#include "mangle/names.h"

#include "base/memory.h"
#include "mangle/demangler.h"
#include "mangle/derivative.h"
#include "tests/unit/test.h"

#include <stdlib.h>

static void assert_and_free(char *text, const char *expected)
{
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

TEST(gives_the_text)
{
    assert_and_free(ir_symbol_text("$s1m1fyS2dF"), "m.f(Swift.Double) -> Swift.Double");
    assert_and_free(ir_symbol_simplified_text("$s1m1fyS2dF.2"), "f(_:)");
    assert_and_free(ir_symbol_text("sin"), "sin");
}

TEST(matches_the_names_a_user_writes)
{
    static const struct {
        const char *symbol;
        const char *matching[5];
        const char *others[5];
    } cases[] = {
        {"$s1m4lossyS2d_SdtF",
         {"loss", "loss(_:_:)", "m.loss", "m.loss(_:_:)", "$s1m4lossyS2d_SdtF"},
         {"oss", "loss(_:)", "n.loss", ".loss", "m"}},
        {"$s1m1SV1xSdvM",
         {"x", "S.x", "S.x.modify", "m.S.x.modify"},
         {"S.x.getter", "modify", "m.x", "S", ""}},
        {"$s1m1SV6method2atS2d_tF", {"S.method(at:)", "method"}, {"S.method(_:)", "(at:)"}},
        {"$s1m1SV1aACSd_tcfC", {"S.init(a:)", "S.init", "init"}, {"S.init()", "S"}},
        {"$s1m1SVySdSicig", {"S.subscript.getter", "S.subscript(_:).getter"}, {"S.getter"}},
        {"$sSd1moiyS2d_SdtFZ", {"Double.*", "*(_:_:)"}, {"Float.*"}},
        {"$s1m3zzloiyS2i_SitF", {"..<", "m...<"}, {"<", ".<"}},
        {"$sSa1mE3sumSdyF", {"Array.sum", "m.Array.sum()"}, {"m.sum"}},
        {"$s1m5outeryyF5innerL_yyF", {"outer.inner", "inner()"}, {"outer"}},
        {"$s1m6hidden33_0123456789ABCDEF0123456789ABCDEFLLyyF", {"hidden"}, {"m"}},
        {"sinTJrSpSr", {"sin"}, {"in"}},
    };

    for (size_t i = 0; i < IR_COUNT_OF(cases); i++) {
        for (size_t j = 0; j < IR_COUNT_OF(cases[i].matching); j++) {
            if (cases[i].matching[j] != NULL)
                assert_true(ir_symbol_matches(cases[i].symbol, cases[i].matching[j]));
            if (cases[i].others[j] != NULL)
                assert_false(ir_symbol_matches(cases[i].symbol, cases[i].others[j]));
        }
    }
}

TEST(tells_an_original_from_what_comes_of_it)
{
    static const struct {
        const char *symbol;
        ir_symbol_role role;
    } cases[] = {
        {"$s1m1fyyF", IR_SYMBOL_ORIGINAL},
        {"$s1m1SV1fyyFZ", IR_SYMBOL_ORIGINAL},
        {"$s1m1fSdvg", IR_SYMBOL_ORIGINAL},
        {"f", IR_SYMBOL_ORIGINAL},
        {"$s1m1fyyFyycfU_", IR_SYMBOL_CLOSURE},
        {"$s1m1fyySiFfA_", IR_SYMBOL_INITIAL_VALUE},
        {"$s1m1fyyFTJrSpSr", IR_SYMBOL_DERIVATIVE},
        {"$s1m1fyyF.2TJrSpSr", IR_SYMBOL_DERIVATIVE},
        {"$s1m1fyyxlFSi_Tg5", IR_SYMBOL_SPECIALIZATION},
        {"$s1m1fyyFTA", IR_SYMBOL_THUNK},
        {"$s1m1SVAA1PA2aDP1fyyFTW", IR_SYMBOL_THUNK},
        {"$s1m1fyyFTJrSpSr.2", IR_SYMBOL_SUFFIXED},
        {"f.2", IR_SYMBOL_SUFFIXED},
        {"$s1m1fSdvp", IR_SYMBOL_DATA},
        {"$s1m1fVN", IR_SYMBOL_DATA},
    };

    for (size_t i = 0; i < IR_COUNT_OF(cases); i++) {
        assert_int_equal(ir_symbol_role_of(cases[i].symbol), cases[i].role);
        assert_true(ir_symbol_matches(cases[i].symbol, "f"));
    }
}

TEST(gives_the_parts)
{
    ir_symbol_parts *parts = ir_symbol_parts_of("$s1m5OuterV5InnerCfD");

    assert_string_equal(parts->module, "m");
    assert_string_equal(parts->context, "Outer.Inner");
    assert_string_equal(parts->kind, "deallocator");
    assert_string_equal(parts->path, "m.Outer.Inner.deinit");
    free(parts);
    parts = ir_symbol_parts_of("$sSo3sinyS2dFTo");
    assert_string_equal(parts->module, "__C");
    assert_string_equal(parts->name, "sin");
    free(parts);
    parts = ir_symbol_parts_of("$sSi_SbtN");
    assert_string_equal(parts->name, "");
    free(parts);
}

TEST(builds_and_splits_derivative_names)
{
    static const char *const originals[] = {
        "$s1m1fyS2dF", "$s1m1fyS2dFTJfSpSr", "$s1m1fyS2dF.2", "$s1m1fyyxlFSi_Tg5", "sin", "sin.2"};

    for (size_t i = 0; i < IR_COUNT_OF(originals); i++) {
        char *symbol = ir_symbol_of_derivative(
            &(ir_symbol_derivative){originals[i], IR_SYMBOL_PULLBACK, "SUS", "US"});
        ir_symbol_derivative *parts = ir_symbol_derivative_of(symbol);

        assert_string_equal(symbol + strlen(originals[i]), "TJpSUSpUSr");
        assert_string_equal(parts->original, originals[i]);
        assert_int_equal(parts->kind, IR_SYMBOL_PULLBACK);
        assert_string_equal(parts->parameters, "SUS");
        assert_string_equal(parts->results, "US");
        free(parts);
        free(symbol);
    }
    assert_null(ir_symbol_derivative_of("$s1m1fyS2dF"));
    assert_null(ir_symbol_derivative_of("$s1m1fyS2dFTJrSpSr.2"));
    assert_null(ir_symbol_derivative_of("$s1m1fyS2dFTJVrSpSr"));
}

TEST(builds_thunk_names_with_shared_substitutions)
{
    ir_symbol_derivative vjp = {"$s1m1SV1fyS2dF", IR_SYMBOL_VJP, "SS", "S"};

    assert_and_free(ir_symbol_of_subset_thunk(&vjp, "1m1SVSdIegyd_", "US"),
                    "$s1m1SV1fyS2dFACSdIegyd_TJSrSSpSrUSP");
    assert_and_free(
        ir_symbol_of_reordering_thunk(IR_SYMBOL_PULLBACK, "Sd1m1SVIegyd_", "1m1SVSdIegyd_"),
        "$sSd1m1SVIegyd_ACSdIegyd_TJOp");
    assert_null(ir_symbol_of_reordering_thunk(IR_SYMBOL_PULLBACK, "SdIegyd_", "Sd"));
}

TEST(counts_parameters_and_results_where_the_symbol_tells)
{
    static const struct {
        const char *symbol;
        size_t parameters, results;
    } cases[] = {
        {"$s1m1fyS2d_SdtF", 2, 1},
        {"$s1m1SV1fyS2dF", 2, 1},
        {"$s1m1SV1xSdvg", 1, 1},
        {"$s1m1SV1xSdvs", 2, 1},
        {"$s1m1SVySdSiciM", 2, 1},
        {"$s1m1fyS2dz_SdtF", 2, 2},
        {"$s1m1fySd_SdtSdF", 1, 2},
        {"$s1m1fyyFS2dcfU_", 0, 0},
        {"$s1m1fyyF1gL_yS2dF", 0, 0},
        {"$s1m1fyS2dFTJrSpSr", 0, 0},
        {"sin", 0, 1},
    };

    for (size_t i = 0; i < IR_COUNT_OF(cases); i++) {
        ir_derivative_counts counts = ir_derivative_counts_of(cases[i].symbol);

        assert_int_equal(counts.parameters, cases[i].parameters);
        assert_int_equal(counts.results, cases[i].results);
    }
}

/* This fails if one spelling starts another, or if the trie has too few states. */
TEST(each_operator_leads_to_its_rule)
{
    ir_demangler *d = ir_demangler_new();

    for (size_t i = 0; i < ir_grammar_rule_count; i++) {
        const char *spelling = ir_grammar_rules[i].spelling;
        size_t state = 0;

        for (const char *c = spelling; *c != '\0'; c++) {
            assert_true(state < GRAMMAR_STATE_LIMIT);
            state = d->grammar.next[state][(unsigned char)*c];
        }
        assert_int_equal(state, *spelling != '\0' ? GRAMMAR_STATE_LIMIT + i : 0);
    }
    ir_demangler_free(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_text),
        cmocka_unit_test(matches_the_names_a_user_writes),
        cmocka_unit_test(tells_an_original_from_what_comes_of_it),
        cmocka_unit_test(gives_the_parts),
        cmocka_unit_test(builds_and_splits_derivative_names),
        cmocka_unit_test(builds_thunk_names_with_shared_substitutions),
        cmocka_unit_test(counts_parameters_and_results_where_the_symbol_tells),
        cmocka_unit_test(each_operator_leads_to_its_rule),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
