// Drawing a stack of paint layers, on all of an engine's threads.
#pragma once

#include "eval/code.h"
#include "render/canvas.h"

typedef struct lm_compositor lm_compositor;

lm_compositor *lm_compositor_create(int threads, bool prunes);
void lm_compositor_destroy(lm_compositor *compositor);

// Draws the stack of the canvas's program. Or it draws `whole`, which is a picture with the outputs
// of one layer. It adds its work to `stats`.
bool lm_composite(lm_compositor *compositor, lm_pool *pool, const lm_canvas *canvas,
                  const lm_binding *whole, limn_stats *stats, limn_error *error);
