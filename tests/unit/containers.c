/* The containers of src/base. */
#include "base/bitset.h"
#include "base/buffer.h"
#include "base/intern.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/table.h"
#include "base/vec.h"
#include "tests/unit/test.h"

TEST(arena_memory_is_zeroed_aligned_and_stays_put)
{
    ir_arena arena = {0};
    ir_arena other = {0};
    const char *first = ir_arena_printf(&arena, "%s-%d", "first", 1);
    const char *adopted = ir_arena_string(&other, "adopted text", 7);

    ir_arena_adopt(&arena, &other);
    ir_arena_free(&other);
    for (size_t size = 1; size < 3000000; size = size * 3 + 1) {
        char *memory = ir_arena_alloc(&arena, size);

        assert_int_equal((uintptr_t)memory % IR_ARENA_ALIGNMENT, 0);
        assert_int_equal(memory[0] | memory[size - 1], 0);
        memset(memory, 1, size);
    }
    assert_string_equal(first, "first-1");
    assert_string_equal(adopted, "adopted");
    ir_arena_free(&arena);
}

TEST(vec_pushes_its_own_items_and_zero_fills)
{
    IR_VEC(int) numbers = {0};

    IR_VEC_PUSH(&numbers, 0);
    for (int i = 0; i < 100; i++)
        IR_VEC_PUSH(&numbers, IR_VEC_LAST(&numbers) + 1);
    assert_int_equal(IR_VEC_POP(&numbers), 100);
    IR_VEC_RESIZE(&numbers, 2);
    IR_VEC_RESIZE(&numbers, 1000);
    assert_int_equal(numbers.items[1], 1);
    assert_int_equal(numbers.items[2] | numbers.items[999], 0);
    IR_VEC_FREE(&numbers);
}

TEST(buffer_prints_across_every_capacity)
{
    for (int width = 1; width < 300; width++) {
        ir_buffer buffer = {0};

        ir_buffer_printf(&buffer, "%*d", width, 7);
        assert_int_equal(strlen(buffer.text), width);
        ir_buffer_add_unsigned(&buffer, UINT64_MAX);
        assert_string_equal(buffer.text + width - 1, "718446744073709551615");
        ir_buffer_free(&buffer);
    }
}

TEST(map_agrees_with_an_array)
{
    enum { KEY_COUNT = 300 };
    uint64_t expected[KEY_COUNT] = {0};
    ir_map map = {0};
    ir_map_entry entry;

    for (uint64_t step = 1; step < 20000; step++) {
        uint64_t random = ir_hash_word(step);
        uint64_t key = random % KEY_COUNT;

        assert_int_equal(ir_map_get(&map, key, 0), expected[key]);
        if (random >> 63) {
            assert_int_equal(ir_map_remove(&map, key), expected[key] != 0);
            expected[key] = 0;
        } else {
            ir_map_put(&map, key, expected[key] = step);
        }
    }
    for (uint32_t at = 0; ir_map_next(&map, &at, &entry);)
        expected[entry.key] -= entry.value;
    ir_map_clear(&map);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        assert_int_equal(expected[key], 0);
        assert_false(ir_map_has(&map, key));
    }
    ir_map_free(&map);
}

TEST(table_tells_prefixes_apart)
{
    static const char zeros[100];
    ir_table table = {0};

    for (size_t length = 0; length < sizeof(zeros); length++) {
        assert_null(ir_table_get(&table, zeros, length));
        ir_table_put(&table, zeros, length, zeros + length);
    }
    for (size_t length = 0; length < sizeof(zeros); length++)
        assert_ptr_equal(ir_table_get(&table, zeros, length), zeros + length);
    ir_table_free(&table);
}

TEST(bitset_works_across_words)
{
    ir_arena arena = {0};
    ir_bitset all = ir_bitset_new(&arena, 130);
    ir_bitset some = ir_bitset_new(&arena, 130);

    ir_bitset_fill(&all);
    assert_true(ir_bitset_add(&some, 63) && ir_bitset_add(&some, 129));
    assert_false(ir_bitset_add(&some, 63));
    assert_int_equal(ir_bitset_next(&some, 0), 63);
    assert_int_equal(ir_bitset_next(&some, 64), 129);
    assert_false(ir_bitset_union(&all, &some));
    assert_true(ir_bitset_subtract(&all, &some));
    assert_int_equal(ir_bitset_count(&all), 128);
    assert_true(ir_bitset_intersect(&some, &all));
    assert_int_equal(ir_bitset_next(&some, 0), 130);
    ir_arena_free(&arena);
}

enum { NAME_COUNT = 5000, COPIES = 4 };

typedef struct interning {
    ir_names *names;
    ir_name results[NAME_COUNT * COPIES];
} interning;

static void intern_one(void *context, size_t index, unsigned worker)
{
    interning *job = context;
    size_t number = index / COPIES;

    if (worker < COPIES)
        job->results[index] = ir_intern(job->names, (const char *)&number, sizeof(number));
}

TEST(threads_intern_one_copy_of_each_name)
{
    interning job = {.names = ir_names_new()};

    ir_parallel_for(IR_COUNT_OF(job.results), COPIES, intern_one, &job);
    for (size_t i = 0; i < IR_COUNT_OF(job.results); i++) {
        size_t number = i / COPIES;

        assert_ptr_equal(job.results[i], job.results[number * COPIES]);
        assert_int_equal(ir_name_length(job.results[i]), sizeof(number));
        assert_memory_equal(job.results[i], &number, sizeof(number));
    }
    assert_ptr_equal(ir_intern(job.names, NULL, 0), ir_intern_string(job.names, ""));
    ir_names_free(job.names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_memory_is_zeroed_aligned_and_stays_put),
        cmocka_unit_test(vec_pushes_its_own_items_and_zero_fills),
        cmocka_unit_test(buffer_prints_across_every_capacity),
        cmocka_unit_test(map_agrees_with_an_array),
        cmocka_unit_test(table_tells_prefixes_apart),
        cmocka_unit_test(bitset_works_across_words),
        cmocka_unit_test(threads_intern_one_copy_of_each_name),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
