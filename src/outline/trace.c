// limn_trace: where to look, how finely and at what scale, and then the offset.
#include "base/pool.h"
#include "base/sized.h"
#include "outline/contour.h"
#include "outline/own_edges.h"
#include "outline/placed_paths.h"
#include "query/query.h"
#include "render/frame.h"

#include <float.h>
#include <math.h>

#define DEFAULT_TOLERANCE 1e-4 // of the shape's size
#define SURVEY_TOLERANCE 1e-3  // of the view's size, to find the shape's

// Shares of the tolerance. The rest is left for noise. An offset is traced from an outline, so the
// two errors add up.
#define PLAIN_ERROR 0.9
#define ERROR_BEFORE_OFFSET 0.3
#define OFFSET_ERROR 0.6

static double size_of(limn_bounds b) { return fmax((double)b.x1 - b.x0, (double)b.y1 - b.y0); }

static limn_bounds grown(limn_bounds b, double by) {
    return (limn_bounds){(float)(b.x0 - by), (float)(b.y0 - by), (float)(b.x1 + by),
                         (float)(b.y1 + by)};
}

static limn_bounds bounds_of(const limn_outline *outline) {
    const limn_measures *m = limn_outline_measures(outline);
    return (limn_bounds){(float)m->x0, (float)m->y0, (float)m->x1, (float)m->y1};
}

// The search for bounds may miss the tip of a thin spike, so the tracing looks further.
static bool find_bounds(lm_contour_request *r, limn_bounds *shape, limn_error *error) {
    limn_query *query = limn_query_create(r->program, r->frame, error);
    limn_query_set_max_steps(query, r->max_steps);
    bool is_found = query && lm_query_bounds(query, r->level, shape, error);
    if (is_found) r->nan = query->nan;
    limn_query_destroy(query);
    if (is_found) r->clip = grown(*shape, 0.25 * size_of(*shape));
    return is_found;
}

// A shape too fine for this first look is taken to fill the view.
static bool survey_view(lm_contour_request r, limn_bounds *shape, limn_error *error) {
    r.thin = fmax(SURVEY_TOLERANCE * size_of(r.clip), lm_finest_tolerance(r.clip));
    r.error = ERROR_BEFORE_OFFSET * r.thin;
    limn_error failure;
    limn_outline *rough = lm_contour(&r, &failure);
    *shape = rough ? bounds_of(rough) : r.clip;
    limn_outline_destroy(rough);
    if (rough || failure.status == LIMN_ERROR_EMPTY) return true;
    if (error) *error = failure;
    return false;
}

static bool check_tolerance(double tolerance, double finest, limn_error *error) {
    return tolerance >= finest ||
           lm_fail(
               error, LIMN_ERROR_LIMIT,
               "a tolerance of %g is past the limit of %.2g that 32-bit floats set for this shape",
               tolerance, finest);
}

// The shape's width is known only roughly until it is traced, so the tolerance has a margin.
static limn_outline *trace_shape(lm_contour_request r, const limn_tracing *t, limn_bounds shape,
                                 limn_error *error) {
    double scale = t->width > 0
                       ? t->width / fmax((double)shape.x1 - shape.x0 - 2e-3 * size_of(shape),
                                         0.5 * ((double)shape.x1 - shape.x0))
                       : 1;
    double finest = lm_finest_tolerance(r.clip) * scale;
    double tolerance =
        t->tolerance > 0 ? t->tolerance : fmax(DEFAULT_TOLERANCE * size_of(shape) * scale, finest);
    if (!isfinite(scale)) {
        lm_error_set(error, LIMN_ERROR_EMPTY, "the shape is empty: it has no width to scale");
        return NULL;
    }
    if (!check_tolerance(tolerance, finest, error)) return NULL;
    r.thin = tolerance / scale;
    r.scale = scale;
    r.error = (t->offset != 0 ? ERROR_BEFORE_OFFSET : PLAIN_ERROR) * r.thin;
    limn_outline *outline = lm_contour(&r, error);
    if (!outline) return NULL;
    const limn_measures *m = limn_outline_measures(outline);
    outline->measures.tolerance = tolerance;
    return t->width > 0 ? lm_outline_remake(outline, t->width / (m->x1 - m->x0), error) : outline;
}

// An offset is a level of the true distance, on which holes close and parts split by themselves.
static limn_outline *offset_of(const limn_outline *outline, const limn_tracing *t, int threads,
                               limn_error *error) {
    const limn_measures *m = limn_outline_measures(outline);
    limn_bounds bounds = grown(bounds_of(outline), fmax(t->offset, 0));
    double tolerance =
        t->tolerance > 0 ? t->tolerance : fmax(m->tolerance, DEFAULT_TOLERANCE * size_of(bounds));
    limn_frame frame = limn_default_frame(1, 1);
    lm_contour_request r = {.frame = &frame,
                            .level = (float)t->offset,
                            .clip = grown(bounds, 2 * tolerance),
                            .thin = tolerance,
                            .error = OFFSET_ERROR * tolerance,
                            .threads = threads,
                            .nan = outline->nan};
    if (!check_tolerance(tolerance, lm_finest_tolerance(r.clip), error)) return NULL;
    limn_scene *scene = limn_scene_create();
    limn_program *program =
        limn_compile_shape(limn_outline_shape(scene, outline), LIMN_STYLE_MASK, error);
    r.program = program;
    limn_outline *moved = program ? lm_contour(&r, error) : NULL;
    if (moved) {
        moved->measures.scale = m->scale;
    } else if (error && error->status == LIMN_ERROR_EMPTY && t->offset < 0) {
        lm_error_set(error, LIMN_ERROR_EMPTY,
                     "the shape is empty: the offset leaves nothing of it");
        lm_blame_nan(error, outline->nan);
    }
    limn_program_destroy(program);
    limn_scene_destroy(scene);
    return moved;
}

// An outward offset starts from the path itself, so that what is thin grows before it can be lost.
// It uses up `source`.
static limn_outline *trace_bare_path(limn_outline *source, lm_contour_request r,
                                     const limn_tracing *t, limn_error *error) {
    const limn_measures *m = limn_outline_measures(source);
    double scale = t->width > 0 ? t->width / (m->x1 - m->x0) : 1;
    double size = fmax(m->x1 - m->x0, m->y1 - m->y0);
    double finest = lm_finest_tolerance(grown(bounds_of(source), 0.25 * size)) * scale;
    double tolerance =
        t->tolerance > 0 ? t->tolerance : fmax(DEFAULT_TOLERANCE * size * scale, finest);
    r.thin = tolerance / scale;
    r.scale = scale;
    r.error = (t->offset != 0 ? ERROR_BEFORE_OFFSET : PLAIN_ERROR) * r.thin;
    bool ok = check_tolerance(tolerance, finest, error);
    if (ok && t->offset > 0) {
        source->measures.tolerance = tolerance;
        return scale == 1 ? source : lm_outline_remake(source, scale, error);
    }
    limn_outline *outline = ok ? lm_keep_own_edges(source, r, t->offset == 0, error) : NULL;
    limn_outline_destroy(source);
    if (!outline) return NULL;
    outline->measures.tolerance = tolerance;
    return scale == 1 ? outline : lm_outline_remake(outline, scale, error);
}

static bool holds(limn_bounds outer, limn_bounds inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 &&
           outer.y1 >= inner.y1;
}

// Before the offset. With `is_clipped`, the shape is cut off along the request's clip.
static limn_outline *trace_field(lm_contour_request r, const limn_tracing *t, bool is_clipped,
                                 limn_error *error) {
    limn_outline *source = NULL;
    if (t->level == 0 && !lm_outline_of_bare_path(r.program, r.frame, &source, error)) return NULL;
    if (source && (!is_clipped || holds(r.clip, bounds_of(source))))
        return trace_bare_path(source, r, t, error);
    limn_outline_destroy(source);
    limn_bounds shape = r.clip;
    if (is_clipped ? (t->width > 0 || t->tolerance == 0) && !survey_view(r, &shape, error)
                   : !find_bounds(&r, &shape, error))
        return NULL;
    return trace_shape(r, t, shape, error);
}

static bool check_tracing(const limn_program *program, const limn_tracing *t, limn_error *error) {
    if (!limn_program_has_field(program))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       program ? "this program is a picture, and has no field to trace"
                               : "the program is NULL");
    if (!(fabs(t->level) <= FLT_MAX && fabs(t->offset) <= FLT_MAX))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the level and the offset must be finite");
    return (t->width >= 0 && t->width <= FLT_MAX && t->tolerance >= 0 && t->tolerance <= FLT_MAX) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "the width and the tolerance must be finite, and not negative");
}

limn_outline *limn_trace(const limn_program *program, const limn_frame *frame,
                         const limn_tracing *tracing, limn_error *error) {
    limn_tracing t;
    limn_frame f;
    if (!lm_read_sized(&t, sizeof t, tracing, "limn_default_tracing", error) ||
        !check_tracing(program, &t, error) || !lm_settle_threads(&t.threads, error) ||
        !lm_frame_read(&f, frame, true, error))
        return NULL;
    lm_contour_request r = {
        program, &f, (float)t.level, f.view, .threads = t.threads, .max_steps = t.max_steps};
    bool has_view = frame && size_of(frame->view) > 0,
         is_on_picture = !limn_program_has_view(program);
    if (is_on_picture && !has_view) r.clip = (limn_bounds){0, 0, (float)f.width, (float)f.height};

    limn_outline *outline = trace_field(r, &t, has_view || is_on_picture, error);
    if (!outline || t.offset == 0) return outline;
    limn_outline *moved = offset_of(outline, &t, r.threads, error);
    limn_outline_destroy(outline);
    return moved;
}
