
// ---- The distance to a path ----
// limn_texel reads the paths' tables. A box is (centre, direction), (half sizes, first, count): with
// a count of 0 it holds two boxes from `first` on, and else so many edges. An edge is (middle,
// direction), (end, direction there), (curvature, sides), with all but the first in its own frame.

vec2 limn_turn(vec2 v, vec2 along) { return vec2(dot(v, along), v.y * along.x - v.x * along.y); }

float limn_toBox(int box, vec2 p) {
    vec4 place = limn_texel(box);
    return length(max(abs(limn_turn(p - place.xy, place.zw)) - limn_texel(box + 1).xy, 0.0));
}

// The distance, and a number that is positive if this edge puts the point inside.
vec2 limn_toEdge(int edge, vec2 p) {
    vec4 place = limn_texel(edge), end = limn_texel(edge + 1), rest = limn_texel(edge + 2);
    vec2 at = limn_turn(p - place.xy, place.zw), bent = rest.x * at - vec2(0, 1);
    vec2 past = limn_turn(vec2(abs(at.x), at.y) - end.xy, end.zw);
    float across = (dot(bent, at) - at.y) / (1.0 + length(bent));
    return past.x > 0.0 ? vec2(length(past), past.y + (at.x < 0.0 ? rest.y : rest.w))
                        : vec2(abs(across), rest.z - across);
}

// `first` is the distance to the ray's first crossing so far, and positive if that leaves the inside.
void limn_crossEdge(int edge, vec2 p, vec2 ray, inout vec2 first) {
    vec4 place = limn_texel(edge), rest = limn_texel(edge + 2);
    vec2 at = limn_turn(p - place.xy, place.zw), way = limn_turn(ray, place.zw);
    float k = rest.x, b = k * dot(at, way) - way.y, c = k * dot(at, at) - 2.0 * at.y;
    if (rest.z != 0.0 || b * b <= k * c) return;
    float q = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(b * b - k * c), half_chord = limn_texel(edge + 1).x;
    vec2 t = vec2(c / q, k != 0.0 ? q / k : -1.0), x = abs(at.x + t * way.x), y = k * (at.y + t * way.y);
    if (t.x >= 0.0 && t.x < first.x && x.x <= half_chord && y.x < 1.0) first = vec2(t.x, k * t.x + b);
    if (t.y >= 0.0 && t.y < first.x && x.y <= half_chord && y.y < 1.0) first = vec2(t.y, k * t.y + b);
}

int limn_stack[LIMN_PATH_STACK];

// Three rays vote, each by the first edge that it meets.
bool limn_contains(int root, float slack, vec2 p) {
    int votes = 0, rays = 0, depth = 0;
    vec2 ray = vec2(0), first = vec2(0);
    while (LIMN_PATH_STEP) {
        if (depth == 0) {
            votes += int(first.y > 0.0);
            if (rays == 3) break;
            float angle = float(1 + 2 * rays++);
            ray = vec2(cos(angle), sin(angle)), first = vec2(1e30, 0);
            limn_stack[depth++] = root;
        }
        int box = limn_stack[--depth];
        vec4 place = limn_texel(box), rest = limn_texel(box + 1);
        vec2 way = limn_turn(ray, place.zw), middle = -limn_turn(p - place.xy, place.zw) / way;
        vec2 entry = middle - (rest.xy + slack) / abs(way), exit = 2.0 * middle - entry;
        if (max(max(entry.x, entry.y), 0.0) > min(min(exit.x, exit.y), first.x)) continue;
        for (int i = 0; i < int(rest.w); i++) limn_crossEdge(int(rest.z) + 3 * i, p, ray, first);
        if (rest.w == 0.0) limn_stack[depth++] = int(rest.z), limn_stack[depth++] = int(rest.z) + 2;
    }
    return votes > 1;
}

// A path starts with (corner of its grid, cells in a unit, slack), (columns, rows, first cell, root).
// A cell lists the eight boxes, or zeros, that hold every edge that can be nearest within it.
float limn_path(int path, vec2 p) {
    vec4 grid = limn_texel(path), counts = limn_texel(path + 1);
    vec2 cell = floor((p - grid.xy) * grid.z);
    int depth = 0, root = int(counts.w);
    if (cell.x >= 0.0 && cell.y >= 0.0 && cell.x < counts.x && cell.y < counts.y) {
        int list = int(counts.z) + 2 * int(cell.y * counts.x + cell.x);
        for (int i = 0; i < 8; i++) {
            limn_stack[depth] = int(limn_texel(list + i / 4)[i & 3]);
            depth += int(limn_stack[depth] != 0);
        }
    } else {
        limn_stack[depth++] = root;
    }
    float inner = 1e30, outer = 1e30, limit = 1e30;
    while (depth > 0 && LIMN_PATH_STEP) {
        int box = limn_stack[--depth];
        if (limn_toBox(box, p) > limit) continue;
        ivec2 holds = ivec2(limn_texel(box + 1).zw);
        for (int i = 0; i < holds.y; i++) {
            vec2 edge = limn_toEdge(holds.x + 3 * i, p);
            if (edge.y > 0.0) inner = min(inner, edge.x); else outer = min(outer, edge.x);
        }
        limit = min(inner, outer) * 1.000002 + 2.0 * grid.w;
        if (holds.y > 0) continue;
        int nearer = limn_toBox(holds.x + 2, p) < limn_toBox(holds.x, p) ? 2 : 0;
        limn_stack[depth++] = holds.x + 2 - nearer, limn_stack[depth++] = holds.x + nearer;
    }
    // Edges that are equally near may disagree.
    bool is_inside = inner < outer;
    if (max(inner, outer) <= limit) is_inside = limn_toBox(root, p) == 0.0 && limn_contains(root, grid.w, p);
    return is_inside ? -min(inner, outer) : min(inner, outer);
}
