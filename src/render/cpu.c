// The CPU as a device.
#include "base/pool.h"
#include "base/sized.h"
#include "render/picture.h"
#include "render/tiles.h"

#include <stdlib.h>

typedef struct cpu {
    lm_device device;
    const lm_kernels *kernels;
    uint32_t max_steps;
    bool shows_cost;
    lm_jit_mode jit_mode;
    lm_tiler *tiler;

    lm_instance instance;
} cpu;

static bool draw(lm_device *device, const lm_pass *pass, limn_error *error) {
    cpu *c = (cpu *)device;
    if (!lm_instance_bind(&c->instance, &lm_picture_output, pass->program, pass->program->code,
                          pass->words, pass->textures, error))
        return false;
    lm_tape tape = lm_binding_tape(&c->instance.binding);
    device->stats.operations = tape.length - 1;
    lm_canvas canvas =
        lm_canvas_for(pass, c->kernels, c->instance.binding.tables.items, c->max_steps);
    canvas.shows_cost = c->shows_cost;
    canvas.jit_mode = c->jit_mode;
    uint32_t line;
    switch (lm_draw_tiles(c->tiler, &canvas, tape, &device->stats, &line)) {
    case LIMN_OK: return true;
    case LIMN_ERROR_CANCELLED: return lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled");
    case LIMN_ERROR_STEPS:
        return lm_fail_at(
            error, LIMN_ERROR_STEPS, lm_source_map_find(&pass->program->source.map, line),
            "this loop did not end within the limit of %u steps for one pixel", c->max_steps);
    default: return lm_fail_memory(error);
    }
}

static void destroy(lm_device *device) {
    cpu *c = (cpu *)device;
    lm_tiler_destroy(c->tiler);
    lm_instance_free(&c->instance);
    free(c);
}

limn_engine *limn_engine_create(const limn_engine_options *options, limn_error *error) {
    limn_engine_options o;
    if (!lm_read_sized(&o, sizeof o, options, "limn_default_engine_options", error)) return NULL;
    if (!lm_settle_threads(&o.threads, error)) return NULL;
    const lm_kernels *kernels = lm_kernels_find(o.instruction_set, error);
    if (!kernels) return NULL;

    cpu *c = malloc(sizeof *c);
    if (c) {
        *c = (cpu){.device = {draw, destroy, {.device = kernels->name, .threads = o.threads}},
                   .kernels = kernels,
                   .shows_cost = o.shows_cost,
                   .jit_mode = o.flags & LIMN_ENGINE_NO_JIT ? LM_JIT_NEVER : LM_JIT_WHEN_HOT,
                   .max_steps = lm_step_limit(o.max_steps),
                   .tiler = lm_tiler_create(o.threads, !o.no_prune)};
        if (c->tiler) return lm_engine_on_device(&c->device, options, error);
        free(c);
    }
    lm_fail_memory(error);
    return NULL;
}
