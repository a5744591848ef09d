// Finding the corner between two runs, and checking it against the field.
// A corner is where two runs in a row meet when they are carried on. That finds it exactly, though
// no crossing lies on it, and though its tip was too thin for the lattice.
#include "outline/corners.h"

#include "path/vector.h"

enum { NEWTON_STEPS = 12, SHORTEST_RUN = 4 };

#define PLAIN_TURN 0.004 // the sine of an angle that is a corner however short its sides are
#define STOP_TURN 0.985  // the cosine of the turn from which no piece may cut a corner
#define CLEAR_SPREAD 40  // times the noise: sides this far apart make a corner at any angle

#define WEDGE_SINE 0.03 // sides that meet at a smaller angle may be those of a cusp

// In units of `thin`.
#define STOP_SPREAD 2.0 // no piece may cut a corner whose sides spread this far
#define SURE_TIP 0.75   // a corner further from the crossings is believed only if the field agrees
#define NEAR_TIP 3.0
#define FAR_TIP 300.0 // or the length of the shorter side, if that is more

typedef struct junction {
    const lm_ring *ring;
    double thin, noise;
    lm_edge_run a, b;
    lm_curve curves[2];
    lm_vector at, normals[2]; // of the corner, pointing outward
} junction;

static lm_vector place_at(const junction *j, size_t index) {
    return lm_position(j->ring->items[index]);
}

static double sine_of(const junction *j) { return lm_cross(j->normals[0], j->normals[1]); }
static double cosine_of(const junction *j) { return lm_dot(j->normals[0], j->normals[1]); }

// The curves leave out the ends of their runs, which may have just turned a corner.
static bool intersect(junction *j) {
    if (!lm_fit_side(j->ring, j->a.last - 1, j->a.first + 1, j->a.noise, &j->curves[0]) ||
        !lm_fit_side(j->ring, j->b.first + 1, j->b.last - 1, j->b.noise, &j->curves[1]))
        return false;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        double p = lm_curve_distance(&j->curves[0], j->at, &j->normals[0]),
               q = lm_curve_distance(&j->curves[1], j->at, &j->normals[1]), sine = sine_of(j);
        if (!(fabs(sine) > 1e-6)) return false;
        if (fabs(p) + fabs(q) < 1e-3 * j->thin * fabs(sine)) return true;
        j->at.x -= (p * j->normals[1].y - q * j->normals[0].y) / sine;
        j->at.y -= (q * j->normals[0].x - p * j->normals[1].x) / sine;
    }
    return false;
}

// How far past the corner a crossing lies, along the direction in which one side goes there.
static double past_corner(const junction *j, int side, size_t index) {
    lm_vector p = place_at(j, index);
    return lm_cross(j->normals[side], minus(p, j->at));
}

// A run goes on around a blunt corner until it is off by its noise. False if the corner is further
// back in a run than that explains.
static bool shorten_runs(junction *j) {
    double slack = 0.5 * j->thin + 4 * j->noise / lm_distance(j->normals[0], j->normals[1]);
    if (past_corner(j, 0, j->a.last) > slack || past_corner(j, 1, j->b.first) < -slack)
        return false;
    for (; past_corner(j, 0, j->a.last - 1) > 0; j->a.last--)
        if (j->a.last - j->a.first <= SHORTEST_RUN) return false;
    for (; past_corner(j, 1, j->b.first + 1) < 0; j->b.first++)
        if (j->b.last - j->b.first <= SHORTEST_RUN) return false;
    return true;
}

static bool locate(junction *j) {
    size_t apart = j->b.first - j->a.last;
    j->at = lm_between(place_at(j, j->a.last), place_at(j, j->b.first), 0.5);
    if (!intersect(j) || !shorten_runs(j)) return false;
    return j->b.first - j->a.last == apart || (intersect(j) && shorten_runs(j));
}

static bool are_strays_on_the_sides(const junction *j) {
    for (size_t i = j->a.last; i <= j->b.first; i++) {
        lm_vector stray = place_at(j, i), n;
        if (j->ring->items[i].is_tangled ||
            fmin(fabs(lm_curve_distance(&j->curves[0], stray, &n)),
                 fabs(lm_curve_distance(&j->curves[1], stray, &n))) > 4 * j->noise)
            return false;
    }
    return true;
}

static double length_of(const junction *j, lm_edge_run run) {
    lm_vector middle = place_at(j, (run.first + run.last) / 2);
    return lm_distance(place_at(j, run.first), middle) + lm_distance(middle, place_at(j, run.last));
}

// Two curves that touch cross at some small angle by chance. Such a cusp is far narrower at its tip
// than its width at the crossings implies.
static bool is_angle_real(const junction *j, double side, double reach) {
    double sine = fabs(sine_of(j));
    if (sine >= PLAIN_TURN) return true;
    return sine * side > CLEAR_SPREAD * j->noise &&
           (cosine_of(j) > 0 || sine * reach > 0.4 * j->thin);
}

// Whether the field has the wedge that the two runs would make, as far as noise lets it show.
static limn_status check_wedge(lm_sign_field *field, const junction *j, double reach,
                               bool *agrees) {
    static const double shares[] = {0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 0.995};
    enum { MOST = sizeof shares / sizeof *shares, FEWEST = 4 };
    lm_vector base = lm_between(place_at(j, j->a.last), place_at(j, j->b.first), 0.5);
    limn_vec2 probes[MOST];
    size_t count = 0;
    for (; count < MOST; count++) {
        lm_vector at = lm_between(base, j->at, shares[count]), m, n;
        double p = lm_curve_distance(&j->curves[0], at, &m),
               q = lm_curve_distance(&j->curves[1], at, &n);
        bool is_settled = (1 - shares[count - (count > 0)]) * reach < SURE_TIP * j->thin;
        if (count >= FEWEST && (is_settled || fabs(p + q) < 4 * j->noise)) break;
        // Halfway between the sides.
        double shift = 0.25 * (p - q);
        probes[count] =
            lm_to_floats((lm_vector){at.x - shift * (m.x - n.x), at.y - shift * (m.y - n.y)});
    }
    float signs[MOST];
    limn_status status = lm_signs_at(field, probes, count, signs);
    *agrees = !status;
    for (size_t i = 0; i < count && *agrees; i++) *agrees = (signs[i] < 0) == (sine_of(j) > 0);
    return status;
}

limn_status lm_find_corner(lm_sign_field *field, const lm_ring *ring, double thin, lm_edge_run *a,
                           lm_edge_run *b, lm_corner *corner) {
    junction j = {ring, thin, fmax(a->noise, b->noise), .a = *a, .b = *b};
    *corner = (lm_corner){0};
    if (!locate(&j) || !are_strays_on_the_sides(&j)) return LIMN_OK;
    double reach = lm_segment_distance(j.at, place_at(&j, j.a.last), place_at(&j, j.b.first));
    double side = fmin(length_of(&j, j.a), length_of(&j, j.b));
    if (reach > fmax(FAR_TIP * thin, side) || !is_angle_real(&j, side, reach)) return LIMN_OK;
    bool agrees = true;
    limn_status status = reach < SURE_TIP * thin ? LIMN_OK : check_wedge(field, &j, reach, &agrees);
    if (!agrees) return status;
    bool is_stop = cosine_of(&j) < STOP_TURN || fabs(sine_of(&j)) * side > STOP_SPREAD * thin;
    *corner =
        (lm_corner){true, is_stop, reach > NEAR_TIP * thin, fabs(sine_of(&j)) > WEDGE_SINE, j.at};
    *a = j.a, *b = j.b;
    return LIMN_OK;
}
