// Building and walking a bounding hierarchy.
#include "path/hierarchy.h"

#include <stdlib.h>

typedef lm_hierarchy_node node;

// Deeper than SPATIAL_LEVELS, nodes split by count, which bounds every recursion here.
enum { LEAF_ENTRIES = 8, SPATIAL_LEVELS = 40 };

// Twice the middle of a box, as a box.
static lm_box centre_of(const lm_box *box) {
    double x = box->x0 + box->x1, y = box->y0 + box->y1;
    return (lm_box){x, y, x, y};
}

// Puts first the entries whose centres are in the lower half of the longer side, and counts them.
static uint32_t partition(lm_boxed *entries, uint32_t count) {
    lm_box all = LM_NO_BOX;
    for (uint32_t i = 0; i < count; i++) all = lm_box_join(all, centre_of(&entries[i].box));
    bool is_wide = all.x1 - all.x0 > all.y1 - all.y0;
    double middle = (is_wide ? all.x0 + all.x1 : all.y0 + all.y1) / 2;
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        lm_boxed entry = entries[i];
        lm_box centre = centre_of(&entry.box);
        if ((is_wide ? centre.x0 : centre.y0) >= middle) continue;
        entries[i] = entries[lower];
        entries[lower++] = entry;
    }
    return lower;
}

static uint32_t common_group(uint32_t a, uint32_t b) { return a == b ? a : LM_NO_GROUP; }

static bool grow(lm_hierarchy *h, size_t at, uint32_t first, uint32_t count, int level) {
    lm_boxed *entries = h->entries.items + first;
    if (count <= LEAF_ENTRIES) {
        node leaf = {LM_NO_BOX, first, count, entries->group};
        for (uint32_t i = 0; i < count; i++) {
            leaf.box = lm_box_join(leaf.box, entries[i].box);
            leaf.group = common_group(leaf.group, entries[i].group);
        }
        h->nodes.items[at] = leaf;
        return true;
    }
    uint32_t lower = level < SPATIAL_LEVELS ? partition(entries, count) : 0;
    if (lower == 0 || lower == count) lower = count / 2;
    uint32_t pair = (uint32_t)h->nodes.count;
    if (!LM_RESERVE(h->nodes, h->nodes.count + 2)) return false;
    h->nodes.count += 2;
    if (!grow(h, pair, first, lower, level + 1) ||
        !grow(h, pair + 1, first + lower, count - lower, level + 1))
        return false;
    const node *a = &h->nodes.items[pair], *b = a + 1;
    h->nodes.items[at] =
        (node){lm_box_join(a->box, b->box), pair, 0, common_group(a->group, b->group)};
    return true;
}

bool lm_hierarchy_build(lm_hierarchy *h) {
    h->nodes.count = 0;
    return !h->entries.count ||
           (LM_PUSH(h->nodes, (node){0}) && grow(h, 0, 0, (uint32_t)h->entries.count, 0));
}

void lm_hierarchy_free(lm_hierarchy *h) {
    free(h->entries.items);
    free(h->nodes.items);
}

// ---- Pairs --------------------------------------------------------------------------------------

typedef struct pairing {
    const lm_boxed *entries;
    const node *nodes;
    lm_pair_visitor *visit;
    void *user;
} pairing;

static bool pair_leaves(const pairing *p, const node *a, const node *b) {
    const lm_boxed *a_end = p->entries + a->first + a->count;
    const lm_boxed *b_end = p->entries + b->first + b->count;
    for (const lm_boxed *e = p->entries + a->first; e < a_end; e++) {
        if (!lm_boxes_meet(&e->box, &b->box)) continue;
        for (const lm_boxed *f = a == b ? e + 1 : p->entries + b->first; f < b_end; f++)
            if (lm_boxes_meet(&e->box, &f->box) &&
                common_group(e->group, f->group) == LM_NO_GROUP && !p->visit(p->user, e->id, f->id))
                return false;
    }
    return true;
}

static double girth(const node *n) { return n->box.x1 - n->box.x0 + n->box.y1 - n->box.y0; }

static bool pair_nodes(const pairing *p, const node *a, const node *b) {
    if (common_group(a->group, b->group) != LM_NO_GROUP || !lm_boxes_meet(&a->box, &b->box))
        return true;
    if (a->count && b->count) return pair_leaves(p, a, b);
    bool splits_a = b->count || (!a->count && girth(a) >= girth(b));
    const node *children = p->nodes + (splits_a ? a : b)->first, *other = splits_a ? b : a;
    if (a != b) return pair_nodes(p, children, other) && pair_nodes(p, children + 1, other);
    return pair_nodes(p, children, children) && pair_nodes(p, children + 1, children + 1) &&
           pair_nodes(p, children, children + 1);
}

bool lm_hierarchy_pairs(const lm_hierarchy *h, lm_pair_visitor *visit, void *user) {
    pairing p = {h->entries.items, h->nodes.items, visit, user};
    return !h->nodes.count || pair_nodes(&p, p.nodes, p.nodes);
}

// ---- One box ------------------------------------------------------------------------------------

static bool search(const lm_hierarchy *h, const node *n, const lm_box *box, lm_entry_visitor *visit,
                   void *user) {
    if (!lm_boxes_meet(&n->box, box)) return true;
    if (!n->count)
        return search(h, h->nodes.items + n->first, box, visit, user) &&
               search(h, h->nodes.items + n->first + 1, box, visit, user);
    for (uint32_t i = n->first; i < n->first + n->count; i++)
        if (lm_boxes_meet(&h->entries.items[i].box, box) && !visit(user, h->entries.items[i].id))
            return false;
    return true;
}

bool lm_hierarchy_search(const lm_hierarchy *h, const lm_box *box, lm_entry_visitor *visit,
                         void *user) {
    return !h->nodes.count || search(h, h->nodes.items, box, visit, user);
}

// Boxes shrink to what is left in them, so that no later call looks there again.
static void take(lm_hierarchy *h, node *n, const lm_box *box, uint32_t *taken, size_t *count) {
    if (!lm_boxes_meet(&n->box, box)) return;
    n->box = LM_NO_BOX;
    for (uint32_t i = n->first; !n->count && i < n->first + 2; i++) {
        take(h, &h->nodes.items[i], box, taken, count);
        n->box = lm_box_join(n->box, h->nodes.items[i].box);
    }
    for (uint32_t i = n->first; i < n->first + n->count; i++) {
        lm_boxed *entry = &h->entries.items[i];
        if (lm_boxes_meet(&entry->box, box)) {
            taken[(*count)++] = entry->id;
            entry->box = LM_NO_BOX;
        }
        n->box = lm_box_join(n->box, entry->box);
    }
}

void lm_hierarchy_take(lm_hierarchy *h, const lm_box *box, uint32_t *taken, size_t *count) {
    if (h->nodes.count) take(h, h->nodes.items, box, taken, count);
}
