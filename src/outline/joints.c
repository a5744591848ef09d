// Sliding smooth joints to their points of tangency.
// Two pieces that are tangent have the same direction at one point, which their curvatures give.
#include "outline/joints.h"

#define LONGEST_SLIDE 0.1 // of the shorter piece's chord

typedef struct side {
    lm_vector direction; // at the joint
    double chord, curvature;
} side;

// `end` is -1 if the joint is at the piece's start, and 1 if it is at its end.
static side side_of(limn_vertex from, limn_vertex to, double end) {
    lm_vector along = {to.x - from.x, to.y - from.y};
    double chord = sqrt(lm_dot(along, along)), b = from.bulge, scale = chord * (1 + b * b);
    double cosine = (1 - b * b) / scale, sine = end * 2 * b / scale;
    return (side){{along.x * cosine - along.y * sine, along.x * sine + along.y * cosine},
                  chord,
                  4 * b / scale};
}

// The bulge of a piece that has turned by a small angle more.
static double turned_further(double bulge, double angle) {
    return (bulge + angle / 4) / (1 - bulge * angle / 4);
}

static void settle(limn_vertex *before, limn_vertex *joint, limn_vertex after, double close) {
    side a = side_of(*before, *joint, 1), b = side_of(*joint, after, -1);
    if (a.curvature == b.curvature || !(lm_dot(a.direction, b.direction) > 0.99)) return;
    double kink = lm_cross(a.direction, b.direction), slide = kink / (a.curvature - b.curvature);
    if (fabs(kink * slide) > close || fabs(slide) > LONGEST_SLIDE * fmin(a.chord, b.chord)) return;
    // The vertex lies on the piece that grows, and follows it.
    const side *grown = slide > 0 ? &a : &b;
    double bend = grown->curvature * slide * slide / 2;
    joint->x += grown->direction.x * slide - grown->direction.y * bend;
    joint->y += grown->direction.y * slide + grown->direction.x * bend;
    before->bulge = turned_further(before->bulge, a.curvature * slide);
    joint->bulge = turned_further(joint->bulge, -b.curvature * slide);
}

void lm_settle_joints(limn_vertex *loop, size_t count, double close) {
    for (size_t i = 0; i < count; i++)
        settle(&loop[(i + count - 1) % count], &loop[i], loop[(i + 1) % count], close);
}
