/* The reader and the printer: every format, the structures that are read, and edited functions. */
#include "tests/unit/test.h"

#include "ir/format.h"
#include "text/print.h"
#include "text/read.h"

/* Fails on a warning too, so that nothing passes as an unknown instruction. */
static ir_module *read_text(const char *text)
{
    ir_diags diags = {0};
    ir_module *module = ir_read_source(ir_source_copy("test", text, strlen(text), &diags), &diags);

    if (ir_diags_count(&diags) > 0)
        fail_msg("%s in\n%s", ir_diags_get(&diags, 0)->message, text);
    ir_diags_free(&diags);
    return module;
}

static void assert_prints(const ir_module *module, const char *expected)
{
    ir_buffer out = {0};

    ir_print_module(&out, module, NULL);
    assert_string_equal(ir_buffer_text(&out), expected);
    ir_buffer_free(&out);
}

static uint32_t next_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 16;
}

/* The first of the words that a step allows. */
static void add_word(ir_buffer *out, const ir_format_step *step, const char *format)
{
    const char *word = step->length == 0 ? "word" : step->text + 1;

    ir_buffer_printf(out, format, (int)strcspn(word, " }"), word);
}

static void add_sample(ir_buffer *out, const ir_format_step *step)
{
    static const char *const samples[IR_FORMAT_END] = {[IR_FORMAT_OPERAND] = "%0 : $A",
                                                       [IR_FORMAT_TYPED] = "%0 : $A",
                                                       [IR_FORMAT_VALUE] = "%0",
                                                       [IR_FORMAT_ARGUMENT] = "%0",
                                                       [IR_FORMAT_BLOCK] = "bb0",
                                                       [IR_FORMAT_LABEL] = "#E.a!enumelt",
                                                       [IR_FORMAT_TYPE] = "$B<C>",
                                                       [IR_FORMAT_SWIFT_TYPE] = "D",
                                                       [IR_FORMAT_SUBSTITUTION] = "[F]",
                                                       [IR_FORMAT_GENERICS] = "<T>",
                                                       [IR_FORMAT_MEMBER] = "#S.x!getter",
                                                       [IR_FORMAT_SYMBOL] = "@g",
                                                       [IR_FORMAT_NUMBER] = "7",
                                                       [IR_FORMAT_MARK] = "",
                                                       [IR_FORMAT_PARENTHESIS] = "(",
                                                       [IR_FORMAT_BRACES] = "{}",
                                                       [IR_FORMAT_STRING] = "\"s\"",
                                                       [IR_FORMAT_OWNERSHIP] = "@owned",
                                                       [IR_FORMAT_COUNT] = "!true_count(1)",
                                                       [IR_FORMAT_EXPRESSION] = "op_deref",
                                                       [IR_FORMAT_LOCATION] = ", loc \"a\":1:2",
                                                       [IR_FORMAT_SCOPE] = ", scope 3"};

    if (step->kind == IR_FORMAT_LITERAL)
        ir_buffer_add(out, step->text, step->length);
    else if (step->kind == IR_FORMAT_WORD)
        add_word(out, step, "%.*s");
    else if (step->field_kind == IR_FIELD_FLAG && ir_format_step_is_field(step))
        add_word(out, step, "[%.*s]");
    else
        ir_buffer_add_string(out, samples[step->kind]);
}

/* A random way through the format, which takes no branch that is only ever read. */
static void add_instance(ir_buffer *out, const ir_format_step *format, uint32_t *seed)
{
    size_t start = out->length;

    for (const ir_format_step *step = format; step->kind != IR_FORMAT_END;) {
        if (step->kind == IR_FORMAT_TEXT_ONLY) {
            ir_buffer_truncate(out, start);
            step = format;
        } else if (step->kind == IR_FORMAT_JUMP || step->kind == IR_FORMAT_TRY) {
            bool jumps = step->kind == IR_FORMAT_JUMP || next_random(seed) % 2 == 0;

            step = jumps ? &format[step->target] : step + 1;
        } else {
            add_sample(out, step++);
        }
    }
}

/* Parentheses around one yielded value are the only thing that printing may drop. */
static void drop_layout(ir_buffer *text)
{
    size_t kept = 0;

    for (size_t i = 0; i < text->length; i++)
        if (strchr(" ()", text->text[i]) == NULL)
            text->text[kept++] = text->text[i];
    ir_buffer_truncate(text, kept);
}

TEST(every_format_prints_what_it_reads)
{
    enum { INSTANCES = 40 };
    ir_formats *formats = ir_formats_new();
    uint32_t seed = 1;

    for (int op = IR_OP_UNKNOWN + 1; op < IR_OP_COUNT; op++) {
        ir_buffer text = {0};
        ir_buffer printed = {0};

        ir_buffer_add_string(&text, "sil @f : $(A) -> () {\nbb0(%0 : $A):\n");
        for (int i = 0; i < INSTANCES; i++) {
            ir_buffer_printf(&text, "  %s ", ir_op_name((ir_op)op));
            add_instance(&text, ir_formats_of_op(formats, (ir_op)op), &seed);
            ir_buffer_add_char(&text, '\n');
        }
        ir_buffer_add_string(&text, "}\n");
        ir_module *module = read_text(text.text);

        assert_int_equal(module->file.functions.items[0]->first->last->op, op);
        ir_print_module(&printed, module, NULL);
        drop_layout(&text);
        drop_layout(&printed);
        assert_string_equal(printed.text, text.text);
        ir_module_free(module);
        ir_buffer_free(&text);
        ir_buffer_free(&printed);
    }
    ir_formats_free(formats);
}

TEST(a_walk_names_the_parts)
{
    ir_module *module = read_text("sil @f : $() -> () {\nbb0(%0 : $*A):\n"
                                  "  copy_addr %0 to [init] %0\n}\n");
    ir_walk walk = {0};
    ir_buffer names = {0};

    assert_true(ir_walk_inst(&walk, module, module->file.functions.items[0]->first->first));
    for (uint32_t i = 0; i < walk.pieces.count; i++)
        if (walk.pieces.items[i].step->kind != IR_FORMAT_LITERAL)
            ir_buffer_printf(&names, "%s %u;", walk.pieces.items[i].step->name,
                             walk.pieces.items[i].index);
    assert_string_equal(names.text, "source 0;flags 0;destination 1;");
    ir_buffer_free(&names);
    ir_walk_free(&walk);
    ir_module_free(module);
}

TEST(tables_and_witnesses_have_structure)
{
    ir_module *module = read_text("sil_witness_table <T> G<T>: P module m {\n"
                                  "  associated_type A: Int\n"
                                  "  method #Outer.P.\"a.b\"!getter.foreign: @w\n}\n"
                                  "sil_differentiability_witness [reverse] [parameters 0 2] "
                                  "[results 1] @f : $() -> () {\n  vjp: @v : $() -> ()\n}\n");
    const ir_dispatch_table *table = module->file.witness_tables.items[0];
    const ir_derivative_witness *witness = module->file.derivative_witnesses.items[0];

    assert_string_equal(table->protocol, "P");
    assert_string_equal(ir_type_text(module, table->type), "G<T>");
    assert_string_equal(table->entries[0].name, "A");
    assert_string_equal(table->entries[1].function, "w");
    assert_string_equal(table->entries[1].member->owner, "Outer.P");
    assert_string_equal(table->entries[1].member->name, "a.b");
    assert_string_equal(table->entries[1].member->kind, "getter.foreign");
    assert_null(witness->linkage);
    assert_string_equal(witness->kind, "reverse");
    assert_int_equal(witness->parameters.count, 2);
    assert_int_equal(witness->parameters.items[1], 2);
    assert_int_equal(witness->results.items[0], 1);
    assert_null(witness->jvp);
    assert_string_equal(witness->vjp, "v");
    ir_module_free(module);
}

TEST(a_definition_wins_over_a_declaration)
{
    ir_module *module = read_text("sil @f : $() -> ()\n"
                                  "sil @f : $() -> () {\nbb0:\n  unreachable\n}\n"
                                  "sil @f : $() -> ()\n");

    assert_non_null(ir_module_function(module, ir_module_intern(module, "f"))->first);
    ir_module_free(module);
}

static ir_inst *add_copy(ir_block *block, ir_inst *before, ir_value *source)
{
    ir_inst *copy = ir_inst_new(block->func, IR_OP_COPY_VALUE, 1, 1, 0, 0);

    copy->operands[0].value = source;
    copy->results[0].type = source->type;
    copy->results[0].name = source->name;
    ir_block_insert(block, before, copy);
    return copy;
}

TEST(an_edited_function_gets_distinct_names_and_loses_stale_comments)
{
    ir_module *module = read_text("sil @f : $(A) -> A {\nbb0(%a : $A):\n"
                                  "  %1 = copy_value %a : $A // user: %2\n"
                                  "  // kept\n  return %1 : $A\n}\n");
    ir_block *entry = module->file.functions.items[0]->first;

    add_copy(entry, entry->first, entry->arguments[0]);
    assert_prints(module, "sil @f : $(A) -> A {\nbb0(%a : $A):\n"
                          "  %1 = copy_value %a : $A\n  %2 = copy_value %a : $A\n"
                          "  // kept\n  return %2 : $A\n}\n");
    ir_module_free(module);
}

TEST(what_is_added_takes_the_dialect_but_no_foreign_scope)
{
    ir_module *module = read_text("sil_stage raw\nsil @f : $(A) -> A {\nbb0(%0 : $A):\n"
                                  "  return %0, loc \"a\":1:2, scope 3\n}\n");
    const ir_func *original = module->file.functions.items[0];
    ir_func *added = ir_func_new(module, ir_module_intern(module, "g"), original->type);
    ir_block *block = ir_func_add_block(added, NULL);
    ir_value *argument =
        ir_block_add_argument(block, ir_read_type(module, "A"), IR_OWNERSHIP_OWNED);
    ir_diags diags = {0};

    added->is_ossa = true;
    ir_inst_copy_origin(add_copy(block, NULL, argument), original->first->first);
    ir_module_add_function(module, added);
    assert_true(ir_read_declarations(module, "struct A {}", &diags));
    assert_ptr_equal(ir_module_function(module, added->name), added);
    assert_prints(module, "sil_stage raw\nstruct A {}\nsil @f : $(A) -> A {\nbb0(%0 : $A):\n"
                          "  return %0, loc \"a\":1:2, scope 3\n}\n\n"
                          "sil [ossa] @g : $(A) -> A {\nbb0(%0 : @owned $A):\n"
                          "  %1 = copy_value %0, loc \"a\":1:2\n} // end sil function 'g'\n");
    ir_module_free(module);
}

/* Whatever is left of a damaged file, reading ends, and what is accepted prints and reads again. */
TEST(damaged_text_is_read_or_refused)
{
    static const char original[] =
        "sil_scope 1 { loc \"a\":1:2 parent @f : $() -> () }\n"
        "sil [ossa] @f : $(A) -> () { // c\n[%0: noescape]\nbb0(%0 : @owned $A):\n"
        "  (%1, %2) = destructure_tuple %0 : $(A, B), scope 1\n  %3 = later %1, bb1(%2)\n"
        "  switch_enum %3, case #E.a!enumelt: bb1, default bb1 /* d */\nbb1:\n  unreachable\n}\n"
        "sil_global @g : $A = {\n  %initval = struct $A ()\n}\n"
        "sil_witness_table A: P module m {\n  method #P.f: @f\n  base_protocol Q: A: Q module "
        "m\n}\n"
        "sil_differentiability_witness [reverse] [parameters 0] [results 0] @f : $() -> () {\n"
        "  jvp: @j : $() -> ()\n}\n";
    enum { TRIALS = 1500, LENGTH = sizeof(original) - 1 };
    uint32_t seed = 2;

    for (int trial = 0; trial < TRIALS; trial++) {
        char text[sizeof(original)];
        ir_diags diags = {0};
        ir_buffer printed = {0};

        memcpy(text, original, sizeof(original));
        for (int i = 0; i <= trial % 3; i++)
            text[next_random(&seed) % LENGTH] = original[next_random(&seed) % LENGTH];
        size_t length = trial % 5 == 0 ? next_random(&seed) % LENGTH : LENGTH;
        ir_module *module = ir_read_source(ir_source_copy("test", text, length, &diags), &diags);

        assert_int_equal(module == NULL, ir_diags_error_count(&diags) > 0);
        if (module != NULL) {
            ir_print_module(&printed, module, NULL);
            ir_module_free(module);
            module = ir_read_source(
                ir_source_copy("printed", ir_buffer_text(&printed), printed.length, &diags),
                &diags);
            if (module == NULL)
                fail_msg("cannot read back:\n%s", printed.text);
            assert_prints(module, ir_buffer_text(&printed));
        }
        ir_module_free(module);
        ir_buffer_free(&printed);
        ir_diags_free(&diags);
    }
}

/* Two bodies are in swiftc's layout, one is not, and one ends the text without a line ending. */
static void bodies_printed_as_they_are_read_give_the_same_text(void **state)
{
    static const char text[] =
        "// one }\nsil @a : $() -> () {\nbb0:\n  unreachable\n}\n\n"
        "sil @b : $() -> () {\nbb0:\n  // /* \" {\n  unreachable\n}\n"
        "sil @declared : $() -> ()\n"
        "sil @c : $() -> () {\n[global: ]\nbb0: // }\n%5=tuple ( )\nreturn %5 }\n"
        "sil @d : $() -> () {\nbb0:\n  unreachable\n}";
    static const ir_print_options ways[] = {{0}, {.renumber = true, .strip_comments = true}};
    ir_module *whole = read_text(text);

    (void)state;
    for (size_t i = 0; i < IR_COUNT_OF(ways); i++) {
        ir_read_options options = {.skips_inference = true, .printing = &ways[i]};
        ir_diags diags = {0};
        ir_module *printed = ir_read_source_with(ir_source_copy("test", text, strlen(text), &diags),
                                                 &options, &diags);
        ir_buffer expected = {0}, found = {0};

        ir_print_module(&expected, whole, &ways[i]);
        ir_print_module(&found, printed, &ways[i]);
        assert_string_equal(found.text, expected.text);
        assert_null(printed->file.functions.items[0]->first);
        ir_buffer_free(&expected);
        ir_buffer_free(&found);
        ir_module_free(printed);
    }
    ir_module_free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_prints_what_it_reads),
        cmocka_unit_test(a_walk_names_the_parts),
        cmocka_unit_test(tables_and_witnesses_have_structure),
        cmocka_unit_test(a_definition_wins_over_a_declaration),
        cmocka_unit_test(an_edited_function_gets_distinct_names_and_loses_stale_comments),
        cmocka_unit_test(what_is_added_takes_the_dialect_but_no_foreign_scope),
        cmocka_unit_test(bodies_printed_as_they_are_read_give_the_same_text),
        cmocka_unit_test(damaged_text_is_read_or_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
