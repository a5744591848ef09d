// Building and walking a bounding hierarchy.
#include "path/hierarchy.h"

#include "path/vector.h"

#include <stdlib.h>

typedef lm_hierarchy_node node;

// Deeper than SPATIAL_LEVELS, nodes split by count, which bounds every recursion here.
enum { LEAF_ENTRIES = 8, SPATIAL_LEVELS = 40 };

static lm_vector centre_of(const lm_box *box) {
    return (lm_vector){(box->x0 + box->x1) / 2, (box->y0 + box->y1) / 2};
}

static uint32_t common_group(uint32_t a, uint32_t b) { return a == b ? a : LM_NO_GROUP; }

// A node's entries are divided where their centres, measured along `axis`, pass `middle`.
typedef struct split {
    lm_vector axis;
    double middle;
} split;

// Lays the node's strip along its longest entry, and splits the entries across it.
static split lay_strip(node *n, const lm_hierarchy_entry *entries, uint32_t count) {
    lm_vector longest = {0, 0};
    for (uint32_t i = 0; i < count; i++)
        if (lm_dot(entries[i].half, entries[i].half) > lm_dot(longest, longest))
            longest = entries[i].half;
    lm_vector along = unit(longest);
    lm_box all = LM_NO_BOX;
    double low = INFINITY, high = -INFINITY;
    for (const lm_hierarchy_entry *e = entries; e < entries + count; e++) {
        lm_vector at = turned(centre_of(&e->box), along.x, -along.y);
        lm_vector half = turned(e->half, along.x, -along.y);
        lm_box box = {at.x - fabs(half.x), at.y - fabs(half.y), at.x + fabs(half.x),
                      at.y + fabs(half.y)};
        all = lm_box_join(all, lm_box_widen(box, e->radius));
        low = lm_lesser(low, at.y), high = lm_greater(high, at.y);
    }
    n->is_crowded = true;
    n->strip = (lm_strip){turned(centre_of(&all), along.x, along.y), along, (all.x1 - all.x0) / 2,
                          (all.y1 - all.y0) / 2};
    return (split){{-along.y, along.x}, (low + high) / 2};
}

static split choose_split(node *n, const lm_hierarchy_entry *entries, uint32_t count) {
    lm_box all = LM_NO_BOX;
    double length = 0;
    for (uint32_t i = 0; i < count; i++) {
        lm_vector centre = centre_of(&entries[i].box);
        all = lm_box_join(all, (lm_box){centre.x, centre.y, centre.x, centre.y});
        length += 2 * largest_component(entries[i].half);
    }
    double width = all.x1 - all.x0, height = all.y1 - all.y0;
    if (length > count * lm_greater(width, height) / 2) return lay_strip(n, entries, count);
    return width > height ? (split){{1, 0}, centre_of(&all).x} : (split){{0, 1}, centre_of(&all).y};
}

// Puts the lower entries first, and counts them.
static uint32_t partition(lm_hierarchy_entry *entries, uint32_t count, split p) {
    uint32_t lower = 0;
    while (lower < count) {
        if (lm_dot(centre_of(&entries[lower].box), p.axis) < p.middle) {
            lower++;
        } else if (lm_dot(centre_of(&entries[--count].box), p.axis) < p.middle) {
            lm_hierarchy_entry upper = entries[lower];
            entries[lower++] = entries[count];
            entries[count] = upper;
        }
    }
    return lower;
}

static bool grow(lm_hierarchy *h, size_t at, uint32_t first, uint32_t count, int level) {
    lm_hierarchy_entry *entries = h->entries.items + first;
    node n = {.box = LM_NO_BOX, .first = first, .count = count, .group = entries->group};
    split p = choose_split(&n, entries, count);
    if (count <= LEAF_ENTRIES) {
        for (uint32_t i = 0; i < count; i++) {
            n.box = lm_box_join(n.box, entries[i].box);
            n.group = common_group(n.group, entries[i].group);
        }
    } else {
        uint32_t lower = level < SPATIAL_LEVELS ? partition(entries, count, p) : 0;
        if (lower == 0 || lower == count) lower = count / 2;
        n.first = (uint32_t)h->nodes.count, n.count = 0;
        if (!LM_RESERVE(h->nodes, h->nodes.count + 2)) return false;
        h->nodes.count += 2;
        if (!grow(h, n.first, first, lower, level + 1) ||
            !grow(h, n.first + 1, first + lower, count - lower, level + 1))
            return false;
        const node *a = &h->nodes.items[n.first], *b = a + 1;
        n.box = lm_box_join(a->box, b->box), n.group = common_group(a->group, b->group);
    }
    h->nodes.items[at] = n;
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
    const lm_hierarchy_entry *entries;
    const node *nodes;
    lm_pair_visitor *visit;
    void *user;
} pairing;

static bool pair_leaves(const pairing *p, const node *a, const node *b) {
    const lm_hierarchy_entry *a_end = p->entries + a->first + a->count;
    const lm_hierarchy_entry *b_end = p->entries + b->first + b->count;
    for (const lm_hierarchy_entry *e = p->entries + a->first; e < a_end; e++) {
        if (!lm_boxes_meet(&e->box, &b->box)) continue;
        for (const lm_hierarchy_entry *f = a == b ? e + 1 : p->entries + b->first; f < b_end; f++)
            if (lm_boxes_meet(&e->box, &f->box) &&
                common_group(e->group, f->group) == LM_NO_GROUP && !p->visit(p->user, e->id, f->id))
                return false;
    }
    return true;
}

static lm_strip strip_of(const node *n) {
    lm_box b = n->box;
    return n->is_crowded ? n->strip
                         : (lm_strip){centre_of(&b), {1, 0}, (b.x1 - b.x0) / 2, (b.y1 - b.y0) / 2};
}

static bool is_beside_strip(const node *a, const node *b) {
    if (!a->is_crowded) return false;
    lm_strip s = a->strip, t = strip_of(b);
    return fabs(lm_cross(s.along, minus(t.centre, s.centre))) >
           s.half_width + t.half_length * fabs(lm_cross(s.along, t.along)) +
               t.half_width * fabs(lm_dot(s.along, t.along));
}

static double girth(const node *n) {
    return n->is_crowded ? n->strip.half_width : n->box.x1 - n->box.x0 + n->box.y1 - n->box.y0;
}

static bool pair_nodes(const pairing *p, const node *a, const node *b) {
    if (common_group(a->group, b->group) != LM_NO_GROUP || !lm_boxes_meet(&a->box, &b->box) ||
        is_beside_strip(a, b) || is_beside_strip(b, a))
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
        lm_hierarchy_entry *entry = &h->entries.items[i];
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
