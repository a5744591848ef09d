// Skyline packing. The rectangles go in from the tallest down, each at the lowest place on the top
// edge of those before.
#include "atlas/packing.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 1, ALIGNMENT = 4, MOST_WIDTHS = 12, FEW_REGIONS = 1000 };

// A level part of the skyline, up to the next one's x.
typedef struct ledge {
    int x, y;
} ledge;

typedef struct item {
    limn_region *region;
    size_t order;
} item;

typedef struct packer {
    item *items;
    size_t count;
    ledge *ledges; // the last is at the right edge
} packer;

static int taller_first(const void *a, const void *b) {
    const item *p = a, *q = b;
    if (p->region->height != q->region->height) return q->region->height - p->region->height;
    if (p->region->width != q->region->width) return q->region->width - p->region->width;
    return p->order < q->order ? -1 : 1;
}

static int aligned(int side) { return (side + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

// Returns how many ledges there then are.
static size_t place(ledge *ledges, size_t count, limn_region *r) {
    int width = r->width + GAP;
    size_t best = 0;
    r->y = INT_MAX;
    for (size_t i = 0; ledges[i].x + width <= ledges[count - 1].x; i++) {
        int y = ledges[i].y;
        for (size_t k = i + 1; y < r->y && ledges[k].x < ledges[i].x + width; k++)
            if (ledges[k].y > y) y = ledges[k].y;
        if (y < r->y) r->y = y, best = i;
    }
    r->x = ledges[best].x;
    size_t after = best + 1;
    while (after < count && ledges[after].x <= r->x + width) after++;
    ledge added[] = {{r->x, r->y + r->height + GAP}, {r->x + width, ledges[after - 1].y}};
    size_t joins = best > 0 && ledges[best - 1].y == added[0].y, kept = 2 - joins;
    memmove(ledges + best + kept, ledges + after, (count - after) * sizeof *ledges);
    memcpy(ledges + best, added + joins, kept * sizeof *ledges);
    return best + kept + count - after;
}

// Returns the height. No region is wider than `width`.
static int pack(const packer *p, int width) {
    int height = 1;
    size_t count = 2;
    p->ledges[0] = (ledge){0, 0};
    p->ledges[1] = (ledge){width + GAP, 0};
    for (size_t i = 0; i < p->count; i++) {
        limn_region *r = p->items[i].region;
        count = place(p->ledges, count, r);
        if (r->y + r->height > height) height = r->y + r->height;
    }
    return aligned(height);
}

// Among a few regions, a slightly wider texture may leave much less of the last row empty.
static int best_width(const packer *p, int least, int max_side) {
    int best = least;
    int64_t least_area = INT64_MAX;
    for (int i = 0; i < MOST_WIDTHS && p->count < FEW_REGIONS; i++) {
        int width = aligned(least + least * i / (4 * MOST_WIDTHS));
        int height = width <= max_side ? pack(p, width) : INT_MAX;
        if (height <= max_side && (int64_t)width * height < least_area)
            least_area = (int64_t)width * height, best = width;
    }
    return best;
}

bool lm_pack_regions(limn_region *const *regions, size_t count, int max_side, int *width,
                     int *height) {
    packer p = {calloc(count + 1, sizeof(item)), 0, calloc(count + 3, sizeof(ledge))};
    bool ok = p.items && p.ledges;
    double area = 1;
    int widest = 1;
    for (size_t i = 0; ok && i < count; i++) {
        if (regions[i]->width == 0) continue;
        p.items[p.count++] = (item){regions[i], i};
        area += (double)(regions[i]->width + GAP) * (regions[i]->height + GAP);
        if (regions[i]->width > widest) widest = regions[i]->width;
    }
    if (ok) {
        qsort(p.items, p.count, sizeof *p.items, taller_first);
        int most = max_side / ALIGNMENT * ALIGNMENT;
        *width = best_width(&p, aligned((int)fmax(widest, sqrt(area))), most);
        // It widens while it is too tall: up to the limit, and then up to a square.
        while ((*height = pack(&p, *width)) > most && *height > *width) {
            int wider = aligned(*width + (*height - *width) / 3 + 1);
            *width = *width < most && wider > most ? most : wider;
        }
    }
    free(p.items);
    free(p.ledges);
    return ok;
}
