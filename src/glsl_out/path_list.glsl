
// WebGL 1 can index an array only by a loop's counter, so this search has no stack. Each sweep goes
// down a list of boxes, each with a few edges. Sweep 0 sets a limit on the distance from the boxes
// alone, and sweep 1 finds the nearest edges. If those disagree about the side, sweeps 2 to 4 each
// follow a ray, and the rays vote.
struct limn_Search {
    vec2 p, ray, first;
    float slack, inner, outer, limit;
    int sweep, votes;
};

limn_Search limn_startSearch(vec2 p, float slack) {
    return limn_Search(p, vec2(0), vec2(0), slack, 1e30, 1e30, 1e30, 0, 0);
}

void limn_limit(inout limn_Search s, float d) { s.limit = min(s.limit, d * 1.000002 + 2.0 * s.slack); }

// Whether this sweep needs a box's edges.
bool limn_opens(inout limn_Search s, vec4 place, vec2 size) {
    if (s.sweep > 1) return !limn_missesBox(place, size + s.slack, s.p, s.ray, s.first.x);
    float d = limn_toBox(place, size, s.p);
    limn_limit(s, d + 2.0 * length(size));
    return s.sweep == 1 && d <= s.limit;
}

void limn_visit(inout limn_Search s, vec4 place, vec4 end, vec4 rest) {
    if (s.sweep > 1) {
        limn_crossEdge(place, end.x, rest, s.p, s.ray, s.first);
    } else {
        vec2 edge = limn_toEdge(place, end, rest, s.p);
        if (edge.y > 0.0) s.inner = min(s.inner, edge.x); else s.outer = min(s.outer, edge.x);
        limn_limit(s, edge.x);
    }
}

// Whether the search is over.
bool limn_endSweep(inout limn_Search s) {
    s.votes += int(s.first.y > 0.0);
    float angle = float(2 * s.sweep++ - 1);
    s.ray = vec2(cos(angle), sin(angle));
    s.first = vec2(1e30, 0);
    return s.sweep == 2 && max(s.inner, s.outer) > s.limit;
}

float limn_found(limn_Search s) {
    bool is_inside = s.sweep == 2 ? s.inner < s.outer : s.votes > 1;
    return is_inside ? -min(s.inner, s.outer) : min(s.inner, s.outer);
}
