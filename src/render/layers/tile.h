// Drawing the layers of one small tile.
#pragma once

#include "render/layers/bin.h"

// The bin is at most LM_SMALL_SIDE on a side.
limn_status lm_draw_bin(lm_layer_worker *worker, const lm_bin *bin);
