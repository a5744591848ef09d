// Painting single tiles, with no further pruning.
#pragma once

#include "render/evaluator.h"

// Paints tiles that share a tape. Each lies on whole quads, within the canvas's. The tape has an
// output for each plane, and may then have one for the pixels that stay as they are.
limn_status lm_paint(const lm_canvas *canvas, lm_evaluator *evaluator, lm_tape tape,
                     const lm_rect *tiles, int count);
