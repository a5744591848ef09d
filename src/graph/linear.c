// Rewriting linear values. A sum is expanded into weighted terms, latest node first, so that all
// the terms of one node merge into one.
#include "graph/linear.h"

enum {
    MAX_TERMS = 6,
    MAX_EXPANSIONS = 48,
    // Each map after the first merges two scaled terms. Two maps keep the shader's rounding.
    LEAST_MERGES = 4,
};

typedef struct term {
    lm_id node, weight;
} term;

typedef struct form {
    lm_graph *graph;
    bool has_weights; // without them it only searches, and adds no nodes
    term terms[MAX_TERMS + 1];
    int count, merges;
    lm_id offset;
} form;

static bool is_scaled(const lm_graph *g, const lm_node *node) {
    return (node->op == LM_OP_MUL && lm_is_uniform(g, node->args[0])) ||
           ((node->op == LM_OP_MUL || node->op == LM_OP_DIV) && lm_is_uniform(g, node->args[1]));
}

// Sums of bare values stay as they are: code that recovers rounding errors is made of them.
static bool is_linear(const lm_graph *g, const lm_node *node) {
    if (node->op != LM_OP_ADD && node->op != LM_OP_SUB)
        return node->op == LM_OP_NEG || is_scaled(g, node);
    for (int i = 0; i < 2; i++)
        if (lm_is_uniform(g, node->args[i]) || is_scaled(g, lm_node_at(g, node->args[i])))
            return true;
    return false;
}

static lm_id weigh(const form *f, lm_op op, lm_id a, lm_id b) {
    return f->has_weights ? lm_op2(f->graph, op, a, b) : 0;
}

// True if it merges with a term of the same node.
static bool add_term(form *f, lm_id node, lm_id weight) {
    if (lm_is_uniform(f->graph, node)) {
        f->offset = weigh(f, LM_OP_ADD, f->offset, weigh(f, LM_OP_MUL, weight, node));
        return false;
    }
    for (term *t = f->terms; t < f->terms + f->count; t++) {
        if (t->node != node) continue;
        t->weight = weigh(f, LM_OP_ADD, t->weight, weight);
        return true;
    }
    f->terms[f->count++] = (term){node, weight};
    return false;
}

static void expand(form *f, lm_node node, lm_id weight) {
    lm_id a = node.args[0], b = node.args[1];
    if (node.op == LM_OP_MUL && lm_is_uniform(f->graph, a)) a = b, b = node.args[0];
    if (node.op == LM_OP_MUL || node.op == LM_OP_DIV) {
        f->merges += add_term(f, a, weigh(f, node.op, weight, b));
    } else if (node.op == LM_OP_NEG) {
        add_term(f, a, weigh(f, LM_OP_NEG, weight, 0));
    } else {
        add_term(f, a, weight);
        add_term(f, b, node.op == LM_OP_ADD ? weight : weigh(f, LM_OP_NEG, weight, 0));
    }
}

// False if no term is linear.
static bool expand_latest(form *f) {
    term *latest = NULL;
    for (term *t = f->terms; t < f->terms + f->count; t++)
        if ((!latest || t->node > latest->node) &&
            is_linear(f->graph, lm_node_at(f->graph, t->node)))
            latest = t;
    if (!latest) return false;
    term taken = *latest;
    *latest = f->terms[--f->count];
    expand(f, *lm_node_at(f->graph, taken.node), taken.weight);
    return true;
}

// How many expansions reach the two nodes where the chain starts, or 0. Going further would gain
// nothing, and lose the precision of a point that was moved near the origin first.
static int measure_chain(lm_graph *graph, lm_node sum) {
    form f = {.graph = graph};
    expand(&f, sum, 0);
    int length = 0, merges = LEAST_MERGES - 1;
    for (int i = 1; i <= MAX_EXPANSIONS && f.count <= MAX_TERMS && expand_latest(&f); i++)
        if (f.count == 2 && f.merges > merges) length = i, merges = f.merges;
    return length;
}

lm_id lm_fold_linear(lm_graph *graph, lm_op op, lm_id a, lm_id b) {
    lm_node sum = {.op = (uint8_t)op, .args = {a, b}};
    // A driver has no prelude, and would work out the weights at every pixel.
    if (graph->is_folding || graph->backend == LM_BACKEND_GLSL || lm_is_uniform(graph, a) ||
        lm_is_uniform(graph, b) || !is_linear(graph, &sum))
        return LM_NO_NODE;
    int length = measure_chain(graph, sum);
    if (length == 0) return LM_NO_NODE;

    graph->is_folding = true;
    form f = {.graph = graph, .has_weights = true};
    expand(&f, sum, lm_float(graph, 1));
    while (length-- > 0) expand_latest(&f);
    lm_id first = lm_op2(graph, LM_OP_MUL, f.terms[0].node, f.terms[0].weight);
    lm_id second = lm_op2(graph, LM_OP_MUL, f.terms[1].node, f.terms[1].weight);
    lm_id folded = lm_op2(graph, LM_OP_ADD, lm_op2(graph, LM_OP_ADD, first, f.offset), second);
    graph->is_folding = false;
    return folded;
}

static form expand_fully(lm_graph *graph, lm_id id, bool has_weights) {
    form f = {.graph = graph, .has_weights = has_weights};
    add_term(&f, id, has_weights ? lm_float(graph, 1) : 0);
    for (int i = 0; i < MAX_EXPANSIONS && f.count <= MAX_TERMS && expand_latest(&f); i++) continue;
    return f;
}

static lm_id slope_of(lm_graph *graph, lm_id id, uint8_t axis, bool has_weights) {
    form f = expand_fully(graph, id, has_weights);
    lm_id slope = 0;
    for (const term *t = f.terms; t < f.terms + f.count; t++) {
        const lm_node *node = lm_node_at(graph, t->node);
        if (!(node->depends & axis)) continue;
        if (node->op != LM_OP_X && node->op != LM_OP_Y) return LM_NO_NODE;
        slope = t->weight;
    }
    return slope;
}

lm_id lm_fold_derivative(lm_graph *graph, lm_op op, lm_id a) {
    uint8_t axis = op == LM_OP_DDX ? LM_ON_X : LM_ON_Y;
    if (graph->backend != LM_BACKEND_PIXELS || slope_of(graph, a, axis, false) == LM_NO_NODE)
        return LM_NO_NODE;
    return slope_of(graph, a, axis, true);
}

// What floor(a) or float(int(a)) rounds, or else the node itself.
static lm_id unrounded(const lm_graph *g, lm_id id) {
    const lm_node *node = lm_node_at(g, id);
    if (node->op == LM_OP_FLOOR) return node->args[0];
    if (node->op != LM_OP_FROM_INT || lm_node_at(g, node->args[0])->op != LM_OP_TO_INT) return id;
    return lm_node_at(g, node->args[0])->args[0];
}

bool lm_find_affine(lm_graph *graph, lm_id value, lm_affine *affine) {
    if (graph->backend != LM_BACKEND_PIXELS) return false;
    form f = expand_fully(graph, value, false);
    for (const term *t = f.terms; t < f.terms + f.count; t++) {
        lm_op op = lm_node_at(graph, unrounded(graph, t->node))->op;
        if (op != LM_OP_X && op != LM_OP_Y) return false;
    }
    f = expand_fully(graph, value, true);
    *affine = (lm_affine){0};
    for (const term *t = f.terms; t < f.terms + f.count; t++) {
        lm_id centre = unrounded(graph, t->node);
        lm_id *slope = &affine->slopes[lm_node_at(graph, centre)->op == LM_OP_Y];
        *slope = weigh(&f, LM_OP_ADD, *slope, t->weight);
        if (centre != t->node) add_term(&f, lm_float(graph, -0.5f), t->weight);
    }
    affine->offset = f.offset;
    return true;
}
