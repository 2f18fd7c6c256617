/* Sources and the diagnostics that point into them. */
#include <unistd.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "tests/unit/test.h"

static ir_source *source_of(const char *text)
{
    ir_diags unused = {0};

    return ir_source_copy("a.sil", text, strlen(text), &unused);
}

TEST(a_diagnostic_outlives_its_source)
{
    ir_source *source = source_of("\xef\xbb\xbfone\r\ntwo words\r\nend");
    ir_diags diags = {0};

    ir_diags_set_function(&diags, "f");
    ir_diag_error(&diags, (ir_span){source, 9, 100}, "rule", "found %d", 2);
    ir_diag_note(&diags, (ir_span){source, (uint32_t)source->length, 1}, "the end");
    ir_source_free(source);
    const ir_diag *diag = ir_diags_get(&diags, 0);

    assert_string_equal(diag->file, "a.sil");
    assert_string_equal(diag->function, "f");
    assert_string_equal(diag->message, "found 2");
    assert_string_equal(diag->excerpt.text, "two words");
    assert_int_equal(diag->line, 2);
    assert_int_equal(diag->column, 5);
    assert_int_equal(diag->excerpt.mark_length, 5);
    assert_int_equal(diag->next_note->line, 3);
    assert_int_equal(diag->next_note->column, 4);
    ir_diags_free(&diags);
}

TEST(merged_lists_sort_stably)
{
    ir_source *source = source_of("a\nb\n");
    ir_diags diags = {0};
    ir_diags other = {0};

    ir_diag_error(&diags, (ir_span){source, 2, 1}, "rule", "2");
    ir_diag_warning(&other, (ir_span){source, 2, 1}, "rule", "3");
    ir_diag_error(&other, (ir_span){source, 0, 1}, "rule", "1");
    ir_diag_error(&other, IR_NO_SPAN, "rule", "0");
    ir_diags_append(&diags, &other);
    ir_diags_sort(&diags);
    assert_int_equal(ir_diags_count(&diags), 4);
    assert_int_equal(ir_diags_error_count(&diags), 3);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(ir_diags_get(&diags, i)->message[0], '0' + i);
    ir_diags_free(&diags);
    ir_source_free(source);
}

TEST(an_excerpt_of_a_long_line_holds_whole_characters)
{
    ir_buffer line = {0};
    ir_diags diags = {0};

    for (int i = 0; i < 300; i++)
        ir_buffer_add_string(&line, "\xe2\x82\xac");
    ir_source *source = source_of(line.text);

    for (uint32_t offset = 0; offset <= line.length; offset += 3) {
        ir_diag_error(&diags, (ir_span){source, offset, 3}, "rule", "here");
        ir_excerpt excerpt = ir_diags_get(&diags, offset / 3)->excerpt;

        assert_in_range(excerpt.length, 150, 210);
        assert_int_equal(excerpt.length % 3 + excerpt.mark_offset % 3, 0);
        assert_int_equal(excerpt.mark_length, offset < line.length ? 3 : 0);
    }
    ir_diags_free(&diags);
    ir_source_free(source);
    ir_buffer_free(&line);
}

TEST(a_file_of_whole_pages_is_padded_and_a_huge_one_refused)
{
    static const char padding[IR_SOURCE_PADDING];
    char path[] = "source-XXXXXX";
    int descriptor = mkstemp(path);
    ir_diags diags = {0};

    assert_int_equal(ftruncate(descriptor, 1 << 20), 0);
    ir_source *source = ir_source_open(path, &diags);

    assert_int_equal(source->length, 1 << 20);
    assert_memory_equal(source->text + source->length, padding, sizeof(padding));
    ir_source_free(source);

    assert_int_equal(ftruncate(descriptor, (off_t)IR_SOURCE_MAX_LENGTH + 1), 0);
    assert_null(ir_source_open(path, &diags));
    assert_string_equal(ir_diags_get(&diags, 0)->rule, "input-size");
    assert_false(ir_diags_has_io_error(&diags));

    close(descriptor);
    unlink(path);
    assert_null(ir_source_open(path, &diags));
    assert_true(ir_diags_has_io_error(&diags));
    ir_diags_free(&diags);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_diagnostic_outlives_its_source),
        cmocka_unit_test(merged_lists_sort_stably),
        cmocka_unit_test(an_excerpt_of_a_long_line_holds_whole_characters),
        cmocka_unit_test(a_file_of_whole_pages_is_padded_and_a_huge_one_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
