// The geometry of one line or arc.
#include "outline/piece.h"

#include "path/vector.h"

limn_vertex lm_halve_arc(limn_vertex *from, limn_vertex to) {
    double b = from->bulge;
    from->bulge = b / (1 + hypot(1, b));
    return (limn_vertex){(from->x + to.x + b * (to.y - from->y)) / 2,
                         (from->y + to.y - b * (to.x - from->x)) / 2, from->bulge};
}

// The closed form cancels for a flat arc, which takes its series.
double lm_segment_area(double bulge) {
    double b = bulge, b2 = b * b;
    return fabs(b) > 0.01 ? ((1 + b2) * (1 + b2) * atan(b) - b * (1 - b2)) / (2 * b2)
                          : b * (4.0 / 3 + b2 * (4.0 / 15 - b2 * 4 / 105));
}

static lm_vector to_world(const lm_piece *p, double x, double y) {
    return turned((lm_vector){x, y}, p->along_x, p->along_y);
}

lm_vector lm_piece_tangent(const lm_piece *piece, double end) {
    return to_world(piece, piece->cosine, end * piece->sine);
}

lm_piece lm_piece_between(limn_vertex from, limn_vertex to) {
    double dx = to.x - from.x, dy = to.y - from.y, chord = hypot(dx, dy), b = from.bulge;
    double sine = 2 * b / (1 + b * b);
    return (lm_piece){.x = (from.x + to.x + b * dy) / 2,
                      .y = (from.y + to.y - b * dx) / 2,
                      .along_x = dx / chord,
                      .along_y = dy / chord,
                      .half = chord / 2,
                      .rise = chord / 2 * b,
                      .curvature = 2 * sine / chord,
                      .cosine = (1 - b * b) / (1 + b * b),
                      .sine = sine};
}

// How far an arc goes along an axis before it turns back, from where its direction has these parts
// along and across that axis: R (1 - |across|).
static double overshoot(const lm_piece *p, double along, double across) {
    return along * fabs(along) / ((1 + fabs(across)) * fabs(p->curvature));
}

lm_box lm_piece_box(const lm_piece *piece, limn_vertex from, limn_vertex to) {
    lm_vector first = lm_piece_tangent(piece, -1), last = lm_piece_tangent(piece, 1);
    double x = from.x + (first.x * last.x < 0 ? overshoot(piece, first.x, first.y) : 0);
    double y = from.y + (first.y * last.y < 0 ? overshoot(piece, first.y, first.x) : 0);
    lm_box ends =
        lm_box_join((lm_box){from.x, from.y, from.x, from.y}, (lm_box){to.x, to.y, to.x, to.y});
    return lm_box_join(ends, (lm_box){x, y, x, y});
}

// Only the outside is nearest to a left turn, and only the inside to a right one. The tangents at a
// cusp do not tell which it is, so the turn is taken between chords of one length along each piece.
void lm_pieces_meet(lm_piece *before, lm_piece *after) {
    lm_vector in = lm_piece_tangent(before, 1), out = lm_piece_tangent(after, -1);
    double ahead = in.x * out.x + in.y * out.y, chord = lm_lesser(before->half, after->half);
    if (ahead > 0.1) return;
    double turn = atan2(in.x * out.y - in.y * out.x, ahead) + asin(before->curvature * chord / 2) +
                  asin(after->curvature * chord / 2);
    before->corners[1] = after->corners[0] = (int8_t)(sin(turn) < 0 ? -1 : 1);
}

bool lm_piece_encloses(const lm_piece *piece, double x, double y) {
    lm_local at = lm_piece_local(piece, x, y);
    // The two sides of a thin tip are so close that either may be the nearer to a distant point.
    if (piece->tip_sign) return lm_piece_tip_holds(piece, at) == (piece->tip_sign > 0);
    int8_t corner = piece->corners[at.x > 0];
    double left = (at.y - piece->rise) * piece->cosine - (fabs(at.x) - piece->half) * piece->sine;
    // Abreast of a cusp, rounding may choose the piece on its far side, so the corner also decides
    // a little short of the end.
    if (corner && at.past > -1e-4 * fabs(left)) return corner < 0;
    return at.past > 0 ? left > 0 : lm_piece_across(piece, at) < 0;
}

limn_nearest lm_piece_nearest(const lm_piece *piece, double x, double y, bool is_inside) {
    lm_local at = lm_piece_local(piece, x, y);
    double sign = is_inside ? -1 : 1, end = at.x > 0 ? 1 : -1;
    double distance = sign * sqrt(lm_piece_square_distance(piece, x, y));
    lm_vector normal = {at.x - end * piece->half, at.y - piece->rise};
    lm_vector foot = {end * piece->half, piece->rise};
    bool is_at_end = at.past > 0 && fabs(distance) > 1e-12 * piece->half;
    if (!is_at_end) normal = (lm_vector){piece->curvature * at.x, piece->curvature * at.y - 1};
    double length = hypot(normal.x, normal.y);
    // At an arc's centre all of it is equally near, and the normal is lost to rounding.
    normal = !is_at_end && length < 1e-12 ? (lm_vector){0, -1}
                                          : (lm_vector){normal.x / length, normal.y / length};
    if (!is_at_end) {
        double across = lm_piece_across(piece, at);
        foot = (lm_vector){at.x - across * normal.x, at.y - across * normal.y};
        sign = across * distance < 0 ? -1 : 1;
    }
    foot = to_world(piece, foot.x, foot.y);
    normal = to_world(piece, sign * normal.x, sign * normal.y);
    return (limn_nearest){distance, piece->x + foot.x, piece->y + foot.y, normal.x, normal.y};
}
