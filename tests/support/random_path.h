// Paths of stars with holes, cusps and hairlines, made edge by edge.
#pragma once

#include "path/path.h"
#include "support/test.h"

#include <math.h>

static inline void add_edge(lm_edges *edges, lm_edge edge) { assert_true(LM_PUSH(*edges, edge)); }

// Corners at random radii, with sides bent too little to meet. A hole runs backwards.
static inline void add_star(lm_edges *edges, rng *r, double x, double y, double radius, int turn) {
    int count = 5 + (int)rng_below(r, 40);
    double phase = rng_between(r, 0, 7), xs[45], ys[45];
    for (int i = 0; i < count; i++) {
        double angle = phase + turn * 2 * M_PI * i / count, out = radius * rng_between(r, 0.7, 1);
        xs[i] = x + out * cos(angle), ys[i] = y + out * sin(angle);
    }
    for (int i = 0, next; next = (i + 1) % count, i < count; i++)
        add_edge(edges,
                 (lm_edge){xs[i], ys[i], xs[next], ys[next],
                           rng_below(r, 2) ? 0 : rng_between(r, 0.2, 1) * (i % 2 - 0.5) / count});
}

// Four cusps, where rounding cannot tell the nearer side.
static inline void add_astroid(lm_edges *edges, double x, double y, double radius, double angle) {
    double xs[4], ys[4];
    for (int i = 0; i < 4; i++)
        xs[i] = x + radius * cos(angle + i * M_PI_2), ys[i] = y + radius * sin(angle + i * M_PI_2);
    for (int i = 0; i < 4; i++)
        add_edge(edges, (lm_edge){xs[i], ys[i], xs[(i + 1) % 4], ys[(i + 1) % 4], -tan(M_PI / 8)});
}

// A grid of `side` x `side` figures from -size to size.
static inline limn_path *random_path(rng *r, int side, double size) {
    lm_edges edges = {0};
    for (int i = 0; i < side * side; i++) {
        double cell = size / side;
        double x = cell * (2 * (i % side) + 1) - size,
               y = cell * (2 * floor((double)i / side) + 1) - size;
        switch (rng_below(r, 4)) {
        case 0: add_astroid(&edges, x, y, 0.9 * cell, rng_between(r, 0, 7)); break;
        case 1:
            add_edge(&edges, (lm_edge){x - cell / 2, y, x, y + cell / 3, 0, LM_HAIRLINE_OUTSIDE});
            break;
        case 2: add_star(&edges, r, x, y, 0.4 * cell, -1); // fall through
        default: add_star(&edges, r, x, y, 0.9 * cell, 1);
        }
    }
    return lm_path_create(&edges, NULL);
}
