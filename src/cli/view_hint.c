// Looking for a field's edge in the view. A coarse grid usually finds it, and a finer one is laid
// only around samples that are near zero.
#include "cli/view_hint.h"

#include "cli/messages.h"
#include "render/frame.h"
#include "render/viewport.h"

#include <math.h>

enum { SIDE = 9, POINTS = SIDE * SIDE, MAX_GRIDS = 512 };

typedef struct search {
    limn_query *query;
    limn_bounds view;
    double pixel;
    int grids;
    bool has_inside, has_outside;
} search;

// The greatest difference between neighbours. A sample further than this from zero has no edge
// beside it.
static float greatest_change(const float values[POINTS]) {
    float change = 0;
    for (int i = 0; i < POINTS; i++) {
        if (i % SIDE > 0) change = fmaxf(change, fabsf(values[i] - values[i - 1]));
        if (i >= SIDE) change = fmaxf(change, fabsf(values[i] - values[i - SIDE]));
    }
    return change;
}

// A NaN, a failure, and a search that takes too long all count as an edge.
static bool may_have_edge(search *s, limn_bounds box) {
    float dx = (box.x1 - box.x0) / (SIDE - 1), dy = (box.y1 - box.y0) / (SIDE - 1), values[POINTS];
    limn_vec2 points[POINTS];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            points[row * SIDE + column] =
                (limn_vec2){box.x0 + dx * (float)column, box.y0 + dy * (float)row};
    if (++s->grids > MAX_GRIDS || !limn_query_distances(s->query, points, POINTS, values, NULL))
        return true;
    for (int i = 0; i < POINTS; i++) {
        s->has_inside |= !(values[i] > 0);
        s->has_outside |= !(values[i] < 0);
    }
    if (s->has_inside && s->has_outside) return true;
    float change = greatest_change(values);
    for (int i = 0; i < POINTS; i++) {
        if (fabsf(values[i]) > change) continue;
        limn_vec2 p = points[i];
        limn_bounds around = {fmaxf(p.x - dx / 2, box.x0), fmaxf(p.y - dy / 2, box.y0),
                              fminf(p.x + dx / 2, box.x1), fminf(p.y + dy / 2, box.y1)};
        if (fmaxf(dx, dy) <= s->pixel || may_have_edge(s, around)) return true;
    }
    return false;
}

// Enough to show the size of a shape that is far from the origin.
static int digits_for(limn_bounds b) {
    float extent = fmaxf(fmaxf(-b.x0, b.x1), fmaxf(-b.y0, b.y1));
    return 3 + (int)fminf(fmaxf(log10f(extent / fmaxf(b.x1 - b.x0, b.y1 - b.y0)) + 0.5f, 0), 6);
}

static void warn(const search *s) {
    const char *verb = s->has_inside ? "fills" : "misses";
    limn_bounds b, v = s->view;
    limn_error error;
    if (limn_query_bounds(s->query, &b, &error)) {
        int digits = digits_for(b);
        // The grids can miss a small part of a field that is not a distance.
        if (b.x0 < v.x0 || b.y0 < v.y0 || b.x1 > v.x1 || b.y1 > v.y1)
            lm_warn("the shape %s the whole view; it spans %.*g,%.*g to %.*g,%.*g, and --view fit "
                    "shows all of it",
                    verb, digits, b.x0, digits, b.y0, digits, b.x1, digits, b.y1);
    } else if (error.status == LIMN_ERROR_ENDLESS) {
        lm_warn("the shape %s the whole view; it is endless, so in place of --view fit, choose a "
                "part with --view X0,Y0,X1,Y1",
                verb);
    }
}

void lm_suggest_fit(const limn_program *program, const lm_shared_options *shared,
                    const limn_frame *frames, size_t count) {
    if (shared->request || !limn_program_has_field(program) || !limn_program_has_view(program))
        return;
    limn_frame first;
    if (!lm_frame_read(&first, frames, false, NULL)) return;
    lm_viewport v = lm_viewport_of(first.view, first.width, first.height);
    search s = {limn_query_create(program, frames, NULL), lm_viewport_bounds(v, 0),
                .pixel = v.pixel};
    limn_query_set_max_steps(s.query, shared->max_steps);
    bool is_blank = s.query != NULL;
    // The first frame comes last, so that the bounds are its own.
    while (is_blank && count-- > 0)
        is_blank =
            limn_query_set_frame(s.query, &frames[count], NULL) && !may_have_edge(&s, s.view);
    if (is_blank) warn(&s);
    limn_query_destroy(s.query);
}
