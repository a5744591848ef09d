// From a program to an outline: bind its field, map the edge, and fit each ring, on all threads.
#include "outline/contour.h"

#include "base/platform/denormals.h"
#include "outline/fit.h"
#include "outline/separate.h"
#include "outline/slivers.h"
#include "outline/tangles.h"
#include "outline/tips.h"
#include "query/query.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

// The words that follow the program's own.
enum { LEVEL, CLIP_X0, CLIP_Y0, CLIP_X1, CLIP_Y1, EXTRA_WORDS };

// Each round of fitting follows the edge point by point twice as far around what still crosses. The
// last reaches past the longest tip of a corner.
enum { ROUNDS = 10, ROUNDS_WITH_RETREAT = 3 };

// After this many rounds, a tangle follows the lattice's own crossings, and no refined ones.
enum { REFINED_ROUNDS = 2 };

// More than this is noise, which following point by point would take to the limit on pieces.
enum { MOST_TANGLES = 2000 };

// Shares of the time: for mapping the edge, and for a round of fitting out of what is left.
#define MAPPING_SHARE 0.7
#define ROUND_SHARE 0.7

// In units of `thin`.
#define FIRST_RADIUS 1.0
#define RETREAT_RADIUS 4.0 // from a corner to the crossing of pieces that it may cause

// Only the sign comes out, which lets narrowing drop every shape that cannot change it.
static bool build_sign(const limn_program *program, lm_graph *g, lm_id outputs[4],
                       limn_error *error) {
    if (!lm_lower_point_field(program, g, outputs, error)) return false;
    lm_id words[EXTRA_WORDS], x = lm_coordinate(g, LM_OP_X), y = lm_coordinate(g, LM_OP_Y);
    for (uint32_t i = 0; i < EXTRA_WORDS; i++)
        words[i] = lm_uniform(g, LM_FLOAT, program->word_count + i);
    lm_id orders[][2] = {
        {words[CLIP_X0], x}, {words[CLIP_Y0], y}, {x, words[CLIP_X1]}, {y, words[CLIP_Y1]}};
    lm_id in_clip = lm_mask(g, true);
    for (size_t i = 0; i < LM_COUNT(orders); i++)
        in_clip = lm_op2(g, LM_OP_AND, in_clip, lm_op2(g, LM_OP_LE, orders[i][0], orders[i][1]));
    lm_id is_inside = lm_op2(g, LM_OP_LE, outputs[0], words[LEVEL]);
    lm_id is_outside = lm_op2(g, LM_OP_LT, words[LEVEL], outputs[0]);
    lm_id outside = lm_float(g, LM_SIGN_OUTSIDE);
    lm_id not_inside = lm_select(g, is_outside, outside, lm_float(g, LM_SIGN_NAN));
    lm_id sign = lm_select(g, is_inside, lm_float(g, LM_SIGN_INSIDE), not_inside);
    outputs[0] = lm_select(g, in_clip, sign, outside);
    return true;
}

static bool bind_sign(const lm_contour_request *r, lm_inputs *inputs, lm_instance *instance,
                      limn_error *error) {
    static const lm_output_kind sign_output = {build_sign, 1, LM_SCATTERED};
    if (!lm_inputs_resolve(inputs, r->program, r->frame, error)) return false;
    if (!LM_RESERVE(inputs->words, r->program->word_count + EXTRA_WORDS))
        return lm_fail_memory(error);
    float extra[EXTRA_WORDS] = {r->level, r->clip.x0, r->clip.y0, r->clip.x1, r->clip.y1};
    for (uint32_t i = 0; i < EXTRA_WORDS; i++)
        inputs->words.items[r->program->word_count + i] = lm_float_word(extra[i]);
    return lm_instance_bind(instance, &sign_output, r->program, NULL, inputs->words.items,
                            inputs->textures.items, error);
}

static double extent_of(limn_bounds b) { return fmaxf(fmaxf(-b.x0, b.x1), fmaxf(-b.y0, b.y1)); }
static double rounding_within(limn_bounds b) { return FLT_EPSILON * extent_of(b); }

double lm_finest_tolerance(limn_bounds clip) { return fmax(8 * rounding_within(clip), 1e-30); }

typedef struct fitting {
    lm_edge_map *map;
    lm_fit_rules rules;
    lm_loops *by_ring;
    lm_tangles tangles; // with any, only the rings that they touch are fitted again
    int round;
    lm_phase phase; // of the round
    atomic_size_t next_ring, strands, pieces;
    _Atomic limn_status status;
} fitting;

static limn_status fit_ring(fitting *f, lm_fitter *fitter, size_t index) {
    if (!lm_edge_map_ring(f->map, index, &fitter->ring)) return LIMN_ERROR_MEMORY;
    lm_ring *ring = &fitter->ring;
    lm_loops *loops = &f->by_ring[index];
    bool is_again = f->round > 0;
    if (is_again && loops->ends.count == 0) return LIMN_OK;
    if (f->round >= REFINED_ROUNDS) lm_mark_tangles(&f->tangles, ring);
    bool is_speck = false;
    limn_status status = lm_refine_ring(fitter, f->rules.thin);
    if (!status) status = lm_smooth_nicks(&fitter->field, ring, f->rules.thin);
    if (!status && !is_again)
        status = lm_check_speck(&fitter->field, ring, f->rules.thin, &is_speck);
    if (status || is_speck || (is_again && !lm_mark_tangles(&f->tangles, ring))) return status;
    lm_loops_free(loops);
    return lm_fit_ring(fitter, &f->rules, loops);
}

static void fit_rings(void *context, int worker) {
    fitting *f = context;
    lm_field_sampler *sampler = &f->map->followers[worker].sampler;
    lm_fitter fitter = {.field = {.sampler = sampler, .tape = f->rules.field}};
    lm_float_mode mode = lm_flush_denormals();
    for (size_t i; !f->status && (i = f->next_ring++) < f->map->ring_ends.count;) {
        const size_t *ends = f->map->ring_ends.items;
        limn_status status = fit_ring(f, &fitter, i);
        f->strands += ends[i] - (i ? ends[i - 1] : 0);
        if (!lm_phase_reach(f->phase, f->strands, f->map->strands.count))
            status = LIMN_ERROR_CANCELLED;
        f->pieces += f->by_ring[i].vertices.count;
        if (f->pieces > LM_MAX_PIECES) status = LIMN_ERROR_LIMIT;
        limn_status expected = LIMN_OK;
        if (status && atomic_compare_exchange_strong(&f->status, &expected, status))
            f->map->endless_line = sampler->endless_line;
    }
    lm_float_mode_restore(mode);
    lm_fitter_free(&fitter);
}

static bool check_status(limn_status status, const lm_contour_request *r, const lm_edge_map *map,
                         limn_error *error) {
    switch (status) {
    case LIMN_OK: return true;
    case LIMN_ERROR_STEPS:
        return lm_fail_steps(r->program, map->endless_line, lm_step_limit(r->max_steps), error);
    case LIMN_ERROR_LIMIT:
        return lm_fail(error, status,
                       "the outline is past the limit of %d pieces, %d points or %d patches to "
                       "search; a coarser tolerance, or a bake of fewer pixels, takes less",
                       LM_MAX_PIECES, LM_MAX_LATTICE_CROSSINGS, LM_MAX_PATCHES);
    default: return lm_fail_memory(error);
    }
}

static limn_outline *fit_once(const lm_contour_request *r, fitting *f, limn_error *error) {
    f->next_ring = f->strands = f->pieces = 0;
    lm_work_run(r->phase.work, fit_rings, f);
    limn_status status = f->status;
    lm_loops loops = {0};
    for (size_t i = 0; !status && i < f->map->ring_ends.count; i++)
        if (f->by_ring[i].ends.count && !lm_loops_copy(&loops, &f->by_ring[i], 0))
            status = LIMN_ERROR_MEMORY;
    bool has_loops =
        check_status(status, r, f->map, error) &&
        (loops.ends.count > 0 ||
         lm_fail(error, LIMN_ERROR_EMPTY,
                 "the shape is empty: no part of it is as wide as the tolerance of %.3g",
                 r->thin * (r->scale > 0 ? r->scale : 1)));
    limn_outline *outline = has_loops ? lm_outline_create(&loops, 1, 1, r->thin, error) : NULL;
    lm_loops_free(&loops);
    return outline;
}

// It uses up the outline.
static limn_outline *separated(limn_outline *outline, const lm_contour_request *r,
                               limn_error *error) {
    lm_tangles crossings = {.radius = RETREAT_RADIUS * r->thin};
    bool is_checked = lm_find_tangles(&outline->tree, r->thin, &crossings, r->phase.work) ||
                      lm_fail_memory(error);
    bool has_moved = is_checked && lm_separate_corners(outline, &crossings, r->thin);
    free(crossings.list.items);
    if (is_checked) return has_moved ? lm_outline_remake(outline, 1, error) : outline;
    limn_outline_destroy(outline);
    return NULL;
}

static limn_outline *fit_apart(const lm_contour_request *r, fitting *f, limn_error *error) {
    lm_phase left = lm_part_of_phase(r->phase, MAPPING_SHARE, 1);
    for (int round = 0;; round++) {
        f->round = round;
        f->phase = lm_part_of_phase(left, 0, ROUND_SHARE);
        left.from = f->phase.to;
        limn_outline *outline = fit_once(r, f, error);
        if (outline && round < ROUNDS_WITH_RETREAT) outline = separated(outline, r, error);
        if (!outline || round == ROUNDS) return outline;
        size_t known = f->tangles.list.count;
        f->tangles.radius = ldexp(FIRST_RADIUS * r->thin, round);
        bool is_checked = lm_find_tangles(&outline->tree, r->thin, &f->tangles, r->phase.work) ||
                          lm_fail_memory(error);
        size_t found = f->tangles.list.count - known;
        if (is_checked && (found == 0 || found > MOST_TANGLES)) return outline;
        limn_outline_destroy(outline);
        if (!is_checked) return NULL;
    }
}

// A place in a wide area of NaN is easier to probe than one beside the edge.
static limn_status find_nan(lm_contour_request *r, lm_edge_map *map, lm_tape field) {
    if (r->nan.is_found) return LIMN_OK;
    r->nan = map->nan;
    lm_float_mode mode = lm_flush_denormals();
    bool is_done = lm_find_nan_area(&map->followers->sampler, field, LM_SIGN_NAN, r->clip, &r->nan);
    lm_float_mode_restore(mode);
    return is_done ? LIMN_OK : LIMN_ERROR_MEMORY;
}

// It uses up the outline.
static limn_outline *with_tips(limn_outline *outline, const lm_contour_request *r, lm_edge_map *map,
                               lm_tape tape, limn_error *error) {
    lm_sign_field field = {.sampler = &map->followers->sampler, .tape = tape};
    lm_float_mode mode = lm_flush_denormals();
    limn_status status = lm_find_tips(outline, map, &field, r->thin, r->error, extent_of(r->clip));
    lm_float_mode_restore(mode);
    lm_cells_free(&field.cells, field.sampler);
    map->endless_line = field.sampler->endless_line;
    if (check_status(status, r, map, error))
        return outline->loops.tips.count ? lm_outline_remake(outline, 1, error) : outline;
    limn_outline_destroy(outline);
    return NULL;
}

static limn_outline *trace_binding(lm_contour_request *r, const lm_binding *binding,
                                   limn_error *error) {
    lm_edge_map map = {.max_steps = r->max_steps};
    fitting f = {.map = &map,
                 .rules = {r->thin, r->error,
                           fmin(fmax(r->thin / 256, 2 * rounding_within(r->clip)), r->error / 2),
                           lm_binding_tape(binding), r->carries_tips}};
    limn_status status = lm_map_edge(&map, lm_part_of_phase(r->phase, 0, MAPPING_SHARE),
                                     f.rules.field, binding->tables.items, r->clip, r->thin / 2);
    if (!status) status = find_nan(r, &map, f.rules.field);
    if (!status && !(f.by_ring = calloc(map.ring_ends.count + 1, sizeof *f.by_ring)))
        status = LIMN_ERROR_MEMORY;
    limn_outline *outline = check_status(status, r, &map, error) ? fit_apart(r, &f, error) : NULL;
    if (outline && r->carries_tips) outline = with_tips(outline, r, &map, f.rules.field, error);
    for (size_t i = 0; f.by_ring && i < map.ring_ends.count; i++) lm_loops_free(&f.by_ring[i]);
    free(f.by_ring);
    free(f.tangles.list.items);
    lm_edge_map_free(&map);
    return outline;
}

limn_outline *lm_contour(lm_contour_request *request, limn_error *error) {
    lm_inputs inputs = {0};
    lm_instance instance = {0};
    limn_outline *outline = bind_sign(request, &inputs, &instance, error)
                                ? trace_binding(request, &instance.binding, error)
                                : NULL;
    if (outline)
        outline->nan = request->nan;
    else if (error && error->status == LIMN_ERROR_EMPTY)
        lm_blame_nan(error, request->nan);
    lm_instance_free(&instance);
    lm_inputs_free(&inputs);
    return outline;
}

limn_outline *lm_contour_distance(const limn_outline *source, lm_contour_request request,
                                  limn_error *error) {
    limn_frame frame = limn_default_frame(1, 1);
    limn_scene *scene = limn_scene_create();
    limn_program *program =
        limn_compile_shape(limn_outline_shape(scene, source), LIMN_STYLE_MASK, error);
    request.program = program, request.frame = &frame;
    limn_outline *outline = program ? lm_contour(&request, error) : NULL;
    limn_program_destroy(program);
    limn_scene_destroy(scene);
    return outline;
}
