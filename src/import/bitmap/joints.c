// Draws a border from its stretches. Two of them meet where their lines or circles cross, if that
// is near, which restores a corner that the pixels blunted.
#include "import/bitmap/joints.h"

enum { NEWTON_STEPS = 6 };

#define MAX_SHIFT 0.4   // of a stretch's length: how far its end may move back along it
#define MAX_DETOUR 1.25 // the length of an arc over that of the points that it follows
#define MAX_WEDGE 1.7   // times the blur: how wide a corner may be where its pixels end

// The two places differ only at a blunt corner, such as the end of a thin line.
typedef struct joint {
    lm_vector in, out;
} joint;

static lm_vector middle_of(const lm_stretches *s, const lm_stretch *stretch) {
    lm_border_point a = s->points.items[(stretch->first + stretch->last) / 2],
                    b = s->points.items[(stretch->first + stretch->last + 1) / 2];
    return lm_circle_nearest(&stretch->circle, (lm_vector){(a.x + b.x) / 2, (a.y + b.y) / 2});
}

// The way that the border runs at one of a stretch's ends.
static lm_vector heading_at(const lm_stretches *s, const lm_stretch *stretch, size_t end) {
    lm_vector here = lm_position_of(s->points.items[end]), middle = middle_of(s, stretch), normal;
    (void)lm_circle_distance(&stretch->circle, here, &normal);
    double toward = (middle.x - here.x) * normal.y - (middle.y - here.y) * normal.x;
    double sign = (toward > 0) == (end == stretch->first) ? 1 : -1;
    return (lm_vector){sign * normal.y, -sign * normal.x};
}

static bool find_crossing(const lm_circle *a, const lm_circle *b, lm_vector *at) {
    for (int i = 0; i < NEWTON_STEPS; i++) {
        lm_vector m, n;
        double u = lm_circle_distance(a, *at, &m), v = lm_circle_distance(b, *at, &n);
        if (fabs(u) + fabs(v) < 1e-7) return true;
        double sine = m.x * n.y - m.y * n.x;
        if (fabs(sine) < 1e-3) return false;
        at->x -= (u * n.y - v * m.y) / sine;
        at->y -= (v * m.x - u * n.x) / sine;
    }
    return false;
}

// The point of a line that is nearest to a circle's centre, if the two nearly touch there.
static bool find_touch(const lm_circle *line, const lm_circle *circle, double slack,
                       lm_vector *at) {
    if (line->a != 0 || circle->a == 0) return false;
    lm_vector normal;
    *at = lm_circle_nearest(line, lm_circle_center(circle));
    return fabs(lm_circle_distance(circle, *at, &normal)) < slack;
}

static joint find_joint(const lm_stretches *s, const lm_stretch *before, const lm_stretch *after) {
    lm_border_point shared = s->points.items[after->first];
    lm_vector here = lm_position_of(shared), at = here;
    const lm_circle *a = &before->circle, *b = &after->circle;
    if (shared.is_corner) {
        if (!find_crossing(a, b, &at) || lm_distance(at, here) > 1) at = here;
        return (joint){at, at};
    }
    lm_vector in = heading_at(s, before, before->last), out = heading_at(s, after, after->first);
    double cosine = in.x * out.x + in.y * out.y;
    double room =
        2 * MAX_SHIFT *
        fmin(lm_distance(here, middle_of(s, before)), lm_distance(here, middle_of(s, after)));
    if (cosine > 0.8 &&
        (find_touch(a, b, shared.slack, &at) || find_touch(b, a, shared.slack, &at)) &&
        lm_distance(at, here) < room)
        return (joint){at, at};
    at = here;
    if (find_crossing(a, b, &at)) {
        // The pixels end where the wedge between the two is about one blur wide.
        double shift = fmin(lm_distance(at, here),
                            lm_distance(at, lm_position_of(s->points.items[after->first + 1])));
        double width = shift * sqrt(2 - 2 * fabs(cosine));
        if (shift < 0.5 * room + shared.slack && width < MAX_WEDGE * s->blur)
            return (joint){at, at};
    }
    joint ends = {lm_circle_nearest(a, here), lm_circle_nearest(b, here)};
    if ((cosine < 0 || shared.is_sharp) && lm_distance(ends.in, ends.out) > shared.slack / 2)
        return ends;
    // An arc can bend to meet a line, which then stays where it is.
    double share = (a->a == 0) == (b->a == 0) ? 0.5 : a->a == 0 ? 0 : 1;
    at = (lm_vector){ends.in.x + share * (ends.out.x - ends.in.x),
                     ends.in.y + share * (ends.out.y - ends.in.y)};
    return (joint){at, at};
}

static lm_vector on_picture(lm_vector p, lm_vector size) {
    return (lm_vector){fmax(0, fmin(p.x, size.x)), fmax(0, fmin(p.y, size.y))};
}

static joint joint_before(const lm_stretches *s, size_t index, lm_vector size) {
    size_t count = s->list.count;
    joint found =
        find_joint(s, &s->list.items[(index + count - 1) % count], &s->list.items[index % count]);
    return (joint){on_picture(found.in, size), on_picture(found.out, size)};
}

static double length_along(const lm_stretches *s, const lm_stretch *stretch, lm_vector from,
                           lm_vector to) {
    double length = 0;
    for (size_t i = stretch->first; i <= stretch->last; i++) {
        length += lm_distance(from, lm_position_of(s->points.items[i]));
        from = lm_position_of(s->points.items[i]);
    }
    return length + lm_distance(from, to);
}

// The chords of an arc's two parts differ in direction by half of its angle. If an end has moved
// past the middle, the arc through the three goes the long way round, and a line is nearer.
static void draw_stretch(const lm_stretches *s, const lm_stretch *stretch, lm_vector from,
                         lm_vector to, limn_pen *pen) {
    lm_vector through = middle_of(s, stretch);
    double ux = through.x - from.x, uy = through.y - from.y;
    double vx = to.x - through.x, vy = to.y - through.y;
    double half = atan2(ux * vy - uy * vx, ux * vx + uy * vy);
    double radius = lm_distance(from, to) / (2 * fabs(sin(half)));
    if (stretch->circle.a != 0 && fabs(half) > 1e-6 &&
        2 * fabs(half) * radius < MAX_DETOUR * length_along(s, stretch, from, to))
        limn_arc_to(pen, radius, radius, 0, fabs(half) > M_PI_2, half > 0, to.x, to.y);
    else
        limn_line_to(pen, to.x, to.y);
}

// False if the points do not go round it, as when they are few and in a row.
static bool draw_circle(const lm_stretches *s, limn_pen *pen) {
    const lm_stretch *whole = s->list.items;
    const lm_circle *circle = &whole->circle;
    if (circle->a == 0) return false;
    lm_vector center = lm_circle_center(circle);
    double x = center.x, y = center.y, radius = 0.5 / fabs(circle->a), swept = 0;
    for (const lm_border_point *p = s->points.items; p < s->points.items + whole->last; p++)
        swept += (p->x - x) * (p[1].y - y) - (p->y - y) * (p[1].x - x);
    if (fabs(swept) < M_PI * radius * radius) return false;
    limn_move_to(pen, x + radius, y);
    limn_arc_to(pen, radius, radius, 0, false, swept > 0, x - radius, y);
    limn_arc_to(pen, radius, radius, 0, false, swept > 0, x + radius, y);
    limn_close(pen);
    return true;
}

static void draw_polygon(const lm_stretches *s, limn_pen *pen) {
    const lm_border_point *points = s->points.items;
    limn_move_to(pen, points[0].x, points[0].y);
    for (size_t i = 1; i < s->points.count; i++) limn_line_to(pen, points[i].x, points[i].y);
    limn_close(pen);
}

void lm_draw_stretches(const lm_stretches *s, lm_vector size, limn_pen *pen) {
    if (s->list.count == 1) {
        if (!draw_circle(s, pen)) draw_polygon(s, pen);
        return;
    }
    joint start = joint_before(s, 0, size);
    limn_move_to(pen, start.out.x, start.out.y);
    for (size_t i = 0; i < s->list.count; i++) {
        joint end = joint_before(s, i + 1, size);
        draw_stretch(s, &s->list.items[i], start.out, end.in, pen);
        if (lm_distance(end.in, end.out) > 0) limn_line_to(pen, end.out.x, end.out.y);
        start = end;
    }
    limn_close(pen);
}
