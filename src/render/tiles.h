// Drawing a tape over a hierarchy of tiles, on all of an engine's threads.
#pragma once

#include "base/pool.h"
#include "render/paint.h"

typedef struct lm_tiler lm_tiler;

lm_tiler *lm_tiler_create(int threads, bool prunes);
void lm_tiler_destroy(lm_tiler *tiler);

// Adds its work to `stats`. After LIMN_ERROR_STEPS, `endless_line` is the loop to blame.
limn_status lm_draw_tiles(lm_tiler *tiler, lm_pool *pool, const lm_canvas *canvas, lm_tape tape,
                          limn_stats *stats, uint32_t *endless_line);
