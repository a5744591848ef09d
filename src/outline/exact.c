// Tracing the outline that is needed to draw a field's true distance.
//
// Tracing cuts a shape off along a rectangle, which adds false edges and hides far parts. Neither
// changes the distance at a point that is nearer to the outline than to the rectangle. So a margin
// around the picture grows until that holds wherever it matters.
#include "base/sized.h"
#include "outline/clearance.h"
#include "outline/own_edges.h"
#include "outline/placed_paths.h"
#include "outline/trace.h"
#include "render/device.h"
#include "render/frame.h"
#include "render/viewport.h"

#include <float.h>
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

#define ATTEMPT_SHARE 0.8 // of the time that is left, for a margin that may not be enough

static void set_window(lm_contour_request *request, lm_viewport v, double margin) {
    request->clip = lm_viewport_bounds(v, margin);
    double finest = lm_finest_tolerance(request->clip);
    request->thin =
        fmax(fmin(THIN * 2 * fmax(v.half_width, v.half_height), 0.25) * v.pixel, 2 * finest);
    request->error = fmax(fmin(v.pixel / STEPS_IN_PIXEL, request->thin / 2), finest);
}

// Neither distance changes faster than the point moves, so one probe bounds both in its whole cell.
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

static bool has_gap(const limn_outline *source, double thin, lm_work *work) {
    lm_clearance clearance = {0};
    bool has_any = !lm_measure_clearance(&clearance, source, thin, false, (lm_phase){work, 0, 0});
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
        double finest = lm_finest_tolerance(lm_outline_bounds(source, 0));
        r.thin = fmax(r.thin, 2 * finest), r.error = fmax(r.error, finest);
    }
    bool ok = (is_close && has_gap(source, r.thin, r.phase.work)) ||
              (*outline = lm_keep_own_edges(source, r, false, error));
    limn_outline_destroy(source);
    return ok;
}

static limn_outline *trace_with_margin(lm_contour_request request, lm_viewport v, double reach,
                                       limn_error *error) {
    double most = fmin((reach + 1) * v.pixel, LIMN_MAX_EXTENT);
    double margin = fmin(most, hypot(v.half_width, v.half_height) * v.pixel);
    for (lm_phase left = request.phase;;) {
        set_window(&request, v, margin);
        request.phase = lm_part_of_phase(left, 0, margin < most ? ATTEMPT_SHARE : 1);
        limn_outline *outline = lm_contour(&request, error);
        if (margin >= most) return outline;
        if (outline ? is_margin_enough(outline, v, margin) : error->status != LIMN_ERROR_EMPTY)
            return outline;
        limn_outline_destroy(outline);
        margin = fmin(most, margin * GROWTH);
        left.from = request.phase.to;
    }
}

// `error` is not NULL.
static limn_outline *trace(const limn_program *program, const limn_frame *frame,
                           const limn_exact_options *o, lm_work *work, limn_error *error) {
    limn_frame read;
    if (!lm_check_traceable(program, error) ||
        !lm_frame_read_for(program, &read, frame, false, error))
        return NULL;
    lm_viewport v = lm_viewport_of(limn_exact_frame(program, read).view, read.width, read.height);
    lm_contour_request request = {program,
                                  &read,
                                  (float)o->level,
                                  .carries_tips = true,
                                  .phase = {work, 0, 1},
                                  .max_steps = o->max_steps};
    limn_outline *own = NULL;
    if (request.level == 0 && (!take_bare_path(request, v, &own, error) || own)) return own;
    return trace_with_margin(request, v, o->reach > 0 ? o->reach : (double)INFINITY, error);
}

// After true, call lm_work_end.
static bool start(limn_exact_options *ours, lm_work *work, const limn_exact_options *theirs,
                  limn_error *error) {
    if (!lm_read_sized(ours, sizeof *ours, theirs, "limn_default_exact_options", error))
        return false;
    if (!(fabs(ours->level) <= FLT_MAX && ours->reach >= 0))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the level must be finite, and the reach must be 0 or more");
    return lm_work_start(work, lm_engine_pool(ours->engine), ours->threads, ours->progress,
                         ours->user, error);
}

limn_outline *limn_trace_exact(const limn_program *program, const limn_frame *frame,
                               const limn_exact_options *options, limn_error *error) {
    limn_exact_options o;
    lm_work work;
    if (!start(&o, &work, options, error)) return NULL;
    limn_error failure = {0};
    limn_outline *outline = trace(program, frame, &o, &work, &failure);
    if (!outline && error) *error = failure;
    if (lm_work_end(&work, outline != NULL, error)) return outline;
    limn_outline_destroy(outline);
    return NULL;
}

// `outline` is NULL for no shape, as when a film goes on after its shape is gone.
static limn_program *compile_outline(const limn_outline *outline, bool is_in_pixels,
                                     limn_style style, limn_error *error) {
    limn_scene *scene = limn_scene_create();
    if (is_in_pixels) limn_scene_use_pixels(scene);
    limn_shape shape =
        outline ? limn_outline_shape(scene, outline) : limn_union_all(scene, NULL, 0);
    limn_program *program = limn_compile_shape(shape, style, error);
    limn_scene_destroy(scene);
    return program;
}

limn_program *limn_compile_exact(const limn_program *program, const limn_frame *frame,
                                 limn_style style, const limn_exact_options *options,
                                 limn_error *error) {
    limn_exact_options o;
    lm_work work;
    if (!start(&o, &work, options, error)) return NULL;
    if (o.reach == 0 && (style == LIMN_STYLE_FILL || style == LIMN_STYLE_MASK))
        o.reach = STYLE_REACH;
    limn_error failure = {0};
    limn_outline *outline = trace(program, frame, &o, &work, &failure);
    limn_program *exact = outline || failure.status == LIMN_ERROR_EMPTY
                              ? compile_outline(outline, program->is_in_pixels, style, &failure)
                              : NULL;
    limn_outline_destroy(outline);
    if (!exact && error) *error = failure;
    if (lm_work_end(&work, exact != NULL, error)) return exact;
    limn_program_destroy(exact);
    return NULL;
}
