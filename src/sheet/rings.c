// Filling an outline with rings. Each is a level of the design's true distance, so their errors do
// not add up.
#include "sheet/fills.h"

#include "base/error.h"
#include "outline/trace.h"

#include <limn/sheet.h>

static bool add_loops(lm_loops *rings, const limn_outline *outline, limn_error *error) {
    for (size_t i = 0; i < outline->loops.ends.count; i++)
        if (!lm_loops_copy(rings, &outline->loops, i)) return lm_fail_memory(error);
    return rings->vertices.count <= LM_MAX_PIECES ||
           lm_fail(error, LIMN_ERROR_LIMIT, "the rings are past the limit of %d lines and arcs",
                   LM_MAX_PIECES);
}

typedef struct insetter {
    limn_outline *source;
    limn_tracing tracing;
    double area, length; // of the last inset
} insetter;

// Returns LIMN_ERROR_EMPTY if the inset leaves nothing. `rings` may be NULL, to ask only that.
static limn_status add_inset(lm_loops *rings, insetter *in, double offset, lm_phase phase,
                             limn_error *error) {
    limn_error failure = {0};
    in->tracing.offset = offset;
    limn_outline *inset = lm_finish_outline(in->source, &in->tracing, phase, &failure);
    bool ok = inset && (!rings || add_loops(rings, inset, &failure));
    if (inset) in->area = inset->measures.area, in->length = inset->measures.length;
    if (inset != in->source) limn_outline_destroy(inset);
    if (!ok && failure.status != LIMN_ERROR_EMPTY && error) *error = failure;
    return ok ? LIMN_OK : failure.status;
}

// A ring's time follows its length, and so the area that it takes away.
static lm_phase phase_of_next(const insetter *in, double spacing, double whole_area,
                              lm_phase phase) {
    return lm_part_of_phase(phase, 1 - in->area / whole_area,
                            1 - fmax(in->area - spacing * in->length, 0) / whole_area);
}

bool lm_inset_rings(lm_loops *rings, const limn_outline *design, const limn_outline *outline,
                    double spacing, const limn_tracing *t, lm_phase phase, limn_error *error) {
    if (spacing < 2 * outline->measures.tolerance)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "rings need a spacing of at least twice the tolerance, which is %g",
                       outline->measures.tolerance);
    // An inset of an inset is a deeper one, but an inset of an outward offset is not a smaller
    // offset.
    insetter in = {(limn_outline *)(t->offset <= 0 ? design : outline), *t, outline->measures.area,
                   outline->measures.length};
    double start = fmin(t->offset, 0);
    in.tracing.flags &= ~(uint64_t)LIMN_TRACE_FILL_HOLES;
    if (in.tracing.corners == LIMN_CORNERS_DOGBONE) in.tracing.corners = LIMN_CORNERS_ROUND;

    limn_status status = add_inset(NULL, &in, start - LIMN_MAX_RINGS * spacing,
                                   lm_part_of_phase(phase, 0, 0), error);
    if (status == LIMN_OK)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a spacing of %g makes more than the limit of %d rings", spacing,
                       LIMN_MAX_RINGS);
    if (status != LIMN_ERROR_EMPTY || !add_loops(rings, outline, error)) return false;
    status = LIMN_OK;
    for (int ring = 1; status == LIMN_OK; ring++)
        status = add_inset(rings, &in, start - ring * spacing,
                           phase_of_next(&in, spacing, outline->measures.area, phase), error);
    return status == LIMN_ERROR_EMPTY;
}
