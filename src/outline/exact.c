// The outline behind a picture of a field's true distance.
//
// Tracing cuts a shape off along a rectangle, which adds false edges and hides far parts. Neither
// changes the distance at a point that is nearer to the outline than to the rectangle. So a margin
// around the picture grows until that holds wherever it matters.
#include "outline/exact.h"

#include "base/pool.h"
#include "outline/clearance.h"
#include "outline/own_edges.h"
#include "outline/placed_paths.h"
#include "render/frame.h"
#include "render/viewport.h"

#include <math.h>

enum {
    STEPS_IN_PIXEL = 32, // an 8-bit bake has this many at its default range
    STYLE_REACH = 4,     // pixels from the edge past which a fill or a mask is flat
    PROBES = 32,         // on each side of the picture
    GROWTH = 4,
};

// Gaps and slivers vanish under this share of the picture, but never as wide as a quarter of a
// pixel.
#define THIN 1e-4

limn_bounds lm_exact_view(const limn_program *program, const limn_frame *frame) {
    if (!limn_program_has_view(program))
        return (limn_bounds){0, 0, (float)frame->width, (float)frame->height};
    return frame->view.x0 < frame->view.x1 ? frame->view : (limn_bounds){-1, -1, 1, 1};
}

static void set_window(lm_contour_request *request, lm_viewport v, double margin) {
    request->clip = lm_viewport_bounds(v, margin);
    double finest = lm_finest_tolerance(request->clip);
    request->thin =
        fmax(fmin(THIN * 2 * fmax(v.half_width, v.half_height), 0.25) * v.pixel, 2 * finest);
    request->error = fmax(fmin(v.pixel / STEPS_IN_PIXEL, request->thin / 2), finest);
}

// Neither distance changes faster than the point moves, so a probe speaks for its whole cell.
static bool is_margin_enough(const limn_outline *outline, lm_viewport v, double margin) {
    double half_width = v.half_width * v.pixel, half_height = v.half_height * v.pixel;
    double cell_radius = hypot(half_width, half_height) / PROBES;
    for (int row = 0; row < PROBES; row++) {
        for (int column = 0; column < PROBES; column++) {
            double x = half_width * ((2.0 * column + 1) / PROBES - 1);
            double y = half_height * ((2.0 * row + 1) / PROBES - 1);
            double to_rectangle = margin + fmin(half_width - fabs(x), half_height - fabs(y));
            double to_outline = fabs(limn_outline_nearest(outline, v.x + x, v.y + y).distance);
            if (to_outline + 2 * cell_radius > to_rectangle) return false;
        }
    }
    return true;
}

static bool has_gap(const limn_outline *source, double thin) {
    lm_clearance clearance = {0};
    bool has_any = !lm_measure_clearance(&clearance, source, thin, false);
    for (size_t i = 0; !has_any && i < source->measures.loops; i++)
        has_any = lm_is_beside_gap(&clearance, i);
    lm_clearance_free(&clearance);
    return has_any;
}

// A bare path is a true distance already, but for its gaps. `outline` gets NULL for another field,
// and for a close view of a path with gaps, where tracing only what shows is quicker.
static bool take_bare_path(lm_contour_request r, lm_viewport v, limn_outline **outline,
                           limn_error *error) {
    limn_outline *source;
    *outline = NULL;
    if (!lm_outline_of_bare_path(r.program, r.frame, &source, error)) return false;
    if (!source) return true;
    const limn_measures *m = &source->measures;
    set_window(&r, v, 0);
    double window = 2 * fmax(v.half_width, v.half_height) * v.pixel;
    bool is_close = fmax(m->x1 - m->x0, m->y1 - m->y0) > GROWTH * window;
    if (!is_close) {
        double finest = lm_finest_tolerance(
            (limn_bounds){(float)m->x0, (float)m->y0, (float)m->x1, (float)m->y1});
        r.thin = fmax(r.thin, 2 * finest), r.error = fmax(r.error, finest);
    }
    bool ok = (is_close && has_gap(source, r.thin)) ||
              (*outline = lm_keep_own_edges(source, r, false, error));
    limn_outline_destroy(source);
    return ok;
}

limn_outline *lm_exact_outline(const limn_program *program, const limn_frame *frame, double reach,
                               lm_exact_options options, limn_error *error) {
    lm_viewport v = lm_viewport_of(lm_exact_view(program, frame), frame->width, frame->height);
    double most = fmin((reach + 1) * v.pixel, LIMN_MAX_EXTENT);
    double margin = fmin(most, hypot(v.half_width, v.half_height) * v.pixel);
    limn_frame read;
    if (!lm_frame_read(&read, frame, true, error)) return NULL;
    if (!lm_settle_threads(&options.threads, error)) return NULL;
    lm_contour_request request = {program,
                                  &read,
                                  options.level,
                                  .carries_tips = true,
                                  .threads = options.threads,
                                  .max_steps = options.max_steps};
    limn_outline *own = NULL;
    if (options.nan) *options.nan = request.nan;
    if (options.level == 0 && (!take_bare_path(request, v, &own, error) || own)) return own;
    for (;;) {
        set_window(&request, v, margin);
        limn_outline *outline = lm_contour(&request, error);
        if (options.nan) *options.nan = request.nan;
        if (margin >= most) return outline;
        if (outline ? is_margin_enough(outline, v, margin) : error->status != LIMN_ERROR_EMPTY)
            return outline;
        limn_outline_destroy(outline);
        margin = fmin(most, margin * GROWTH);
    }
}

limn_program *lm_exact_program(const limn_program *program, const limn_frame *frame,
                               limn_style style, lm_exact_options options, limn_error *error) {
    double reach =
        style == LIMN_STYLE_FILL || style == LIMN_STYLE_MASK ? STYLE_REACH : (double)INFINITY;
    limn_outline *outline = lm_exact_outline(program, frame, reach, options, error);
    if (!outline && error->status != LIMN_ERROR_EMPTY) return NULL;
    // A film goes on through the frames in which its shape is gone.
    limn_scene *scene = limn_scene_create();
    limn_shape shape =
        outline ? limn_outline_shape(scene, outline) : limn_union_all(scene, NULL, 0);
    limn_program *exact = limn_compile_shape(shape, style, error);
    limn_scene_destroy(scene);
    limn_outline_destroy(outline);
    return exact;
}
