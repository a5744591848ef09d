// The part that draws a new crowd of discs, rings and boxes on every frame.
#include "page.h"
#include "redraws.h"

#include <math.h>

// The total area in view is the same at any count.
static size_t list_crowd(const redraw *what, int index, mark *marks) {
    static const mark_kind kinds[] = {DISC, RING, TURNED_BOX};
    uint64_t state = (uint64_t)index + 1;
    marks[0] = (mark){BACKDROP, .red = 1, .green = 1, .blue = 1, .alpha = 1};
    int total = what->count + what->hidden_count;
    for (int i = 0; i < total; i++) {
        mark *m = &marks[1 + i];
        m->kind = kinds[(int)(3 * next_random(&state))];
        m->x = WIDTH * next_random(&state);
        m->y = HEIGHT * next_random(&state);
        if (i % (total / what->count)) m->y += 2 * HEIGHT;
        m->radius = m->half_width = (300 + 600 * next_random(&state)) / sqrtf((float)what->count);
        m->half_height = m->radius / 2;
        m->angle = 6 * next_random(&state);
        m->red = next_random(&state);
        m->green = next_random(&state);
        m->blue = next_random(&state);
        m->alpha = 0.8f;
    }
    return 1 + (size_t)total;
}

static redraw crowd_of(const char *title, int count, int hidden_count, double most_difference) {
    return (redraw){.title = title,
                    .list = list_crowd,
                    .room = 1 + (size_t)(count + hidden_count),
                    .count = count,
                    .hidden_count = hidden_count,
                    .is_slow = count > 100000,
                    .most_difference = most_difference};
}

void report_crowd(const plan *p, FILE *to) {
    enum { IN_VIEW_ROWS = 4 };
    // The smaller the shapes, the more of the picture is edge, which each side smooths in its way.
    const redraw rows[] = {
        crowd_of("100", 100, 0, 1),
        crowd_of("1,000", 1000, 0, 1),
        crowd_of("10,000", 10000, 0, 2),
        crowd_of("100,000", 100000, 0, 4),
        crowd_of("1,000,000", 1000000, 0, 16),
        crowd_of("1,000, and 99,000 out of view", 1000, 99000, 1),
    };
    redraw_times times[COUNT(rows)];
    for (size_t i = 0; i < COUNT(rows); i++) times[i] = race_redraws(p, &rows[i]);
    print_beside_peers(p, "Shapes", rows, times, COUNT(rows), to);
    print_steps("Shapes", rows, times, COUNT(rows), to);
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < IN_VIEW_ROWS; i++) {
        double lead = median(divide(times[i].cairo_ms, times[i].limn_ms));
        least = fmin(least, lead), most = fmax(most, lead);
    }
    publish(p->root, "crowd-least", FIGURE(least));
    publish(p->root, "crowd-most", FIGURE(most));
}
