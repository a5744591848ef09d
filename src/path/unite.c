// The union of many operands. Those whose boxes meet no other's are copied. The rest are welded a
// few neighbours at a time, so that edges which end up inside are dropped before they cross many
// others.
#include "path/hierarchy.h"
#include "path/path_limits.h"
#include "path/weld.h"

#include <stdlib.h>
#include <string.h>

enum { AT_A_TIME = 4 };

typedef struct member {
    lm_operand operand;
    lm_box box;
} member;

static bool unite(const member *members, size_t count, lm_edges *border, limn_error *error);

static bool copy(lm_operand operand, lm_edges *border, limn_error *error) {
    if (border->count + operand.count > LM_MAX_EDGES) return lm_fail_edge_count(error);
    if (!LM_RESERVE(*border, border->count + operand.count)) return lm_fail_memory(error);
    memcpy(border->items + border->count, operand.edges, operand.count * sizeof(lm_edge));
    border->count += operand.count;
    return true;
}

// Neighbours in the list are near each other.
static bool unite_cluster(const member *members, size_t count, lm_edges *border,
                          limn_error *error) {
    if (count == 1) return copy(members->operand, border, error);
    lm_edges parts[AT_A_TIME] = {0};
    lm_operand operands[AT_A_TIME] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < AT_A_TIME; i++) {
        size_t first = count * i / AT_A_TIME, size = count * (i + 1) / AT_A_TIME - first;
        if (size > 1) ok = unite(members + first, size, &parts[i], error);
        operands[i] = size == 1 ? members[first].operand : operand_of(&parts[i]);
    }
    ok = ok && lm_weld(operands, AT_A_TIME, LM_WELD_UNION, border, error);
    for (size_t i = 0; i < AT_A_TIME; i++) free(parts[i].items);
    return ok;
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// A cluster is a set of members that are connected by boxes that meet.
static bool unite(const member *members, size_t count, lm_edges *border, limn_error *error) {
    lm_hierarchy h = {0};
    member *sorted = calloc(2 * count, sizeof *sorted);
    uint32_t *ids = calloc(count, sizeof *ids);
    bool ok = sorted && ids && LM_RESERVE(h.entries, count);
    for (uint32_t i = 0; ok && i < count; i++)
        h.entries.items[h.entries.count++] = (lm_hierarchy_entry){.box = members[i].box, .id = i};
    ok = (ok && lm_hierarchy_build(&h)) || lm_fail_memory(error);
    for (uint32_t i = 0; ok && i < count; i++) {
        sorted[i] = members[h.entries.items[i].id];
        h.entries.items[i].id = i;
    }
    for (size_t i = 0; ok && i < count; i++) {
        size_t size = 0;
        lm_box box = h.entries.items[i].box; // which is empty once it is taken
        lm_hierarchy_take(&h, &box, ids, &size);
        for (size_t k = 0; k < size; k++) lm_hierarchy_take(&h, &sorted[ids[k]].box, ids, &size);
        qsort(ids, size, sizeof *ids, compare_ids);
        member *cluster = sorted + count;
        for (size_t k = 0; k < size; k++) cluster[k] = sorted[ids[k]];
        ok = !size || unite_cluster(cluster, size, border, error);
    }
    lm_hierarchy_free(&h);
    free(sorted);
    free(ids);
    return ok;
}

bool lm_unite(const lm_operand *operands, size_t count, lm_edges *border, limn_error *error) {
    LM_ARRAY(member) members = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (!operands[i].count) continue;
        lm_box box = lm_operand_box(operands[i]);
        box = lm_box_widen(box, LM_WELD_SPACING * largest_in(box));
        ok = LM_PUSH(members, (member){operands[i], box}) || lm_fail_memory(error);
    }
    ok = ok && (!members.count || unite(members.items, members.count, border, error));
    free(members.items);
    return ok;
}
