
// limn_texel reads the paths' tables. A box's half sizes are followed by (first, count): with a count
// of 0 it holds two boxes from `first` on, and else so many edges.
float limn_toBox(int box, vec2 p) { return limn_toBox(limn_texel(box), limn_texel(box + 1).xy, p); }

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
        if (limn_missesBox(place, rest.xy + slack, p, ray, first.x)) continue;
        for (int i = 0; i < int(rest.w); i++) {
            int at = int(rest.z) + 3 * i;
            limn_crossEdge(limn_texel(at), limn_texel(at + 1).x, limn_texel(at + 2), p, ray, first);
        }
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
            int at = holds.x + 3 * i;
            vec2 edge = limn_toEdge(limn_texel(at), limn_texel(at + 1), limn_texel(at + 2), p);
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
