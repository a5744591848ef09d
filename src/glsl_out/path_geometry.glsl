
// ---- The distance to a path ----
// A box is (centre, direction), (half sizes). An edge is (middle, direction), (end, direction there),
// (curvature, sides), with all but the first in its own frame.

vec2 limn_turn(vec2 v, vec2 along) { return vec2(dot(v, along), v.y * along.x - v.x * along.y); }

float limn_toBox(vec4 place, vec2 size, vec2 p) {
    return length(max(abs(limn_turn(p - place.xy, place.zw)) - size, 0.0));
}

// Whether a ray misses a box within a distance.
bool limn_missesBox(vec4 place, vec2 size, vec2 p, vec2 ray, float within) {
    vec2 way = limn_turn(ray, place.zw), middle = -limn_turn(p - place.xy, place.zw) / way;
    vec2 entry = middle - size / abs(way), exit = 2.0 * middle - entry;
    return max(max(entry.x, entry.y), 0.0) > min(min(exit.x, exit.y), within);
}

// The distance, and a number that is positive if this edge puts the point inside.
vec2 limn_toEdge(vec4 place, vec4 end, vec4 rest, vec2 p) {
    vec2 at = limn_turn(p - place.xy, place.zw), bent = rest.x * at - vec2(0, 1);
    vec2 past = limn_turn(vec2(abs(at.x), at.y) - end.xy, end.zw);
    float across = (dot(bent, at) - at.y) / (1.0 + length(bent));
    return past.x > 0.0 ? vec2(length(past), past.y + (at.x < 0.0 ? rest.y : rest.w))
                        : vec2(abs(across), rest.z - across);
}

// `first` is the distance to the ray's first crossing so far, and positive if that leaves the inside.
void limn_crossEdge(vec4 place, float half_chord, vec4 rest, vec2 p, vec2 ray, inout vec2 first) {
    vec2 at = limn_turn(p - place.xy, place.zw), way = limn_turn(ray, place.zw);
    float k = rest.x, b = k * dot(at, way) - way.y, c = k * dot(at, at) - 2.0 * at.y;
    if (rest.z != 0.0 || b * b <= k * c) return;
    float q = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(b * b - k * c);
    vec2 t = vec2(c / q, k != 0.0 ? q / k : -1.0), x = abs(at.x + t * way.x), y = k * (at.y + t * way.y);
    if (t.x >= 0.0 && t.x < first.x && x.x <= half_chord && y.x < 1.0) first = vec2(t.x, k * t.x + b);
    if (t.y >= 0.0 && t.y < first.x && x.y <= half_chord && y.y < 1.0) first = vec2(t.y, k * t.y + b);
}
