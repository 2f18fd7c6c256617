/* Dominators by the simple algorithm of Lengauer and Tarjan, and their frontiers. */
#include "analysis/dominance.h"

/* Vertices are numbered from 1 in the order of a depth-first search; 0 is none. */
typedef struct vertex {
    ir_block *block;
    uint32_t parent, next_successor;
    uint32_t semidominator, dominator;
    uint32_t ancestor, best; /* the forest of finished vertices, with compressed paths */
    uint32_t bucket, next_in_bucket;
} vertex;

typedef struct search {
    vertex *vertices;
    uint32_t *number; /* by block id */
    uint32_t *path;
    uint32_t count;
} search;

static uint32_t discover(search *s, ir_block *block, uint32_t parent)
{
    uint32_t number = ++s->count;

    s->number[block->id] = number;
    s->vertices[number] =
        (vertex){.block = block, .parent = parent, .semidominator = number, .best = number};
    return number;
}

static void number_vertices(search *s, ir_block *entry)
{
    for (uint32_t at = discover(s, entry, 0); at != 0;) {
        vertex *here = &s->vertices[at];

        if (here->next_successor == ir_block_successor_count(here->block)) {
            at = here->parent;
            continue;
        }
        ir_block *next = ir_block_successor(here->block, here->next_successor++);

        if (s->number[next->id] == 0)
            at = discover(s, next, at);
    }
}

/* The vertex with the least semidominator on the forest's path up from `start`. */
static uint32_t least_on_path(search *s, uint32_t start)
{
    vertex *v = s->vertices;
    uint32_t length = 0;

    for (uint32_t at = start; v[v[at].ancestor].ancestor != 0; at = v[at].ancestor)
        s->path[length++] = at;
    while (length > 0) {
        vertex *below = &v[s->path[--length]];
        const vertex *above = &v[below->ancestor];

        if (v[above->best].semidominator < v[below->best].semidominator)
            below->best = above->best;
        below->ancestor = above->ancestor;
    }
    return v[start].best;
}

static void find_semidominator(search *s, const ir_cfg *cfg, vertex *here)
{
    ir_predecessors from = ir_cfg_predecessors(cfg, here->block);

    for (uint32_t i = 0; i < from.count; i++) {
        uint32_t number = s->number[from.items[i].block->id];

        if (number == 0)
            continue;
        uint32_t candidate = s->vertices[least_on_path(s, number)].semidominator;

        if (candidate < here->semidominator)
            here->semidominator = candidate;
    }
}

static void find_parents(ir_dominance *dominance, search *s)
{
    vertex *v = s->vertices;

    for (uint32_t at = s->count; at > 1; at--) {
        uint32_t parent = v[at].parent;

        find_semidominator(s, dominance->cfg, &v[at]);
        v[at].next_in_bucket = v[v[at].semidominator].bucket;
        v[v[at].semidominator].bucket = at;
        v[at].ancestor = parent;
        for (uint32_t waiting = v[parent].bucket; waiting != 0;
             waiting = v[waiting].next_in_bucket) {
            uint32_t least = least_on_path(s, waiting);

            v[waiting].dominator = v[least].semidominator < parent ? least : parent;
        }
        v[parent].bucket = 0;
    }
    for (uint32_t at = 2; at <= s->count; at++) {
        if (v[at].dominator != v[at].semidominator)
            v[at].dominator = v[v[at].dominator].dominator;
        dominance->nodes[v[at].block->id].parent = v[v[at].dominator].block;
    }
}

/* A dominator precedes its children in reverse postorder, so one pass each way is enough. */
static void build_tree(ir_dominance *dominance)
{
    ir_block_list order = dominance->cfg->order;
    ir_dominator_node *nodes = dominance->nodes;

    for (uint32_t i = order.count; i-- > 0;) {
        ir_dominator_node *node = &nodes[order.items[i]->id];

        node->size++;
        if (node->parent == NULL)
            continue;
        nodes[node->parent->id].size += node->size;
        node->next_sibling = nodes[node->parent->id].first_child;
        nodes[node->parent->id].first_child = order.items[i];
    }
    for (uint32_t i = 0; i < order.count; i++) {
        const ir_dominator_node *node = &nodes[order.items[i]->id];
        uint32_t next = node->first + 1;

        dominance->preorder.items[node->first] = order.items[i];
        for (ir_block *child = node->first_child; child; child = nodes[child->id].next_sibling) {
            nodes[child->id].first = next;
            nodes[child->id].depth = node->depth + 1;
            next += nodes[child->id].size;
        }
    }
}

const ir_dominance *ir_dominance_new(const ir_cfg *cfg, ir_arena *arena)
{
    ir_dominance *dominance = IR_NEW(arena, ir_dominance, 1);
    uint32_t reachable = cfg->order.count;

    dominance->cfg = cfg;
    dominance->nodes = IR_NEW(arena, ir_dominator_node, cfg->block_count);
    dominance->preorder = (ir_block_list){IR_NEW(arena, ir_block *, reachable), reachable};
    if (reachable > 1) {
        search s = {.vertices = IR_NEW(arena, vertex, reachable + 1),
                    .number = IR_NEW(arena, uint32_t, cfg->block_count),
                    .path = IR_NEW(arena, uint32_t, reachable)};

        number_vertices(&s, cfg->order.items[0]);
        find_parents(dominance, &s);
    }
    build_tree(dominance);
    return dominance;
}

ir_block *ir_block_common_dominator(const ir_dominance *dominance, ir_block *one, ir_block *other)
{
    if (ir_block_dominates(dominance, other, one))
        return other;
    while (!ir_block_dominates(dominance, one, other))
        one = ir_block_immediate_dominator(dominance, one);
    return one;
}

typedef struct frontier_link {
    ir_block *block;
    const struct frontier_link *next;
} frontier_link;

struct ir_frontiers {
    const frontier_link **of; /* by block id */
    ir_bitset found;
    ir_block_list result;
};

/* Adds `join` to the frontier of `from` and of its dominators, up to the join's own. */
static void add_to_frontiers(ir_frontiers *frontiers, const ir_dominance *dominance, ir_block *from,
                             ir_block *join, ir_arena *arena)
{
    const ir_block *stop = ir_block_immediate_dominator(dominance, join);

    for (; from != stop; from = ir_block_immediate_dominator(dominance, from)) {
        const frontier_link **head = &frontiers->of[from->id];

        if (*head != NULL && (*head)->block == join)
            return;
        *head = ir_arena_copy(arena, &(frontier_link){join, *head}, sizeof(frontier_link));
    }
}

ir_frontiers *ir_frontiers_new(const ir_dominance *dominance, ir_arena *arena)
{
    const ir_cfg *cfg = dominance->cfg;
    ir_frontiers *frontiers = IR_NEW(arena, ir_frontiers, 1);

    frontiers->of = IR_NEW(arena, const frontier_link *, cfg->block_count);
    frontiers->found = ir_bitset_new(arena, cfg->block_count);
    frontiers->result.items = IR_NEW(arena, ir_block *, cfg->order.count);
    for (uint32_t i = 0; i < cfg->order.count; i++) {
        ir_block *join = cfg->order.items[i];
        ir_predecessors from = ir_cfg_predecessors(cfg, join);

        for (uint32_t j = 0; j < from.count; j++)
            if (ir_cfg_is_reachable(cfg, from.items[j].block))
                add_to_frontiers(frontiers, dominance, from.items[j].block, join, arena);
    }
    return frontiers;
}

static void collect_frontier(ir_frontiers *frontiers, const ir_block *block)
{
    for (const frontier_link *link = frontiers->of[block->id]; link != NULL; link = link->next)
        if (ir_bitset_add(&frontiers->found, link->block->id))
            frontiers->result.items[frontiers->result.count++] = link->block;
}

ir_block_list ir_frontiers_iterate(ir_frontiers *frontiers, ir_block_list blocks)
{
    ir_block_list *result = &frontiers->result;

    while (result->count > 0)
        ir_bitset_remove(&frontiers->found, result->items[--result->count]->id);
    for (uint32_t i = 0; i < blocks.count; i++)
        collect_frontier(frontiers, blocks.items[i]);
    for (uint32_t i = 0; i < result->count; i++)
        collect_frontier(frontiers, result->items[i]);
    return *result;
}
