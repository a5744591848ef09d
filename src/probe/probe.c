// Probing a pixel: the shader is lowered with a journal, and its graph is walked for that pixel.
#include "probe/probe.h"

#include "base/denormals.h"
#include "probe/entries.h"
#include "probe/scene.h"
#include "render/frame.h"
#include "render/instance.h"
#include "shape/shader.h"

#include <math.h>
#include <stdlib.h>

// One lowering, and one walk over it.
typedef struct run {
    lm_graph graph;
    lm_journal journal;
    lm_outputs outputs;
    lm_walk walk;
} run;

static bool run_walk(run *r, lm_walk walk, bool marks_births, limn_error *error) {
    *r = (run){.journal.marks_births = marks_births, .walk = walk};
    r->walk.graph = &r->graph;
    r->walk.journal = &r->journal;
    lm_graph_init(&r->graph, walk.inputs->words.items);
    return lm_lower_shader(walk.program, &r->graph, &r->journal, &r->outputs, error) &&
           lm_graph_check(&r->graph, error) && lm_walk_run(&r->walk, &r->outputs, error);
}

static void run_free(run *r) {
    lm_walk_free(&r->walk);
    free(r->journal.events.items);
    free(r->journal.nodes.items);
    lm_graph_free(&r->graph);
}

// The first output that is NaN, or 0.
static lm_id nan_output(const lm_probe *probe, const run *r) {
    const lm_id *outputs = probe->has_field ? &r->outputs.field : r->outputs.color;
    for (int i = 0; i < (probe->has_field ? 1 : 4); i++)
        if (isnan(lm_walk_value(&r->walk, outputs[i]).f)) return outputs[i];
    return 0;
}

static bool list_entries(lm_builder builder, lm_walk walk, bool *is_nan, limn_error *error) {
    lm_probe *probe = builder.probe;
    walk.visit = lm_builder_visit;
    walk.user = &builder;
    run r;
    bool ok = run_walk(&r, walk, false, error);
    probe->is_cut_short = r.walk.is_past_limit && builder.request->accepts_part;
    if ((ok || probe->is_cut_short) && !lm_builder_finish(&builder, &r.walk, error))
        ok = probe->is_cut_short = false;
    for (int i = 0; ok && i < 4; i++) {
        lm_word channel = lm_walk_value(&r.walk, r.outputs.color[i]);
        probe->color[i] = channel.f;
        probe->bytes[i] = (uint8_t)lm_op_apply(LM_OP_TO_BYTE, channel, channel, channel).u;
    }
    if (ok) probe->field = lm_walk_value(&r.walk, r.outputs.field).f;
    *is_nan = ok && nan_output(probe, &r);
    run_free(&r);
    lm_builder_free(&builder);
    return ok || probe->is_cut_short;
}

static bool find_birth(lm_probe *probe, lm_walk walk, uint64_t *moment, limn_error *error) {
    run r;
    bool ok = run_walk(&r, walk, true, error);
    int own = lm_walk_corner(&walk);
    lm_origin origin = ok ? r.walk.origins[nan_output(probe, &r)][own] : (lm_origin){0};
    if (origin.event) {
        const lm_event *birth = &r.journal.events.items[origin.event - 1];
        probe->has_nan = true;
        probe->nan = (lm_probe_nan){lm_event_place(probe->names, birth),
                                    lm_operation_name(probe->names, birth),
                                    probe->x + (int)(origin.corner & 1) - (own & 1),
                                    probe->y - (int)(origin.corner >> 1) + (own >> 1)};
        *moment = origin.moment;
    }
    run_free(&r);
    return ok;
}

// The place of a NaN's birth must not be folded, so the entries are then listed again.
static bool fill_in(lm_probe *probe, const lm_probe_request *request, lm_walk walk,
                    limn_error *error) {
    lm_builder builder = {.probe = probe, .request = request};
    bool is_nan;
    if (!list_entries(builder, walk, &is_nan, error)) return false;
    if (!is_nan) return true;
    lm_probe_entry_free(&probe->top);
    probe->top = (lm_probe_entry){0};
    return find_birth(probe, walk, &builder.nan_moment, error) &&
           list_entries(builder, walk, &is_nan, error);
}

static bool probe_frame(lm_probe *probe, const limn_program *program, const limn_frame *frame,
                        const lm_probe_request *request, limn_error *error) {
    if (request->x < 0 || request->x >= frame->width || request->y < 0 ||
        request->y >= frame->height)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the pixel %d,%d is outside the %dx%d picture",
                       request->x, request->y, frame->width, frame->height);
    if (!lm_is_shader(program)) return lm_probe_scene(probe, program, *frame, error);
    if (!(probe->names = lm_names_create(program))) return lm_fail_memory(error);
    lm_inputs inputs = {0};
    lm_walk walk = {program, &inputs, .x = request->x, .y = frame->height - 1 - request->y,
                    .max_steps = lm_step_limit(request->max_steps)};
    bool ok = lm_inputs_resolve(&inputs, program, frame, error);
    lm_float_mode mode = lm_flush_denormals();
    ok = ok && fill_in(probe, request, walk, error);
    lm_float_mode_restore(mode);
    lm_inputs_free(&inputs);
    return ok;
}

lm_probe *lm_probe_pixel(const limn_program *program, const limn_frame *frame,
                         const lm_probe_request *request, limn_error *error) {
    limn_frame ours;
    if (!lm_frame_read(&ours, frame, false, error)) return NULL;
    lm_probe *probe = malloc(sizeof *probe);
    if (probe)
        *probe = (lm_probe){request->x, request->y, .has_field = limn_program_has_field(program)};
    if (probe ? probe_frame(probe, program, &ours, request, error) : lm_fail_memory(error))
        return probe;
    lm_probe_destroy(probe);
    return NULL;
}

void lm_probe_destroy(lm_probe *probe) {
    if (!probe) return;
    lm_probe_entry_free(&probe->top);
    lm_names_destroy(probe->names);
    free(probe);
}
