// A k-d tree of sites. It is balanced, so recursion goes as deep as the logarithm of the count.
#include "sheet/nearest.h"

#include <stdlib.h>

// Ties go by the id, so that the tree is the same with every qsort.
static int compare(double a, double b, const lm_site *first, const lm_site *second) {
    return a != b ? (a < b ? -1 : 1) : (first->id > second->id) - (first->id < second->id);
}

static int by_x(const void *first, const void *second) {
    const lm_site *a = first, *b = second;
    return compare(a->at.x, b->at.x, a, b);
}

static int by_y(const void *first, const void *second) {
    const lm_site *a = first, *b = second;
    return compare(a->at.y, b->at.y, a, b);
}

static void arrange(lm_site *sites, size_t count, int sorted_by) {
    if (count == 0) return;
    lm_box box = LM_NO_BOX;
    for (const lm_site *s = sites; s < sites + count; s++)
        box = lm_box_join(box, (lm_box){s->at.x, s->at.y, s->at.x, s->at.y});
    bool is_tall = box.y1 - box.y0 > box.x1 - box.x0;
    if (sorted_by != is_tall) qsort(sites, count, sizeof *sites, is_tall ? by_y : by_x);
    lm_site *middle = &sites[count / 2];
    middle->left = (uint32_t)count;
    middle->splits_by_y = is_tall;
    arrange(sites, count / 2, is_tall);
    arrange(middle + 1, count - count / 2 - 1, is_tall);
}

void lm_arrange_sites(lm_site *sites, size_t count) { arrange(sites, count, -1); }

typedef struct search {
    lm_vector point;
    const lm_site *best;
    double square;
} search;

// No site of the run is nearer than `gap` along either axis.
static void look(search *s, const lm_site *sites, size_t count, lm_vector gap) {
    if (count == 0 || sites[count / 2].left == 0 || lm_dot(gap, gap) >= s->square) return;
    const lm_site *middle = &sites[count / 2];
    lm_vector way = {s->point.x - middle->at.x, s->point.y - middle->at.y};
    if (!middle->is_taken && lm_dot(way, way) < s->square)
        s->best = middle, s->square = lm_dot(way, way);
    bool is_after = (middle->splits_by_y ? way.y : way.x) > 0;
    const lm_site *halves[] = {sites, middle + 1};
    size_t sizes[] = {count / 2, count - count / 2 - 1};
    look(s, halves[is_after], sizes[is_after], gap);
    look(s, halves[!is_after], sizes[!is_after],
         middle->splits_by_y ? (lm_vector){gap.x, way.y} : (lm_vector){way.x, gap.y});
}

size_t lm_nearest_site(const lm_site *sites, size_t count, lm_vector point) {
    search s = {point, sites + count, INFINITY};
    look(&s, sites, count, (lm_vector){0, 0});
    return (size_t)(s.best - sites);
}

void lm_take_site(lm_site *sites, size_t count, size_t index) {
    sites[index].is_taken = true;
    for (size_t first = 0, end = count;;) {
        size_t middle = first + (end - first) / 2;
        sites[middle].left--;
        if (middle == index) return;
        if (index < middle)
            end = middle;
        else
            first = middle + 1;
    }
}
