// limn_trace: where to look, how finely and at what scale, and then the offset.
#include "outline/trace.h"

#include "base/sized.h"
#include "outline/offset.h"
#include "outline/own_edges.h"
#include "outline/placed_paths.h"
#include "query/query.h"
#include "render/bounds.h"
#include "render/device.h"
#include "render/frame.h"

#include <float.h>
#include <math.h>

#define SURVEY_TOLERANCE 1e-3 // of the view's size, to find the shape's
#define SURVEY_SHARE 0.1      // of the time

static double size_of(limn_bounds b) { return fmax((double)b.x1 - b.x0, (double)b.y1 - b.y0); }

static limn_bounds grown(limn_bounds b, double by) {
    return (limn_bounds){(float)(b.x0 - by), (float)(b.y0 - by), (float)(b.x1 + by),
                         (float)(b.y1 + by)};
}

// The search for bounds may miss the tip of a thin spike, so the tracing looks further.
static bool find_bounds(lm_contour_request *r, limn_bounds *shape, limn_error *error) {
    limn_query *query = limn_query_create(r->program, r->frame, error);
    limn_query_set_max_steps(query, r->max_steps);
    if (query) query->sampler.work = r->phase.work;
    bool is_found = query && lm_query_bounds(query, r->level, shape, error);
    if (is_found) r->nan = query->nan;
    limn_query_destroy(query);
    if (is_found) r->clip = grown(*shape, 0.25 * size_of(*shape));
    return is_found;
}

// A shape too fine for this first look is taken to fill the view.
static bool survey_view(lm_contour_request r, limn_bounds *shape, limn_error *error) {
    r.thin = fmax(SURVEY_TOLERANCE * size_of(r.clip), lm_finest_tolerance(r.clip));
    r.error = LM_ERROR_BEFORE_OFFSET * r.thin;
    r.phase = lm_part_of_phase(r.phase, 0, SURVEY_SHARE);
    limn_error failure;
    limn_outline *rough = lm_contour(&r, &failure);
    *shape = rough ? lm_outline_bounds(rough, 0) : r.clip;
    limn_outline_destroy(rough);
    if (rough || failure.status == LIMN_ERROR_EMPTY) return true;
    if (error) *error = failure;
    return false;
}

static bool is_sized(const limn_tracing *t) { return t->width > 0 || t->height > 0; }

// The outline's units in one of the field's, for a shape of this size.
static double scale_for(const limn_tracing *t, double width, double height) {
    return t->width > 0    ? t->width / width
           : t->height > 0 ? t->height / height
           : t->scale > 0  ? t->scale
                           : 1;
}

static int change_count(const limn_tracing *t) {
    return (t->offset != 0) + (t->corners == LIMN_CORNERS_DOGBONE);
}

double lm_design_share(const limn_tracing *t) { return 1.0 / (1 + change_count(t)); }

static double share_for(const limn_tracing *t) {
    return lm_error_share(t, change_count(t) ? LM_ERROR_BEFORE_OFFSET : LM_PLAIN_ERROR);
}

static double surely_spanned(float low, float high, limn_bounds shape) {
    return fmax((double)high - low - 2e-3 * size_of(shape), 0.5 * ((double)high - low));
}

// Sets how finely to trace a shape of this size, in the field's units. `tolerance` gets the same in
// the outline's units.
static bool choose_tolerance(lm_contour_request *r, const limn_tracing *t, double size,
                             double scale, double *tolerance, limn_error *error) {
    double finest = lm_finest_tolerance(r->clip) * scale;
    *tolerance =
        t->tolerance > 0 ? t->tolerance : fmax(LM_DEFAULT_TOLERANCE * size * scale, finest);
    r->thin = *tolerance / scale;
    r->scale = scale;
    r->error = share_for(t) * r->thin;
    return lm_check_tolerance(*tolerance, finest, error);
}

// It uses up the outline.
static limn_outline *scaled(limn_outline *outline, double scale, double tolerance,
                            limn_error *error) {
    outline->measures.tolerance = tolerance;
    return scale == 1 ? outline : lm_outline_remake(outline, scale, error);
}

// The shape's size is known only roughly until it is traced, so the tolerance has a margin.
static limn_outline *trace_shape(lm_contour_request r, const limn_tracing *t, limn_bounds shape,
                                 limn_error *error) {
    double tolerance;
    double scale = scale_for(t, surely_spanned(shape.x0, shape.x1, shape),
                             surely_spanned(shape.y0, shape.y1, shape));
    if (!isfinite(scale)) {
        lm_error_set(error, LIMN_ERROR_EMPTY, "the shape is empty: it has no size to scale");
        return NULL;
    }
    if (!choose_tolerance(&r, t, size_of(shape), scale, &tolerance, error)) return NULL;
    limn_outline *outline = lm_contour(&r, error);
    if (!outline) return NULL;
    const limn_measures *m = limn_outline_measures(outline);
    return scaled(outline, scale_for(t, m->x1 - m->x0, m->y1 - m->y0), tolerance, error);
}

// An outward offset starts from the path itself, so that what is thin grows before it can be lost.
// It uses up `source`.
static limn_outline *trace_bare_path(limn_outline *source, lm_contour_request r,
                                     const limn_tracing *t, limn_error *error) {
    const limn_measures *m = limn_outline_measures(source);
    double scale = scale_for(t, m->x1 - m->x0, m->y1 - m->y0);
    double size = fmax(m->x1 - m->x0, m->y1 - m->y0), tolerance;
    r.clip = grown(lm_outline_bounds(source, 0), 0.25 * size);
    bool ok = choose_tolerance(&r, t, size, scale, &tolerance, error);
    if (ok && t->offset > 0) return scaled(source, scale, tolerance, error);
    limn_outline *outline = ok ? lm_keep_own_edges(source, r, t->offset == 0, error) : NULL;
    limn_outline_destroy(source);
    return outline ? scaled(outline, scale, tolerance, error) : NULL;
}

// Before the offset. With `is_clipped`, the shape is cut off along the request's clip.
static limn_outline *trace_field(lm_contour_request r, const limn_tracing *t, bool is_clipped,
                                 limn_error *error) {
    limn_outline *source = NULL;
    if (t->level == 0 && !lm_outline_of_bare_path(r.program, r.frame, &source, error)) return NULL;
    if (source && (!is_clipped || lm_bounds_contain(r.clip, lm_outline_bounds(source, 0))))
        return trace_bare_path(source, r, t, error);
    limn_outline_destroy(source);
    limn_bounds shape = r.clip;
    if (is_clipped ? (is_sized(t) || t->tolerance == 0) && !survey_view(r, &shape, error)
                   : !find_bounds(&r, &shape, error))
        return NULL;
    r.phase = lm_part_of_phase(r.phase, SURVEY_SHARE, 1);
    return trace_shape(r, t, shape, error);
}

static bool is_size(double value) { return value >= 0 && value <= FLT_MAX; }

static const char *fault_in(const limn_tracing *t) {
    if (!(fabs(t->level) <= FLT_MAX && fabs(t->offset) <= FLT_MAX))
        return "the level and the offset must be finite";
    if (!is_size(t->width) || !is_size(t->tolerance))
        return "the width and the tolerance must be finite, and not negative";
    if (!is_size(t->height) || !is_size(t->scale) || !is_size(t->bit))
        return "the height, the scale and the bit must be finite, and not negative";
    if ((t->width > 0) + (t->height > 0) + (t->scale > 0) > 1)
        return "give only one of the width, the height and the scale";
    if ((unsigned)t->corners > LIMN_CORNERS_DOGBONE) return "the corners are not a limn_corners";
    if (!(t->miter_limit >= 1 && t->miter_limit <= FLT_MAX))
        return "the miter limit must be 1 or more, and finite";
    if (t->corners == LIMN_CORNERS_DOGBONE && t->bit == 0)
        return "dogbone corners need a bit or an offset";
    return NULL;
}

bool lm_tracing_start(limn_tracing *ours, lm_work *work, const limn_tracing *theirs,
                      limn_error *error) {
    if (!lm_read_sized(ours, sizeof *ours, theirs, "limn_default_tracing", error)) return false;
    if (ours->miter_limit == 0) ours->miter_limit = limn_default_tracing().miter_limit;
    if (ours->bit == 0) ours->bit = fmin(2 * fabs(ours->offset), FLT_MAX);
    const char *fault = fault_in(ours);
    if (fault) return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s", fault);
    return lm_work_start(work, lm_engine_pool(ours->engine), ours->threads, ours->progress,
                         ours->user, error);
}

// Gives up the old outline, unless it is `kept`.
static limn_outline *replace(limn_outline *old, limn_outline *made, const limn_outline *kept) {
    if (old != kept) limn_outline_destroy(old);
    return made;
}

bool lm_check_traceable(const limn_program *program, limn_error *error) {
    return limn_program_has_field(program) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT,
                   program ? "this program is a picture, and has no field to trace"
                           : "the program is NULL");
}

limn_outline *lm_trace_design(const limn_program *program, const limn_frame *frame,
                              const limn_tracing *t, lm_phase phase, limn_error *error) {
    limn_frame f;
    if (!lm_check_traceable(program, error) || !lm_frame_read(&f, frame, true, error)) return NULL;
    lm_contour_request r = {
        program, &f, (float)t->level, f.view, .phase = phase, .max_steps = t->max_steps};
    bool has_view = frame && size_of(frame->view) > 0,
         is_on_picture = !limn_program_has_view(program);
    if (is_on_picture && !has_view) r.clip = (limn_bounds){0, 0, (float)f.width, (float)f.height};

    limn_outline *outline = trace_field(r, t, has_view || is_on_picture, error);
    if (!outline || !(t->flags & LIMN_TRACE_FILL_HOLES)) return outline;
    return replace(outline, lm_fill_holes(outline, error), NULL);
}

limn_outline *lm_finish_outline(limn_outline *design, const limn_tracing *t, lm_phase phase,
                                limn_error *error) {
    limn_outline *outline = design;
    if (t->corners == LIMN_CORNERS_DOGBONE) {
        lm_phase relief = lm_part_of_phase(phase, 0, 1.0 / change_count(t));
        outline =
            lm_relieve_corners(design, t->offset < 0 ? -t->bit / 2 : t->bit / 2, t, relief, error);
        phase.from = relief.to;
    }
    if (outline && t->offset != 0) {
        bool is_sharp = t->corners == LIMN_CORNERS_SHARP;
        outline = replace(outline,
                          (is_sharp ? lm_offset_sharp : lm_offset_round)(outline, t, phase, error),
                          design);
    }
    if (outline && t->flags & LIMN_TRACE_FILL_HOLES && outline->measures.holes)
        outline = replace(outline, lm_fill_holes(outline, error), design);
    if (outline && t->flags & LIMN_TRACE_NO_ARCS)
        outline = replace(outline, lm_flatten_outline(outline, error), design);
    return outline;
}

limn_outline *limn_trace(const limn_program *program, const limn_frame *frame,
                         const limn_tracing *tracing, limn_error *error) {
    limn_tracing t;
    lm_work work;
    if (!lm_tracing_start(&t, &work, tracing, error)) return NULL;
    double share = lm_design_share(&t);
    limn_outline *design = lm_trace_design(program, frame, &t, (lm_phase){&work, 0, share}, error);
    limn_outline *outline =
        design ? lm_finish_outline(design, &t, (lm_phase){&work, share, 1}, error) : NULL;
    outline = replace(design, outline, outline);
    return lm_work_end(&work, outline != NULL, error) ? outline : replace(outline, NULL, NULL);
}
