// Forward differentiation: each live node is built again with its two derivatives beside it. Nodes
// outside loops come out as themselves, and each loop as a new one that carries derivatives too.
#include "graph/gradient.h"

#include <math.h>
#include <stdlib.h>

enum { ZERO = 0 }; // the node

typedef struct dual {
    lm_id value, slopes[2];
} dual;

// A slope known to be zero stays so whatever the factor is.
static lm_id times(lm_graph *g, lm_id slope, lm_id factor) {
    return slope == ZERO ? ZERO : lm_op2(g, LM_OP_MUL, slope, factor);
}

static lm_id over(lm_graph *g, lm_id slope, lm_id divisor) {
    return slope == ZERO ? ZERO : lm_op2(g, LM_OP_DIV, slope, divisor);
}

static lm_id over_positive(lm_graph *g, lm_id slope, lm_id divisor) {
    return lm_select(g, lm_op2(g, LM_OP_LT, ZERO, divisor), over(g, slope, divisor), ZERO);
}

static lm_id plus(lm_graph *g, lm_id a, lm_id b) { return lm_op2(g, LM_OP_ADD, a, b); }
static lm_id minus(lm_graph *g, lm_id a, lm_id b) { return lm_op2(g, LM_OP_SUB, a, b); }
static lm_id square(lm_graph *g, lm_id a) { return lm_op1(g, LM_OP_SQUARE, a); }

static lm_id mix_slope(lm_graph *g, const lm_id in[3], const lm_id d[3]) {
    return plus(g, lm_op3(g, LM_OP_MIX, d[0], d[1], in[2]), times(g, d[2], minus(g, in[1], in[0])));
}

static lm_id smoothstep_slope(lm_graph *g, const lm_id in[3], const lm_id d[3]) {
    lm_id width = minus(g, in[1], in[0]), t = lm_op2(g, LM_OP_DIV, minus(g, in[2], in[0]), width);
    lm_id t_slope =
        over(g, minus(g, minus(g, d[2], d[0]), times(g, minus(g, d[1], d[0]), t)), width);
    lm_id rise = lm_op2(g, LM_OP_MUL, minus(g, t, square(g, t)), lm_float(g, 6.0f));
    return lm_select(g, lm_op2(g, LM_OP_LT, ZERO, rise), times(g, t_slope, rise), ZERO);
}

// The slope of `value`, which is the operation on `in`, whose slopes are `d`.
static lm_id slope_of(lm_graph *g, lm_op op, lm_id value, const lm_id in[3], const lm_id d[3]) {
    lm_id a = in[0], b = in[1];
    switch (op) {
    case LM_OP_NEG: return minus(g, ZERO, d[0]);
    case LM_OP_ABS: return lm_select(g, lm_op2(g, LM_OP_LT, a, ZERO), minus(g, ZERO, d[0]), d[0]);
    case LM_OP_SQUARE: return times(g, d[0], plus(g, a, a));
    case LM_OP_SQRT: return over_positive(g, d[0], plus(g, value, value));
    case LM_OP_FRACT: return d[0];
    case LM_OP_SIN: return times(g, d[0], lm_op1(g, LM_OP_COS, a));
    case LM_OP_COS: return minus(g, ZERO, times(g, d[0], lm_op1(g, LM_OP_SIN, a)));
    case LM_OP_ASIN:
    case LM_OP_ACOS:
        return over_positive(g, op == LM_OP_ASIN ? d[0] : minus(g, ZERO, d[0]),
                             lm_op1(g, LM_OP_SQRT, minus(g, lm_float(g, 1.0f), square(g, a))));
    case LM_OP_EXP2: return times(g, times(g, d[0], value), lm_float(g, (float)M_LN2));
    case LM_OP_LOG2: return times(g, over_positive(g, d[0], a), lm_float(g, (float)M_LOG2E));
    case LM_OP_ADD: return plus(g, d[0], d[1]);
    case LM_OP_SUB: return minus(g, d[0], d[1]);
    case LM_OP_MUL: return plus(g, times(g, d[0], b), times(g, d[1], a));
    case LM_OP_DIV: return over(g, minus(g, d[0], times(g, d[1], value)), b);
    case LM_OP_MOD:
        return minus(g, d[0], times(g, d[1], lm_op1(g, LM_OP_FLOOR, lm_op2(g, LM_OP_DIV, a, b))));
    case LM_OP_MIN: return lm_select(g, lm_op2(g, LM_OP_LE, a, b), d[0], d[1]);
    case LM_OP_MAX: return lm_select(g, lm_op2(g, LM_OP_LE, b, a), d[0], d[1]);
    case LM_OP_ATAN2:
        return over_positive(g, minus(g, times(g, d[0], b), times(g, d[1], a)),
                             plus(g, square(g, a), square(g, b)));
    case LM_OP_LENGTH:
        return over_positive(g, plus(g, times(g, d[0], a), times(g, d[1], b)), value);
    case LM_OP_MIX: return mix_slope(g, in, d);
    case LM_OP_SMOOTHSTEP: return smoothstep_slope(g, in, d);
    case LM_OP_SELECT: return lm_select(g, a, d[1], d[2]);
    default: return ZERO; // it is flat between jumps
    }
}

static dual operation(lm_graph *g, lm_op op, const dual *const args[3]) {
    lm_id in[3] = {args[0]->value, args[1]->value, args[2]->value};
    dual result = {lm_op3(g, op, in[0], in[1], in[2]), {ZERO, ZERO}};
    for (int axis = 0; axis < 2; axis++) {
        lm_id d[3] = {args[0]->slopes[axis], args[1]->slopes[axis], args[2]->slopes[axis]};
        if (d[0] || d[1] || d[2]) result.slopes[axis] = slope_of(g, op, result.value, in, d);
    }
    return result;
}

// A path's slopes are taken to be flat. A picture needs only the size of a gradient, to tell a jump
// from a slope. So there the distance is taken to rise along x, which saves two searches.
static dual call(lm_graph *g, uint32_t called, const dual *x, const dual *y) {
    uint32_t table = lm_called_table(called);
    dual result = {lm_call_path(g, table, lm_called_part(called), x->value, y->value),
                   {ZERO, ZERO}};
    if (lm_called_part(called) != LM_PATH_DISTANCE) return result;
    if (g->backend != LM_BACKEND_POINTS) return (dual){result.value, {x->slopes[0], x->slopes[1]}};
    lm_id along[] = {lm_call_path(g, table, LM_PATH_SLOPE_X, x->value, y->value),
                     lm_call_path(g, table, LM_PATH_SLOPE_Y, x->value, y->value)};
    for (int axis = 0; axis < 2; axis++)
        result.slopes[axis] =
            plus(g, times(g, x->slopes[axis], along[0]), times(g, y->slopes[axis], along[1]));
    return result;
}

// Applies lm_loop_carry or lm_loop_result to a value and, for a float, to its slopes.
static dual through_loop(lm_graph *g, lm_id (*pass)(lm_graph *, lm_id, lm_id), lm_id loop, dual d) {
    dual result = {pass(g, loop, d.value), {ZERO, ZERO}};
    for (int axis = 0; axis < 2 && lm_node_at(g, d.value)->type == LM_FLOAT; axis++)
        result.slopes[axis] = pass(g, loop, d.slopes[axis]);
    return result;
}

static void close_carries(lm_graph *g, const dual *duals, lm_id loop, lm_id repeat) {
    for (lm_id id = loop; id < repeat; id++) {
        const lm_node *node = lm_node_at(g, id);
        if (node->op != LM_OP_CARRY || node->args[1] != loop || !duals[id].value) continue;
        dual next = duals[node->args[2]];
        lm_loop_next(g, duals[id].value, next.value);
        for (int axis = 0; axis < 2 && node->type == LM_FLOAT; axis++)
            lm_loop_next(g, duals[id].slopes[axis], next.slopes[axis]);
    }
}

// `loops` holds the latest new loop at each depth.
static dual rebuild(lm_graph *g, const dual *duals, lm_id id, lm_id *loops) {
    lm_node node = *lm_node_at(g, id);
    if (lm_is_uniform(g, id)) return (dual){id, {ZERO, ZERO}};
    const dual *a = &duals[node.args[0]], *b = &duals[node.args[1]];
    uint32_t literal = lm_node_at(g, node.args[1])->value.u;
    switch (node.op) {
    case LM_OP_X: return (dual){id, {lm_float(g, 1.0f), ZERO}};
    case LM_OP_Y: return (dual){id, {ZERO, lm_float(g, 1.0f)}};
    case LM_OP_READ: return (dual){.value = lm_read(g, node.type, literal, a->value)};
    case LM_OP_CALL: return call(g, lm_node_at(g, node.args[2])->value.u, a, b);
    case LM_OP_CHANNEL: { // only the driver knows how it was filtered
        lm_id value = lm_op2(g, LM_OP_CHANNEL, a->value, b->value);
        return (dual){value, {lm_op1(g, LM_OP_DDX, value), lm_op1(g, LM_OP_DDY, value)}};
    }
    case LM_OP_LOOP:
        loops[node.depth] = lm_loop_begin(g, loops[node.depth - 1], a->value, literal);
        if (lm_loop_is_finite(&node)) lm_loop_mark_finite(g, loops[node.depth]);
        return (dual){.value = loops[node.depth]};
    case LM_OP_CARRY: return through_loop(g, lm_loop_carry, b->value, *a);
    case LM_OP_RESULT: return through_loop(g, lm_loop_result, b->value, *a);
    case LM_OP_REPEAT:
        close_carries(g, duals, node.args[1], id);
        return (dual){.value = lm_loop_end(g, b->value, a->value)};
    default: return operation(g, node.op, (const dual *const[]){a, b, &duals[node.args[2]]});
    }
}

static bool *live_nodes(lm_graph *graph, lm_id value) {
    bool *is_live = lm_graph_reach(graph, &value, 1);
    if (!is_live && !graph->status) graph->status = LIMN_ERROR_MEMORY;
    return is_live;
}

void lm_differentiate(lm_graph *graph, lm_id value, lm_id out[3]) {
    bool *is_live = live_nodes(graph, value);
    dual *duals = calloc((size_t)value + 1, sizeof *duals);
    if (!duals && !graph->status) graph->status = LIMN_ERROR_MEMORY;
    lm_id loops[LM_MAX_LOOP_DEPTH + 1] = {0};
    for (lm_id id = 0; is_live && duals && id <= value && !graph->status; id++)
        if (is_live[id]) duals[id] = rebuild(graph, duals, id, loops);
    dual result = duals ? duals[value] : (dual){0};
    out[0] = result.value;
    out[1] = result.slopes[0];
    out[2] = result.slopes[1];
    free(duals);
    free(is_live);
}

// Whether `value` depends on a node that varies with the point and passes the test.
static bool depends_on(lm_graph *graph, lm_id value, bool (*test)(const lm_node *node)) {
    bool *is_live = live_nodes(graph, value), found = false;
    for (lm_id id = 0; is_live && !found && id <= value; id++)
        found = is_live[id] && !lm_is_uniform(graph, id) && test(lm_node_at(graph, id));
    free(is_live);
    return found;
}

static bool is_derivative(const lm_node *node) {
    return node->op == LM_OP_DDX || node->op == LM_OP_DDY;
}

bool lm_takes_derivatives(lm_graph *graph, lm_id value) {
    return depends_on(graph, value, is_derivative);
}

static bool is_discontinuous(const lm_node *node) {
    switch (node->op) {
    case LM_OP_FLOOR:
    case LM_OP_ROUND:
    case LM_OP_FRACT:
    case LM_OP_MOD:
    case LM_OP_STEP:
    case LM_OP_ATAN2: return true;
    default: return node->type != LM_FLOAT;
    }
}

bool lm_may_jump(lm_graph *graph, lm_id value) {
    return depends_on(graph, value, is_discontinuous);
}
