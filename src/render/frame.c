// Checking a caller's frame.
#include "render/frame.h"

#include "base/sized.h"
#include "render/program.h"

#include <math.h>

static bool check_size(const limn_frame *f, limn_error *error) {
    if (f->width < 1 || f->height < 1)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "a picture of %dx%d has no pixels", f->width,
                       f->height);
    if (f->width > LIMN_MAX_SIDE || f->height > LIMN_MAX_SIDE)
        return lm_fail(error, LIMN_ERROR_LIMIT,
                       "a picture of %dx%d is past the limit of %d on a side", f->width, f->height,
                       LIMN_MAX_SIDE);
    limn_region r = f->region;
    if (r.x < 0 || r.y < 0 || r.width < 1 || r.height < 1 || r.width > f->width - r.x ||
        r.height > f->height - r.y)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the region %d,%d,%d,%d is not a part of the %dx%d picture", r.x, r.y,
                       r.width, r.height, f->width, f->height);
    return true;
}

static bool check_view(limn_bounds v, limn_error *error) {
    if (isfinite(v.x1 - v.x0) && isfinite(v.y1 - v.y0) && v.x0 <= v.x1 && v.y0 <= v.y1 &&
        (v.x0 < v.x1 || v.y0 < v.y1))
        return true;
    return lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "the view %g,%g,%g,%g must go from a lower left corner to an upper right one",
                   v.x0, v.y0, v.x1, v.y1);
}

bool lm_frame_read(limn_frame *ours, const limn_frame *theirs, bool is_optional,
                   limn_error *error) {
    return lm_frame_read_for(NULL, ours, theirs, is_optional, error);
}

bool lm_frame_read_for(const limn_program *program, limn_frame *ours, const limn_frame *theirs,
                       bool is_optional, limn_error *error) {
    limn_frame square = limn_default_frame(LM_DEFAULT_SIDE, LM_DEFAULT_SIDE);
    if (!theirs && is_optional) theirs = &square;
    if (!theirs) return lm_fail(error, LIMN_ERROR_ARGUMENT, "the frame is NULL");
    if (!lm_read_sized(ours, sizeof *ours, theirs, "limn_default_frame", error)) return false;
    limn_region *r = &ours->region;
    if (!r->x && !r->y && !r->width && !r->height)
        *r = (limn_region){0, 0, ours->width, ours->height};
    limn_bounds *v = &ours->view;
    if (v->x0 == 0 && v->y0 == 0 && v->x1 == 0 && v->y1 == 0)
        *v = program && program->is_in_pixels
                 ? (limn_bounds){0, 0, (float)ours->width, (float)ours->height}
                 : (limn_bounds){-1, -1, 1, 1};
    if (ours->samples == 0) ours->samples = 1;
    if (ours->shutter_samples == 0) ours->shutter_samples = 16;
    if (ours->rate == 0) ours->rate = 60;

    if (ours->samples < 1 || ours->samples > LIMN_MAX_SAMPLES)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "samples must be from 1 to %d, not %d",
                       LIMN_MAX_SAMPLES, ours->samples);
    if (!isfinite(ours->time) || !isfinite(ours->rate) || ours->rate < 0)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "a frame needs a finite time and a positive rate");
    if (!(ours->shutter >= 0 && ours->shutter <= 1))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the shutter must be from 0 to 1, not %g",
                       ours->shutter);
    if (ours->shutter_samples < 1 || ours->shutter_samples > LIMN_MAX_SHUTTER_SAMPLES)
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the shutter's samples must be from 1 to %d, not %d",
                       LIMN_MAX_SHUTTER_SAMPLES, ours->shutter_samples);
    return check_size(ours, error) && check_view(ours->view, error);
}
