// The CPU as a device.
#include "base/pool.h"
#include "base/sized.h"
#include "render/layers/compositor.h"
#include "render/picture.h"
#include "render/tiles.h"

#include <stdlib.h>

enum { CACHE_SIZE = LIMN_MAX_PASSES };

typedef struct cached_code {
    const lm_output_kind *kind;
    lm_instance instance;
} cached_code;

typedef struct cpu {
    lm_device device;
    const lm_kernels *kernels;
    uint32_t max_steps;
    bool shows_cost;
    lm_jit_mode jit_mode;
    bool prunes;
    lm_tiler *tiler;
    lm_compositor *compositor; // from its first use on

    cached_code cache[CACHE_SIZE];
    size_t turn; // the next entry to be replaced, once all are taken
} cpu;

// The cached code of a program. It also drops the entries of programs that their users have
// destroyed.
static lm_instance *find_instance(cpu *c, const limn_program *program, const lm_output_kind *kind) {
    cached_code *found = NULL, *spare = NULL;
    for (cached_code *entry = c->cache; entry < c->cache + CACHE_SIZE; entry++) {
        const limn_program *held = entry->instance.program;
        if (held == program) found = entry;
        if (held == program || (held && !lm_program_is_abandoned(held))) continue;
        if (spare && held) lm_instance_free(&entry->instance);
        if (!spare) spare = entry;
    }
    if (found && spare && spare->instance.program) lm_instance_free(&spare->instance);
    if (!found) found = spare ? spare : &c->cache[c->turn++ % CACHE_SIZE];
    if (found->kind != kind) lm_instance_free(&found->instance);
    found->kind = kind;
    return &found->instance;
}

static const lm_output_kind *kind_for(const lm_draw_request *request) {
    if (request->is_over || request->format != LIMN_FORMAT_RGBA8) return &lm_ink_output;
    if (!request->plane_stride) return &lm_picture_output;
    return request->buffer && request->program->lower_discarding ? &lm_discarding_output
                                                                 : &lm_floats_output;
}

// `whole` is the program as one layer, or NULL for its stack.
static bool draw_layers(cpu *c, const lm_canvas *canvas, const lm_binding *whole,
                        limn_error *error) {
    if (!c->compositor) c->compositor = lm_compositor_create(c->device.stats.threads, c->prunes);
    if (!c->compositor) return lm_fail_memory(error);
    return lm_composite(c->compositor, c->device.pool, canvas, whole, &c->device.stats, error);
}

static bool draw(lm_device *device, const lm_draw_request *request, limn_error *error) {
    cpu *c = (cpu *)device;
    lm_canvas canvas = lm_canvas_for(request, c->kernels, NULL, c->max_steps);
    canvas.shows_cost = c->shows_cost && !request->buffer;
    canvas.jit_mode = c->jit_mode;
    if (request->program->stack && !canvas.shows_cost) return draw_layers(c, &canvas, NULL, error);

    const lm_output_kind *kind = kind_for(request);
    lm_instance *instance = find_instance(c, request->program, kind);
    if (!lm_instance_bind(instance, kind, request->program,
                          kind == &lm_picture_output ? request->program->code : NULL,
                          request->words, request->textures, error))
        return false;
    lm_tape tape = lm_binding_tape(&instance->binding);
    device->stats.operations = tape.length - kind->output_count;
    if (kind == &lm_ink_output) return draw_layers(c, &canvas, &instance->binding, error);
    canvas.tables = instance->binding.tables.items;
    uint32_t line;
    limn_status status =
        lm_draw_tiles(c->tiler, device->pool, &canvas, tape, &device->stats, &line);
    return lm_check_draw_status(&canvas, status, line, error);
}

static void destroy(lm_device *device) {
    cpu *c = (cpu *)device;
    lm_tiler_destroy(c->tiler);
    lm_compositor_destroy(c->compositor);
    for (size_t i = 0; i < CACHE_SIZE; i++) lm_instance_free(&c->cache[i].instance);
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
        *c = (cpu){.device = {.draw = draw,
                              .destroy = destroy,
                              .composites = !o.shows_cost,
                              .stats = {.device = kernels->name, .threads = o.threads}},
                   .kernels = kernels,
                   .shows_cost = o.shows_cost,
                   .jit_mode = o.flags & LIMN_ENGINE_NO_JIT ? LM_JIT_NEVER : LM_JIT_WHEN_HOT,
                   .max_steps = lm_step_limit(o.max_steps),
                   .prunes = !o.no_prune,
                   .tiler = lm_tiler_create(o.threads, !o.no_prune)};
        if (c->tiler) return lm_engine_on_device(&c->device, options, error);
        free(c);
    }
    lm_fail_memory(error);
    return NULL;
}
