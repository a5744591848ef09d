// The round offset, and the simpler changes to an outline.
#include "outline/offset.h"

#include "base/error.h"
#include "outline/nesting.h"
#include "outline/own_edges.h"
#include "path/weld.h"

#include <stdlib.h>

bool lm_check_tolerance(double tolerance, double finest, limn_error *error) {
    return tolerance >= finest ||
           lm_fail(
               error, LIMN_ERROR_LIMIT,
               "a tolerance of %g is past the limit of %.2g that 32-bit floats set for this shape",
               tolerance, finest);
}

static limn_outline *fail_empty(const limn_outline *outline, limn_error *error) {
    lm_error_set(error, LIMN_ERROR_EMPTY, "the shape is empty: the offset leaves nothing of it");
    lm_blame_nan(error, outline->nan);
    return NULL;
}

limn_outline *lm_offset_round(const limn_outline *outline, const limn_tracing *t, lm_phase phase,
                              limn_error *error) {
    const limn_measures *m = &outline->measures;
    double growth = fmax(t->offset, 0), size = fmax(m->x1 - m->x0, m->y1 - m->y0) + 2 * growth;
    double tolerance =
        t->tolerance > 0 ? t->tolerance : fmax(m->tolerance, LM_DEFAULT_TOLERANCE * size);
    lm_contour_request r = {.level = (float)t->offset,
                            .clip = lm_outline_bounds(outline, growth + 2 * tolerance),
                            .thin = tolerance,
                            .error = lm_error_share(t, LM_OFFSET_ERROR) * tolerance,
                            .phase = phase,
                            .nan = outline->nan};
    if (!lm_check_tolerance(tolerance, lm_finest_tolerance(r.clip), error)) return NULL;
    limn_outline *moved = lm_contour_distance(outline, r, error);
    if (moved) moved->measures.scale = m->scale;
    if (!moved && error && error->status == LIMN_ERROR_EMPTY && t->offset < 0)
        fail_empty(outline, error);
    return moved;
}

limn_outline *lm_outline_of_contours(const limn_outline *model, const lm_edges *contours,
                                     const limn_tracing *t, lm_phase phase, limn_error *error) {
    lm_operand operand = operand_of(contours);
    lm_edges border = {0};
    lm_loops loops = {0};
    bool ok = lm_weld(&operand, 1, LM_WELD_POSITIVE, &border, error) &&
              (lm_loops_of_edges(&loops, &border, &LM_IDENTITY) || lm_fail_memory(error));
    free(border.items);
    limn_outline *welded = !ok                ? NULL
                           : loops.ends.count ? lm_outline_like(model, &loops, error)
                                              : fail_empty(model, error);
    lm_loops_free(&loops);
    if (!welded) return NULL;
    double tolerance = model->measures.tolerance;
    lm_contour_request r = {.thin = tolerance,
                            .error = lm_error_share(t, LM_ERROR_BEFORE_OFFSET) * tolerance,
                            .phase = lm_part_of_phase(phase, 0.5, 1)};
    limn_outline *outline = lm_keep_own_edges(welded, r, true, error);
    limn_outline_destroy(welded);
    if (outline) outline->measures.scale = model->measures.scale, outline->nan = model->nan;
    return outline;
}

limn_outline *lm_fill_holes(const limn_outline *outline, limn_error *error) {
    lm_nesting nesting = {0};
    lm_loops kept = {0};
    bool ok = lm_nest_loops(&nesting, &outline->loops);
    for (size_t i = 0; ok && i < nesting.loops.count; i++)
        ok =
            nesting.loops.items[i].parent != LM_NO_LOOP || lm_loops_copy(&kept, &outline->loops, i);
    limn_outline *filled =
        ok || lm_fail_memory(error) ? lm_outline_like(outline, &kept, error) : NULL;
    lm_loops_free(&kept);
    lm_nesting_free(&nesting);
    return filled;
}

limn_outline *lm_flatten_outline(const limn_outline *outline, limn_error *error) {
    lm_loops chords = {0};
    bool ok = lm_flatten_loops(&chords, &outline->loops,
                               LM_CHORD_ERROR * outline->measures.tolerance, error);
    limn_outline *flat = ok ? lm_outline_like(outline, &chords, error) : NULL;
    lm_loops_free(&chords);
    return flat;
}
