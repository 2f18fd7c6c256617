/* The view of a module, through its installed header alone. */
#include "tests/unit/test.h"

#include <libir/module.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TAKE "$@convention(thin) (@owned Node, @inout Int) -> @out [Swift.Int]"

static const char sample[] =
    "sil_stage canonical\n"
    "class Node { func next() }\n"
    "enum Way { case left(Int), right, up }\n"
    "sil hidden [noinline] @take : " TAKE "\n"
    "sil_scope 1 { loc \"a \\\"b\\\".swift\":3:6 parent @f : $@convention(thin) () -> () }\n"
    "sil_scope 2 { loc \"c.swift\":9:1 parent @take : " TAKE " inlined_at 1 }\n"
    "sil [ossa] @f : $@convention(thin) (@guaranteed Node, Way, @inout Int) -> Int {\n"
    "bb0(%node : @guaranteed $Node, %way : $Way, %slot : $*Int):\n" /* line 8 */
    "  %copy = copy_value %node, loc \"d.swift\":4:5, scope 1\n"
    "  %out = alloc_stack $Array<Int>, loc \"c.swift\":10:2, scope 2\n"
    "  %take = function_ref @take : " TAKE "\n"
    "  apply %take(%out, %copy, %slot) : " TAKE "\n"
    "  destroy_addr %out\n"
    "  dealloc_stack %out\n"
    "  switch_enum %way, case #Way.left!enumelt: left, case #Way.up!enumelt: up, default other\n"
    "left(%n : $Int):\n"
    "  store %n to [trivial] %slot\n"
    "  br join(%n)\n"
    "up:\n"
    "  br join(undef : $Int)\n"
    "other:\n"
    "  unreachable\n"
    "orphan:\n"
    "  unreachable\n"
    "join(%result : $Int):\n"
    "  return %result\n"
    "}\n"
    "sil_global @g : $Int\n"
    "sil_vtable Node {\n"
    "  #Node.next: @take [override]\n"
    "}\n";

static ir_sil_module *view(const char *text)
{
    ir_sil *sil = ir_sil_read_text("input.sil", text, strlen(text));
    ir_sil_module *module = ir_sil_module_new(sil);

    ir_sil_free(sil);
    return module;
}

static int open_sample(void **state)
{
    return (*state = view(sample)) == NULL;
}

static int close_sample(void **state)
{
    ir_sil_module_free(*state);
    return 0;
}

static const ir_sil_function *f(void **state)
{
    return ir_sil_module_find_function(*state, "f");
}

static const ir_sil_inst *inst(void **state, const char *opcode)
{
    const ir_sil_inst *found;

    for (size_t i = 0; (found = ir_sil_function_inst(f(state), i)) != NULL; i++)
        if (strcmp(ir_sil_inst_opcode(found), opcode) == 0)
            break;
    assert_non_null(found);
    return found;
}

static const char *operand_name(const ir_sil_inst *user, const char *role, size_t index)
{
    return ir_sil_value_name(ir_sil_operand_value(ir_sil_inst_operand(user, role, index)));
}

static const char *field_text(const ir_sil_inst *user, const char *role, size_t index)
{
    return ir_sil_field_text(ir_sil_inst_field(user, role, index));
}

#define ASSERT_PLACE(function, handle, file, expected_line, expected_column) \
    do {                                                                     \
        unsigned line, column;                                               \
        assert_string_equal(function(handle, &line, &column), file);         \
        assert_int_equal(line, expected_line);                               \
        assert_int_equal(column, expected_column);                           \
    } while (0)

TEST(lists_functions)
{
    const ir_sil_function *take = ir_sil_module_function(*state, 0);

    assert_string_equal(ir_sil_module_stage(*state), "canonical");
    assert_int_equal(ir_sil_module_function_count(*state), 2);
    assert_ptr_equal(ir_sil_module_find_function(*state, "@take"), take);
    assert_null(ir_sil_module_find_function(*state, "absent"));
    assert_ptr_equal(ir_sil_function_module(take), *state);
    assert_string_equal(ir_sil_function_symbol(take), "take");
    assert_string_equal(ir_sil_function_linkage(take), "hidden");
    assert_string_equal(ir_sil_function_attribute(take, 0), "noinline");
    assert_null(ir_sil_function_attribute(take, 1));
    assert_null(ir_sil_function_block(take, 0));
    assert_int_equal(ir_sil_function_index(f(state)), 1);
    assert_string_equal(ir_sil_function_attribute(f(state), 0), "ossa");
    assert_int_equal(ir_sil_function_block_count(f(state)), 6);
    assert_int_equal(ir_sil_function_inst_count(f(state)), 13);
    assert_int_equal(ir_sil_function_value_count(f(state)), 10);
    for (size_t i = 0; i < 10; i++)
        assert_int_equal(ir_sil_value_index(ir_sil_function_value(f(state), i)), i);
}

TEST(names_operands_and_fields)
{
    const ir_sil_inst *store = inst(state, "store"), *call = inst(state, "apply");
    const ir_sil_field *symbol = ir_sil_inst_field(inst(state, "function_ref"), NULL, 0);

    assert_string_equal(ir_sil_inst_text(store), "store %n to [trivial] %slot");
    assert_string_equal(operand_name(store, "source", 0), "n");
    assert_string_equal(operand_name(store, "destination", 0), "slot");
    assert_string_equal(field_text(store, "flags", 0), "trivial");
    assert_null(ir_sil_inst_operand(store, "source", 1));
    assert_null(ir_sil_inst_operand(store, "callee", 0));
    assert_string_equal(operand_name(call, NULL, 0), "take");
    assert_string_equal(operand_name(call, "arguments", 2), "slot");
    assert_int_equal(ir_sil_operand_index(ir_sil_inst_operand(call, "arguments", 2)), 3);
    assert_string_equal(ir_sil_operand_role(ir_sil_inst_operand(call, NULL, 0)), "callee");
    assert_string_equal(ir_sil_field_role(symbol), "function");
    assert_string_equal(ir_sil_field_kind(symbol), "symbol");
    assert_string_equal(ir_sil_field_text(symbol), "take");
    assert_null(ir_sil_field_type(symbol));
    assert_true(ir_sil_inst_is(call, "call"));
    assert_false(ir_sil_inst_is(call, "pure") || ir_sil_inst_is(call, "unknown"));
    assert_false(ir_sil_inst_is(call, "no such trait"));
}

TEST(counts_roles_that_alternate)
{
    ir_sil_module *module = view("sil @f : $@convention(thin) (Int, Int, Int, Int) -> Int {\n"
                                 "bb0(%a : $Int, %b : $Int, %c : $Int, %d : $Int):\n"
                                 "  %r = select_value %a : $Int, case %a: %b, case %c: %d : $Int\n"
                                 "  return %r : $Int\n"
                                 "}\n");
    const ir_sil_inst *select = ir_sil_function_inst(ir_sil_module_function(module, 0), 0);

    assert_string_equal(operand_name(select, "cases", 1), "c");
    assert_string_equal(operand_name(select, "values", 1), "d");
    assert_null(ir_sil_inst_operand(select, "values", 2));
    assert_null(ir_sil_value_ownership(ir_sil_inst_result(select, 0)));
    ir_sil_module_free(module);
}

TEST(connects_values_and_uses)
{
    const ir_sil_value *out = ir_sil_inst_result(inst(state, "alloc_stack"), 0);
    const ir_sil_block *up = ir_sil_function_block(f(state), 2);
    const ir_sil_operand *passed = ir_sil_inst_operand(ir_sil_block_terminator(up), NULL, 0);

    assert_ptr_equal(ir_sil_value_inst(out), inst(state, "alloc_stack"));
    assert_ptr_equal(ir_sil_value_use(out, 0), ir_sil_inst_operand(inst(state, "apply"), NULL, 1));
    assert_ptr_equal(ir_sil_operand_inst(ir_sil_value_use(out, 2)), inst(state, "dealloc_stack"));
    assert_null(ir_sil_value_use(out, 3));
    assert_null(ir_sil_value_name(ir_sil_inst_result(inst(state, "apply"), 0)));
    assert_string_equal(ir_sil_value_name(ir_sil_operand_destination(passed)), "result");
    assert_null(ir_sil_value_block(ir_sil_operand_value(passed)));
    assert_ptr_equal(ir_sil_value_use(ir_sil_operand_value(passed), 0), passed);
    assert_string_equal(ir_sil_type_text(ir_sil_value_type(ir_sil_operand_value(passed))), "Int");
}

TEST(knows_control_flow)
{
    const ir_sil_block *entry = ir_sil_function_block(f(state), 0);
    const ir_sil_block *left = ir_sil_block_successor(entry, NULL, 0);
    const ir_sil_block *orphan = ir_sil_function_block(f(state), 4);
    const ir_sil_block *join = ir_sil_block_successor(left, "target", 0);

    assert_string_equal(ir_sil_block_name(ir_sil_block_successor(entry, "targets", 1)), "up");
    assert_string_equal(field_text(ir_sil_block_terminator(entry), "cases", 1), "Way.up!enumelt");
    assert_string_equal(ir_sil_block_name(ir_sil_block_successor(entry, "default", 0)), "other");
    assert_int_equal(ir_sil_block_index(join), 5);
    assert_ptr_equal(ir_sil_block_inst(left, 0), inst(state, "store"));
    assert_int_equal(ir_sil_inst_index(inst(state, "store")), 7);
    assert_ptr_equal(ir_sil_block_predecessor(join, 0), left);
    assert_null(ir_sil_block_predecessor(join, 2));
    assert_ptr_equal(ir_sil_block_immediate_dominator(join), entry);
    assert_null(ir_sil_block_immediate_dominator(entry));
    assert_true(ir_sil_block_dominates(entry, join) && ir_sil_block_dominates(join, join));
    assert_false(ir_sil_block_dominates(left, join) || ir_sil_block_dominates(orphan, orphan));
    assert_true(ir_sil_inst_dominates(inst(state, "copy_value"), inst(state, "apply")));
    assert_false(ir_sil_inst_dominates(inst(state, "apply"), inst(state, "copy_value")));
    assert_false(ir_sil_inst_dominates(inst(state, "store"), inst(state, "return")));
}

TEST(knows_ownership)
{
    const ir_sil_inst *call = inst(state, "apply");
    const ir_sil_value *node = ir_sil_function_value(f(state), 0);
    const ir_sil_operand *copy = ir_sil_inst_operand(call, "arguments", 1);

    assert_string_equal(ir_sil_value_ownership(node), "guaranteed");
    assert_string_equal(ir_sil_operand_ownership(ir_sil_value_use(node, 0)), "read");
    assert_null(ir_sil_operand_convention(ir_sil_value_use(node, 0)));
    assert_string_equal(ir_sil_value_ownership(ir_sil_operand_value(copy)), "owned");
    assert_string_equal(ir_sil_operand_ownership(copy), "consume");
    assert_string_equal(ir_sil_operand_convention(copy), "owned");
    assert_null(ir_sil_operand_convention(ir_sil_inst_operand(call, "callee", 0)));
    assert_string_equal(ir_sil_operand_convention(ir_sil_inst_operand(call, NULL, 1)), "out");
    assert_string_equal(ir_sil_operand_ownership(ir_sil_inst_operand(call, NULL, 1)), "none");
}

TEST(takes_types_apart)
{
    const ir_sil_type *take = ir_sil_function_type(ir_sil_module_function(*state, 0));
    const ir_sil_type *out = ir_sil_type_element(take, 0), *array = ir_sil_type_element(out, 0);
    const ir_sil_inst *slot = inst(state, "alloc_stack");

    assert_string_equal(ir_sil_type_kind(take), "function");
    assert_string_equal(ir_sil_type_convention(take, 2), "inout");
    assert_null(ir_sil_type_convention(take, 3));
    assert_null(ir_sil_type_element(take, (size_t)-1));
    assert_string_equal(ir_sil_type_kind(ir_sil_type_element(take, 1)), "class");
    assert_string_equal(ir_sil_type_text(ir_sil_type_result(take)), "()");
    assert_string_equal(ir_sil_type_kind(out), "address");
    assert_ptr_equal(out, ir_sil_value_type(ir_sil_inst_result(slot, 0)));
    assert_ptr_equal(array, ir_sil_field_type(ir_sil_inst_field(slot, "type", 0)));
    assert_string_equal(ir_sil_type_kind(array), "struct");
    assert_string_equal(ir_sil_type_name(array), "Array");
    assert_string_equal(ir_sil_type_text(ir_sil_type_element(array, 0)), "Int");
    assert_null(ir_sil_type_result(array));
}

static void spell(char *out, const ir_sil_type *type)
{
    const char *name = ir_sil_type_name(type);
    const ir_sil_type *element;

    sprintf(out + strlen(out), "(%s %s", ir_sil_type_kind(type), name != NULL ? name : "-");
    for (size_t i = 0; (element = ir_sil_type_element(type, i)) != NULL; i++)
        spell(out, element);
    sprintf(out + strlen(out), ")");
}

TEST(reaches_every_part_of_a_type_and_ends)
{
    ir_sil_module *module =
        view("protocol P {}\nclass C {}\nstruct O<T> {\n  struct I<U> {}\n}\n"
             "sil_global @g : $(any P, any C & P, O<any P>.I<C>, @sil_weak Optional<C>)\n");
    const ir_sil_field *field = ir_sil_record_field(ir_sil_module_record(module, 0), "type", 0);
    char text[512] = "";

    spell(text, ir_sil_field_type(field));
    assert_string_equal(text, "(tuple -(existential -(named P))(existential -(class C)(named P))"
                              "(struct O.I(existential -(named P))(class C))"
                              "(modified @sil_weak(enum Optional(class C))))");
    ir_sil_module_free(module);
}

TEST(gives_positions)
{
    const ir_sil_inst *copy = inst(state, "copy_value");
    unsigned none = 1;

    ASSERT_PLACE(ir_sil_function_position, f(state), "input.sil", 7, 1);
    ASSERT_PLACE(ir_sil_block_position, ir_sil_inst_block(copy), "input.sil", 8, 1);
    ASSERT_PLACE(ir_sil_inst_position, copy, "input.sil", 9, 11);
    ASSERT_PLACE(ir_sil_record_position, ir_sil_module_record(*state, 0), "input.sil", 28, 1);
    ASSERT_PLACE(ir_sil_function_location, f(state), "a \"b\".swift", 3, 6);
    ASSERT_PLACE(ir_sil_inst_location, copy, "d.swift", 4, 5);
    ASSERT_PLACE(ir_sil_inst_location, inst(state, "alloc_stack"), "a \"b\".swift", 3, 6);
    assert_null(ir_sil_inst_location(inst(state, "store"), &none, NULL));
    assert_int_equal(none, 0);
}

TEST(lists_globals_and_tables)
{
    const ir_sil_record *global = ir_sil_module_record(*state, 0);
    const ir_sil_record *vtable = ir_sil_module_record(*state, 1);
    const ir_sil_record *entry = ir_sil_record_entry(vtable, 0);

    assert_string_equal(ir_sil_record_keyword(global), "sil_global");
    assert_string_equal(ir_sil_field_text(ir_sil_record_field(global, "name", 0)), "g");
    assert_string_equal(ir_sil_field_text(ir_sil_record_field(vtable, "class", 0)), "Node");
    assert_string_equal(ir_sil_field_text(ir_sil_record_field(entry, "method", 0)), "Node.next");
    assert_string_equal(ir_sil_field_text(ir_sil_record_field(entry, "function", 0)), "take");
    assert_string_equal(ir_sil_field_text(ir_sil_record_field(entry, "flags", 0)), "override");
    assert_null(ir_sil_record_entry(vtable, 1));
    assert_null(ir_sil_module_record(*state, 2));
}

static const char from_the_future[] = "sil [ossa] @f : $@convention(thin) (Int) -> Int {\n"
                                      "bb0(%0 : $Int):\n"
                                      "  %1 = frobnicate [twice] %0\n"
                                      "  leap %1, bb1(%0)\n"
                                      "bb1(%3 : $Int):\n"
                                      "  return %3\n"
                                      "}\n";

TEST(shows_unknown_instructions)
{
    ir_sil_module *module = view(from_the_future);
    const ir_sil_block *entry = ir_sil_function_block(ir_sil_module_function(module, 0), 0);
    const ir_sil_inst *unknown = ir_sil_block_inst(entry, 0);
    const ir_sil_value *result = ir_sil_inst_result(unknown, 0);

    assert_true(ir_sil_inst_is(unknown, "unknown"));
    assert_string_equal(ir_sil_inst_opcode(unknown), "frobnicate");
    assert_string_equal(ir_sil_inst_text(unknown), "%1 = frobnicate [twice] %0");
    assert_string_equal(operand_name(unknown, "", 0), "0");
    assert_null(ir_sil_inst_field(unknown, NULL, 0));
    assert_null(ir_sil_value_type(result));
    assert_null(ir_sil_value_ownership(result));
    assert_null(ir_sil_operand_ownership(ir_sil_value_use(result, 0)));
    assert_string_equal(ir_sil_block_name(ir_sil_block_successor(entry, NULL, 0)), "bb1");
    ir_sil_module_free(module);
}

TEST(leaves_diagnostics_alone)
{
    ir_sil *sil = ir_sil_read_text("input.sil", from_the_future, strlen(from_the_future));

    ir_sil_module_free(ir_sil_module_new(sil));
    assert_string_equal(ir_diagnostic_rule(ir_sil_diagnostic(sil, 1)), "unknown-instruction");
    for (int i = 0; i < 2; i++) {
        free(ir_sil_print(sil, NULL));
        assert_string_equal(ir_diagnostic_rule(ir_sil_diagnostic(sil, 1)), "unknown-instruction");
        assert_null(ir_sil_diagnostic(sil, 2));
    }
    ir_sil_free(sil);
}

TEST(is_a_snapshot)
{
    static const char text[] = "sil [ossa] @f : $@convention(thin) (Double) -> Double {\n"
                               "bb0(%0 : $Double):\n"
                               "  return %0\n"
                               "}\n";
    ir_sil *sil = ir_sil_read_text("input.sil", text, strlen(text));
    ir_sil_module *before = ir_sil_module_new(sil);

    assert_true(ir_sil_differentiate(sil, "f", IR_MODE_REVERSE, NULL, 0));
    ir_sil_module *after = ir_sil_module_new(sil);

    ir_sil_free(sil);
    const ir_sil_function *old = ir_sil_module_function(before, 0);

    assert_int_equal(ir_sil_module_function_count(before), 1);
    ASSERT_PLACE(ir_sil_inst_position, ir_sil_function_inst(old, 0), "input.sil", 3, 3);
    assert_true(ir_sil_module_function_count(after) > 1);
    assert_string_equal(ir_sil_record_keyword(ir_sil_module_record(after, 0)),
                        "sil_differentiability_witness");
    assert_false(ir_sil_inst_dominates(ir_sil_function_inst(old, 0),
                                       ir_sil_function_inst(ir_sil_module_function(after, 0), 0)));
    ir_sil_module_free(before);
    ir_sil_module_free(after);
}

TEST(shows_invalid_sil)
{
    ir_sil_module *module = view("sil [ossa] @f : $@convention(thin) () -> () {\n"
                                 "bb0:\n"
                                 "  br bb1(%1 : $())\n"
                                 "  br bb0(%1 : $(), %1 : $())\n"
                                 "bb1:\n"
                                 "  %1 = tuple ()\n"
                                 "}\n");
    const ir_sil_function *function = ir_sil_module_function(module, 0);
    const ir_sil_block *entry = ir_sil_function_block(function, 0);

    assert_int_equal(ir_sil_function_inst_count(function), 3);
    assert_ptr_equal(ir_sil_block_successor(entry, NULL, 0), entry);
    assert_null(
        ir_sil_operand_destination(ir_sil_value_use(ir_sil_function_value(function, 0), 2)));
    ir_sil_module_free(module);
    assert_null(view("sil @f : {"));
}

static void *read_first_value(void *module)
{
    const ir_sil_function *function = ir_sil_module_find_function(module, "f");

    ir_sil_inst_text(ir_sil_function_inst(function, 0));
    ir_sil_inst_position(ir_sil_function_inst(function, 0), NULL, NULL);
    ir_sil_type_kind(ir_sil_value_type(ir_sil_function_value(function, 0)));
    return (void *)ir_sil_function_value(function, 0);
}

TEST(serves_several_threads)
{
    enum { THREADS = 4 };
    ir_sil_module *module = view(sample);
    pthread_t threads[THREADS];

    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_first_value, module), 0);
    for (int i = 0; i < THREADS; i++) {
        void *value;

        pthread_join(threads[i], &value);
        assert_ptr_equal(value, read_first_value(module));
    }
    ir_sil_module_free(module);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_functions),
        cmocka_unit_test(names_operands_and_fields),
        cmocka_unit_test(counts_roles_that_alternate),
        cmocka_unit_test(connects_values_and_uses),
        cmocka_unit_test(knows_control_flow),
        cmocka_unit_test(knows_ownership),
        cmocka_unit_test(takes_types_apart),
        cmocka_unit_test(reaches_every_part_of_a_type_and_ends),
        cmocka_unit_test(gives_positions),
        cmocka_unit_test(lists_globals_and_tables),
        cmocka_unit_test(shows_unknown_instructions),
        cmocka_unit_test(leaves_diagnostics_alone),
        cmocka_unit_test(is_a_snapshot),
        cmocka_unit_test(shows_invalid_sil),
        cmocka_unit_test(serves_several_threads),
    };

    return cmocka_run_group_tests(tests, open_sample, close_sample);
}
