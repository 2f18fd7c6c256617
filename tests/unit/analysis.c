/* The analyses against their definitions, on random graphs and sets. */
#include "analysis/loops.h"
#include "analysis/shared_set.h"
#include "analysis/uses.h"
#include "tests/unit/test.h"
#include "text/read.h"

enum { GRAPHS = 400, MAX_BLOCKS = 14 };

typedef struct graph {
    ir_module *module;
    ir_arena arena;
    const ir_cfg *cfg;
    const ir_dominance *dominance;
    const ir_func *func;
} graph;

static uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    return (uint32_t)(ir_hash_word(++*seed) % bound);
}

static graph read_graph(const char *text)
{
    ir_diags diags = {0};
    graph g = {.module =
                   ir_read_source(ir_source_copy("graph", text, strlen(text), &diags), &diags)};

    assert_non_null(g.module);
    g.func = g.module->file.functions.items[0];
    g.cfg = ir_cfg_new(g.func, &g.arena);
    g.dominance = ir_dominance_new(g.cfg, &g.arena);
    ir_diags_free(&diags);
    return g;
}

static graph random_graph(uint64_t *seed)
{
    uint32_t count = 2 + random_below(seed, MAX_BLOCKS - 1);
    ir_buffer text = {0};

    ir_buffer_add_string(&text, "sil @f : $@convention(thin) () -> () {\n");
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = 1 + random_below(seed, count - 1);
        uint32_t second = 1 + random_below(seed, count - 1);
        uint32_t kind = random_below(seed, 10);

        ir_buffer_printf(&text, "bb%u:\n  ", i);
        if (kind < 2)
            ir_buffer_add_string(&text, kind == 0 ? "unreachable\n" : "return undef : $()\n");
        else if (kind < 5)
            ir_buffer_printf(&text, "br bb%u\n", first);
        else
            ir_buffer_printf(&text, "cond_br undef, bb%u, bb%u\n", first, second);
    }
    ir_buffer_add_string(&text, "}\n");
    graph g = read_graph(text.text);

    ir_buffer_free(&text);
    return g;
}

static void free_graph(graph *g)
{
    ir_arena_free(&g->arena);
    ir_module_free(g->module);
}

static uint32_t bit(const ir_block *block)
{
    return 1U << block->id;
}

/* `seen` with the blocks that `from` reaches without entering any of `seen`, as bits. */
static uint32_t spread(const ir_block *from, uint32_t seen)
{
    if (seen & bit(from))
        return seen;
    seen |= bit(from);
    for (uint32_t i = 0; i < ir_block_successor_count(from); i++)
        seen = spread(ir_block_successor(from, i), seen);
    return seen;
}

static bool dominates(const graph *g, const ir_block *above, const ir_block *below)
{
    return (spread(g->func->first, 0) & bit(below)) &&
           (above == below || !(spread(g->func->first, bit(above)) & bit(below)));
}

static void for_random_graphs(void (*check)(graph *, ir_block *))
{
    uint64_t seed = 0;

    for (int i = 0; i < GRAPHS; i++) {
        graph g = random_graph(&seed);

        IR_FOR_EACH_BLOCK (block, g.func)
            check(&g, block);
        free_graph(&g);
    }
}

static void check_paths(graph *g, ir_block *block)
{
    bool returns = false;

    IR_FOR_EACH_BLOCK (other, g->func) {
        returns |= other->last->op == IR_OP_RETURN && (spread(block, 0) & bit(other));
        assert_int_equal(ir_block_dominates(g->dominance, block, other),
                         dominates(g, block, other));
        if (dominates(g, block, other))
            assert_true(g->cfg->rank[block->id] <= g->cfg->rank[other->id]);
    }
    assert_int_equal(ir_cfg_is_reachable(g->cfg, block),
                     (spread(g->func->first, 0) & bit(block)) != 0);
    assert_int_equal(ir_cfg_reaches_return(g->cfg, block), returns);
    assert_int_equal(ir_cfg_is_dead_end(g->cfg, block), !returns);
}

TEST(dominators_and_dead_ends_match_paths)
{
    for_random_graphs(check_paths);
}

static uint32_t add_frontiers(const graph *g, const ir_block *block, uint32_t found)
{
    IR_FOR_EACH_BLOCK (inside, g->func) {
        for (uint32_t i = 0; dominates(g, block, inside) && i < ir_block_successor_count(inside);
             i++) {
            const ir_block *next = ir_block_successor(inside, i);

            if (!(found & bit(next)) && (next == block || !dominates(g, block, next)))
                found = add_frontiers(g, next, found | bit(next));
        }
    }
    return found;
}

static void check_frontier(graph *g, ir_block *block)
{
    ir_frontiers *frontiers = ir_frontiers_new(g->dominance, &g->arena);
    uint32_t found = 0;

    ir_frontiers_iterate(frontiers, g->cfg->order); /* must leave nothing behind */
    ir_block_list list = ir_frontiers_iterate(frontiers, (ir_block_list){&block, 1});

    for (uint32_t i = 0; i < list.count; i++)
        found |= bit(list.items[i]);
    assert_int_equal(found, add_frontiers(g, block, 0));
}

TEST(iterated_frontiers_match_their_definition)
{
    for_random_graphs(check_frontier);
}

static bool is_in_natural_loop(const graph *g, const ir_block *header, const ir_block *block)
{
    uint32_t reached = block == header ? UINT32_MAX : spread(block, bit(header)) & ~bit(header);
    ir_predecessors from = ir_cfg_predecessors(g->cfg, header);

    for (uint32_t i = 0; i < from.count; i++)
        if (dominates(g, header, from.items[i].block) && (reached & bit(from.items[i].block)))
            return ir_cfg_is_reachable(g->cfg, block);
    return false;
}

static void check_loops(graph *g, ir_block *header)
{
    const ir_loops *loops = ir_loops_new(g->dominance, &g->arena);
    const ir_loop *loop = loops->innermost[header->id];
    uint32_t after = 0;

    for (uint32_t i = 0; i < ir_block_successor_count(header); i++)
        after |= spread(ir_block_successor(header, i), 0);
    assert_int_equal(ir_block_is_in_cycle(loops, header),
                     ir_cfg_is_reachable(g->cfg, header) && (after & bit(header)));
    IR_FOR_EACH_BLOCK (block, g->func)
        assert_int_equal(loop != NULL && loop->header == header &&
                             ir_loop_contains(loops, loop, block),
                         is_in_natural_loop(g, header, block));
}

TEST(cycles_and_loops_match_their_definitions)
{
    for_random_graphs(check_loops);
}

TEST(uses_come_in_the_order_of_the_text)
{
    graph g = read_graph("sil @f : $@convention(thin) (Int) -> (Int, Int) {\n"
                         "bb0(%0 : $Int):\n  %1 = tuple (%0, %0)\n  br bb1(%1)\n"
                         "bb1(%2 : $(Int, Int)):\n  return %2\n}\n");
    const ir_uses *uses = ir_uses_new(g.func, &g.arena);
    ir_inst *tuple = g.func->first->first;
    ir_use_list of_argument = ir_uses_of(uses, g.func->first->arguments[0]);
    ir_use_list of_tuple = ir_uses_of(uses, &tuple->results[0]);

    assert_int_equal(of_argument.count, 2);
    for (uint32_t i = 0; i < of_argument.count; i++) {
        assert_ptr_equal(of_argument.items[i].inst, tuple);
        assert_int_equal(of_argument.items[i].index, i);
    }
    assert_int_equal(of_tuple.count, 1);
    for (uint32_t i = 0; i < of_tuple.count; i++)
        assert_ptr_equal(ir_use_destination(of_tuple.items[i]), g.func->last->arguments[0]);
    free_graph(&g);
}

enum { NUMBERS = 5000, SETS = 6, STEPS = 600 };

static void assert_same_members(const ir_sets *sets, ir_set set, const ir_bitset *model)
{
    for (uint32_t at = 0; at < NUMBERS; at++) {
        uint32_t member = ir_set_find(sets, set, (ir_range){at, NUMBERS}, true);

        assert_int_equal(member, ir_bitset_next(model, at));
        assert_int_equal(ir_set_find(sets, set, (ir_range){at, at + 1}, false) == at, member != at);
        at = member;
    }
    assert_int_equal(set == NULL, ir_bitset_count(model) == 0);
}

TEST(shared_sets_match_bitsets)
{
    ir_set (*const combine[])(ir_sets *, ir_set, ir_set) = {ir_set_union, ir_set_intersect,
                                                            ir_set_subtract};
    bool (*const combine_models[])(ir_bitset *, const ir_bitset *) = {
        ir_bitset_union, ir_bitset_intersect, ir_bitset_subtract};
    ir_arena arena = {0};
    ir_sets sets = ir_sets_new(&arena, NUMBERS);
    ir_set set[SETS] = {0};
    ir_bitset model[SETS];
    uint64_t seed = 0;

    for (int i = 0; i < SETS; i++)
        model[i] = ir_bitset_new(&arena, NUMBERS);
    for (int step = 0; step < STEPS; step++) {
        uint32_t one = random_below(&seed, SETS);
        uint32_t other = random_below(&seed, SETS);
        uint32_t action = random_below(&seed, 6);
        ir_range range = {.first = random_below(&seed, NUMBERS - 200)};

        range.end = range.first + random_below(&seed, 200);
        if (action < IR_COUNT_OF(combine)) {
            set[one] = combine[action](&sets, set[one], set[other]);
            combine_models[action](&model[one], &model[other]);
        } else {
            ir_set_assign(&sets, &set[one], range, action > 3);
            for (uint32_t number = range.first; number < range.end; number++)
                action > 3 ? (void)ir_bitset_add(&model[one], number)
                           : ir_bitset_remove(&model[one], number);
        }
        ir_sets_freeze(&sets);
        assert_same_members(&sets, set[one], &model[one]);
        assert_same_members(&sets, set[other], &model[other]);
    }
    ir_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dominators_and_dead_ends_match_paths),
        cmocka_unit_test(iterated_frontiers_match_their_definition),
        cmocka_unit_test(cycles_and_loops_match_their_definitions),
        cmocka_unit_test(uses_come_in_the_order_of_the_text),
        cmocka_unit_test(shared_sets_match_bitsets),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
