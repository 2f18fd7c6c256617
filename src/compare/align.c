/* Myers's search for the fewest edits, cut off at a fixed depth. A gap that needs more is split at
 * the words that occur once on each side, and its parts are searched a stretch at a time. */
#include "compare/align.h"

#include "base/map.h"
#include "base/vec.h"

typedef struct gap {
    uint32_t old_start, old_end, new_start, new_end;
} gap;

typedef struct aligner {
    const uint64_t *old_words, *new_words;
    uint32_t *partners;
    IR_VEC(int64_t) reached; /* old words used, by edits and then by deletions among them */
} aligner;

/* The end of a path through a gap. Its edits that are not deletions are insertions. */
typedef struct path {
    int64_t edits, deletions;
} path;

enum { UNREACHED = -1 };

static int64_t *reached(const aligner *a, path end)
{
    return &a->reached.items[(end.edits * (end.edits + 1) / 2) + end.deletions];
}

static int64_t new_words_used(path end, int64_t old_used)
{
    return old_used + end.edits - (2 * end.deletions);
}

/* The old words used just after the last edit of the best path to `end`, which was at `before`. */
static int64_t after_last_edit(const aligner *a, gap g, path end, path *before)
{
    path inserting = {end.edits - 1, end.deletions};
    path deleting = {end.edits - 1, end.deletions - 1};
    int64_t best = end.edits == 0 ? 0 : UNREACHED;

    *before = inserting;
    if (end.deletions < end.edits &&
        new_words_used(end, *reached(a, inserting)) <= g.new_end - g.new_start)
        best = *reached(a, inserting);
    if (end.deletions > 0) {
        int64_t used = *reached(a, deleting);

        if (used != UNREACHED && used >= best && used < g.old_end - g.old_start) {
            *before = deleting;
            best = used + 1;
        }
    }
    return best;
}

/* Goes on from the last edit along equal words, and gives the words used on both sides together. */
static int64_t extend(aligner *a, gap g, path end)
{
    path before;
    int64_t used = after_last_edit(a, g, end, &before);

    if (used == UNREACHED) {
        IR_VEC_PUSH(&a->reached, UNREACHED);
        return UNREACHED;
    }
    int64_t old_at = g.old_start + used;
    int64_t new_at = g.new_start + new_words_used(end, used);

    while (old_at < g.old_end && new_at < g.new_end &&
           a->old_words[old_at] == a->new_words[new_at]) {
        old_at++;
        new_at++;
    }
    IR_VEC_PUSH(&a->reached, old_at - g.old_start);
    return old_at - g.old_start + new_at - g.new_start;
}

/* Whether a path gets through the gap. If none does, `best` is the one that got furthest. */
static bool search(aligner *a, gap g, path *best)
{
    int64_t total = (int64_t)(g.old_end - g.old_start) + (g.new_end - g.new_start);
    int64_t furthest = UNREACHED;

    a->reached.count = 0;
    for (path end = {0}; end.edits <= IR_ALIGN_EXACT_EDITS; end.edits++) {
        for (end.deletions = 0; end.deletions <= end.edits; end.deletions++) {
            int64_t used = extend(a, g, end);
            /* Of paths that got as far, the one in the middle presumes least. */
            bool is_better =
                used > furthest || (used == furthest && end.deletions * 2 <= end.edits);

            if (is_better) {
                furthest = used;
                *best = end;
            }
            if (used == total)
                return true;
        }
    }
    return false;
}

/* Pairs the equal words along a path of the last search, and gives the rest of the gap. */
static gap follow(aligner *a, gap g, path end)
{
    gap rest = g;

    rest.old_start += (uint32_t)*reached(a, end);
    rest.new_start += (uint32_t)new_words_used(end, *reached(a, end));
    for (path before; end.edits >= 0; end = before)
        for (int64_t i = after_last_edit(a, g, end, &before); i < *reached(a, end); i++)
            a->partners[g.old_start + i] = g.new_start + (uint32_t)new_words_used(end, i);
    return rest;
}

static bool has_both_sides(gap g)
{
    return g.old_start < g.old_end && g.new_start < g.new_end;
}

static gap pair_common_end(aligner *a, gap g)
{
    while (has_both_sides(g) && a->old_words[g.old_end - 1] == a->new_words[g.new_end - 1])
        a->partners[--g.old_end] = --g.new_end;
    return g;
}

static void align_in_stretches(aligner *a, gap g)
{
    for (g = pair_common_end(a, g); has_both_sides(g);) {
        path best = {0};

        search(a, g, &best);
        g = follow(a, g, best);
    }
}

static void align_gaps(aligner *a, gap whole, void (*align)(aligner *, gap))
{
    gap g = whole;

    for (uint32_t i = whole.old_start; i <= whole.old_end; i++) {
        if (i < whole.old_end && a->partners[i] == IR_UNPAIRED)
            continue;
        g.old_end = i;
        g.new_end = i < whole.old_end ? a->partners[i] : whole.new_end;
        if (has_both_sides(g))
            align(a, g);
        g.old_start = g.old_end + 1;
        g.new_start = g.new_end + 1;
    }
}

/* From each word to its index, or to IR_UNPAIRED if it occurs more than once. */
static ir_map index_words(const uint64_t *words, uint32_t start, uint32_t end)
{
    ir_map places = {0};

    for (uint32_t i = start; i < end; i++)
        ir_map_put(&places, words[i], ir_map_has(&places, words[i]) ? IR_UNPAIRED : i);
    return places;
}

typedef struct anchor {
    uint32_t old_index, new_index;
    uint32_t previous; /* in the longest ascending run that ends here */
} anchor;

typedef struct anchors {
    IR_VEC(anchor) all;
    IR_VEC(uint32_t) run_ends; /* for each length, the run whose end has the lowest new index */
} anchors;

static void add_anchor(anchors *found, uint32_t old_index, uint32_t new_index)
{
    uint32_t low = 0;

    for (uint32_t high = found->run_ends.count; low < high;) {
        uint32_t middle = low + ((high - low) / 2);

        if (found->all.items[found->run_ends.items[middle]].new_index < new_index)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == found->run_ends.count)
        IR_VEC_PUSH(&found->run_ends, 0);
    found->run_ends.items[low] = found->all.count;
    IR_VEC_PUSH(&found->all, (anchor){old_index, new_index,
                                      low == 0 ? IR_UNPAIRED : found->run_ends.items[low - 1]});
}

static void pair_unique_words(aligner *a, gap g)
{
    ir_map in_old = index_words(a->old_words, g.old_start, g.old_end);
    ir_map in_new = index_words(a->new_words, g.new_start, g.new_end);
    anchors found = {0};

    for (uint32_t i = g.old_start; i < g.old_end; i++) {
        uint32_t partner = (uint32_t)ir_map_get(&in_new, a->old_words[i], IR_UNPAIRED);

        if (partner != IR_UNPAIRED && ir_map_get(&in_old, a->old_words[i], IR_UNPAIRED) == i)
            add_anchor(&found, i, partner);
    }
    for (uint32_t i = found.run_ends.count > 0 ? IR_VEC_LAST(&found.run_ends) : IR_UNPAIRED;
         i != IR_UNPAIRED; i = found.all.items[i].previous)
        a->partners[found.all.items[i].old_index] = found.all.items[i].new_index;
    IR_VEC_FREE(&found.all);
    IR_VEC_FREE(&found.run_ends);
    ir_map_free(&in_old);
    ir_map_free(&in_new);
}

static void align_gap(aligner *a, gap g)
{
    path best = {0};

    if (search(a, g, &best)) {
        follow(a, g, best);
        return;
    }
    g = pair_common_end(a, g);
    pair_unique_words(a, g);
    align_gaps(a, g, align_in_stretches);
}

void ir_align(const uint64_t *old_words, uint32_t old_count, const uint64_t *new_words,
              uint32_t new_count, uint32_t *partners)
{
    aligner a = {.old_words = old_words, .new_words = new_words};

    a.partners = partners;
    align_gaps(&a, (gap){0, old_count, 0, new_count}, align_gap);
    IR_VEC_FREE(&a.reached);
}
