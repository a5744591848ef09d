// Probing a pixel: the shader is lowered with a journal, and its graph is walked for that pixel.
#include "probe/probe.h"

#include "base/platform/denormals.h"
#include "base/sized.h"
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
    const lm_id *outputs = probe->info.has_field ? &r->outputs.field : r->outputs.color;
    for (int i = 0; i < (probe->info.has_field ? 1 : 4); i++)
        if (isnan(lm_walk_value(&r->walk, outputs[i]).f)) return outputs[i];
    return 0;
}

static bool list_entries(lm_probe_builder builder, lm_walk walk, bool *is_nan, limn_error *error) {
    lm_probe *probe = builder.probe;
    walk.visit = lm_probe_builder_visit;
    walk.user = &builder;
    run r;
    bool ok = run_walk(&r, walk, false, error);
    probe->info.is_cut_short = r.walk.is_past_limit && builder.probing->flags & LIMN_PROBE_PARTIAL;
    if ((ok || probe->info.is_cut_short) && !lm_probe_builder_finish(&builder, &r.walk, error))
        ok = probe->info.is_cut_short = false;
    for (int i = 0; ok && i < 4; i++) {
        lm_word channel = lm_walk_value(&r.walk, r.outputs.color[i]);
        probe->info.color[i] = channel.f;
        probe->info.bytes[i] = (uint8_t)lm_op_apply(LM_OP_TO_BYTE, channel, channel, channel).u;
    }
    if (ok) probe->info.field = lm_walk_value(&r.walk, r.outputs.field).f;
    *is_nan = ok && nan_output(probe, &r);
    run_free(&r);
    lm_probe_builder_free(&builder);
    return ok || probe->info.is_cut_short;
}

static bool find_birth(lm_probe *probe, lm_walk walk, uint64_t *moment, limn_error *error) {
    run r;
    bool ok = run_walk(&r, walk, true, error);
    int own = lm_walk_corner(&walk);
    lm_origin origin = ok ? r.walk.origins[nan_output(probe, &r)][own] : (lm_origin){0};
    if (origin.event) {
        const lm_event *birth = &r.journal.events.items[origin.event - 1];
        probe->info.nan = &probe->birth;
        probe->birth = (limn_nan_birth){lm_event_place(probe->names, birth),
                                        lm_operation_name(probe->names, birth),
                                        probe->info.x + (int)(origin.corner & 1) - (own & 1),
                                        probe->info.y - (int)(origin.corner >> 1) + (own >> 1)};
        *moment = origin.moment;
    }
    run_free(&r);
    return ok;
}

// The place of a NaN's birth must not be folded, so the entries are then listed again.
static bool fill_in(lm_probe *probe, const limn_probing *probing, lm_walk walk, limn_error *error) {
    lm_probe_builder builder = {.probe = probe, .probing = probing};
    bool is_nan;
    if (!list_entries(builder, walk, &is_nan, error)) return false;
    if (!is_nan) return true;
    lm_probe_entry_free(&probe->top);
    probe->top = (lm_probe_entry){0};
    return find_birth(probe, walk, &builder.nan_moment, error) &&
           list_entries(builder, walk, &is_nan, error);
}

static bool probe_shader(lm_probe *probe, const limn_frame *frame, const limn_probing *probing,
                         limn_error *error) {
    const limn_program *program = probe->program;
    if (!(probe->names = lm_module_names_create(program))) return lm_fail_memory(error);
    lm_inputs inputs = {0};
    lm_walk walk = {program, &inputs, .x = probing->x, .y = frame->height - 1 - probing->y,
                    .max_steps = lm_step_limit(probing->max_steps)};
    bool ok = lm_inputs_resolve(&inputs, program, frame, error);
    lm_float_mode mode = lm_flush_denormals();
    ok = ok && fill_in(probe, probing, walk, error);
    lm_float_mode_restore(mode);
    lm_inputs_free(&inputs);
    return ok;
}

bool lm_probing_read(limn_probing *ours, limn_frame *our_frame, const limn_program *program,
                     const limn_frame *frame, const limn_probing *theirs, limn_error *error) {
    if (!program || !theirs)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the program or the probing is NULL");
    if (!lm_frame_read_for(program, our_frame, frame, false, error) ||
        !lm_read_sized(ours, sizeof *ours, theirs, "limn_default_probing", error))
        return false;
    if (ours->flags & ~(uint64_t)(LIMN_PROBE_ALL | LIMN_PROBE_PARTIAL))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the probing has flags that this limn does not know");
    int width = our_frame->width, height = our_frame->height;
    return (ours->x >= 0 && ours->x < width && ours->y >= 0 && ours->y < height) ||
           lm_fail(error, LIMN_ERROR_ARGUMENT, "the pixel %d,%d is outside the %dx%d picture",
                   ours->x, ours->y, width, height);
}

limn_probe *limn_probe_pixel(const limn_program *program, const limn_frame *frame,
                             const limn_probing *probing, limn_error *error) {
    limn_probing p;
    limn_frame f;
    if (!lm_probing_read(&p, &f, program, frame, probing, error)) return NULL;
    lm_probe *probe = malloc(sizeof *probe);
    if (!probe) {
        lm_fail_memory(error);
        return NULL;
    }
    *probe = (lm_probe){{p.x, p.y, &probe->top.info, .has_field = limn_program_has_field(program)},
                        .program = lm_program_retain(program)};
    if (lm_is_shader(program) ? probe_shader(probe, &f, &p, error)
                              : lm_probe_scene(&probe->info, program, f, error))
        return &probe->info;
    limn_probe_destroy(&probe->info);
    return NULL;
}

void limn_probe_destroy(limn_probe *probe) {
    lm_probe *whole = (lm_probe *)probe;
    if (!whole) return;
    lm_probe_entry_free(&whole->top);
    lm_module_names_destroy(whole->names);
    limn_program_destroy(whole->program);
    free(whole);
}
