// An outline as a library of polygons wants it: in lines alone, and with each hole in its part.
#include "base/error.h"
#include "outline/nesting.h"
#include "outline/offset.h"
#include "outline/outline.h"

bool limn_outline_parents(const limn_outline *outline, size_t *parents, limn_error *error) {
    if (!outline || !parents)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the outline or the place for the parents is NULL");
    lm_nesting nesting = {0};
    lm_float_mode mode = lm_flush_denormals();
    bool ok = lm_nest_loops(&nesting, &outline->loops);
    lm_float_mode_restore(mode);
    for (size_t i = 0; ok && i < nesting.loops.count; i++) {
        uint32_t parent = nesting.loops.items[i].parent;
        parents[i] = parent == LM_NO_LOOP ? SIZE_MAX : parent;
    }
    lm_nesting_free(&nesting);
    return ok || lm_fail_memory(error);
}

limn_outline *limn_outline_flatten(const limn_outline *outline, limn_error *error) {
    if (!outline) {
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "the outline is NULL");
        return NULL;
    }
    lm_float_mode mode = lm_flush_denormals();
    limn_outline *flat = lm_flatten_outline(outline, error);
    lm_float_mode_restore(mode);
    return flat;
}
