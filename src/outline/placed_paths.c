// Reads a field's graph for calls of paths at an affine function of the point.
#include "outline/placed_paths.h"

#include "base/platform/denormals.h"
#include "path/edge.h"
#include "path/edge_tree.h"
#include "query/query.h"
#include "render/frame.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_STEPS = 512 }; // through the nodes of one coordinate

#define ROUNDNESS 1e-6 // floats that make a turn agree this well
#define LOST_BEYOND 2  // tolerances from the outline

typedef struct affine {
    double x, y, constant;
} affine;

static affine scaled(affine a, double k) { return (affine){a.x * k, a.y * k, a.constant * k}; }

static affine sum(affine a, affine b) {
    return (affine){a.x + b.x, a.y + b.y, a.constant + b.constant};
}

// NaN if the node is no such function.
static affine affine_of(const lm_graph *g, lm_id id, int *steps) {
    const affine none = {NAN, NAN, NAN};
    const lm_node *node = lm_node_at(g, id);
    if (++*steps > MOST_STEPS || node->depth) return none;
    if (lm_is_uniform(g, id)) return (affine){0, 0, node->value.f};
    if (node->op == LM_OP_X || node->op == LM_OP_Y)
        return (affine){node->op == LM_OP_X, node->op == LM_OP_Y, 0};
    if (node->op == LM_OP_NEG) return scaled(affine_of(g, node->args[0], steps), -1);
    if (node->op != LM_OP_ADD && node->op != LM_OP_SUB && node->op != LM_OP_MUL &&
        node->op != LM_OP_DIV)
        return none;
    affine a = affine_of(g, node->args[0], steps), b = affine_of(g, node->args[1], steps);
    if (node->op == LM_OP_ADD) return sum(a, b);
    if (node->op == LM_OP_SUB) return sum(a, scaled(b, -1));
    if (lm_is_uniform(g, node->args[1]))
        return scaled(a, node->op == LM_OP_MUL ? b.constant : 1 / b.constant);
    return node->op == LM_OP_MUL && lm_is_uniform(g, node->args[0]) ? scaled(b, a.constant) : none;
}

static bool read_call(const lm_graph *g, lm_id id, lm_placed_path *placed) {
    const lm_node *node = lm_node_at(g, id);
    if (node->op != LM_OP_CALL) return false;
    uint32_t call = lm_node_at(g, node->args[2])->value.u;
    const limn_path *path = g->tables.items[lm_called_table(call)].path->owner;
    if (lm_called_part(call) != LM_PATH_DISTANCE || path->is_stand_in) return false;
    affine u = affine_of(g, node->args[0], &(int){0}), v = affine_of(g, node->args[1], &(int){0});
    double area = u.x * v.y - u.y * v.x, hand = copysign(1, area);
    double stretch = hypot(u.x - hand * v.y, u.y + hand * v.x);
    if (!(stretch < ROUNDNESS * sqrt(fabs(area)) && isfinite(area + u.constant + v.constant)))
        return false;
    limn_matrix m = {v.y / area, -v.x / area, -u.y / area, u.x / area, 0, 0};
    lm_vector shift = mapped(&m, (lm_vector){u.constant, v.constant});
    m.e = 0 - shift.x, m.f = 0 - shift.y;
    *placed = (lm_placed_path){path, m};
    return true;
}

static bool is_positive_factor(const lm_graph *g, lm_id id) {
    return lm_is_uniform(g, id) && isnormal(lm_node_at(g, id)->value.f) &&
           lm_node_at(g, id)->value.f > 0;
}

static lm_id without_factors(const lm_graph *g, lm_id id) {
    for (;;) {
        const lm_node *node = lm_node_at(g, id);
        bool is_product = node->op == LM_OP_MUL;
        if ((is_product || node->op == LM_OP_DIV) && is_positive_factor(g, node->args[1]))
            id = node->args[0];
        else if (is_product && is_positive_factor(g, node->args[0]))
            id = node->args[1];
        else
            return id;
    }
}

static bool list_calls(const lm_graph *g, lm_id field, lm_placed_paths *paths, bool *is_bare) {
    lm_placed_path placed;
    *is_bare = read_call(g, without_factors(g, field), &placed);
    if (*is_bare) return LM_PUSH(*paths, placed);
    bool *is_used = lm_graph_reach(g, &field, 1), ok = is_used != NULL;
    for (lm_id id = 0; ok && id < g->nodes.count; id++)
        if (is_used[id] && read_call(g, id, &placed)) ok = LM_PUSH(*paths, placed);
    free(is_used);
    return ok;
}

bool lm_find_placed_paths(const limn_program *program, const limn_frame *frame,
                          lm_placed_paths *paths, bool *is_bare, limn_error *error) {
    lm_inputs inputs = {0};
    bool ok = lm_inputs_resolve(&inputs, program, frame, error);
    if (ok) {
        lm_float_mode mode = lm_flush_denormals();
        lm_graph graph;
        lm_id outputs[4] = {0};
        lm_graph_init(&graph, inputs.words.items);
        graph.backend = LM_BACKEND_POINTS;
        ok = program->lower_field(program, &graph, outputs, error) &&
             lm_graph_check(&graph, error) &&
             (list_calls(&graph, outputs[0], paths, is_bare) || lm_fail_memory(error));
        lm_graph_free(&graph);
        lm_float_mode_restore(mode);
    }
    lm_inputs_free(&inputs);
    return ok;
}

bool lm_outline_of_bare_path(const limn_program *program, const limn_frame *frame,
                             limn_outline **outline, limn_error *error) {
    lm_placed_paths paths = {0};
    lm_loops loops = {0};
    bool is_bare = false;
    *outline = NULL;
    bool ok = lm_find_placed_paths(program, frame, &paths, &is_bare, error) &&
              (!is_bare ||
               lm_loops_of_edges(&loops, &paths.items[0].path->edges, &paths.items[0].matrix) ||
               lm_fail_memory(error));
    size_t count = loops.vertices.count;
    if (ok && loops.ends.count && loops.ends.items[loops.ends.count - 1] == count)
        ok = (*outline = lm_outline_create(&loops, 1, 1, 0, error)) != NULL;
    // A move far beyond the path's size can round the two ends of an edge together.
    if (*outline && (*outline)->tree.pieces.count != count) {
        limn_outline_destroy(*outline);
        *outline = NULL;
    }
    lm_loops_free(&loops);
    free(paths.items);
    return ok;
}

static bool is_lost(limn_query *query, limn_bounds view, const limn_outline *outline, double level,
                    lm_vector p) {
    const limn_measures *m = &outline->measures;
    if (view.x0 < view.x1 && !(p.x > view.x0 && p.x < view.x1 && p.y > view.y0 && p.y < view.y1))
        return false;
    return limn_outline_nearest(outline, p.x * m->scale, p.y * m->scale).distance >
               LOST_BEYOND * m->tolerance &&
           limn_query_distance(query, (float)p.x, (float)p.y) <=
               level + 4 * FLT_EPSILON * largest_component(p);
}

bool lm_find_lost_part(const limn_program *program, const limn_frame *frame,
                       const limn_outline *outline, double level, lm_vector *place) {
    lm_placed_paths paths = {0};
    limn_frame read;
    bool is_bare, is_found = false;
    bool has_paths = lm_frame_read(&read, frame, true, NULL) &&
                     lm_find_placed_paths(program, &read, &paths, &is_bare, NULL) && paths.count;
    limn_query *query = has_paths ? limn_query_create(program, frame, NULL) : NULL;
    for (size_t n = 0; query && !is_found && n < paths.count; n++) {
        const lm_edges *edges = &paths.items[n].path->edges;
        for (size_t i = 0; !is_found && i < 2 * edges->count; i++) {
            lm_vector p = mapped(&paths.items[n].matrix,
                                 lm_edge_point(&edges->items[i / 2], i % 2 ? -0.9 : 0));
            is_found = is_lost(query, frame->view, outline, level, p);
            *place = times(p, outline->measures.scale);
        }
    }
    limn_query_destroy(query);
    free(paths.items);
    return is_found;
}
