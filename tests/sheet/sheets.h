// Sheets of one layer, from shapes in C.
#pragma once

#include "base/array.h"
#include "outline/brute_force.h"
#include "outline/trees.h"
#include "shape/scenes.h"
#include "support/words.h"

#define TOLERANCE 1e-3

static inline limn_tracing tracing_with(double offset, limn_corners corners) {
    limn_tracing tracing = limn_default_tracing();
    tracing.threads = 1;
    tracing.tolerance = TOLERANCE;
    tracing.offset = offset;
    tracing.corners = corners;
    return tracing;
}

static inline limn_layer layer_with(limn_layer_mode mode, double spacing, double angle) {
    limn_layer layer = limn_default_layer("layer");
    layer.mode = mode;
    layer.spacing = spacing;
    layer.angle = angle;
    return layer;
}

static inline bool add_shape(limn_sheet *sheet, limn_shape shape, limn_tracing tracing,
                             limn_layer layer, limn_error *error) {
    limn_program *program = checked(limn_compile_shape(shape, LIMN_STYLE_MASK, error), error);
    bool ok = limn_sheet_add(sheet, program, NULL, &tracing, &layer, error);
    limn_program_destroy(program);
    return ok;
}

// NULL if the shape is empty.
static inline limn_sheet *sheet_of(limn_shape shape, limn_tracing tracing, limn_layer layer) {
    limn_error error;
    limn_sheet *sheet = limn_sheet_create(LIMN_UNIT_MM, 0, 0, &error);
    if (add_shape(sheet, shape, tracing, layer, &error)) return sheet;
    if (error.status != LIMN_ERROR_EMPTY) fail_msg("%s", error.message);
    limn_sheet_destroy(sheet);
    return NULL;
}

// Likewise.
static inline limn_outline *outline_with(limn_shape shape, limn_tracing tracing) {
    limn_error error;
    limn_program *program = checked(limn_compile_shape(shape, LIMN_STYLE_MASK, &error), &error);
    limn_outline *outline = limn_trace(program, NULL, &tracing, &error);
    limn_program_destroy(program);
    if (!outline && error.status != LIMN_ERROR_EMPTY) fail_msg("%s", error.message);
    return outline;
}

// Every other one has shared edges and touching corners.
static inline limn_shape random_shape(limn_scene *scene, int seed) {
    rng r = {(uint64_t)seed * 7919 + 1};
    return tree(scene, &r, seed % 2 ? snapped_leaf : loose_leaf, 2 + rng_below(&r, 6));
}

static inline limn_shape box_at(limn_scene *scene, float x0, float y0, float x1, float y1) {
    return limn_translate(limn_box(scene, (x1 - x0) / 2, (y1 - y0) / 2), (x0 + x1) / 2,
                          (y0 + y1) / 2);
}

static inline limn_shape disc_at(limn_scene *scene, float x, float y, float radius) {
    return limn_translate(limn_circle(scene, radius), x, y);
}

#define require(condition, seed, p) \
    if (!(condition)) fail_msg("seed %d, at %.7f, %.7f: not %s", seed, (p).x, (p).y, #condition)

// Sets `p` to four points on each piece of a closed loop in turn.
#define FOR_POINTS_OF(p, loop, count)                                                              \
    for (size_t k_ = 0;                                                                            \
         k_ < 4 * (count) && ((p) = point_on_piece((loop)[k_ / 4], (loop)[(k_ / 4 + 1) % (count)], \
                                                   (double)(k_ % 4) / 2 - 1),                      \
                             true);                                                                \
         k_++)
