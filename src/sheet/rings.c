// Each ring is a level of the design's true distance, so their errors do not add up.
#include "sheet/fills.h"

#include "base/error.h"
#include "outline/trace.h"

#include <limn/sheet.h>

static bool add_loops(lm_loops *rings, const limn_outline *outline, limn_error *error) {
    for (size_t i = 0; i < outline->loops.ends.count; i++)
        if (!lm_loops_copy(rings, &outline->loops, i)) return lm_fail_memory(error);
    return rings->vertices.count <= LM_MAX_PIECES ||
           lm_fail(error, LIMN_ERROR_LIMIT, "the rings are past the limit of %d lines and arcs", LM_MAX_PIECES);
}

// Returns LIMN_ERROR_EMPTY if the inset leaves nothing. `rings` may be NULL, to ask only that.
static limn_status add_inset(lm_loops *rings, const limn_outline *source, limn_tracing t, double offset, limn_error *error) {
    limn_error failure = {0};
    t.offset = offset;
    limn_outline *inset = lm_finish_outline((limn_outline *)source, &t, &failure);
    bool ok = inset && (!rings || add_loops(rings, inset, &failure));
    if (inset != source) limn_outline_destroy(inset);
    if (!ok && error) *error = failure;
    return ok ? LIMN_OK : failure.status;
}

bool lm_rings(lm_loops *rings, const limn_outline *design, const limn_outline *outline, double spacing,
              const limn_tracing *t, limn_error *error) {
    if (spacing < 2 * outline->measures.tolerance)
        return lm_fail(error, LIMN_ERROR_LIMIT, "rings need a spacing of at least twice the tolerance, which is %g",
                       outline->measures.tolerance);
    // An inset of an inset is a deeper one, but an inset of an outward offset is not a smaller offset.
    const limn_outline *source = t->offset <= 0 ? design : outline;
    double start = fmin(t->offset, 0);
    limn_tracing inner = *t;
    inner.flags &= ~(uint64_t)LIMN_TRACE_FILL_HOLES;
    if (inner.corners == LIMN_CORNERS_DOGBONE) inner.corners = LIMN_CORNERS_ROUND;

    limn_status status = add_inset(NULL, source, inner, start - LIMN_MAX_RINGS * spacing, error);
    if (status == LIMN_OK)
        return lm_fail(error, LIMN_ERROR_LIMIT, "a spacing of %g makes more than the limit of %d rings", spacing, LIMN_MAX_RINGS);
    if (status != LIMN_ERROR_EMPTY || !add_loops(rings, outline, error)) return false;
    for (int ring = 1; (status = add_inset(rings, source, inner, start - ring * spacing, error)) == LIMN_OK;) ring++;
    return status == LIMN_ERROR_EMPTY;
}
