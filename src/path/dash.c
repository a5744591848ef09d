// Cuts a centre line into dashes, as SVG does.
#include "path/path_limits.h"
#include "path/stroke.h"

#include <stdlib.h>

typedef struct dasher {
    lm_centre_line line;
    double length;
    double slack; // a dash that ends this near a corner ends at the corner
    size_t leg;   // where the last dash ended. The index runs on past a closed line's end.
    double leg_start, leg_length;
    lm_legs dash;
} dasher;

static const lm_leg *current_leg(const dasher *d) { return &d->line.legs[d->leg % d->line.count]; }

// Moves on to the next leg, if the current one ends before `position` and is not the last.
static bool advance(dasher *d, double position) {
    if (d->leg_start + d->leg_length >= position ||
        (!d->line.is_closed && d->leg + 1 == d->line.count))
        return false;
    d->leg++;
    d->leg_start += d->leg_length;
    d->leg_length = lm_edge_length(&current_leg(d)->edge);
    return true;
}

static double t_at(const dasher *d, double position) {
    double along = position - d->leg_start;
    if (along <= d->slack) return -1;
    if (along >= d->leg_length - d->slack) return 1;
    return lm_edge_t_at(&current_leg(d)->edge, along / d->leg_length);
}

static lm_vector direction_at(const lm_leg *leg, double t) {
    return t == -1 ? leg->first : t == 1 ? leg->last : lm_edge_tangent(&leg->edge, t);
}

static bool cut_dash(dasher *d, double from, double to) {
    while (advance(d, from + d->slack)) continue;
    d->dash.count = 0;
    do {
        const lm_leg *leg = current_leg(d);
        double t0 = t_at(d, from), t1 = t_at(d, to);
        lm_edge part = edge_between(lm_edge_point(&leg->edge, t0), lm_edge_point(&leg->edge, t1),
                                    bulge_of_part(leg->edge.bulge, t0, t1));
        if (!LM_PUSH(d->dash, (lm_leg){part, direction_at(leg, t0), direction_at(leg, t1),
                                       leg->is_in_curve}))
            return false;
    } while (advance(d, to - d->slack));
    return true;
}

typedef struct span {
    double from, to;
} span;

typedef LM_ARRAY(span) spans;

static bool list_spans(const dasher *d, const limn_stroking *s, size_t *dash_count, spans *list,
                       limn_error *error) {
    if (!s->dash_count) return true;
    size_t count = s->dash_count % 2 ? 2 * s->dash_count : s->dash_count;
    double period = 0;
    for (size_t i = 0; i < count; i++) period += s->dashes[i % s->dash_count];
    double phase = fmod(s->dash_offset, period), position = phase < 0 ? -phase - period : -phase;
    double expected = (1 + d->length / period) * (double)count / 2;
    if ((double)*dash_count + expected > LM_MAX_DASHES)
        return lm_fail(error, LIMN_ERROR_LIMIT, "a stroke can have at most %d dashes",
                       LM_MAX_DASHES);
    *dash_count += (size_t)expected;
    for (size_t i = 0; position < d->length - d->slack || position <= 0; i += 2) {
        double end = position + s->dashes[i % s->dash_count];
        if ((end > d->slack || position >= -d->slack) &&
            !LM_PUSH(*list, (span){lm_greater(position, 0), lm_lesser(end, d->length)}))
            return lm_fail_memory(error);
        position = end + s->dashes[(i + 1) % s->dash_count];
    }
    return true;
}

bool lm_dash(lm_centre_line line, const limn_stroking *stroking, size_t *dash_count,
             lm_dash_visitor *visit, void *user, limn_error *error) {
    dasher d = {.line = line, .leg_length = lm_edge_length(&line.legs->edge)};
    for (size_t i = 0; i < line.count; i++) d.length += lm_edge_length(&line.legs[i].edge);
    d.slack = 1e-9 * d.length;
    spans list = {0};
    bool ok = list_spans(&d, stroking, dash_count, &list, error);
    // On a closed line, a dash that reaches the end carries on into one at the start.
    bool wraps = ok && line.is_closed && list.count && list.items[0].from <= d.slack &&
                 list.items[list.count - 1].to >= d.length - d.slack;
    if (wraps && list.count == 1) ok = visit(user, line);
    if (wraps) list.items[list.count - 1].to = d.length + list.items[0].to;
    for (size_t i = wraps; ok && i < list.count; i++)
        ok = (cut_dash(&d, list.items[i].from, list.items[i].to) || lm_fail_memory(error)) &&
             visit(user, (lm_centre_line){d.dash.items, d.dash.count, false});
    free(list.items);
    free(d.dash.items);
    return ok;
}
