// The rows of the gear and the finger-jointed panel.
#include "library/shapes/table.h"

#include <stdlib.h>

// ---- The gear, by the textbook's formula for a tooth's thickness at any radius ----

typedef struct gear {
    int teeth;
    double base, root, tip, half_tooth_at_base;
} gear;

// The one last described. Working it out for each point of a flank would take most of the time.
static gear g;

static double involute_at(double radius) {
    double slope = sqrt(fmax(radius * radius / (g.base * g.base) - 1, 0));
    return slope - atan(slope);
}

static void set_gear(const double *a) {
    double module = fmax(a[0], 1e-12), thickness = (M_PI * module - a[3]) / 2;
    g.teeth = (int)fmax(a[1], 6);
    double pitch = module * g.teeth / 2;
    g.base = pitch * cos(fmin(a[2], M_PI / 6));
    g.root = pitch - 1.25 * module;
    g.tip = pitch + module;
    g.half_tooth_at_base = fmax(thickness / (2 * pitch) + involute_at(pitch), involute_at(g.tip));
}

static double half_tooth(double radius) { return g.half_tooth_at_base - involute_at(radius); }

// Flank n is from t = 2 n at the root to 2 n + 1 at the tip.
static point flank(const double *a, double t) {
    int index = (int)((t + 0.5) / 2), tooth = index / 2;
    double foot = fmax(g.root, g.base), radius = foot + (t - 2 * index) * (g.tip - foot);
    return around(at(0, 0), radius,
                  2 * M_PI * tooth / g.teeth + (index % 2 ? 1 : -1) * half_tooth(radius));
}

static void spur_gear(boundary *b, const double *a) {
    set_gear(a);
    double sector = 2 * M_PI / g.teeth, top = half_tooth(g.tip), foot = half_tooth(g.root);
    for (int i = 0; i < g.teeth; i++) {
        boundary_arc(b, at(0, 0), g.tip, i * sector - top, i * sector + top);
        boundary_arc(b, at(0, 0), g.root, i * sector + foot, (i + 1) * sector - foot);
        for (int side = 0; side < 2; side++) {
            double t = 4 * i + 2 * side;
            boundary_curve(b, flank, t, t + 1);
            boundary_line(b, around(at(0, 0), g.root, i * sector + (side ? foot : -foot)),
                          flank(a, t));
        }
    }
}

static bool is_in_gear(const double *a, point p) {
    double radius = apart(p, at(0, 0)), angle = remainder(atan2(p.y, p.x), 2 * M_PI / g.teeth);
    return radius < g.root || (radius < g.tip && fabs(angle) < half_tooth(radius));
}

static void any_gear(rng *r, double *a) {
    a[1] = 6 + rng_below(r, 8);
    a[0] = rng_between(r, 0.5, 3) / a[1];
    a[2] = rng_between(r, 0.2, 0.52);
    a[3] = a[0] * rng_between(r, 0, 0.3);
}

// ---- The panel, as a rectangle less its notches, cut into cells along all of their sides ----

enum { MAX_CUTS = 64 };

static double panel_thickness(const double *a) { return fmin(a[2], fmin(a[0], a[1])); }
static double half_span(const double *a, int edge) { return a[edge % 2]; }

// How many fingers and notches an edge has in all.
static int divisions(const double *a, int edge) {
    int count = 2 * abs((int)a[3 + edge]) - 1;
    while (count > 1 && 2 * half_span(a, edge) / count < 1.5 * panel_thickness(a)) count -= 2;
    return count > 1 ? count : 1;
}

static bool is_in_panel(const double *a, point p) {
    const double depths[] = {a[1] - p.y, a[0] - p.x, a[1] + p.y, a[0] + p.x};
    if (fabs(p.x) >= a[0] || fabs(p.y) >= a[1]) return false;
    for (int edge = 0; edge < 4; edge++) {
        double share = 0.5 + (edge % 2 ? p.y : p.x) / (2 * half_span(a, edge));
        bool is_notch = (int)(share * divisions(a, edge)) % 2 == (a[3 + edge] >= 0);
        if (is_notch && depths[edge] < panel_thickness(a)) return false;
    }
    return true;
}

static int by_value(const void *x, const void *y) {
    return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

static int cuts_along(const double *a, int axis, double *cuts) {
    int count = 0;
    cuts[count++] = a[axis] - panel_thickness(a);
    cuts[count++] = panel_thickness(a) - a[axis];
    for (int edge = axis; edge < 4; edge += 2)
        for (int i = 0, last = divisions(a, edge); i <= last; i++)
            cuts[count++] = a[axis] * (2.0 * i / last - 1);
    qsort(cuts, (size_t)count, sizeof *cuts, by_value);
    return count;
}

static void add_if_border(boundary *b, const double *a, point from, point to) {
    point middle = at((from.x + to.x) / 2, (from.y + to.y) / 2);
    point step = from.x == to.x ? at(1e-9, 0) : at(0, 1e-9);
    if (apart(from, to) > 1e-9 && is_in_panel(a, at(middle.x + step.x, middle.y + step.y)) !=
                                      is_in_panel(a, at(middle.x - step.x, middle.y - step.y)))
        boundary_line(b, from, to);
}

static void finger_panel(boundary *b, const double *a) {
    double x[MAX_CUTS], y[MAX_CUTS];
    int columns = cuts_along(a, 0, x), rows = cuts_along(a, 1, y);
    if (a[0] == 0 || a[1] == 0) boundary_line(b, at(-a[0], -a[1]), at(a[0], a[1]));
    for (int i = 0; i < columns; i++)
        for (int j = 0; j < rows; j++) {
            if (i > 0) add_if_border(b, a, at(x[i - 1], y[j]), at(x[i], y[j]));
            if (j > 0) add_if_border(b, a, at(x[i], y[j - 1]), at(x[i], y[j]));
        }
}

static void any_panel(rng *r, double *a) {
    a[0] = rng_between(r, 0.4, 1.5);
    a[1] = rng_between(r, 0.4, 1.5);
    a[2] = rng_between(r, 0.02, 0.35);
    for (int edge = 0; edge < 4; edge++) a[3 + edge] = (int)rng_below(r, 11) - 5;
}

const shape_row part_rows[] = {
    {"sdSpurGear", "float int float float", 0, any_gear, spur_gear, is_in_gear,
     DEGENERATE({0, 12, 0.35, 0}, {0.2, 0, 0.35, 0}, {0.2, 6, 1, 0}, {0.2, 8, 0, 0},
                {0.1, 12, 0.35, 1}, {0.04, 44, 0.35, 0}, {0.1, 24, 1, 0})},
    {"sdFingerPanel", "vec2 float vec4", 0, any_panel, finger_panel, is_in_panel,
     DEGENERATE({0}, {1, 0, 0.25, 2, 2, 2, 2}, {1, 0.5, 0, 3, -3, 2, 0}, {1, 1, 0.25},
                {1, 1, 0.25, -1, -1, 1, -1}, {1, 1, 0.25, 9, -9, -9, 9}, {1, 1, 0.125, 3, 3, 3, 3},
                {1, 0.5, 0.125, -2, -2, -2, -2})},
    {0},
};
