// A walk down the value's operands, which gives up after a few.
#include "graph/affine.h"

enum { MAX_VISITS = 32 };

static lm_affine combined(lm_graph *g, lm_op op, lm_affine a, lm_affine b) {
    lm_id x = lm_op2(g, op, a.slopes[0], b.slopes[0]), y = lm_op2(g, op, a.slopes[1], b.slopes[1]);
    return (lm_affine){{x, y}, lm_op2(g, op, a.offset, b.offset)};
}

// Node 0 is zero, and stays so whatever the factor.
static lm_affine scaled(lm_graph *g, lm_op op, lm_affine a, lm_id factor) {
    lm_id x = a.slopes[0] ? lm_op2(g, op, a.slopes[0], factor) : 0;
    lm_id y = a.slopes[1] ? lm_op2(g, op, a.slopes[1], factor) : 0;
    return (lm_affine){{x, y}, a.offset ? lm_op2(g, op, a.offset, factor) : 0};
}

// A whole number of pixels, as in floor(gl_FragCoord.x) or float(int(gl_FragCoord.x)).
static bool find_corner(lm_graph *g, lm_id centre, lm_affine *form) {
    lm_op op = lm_node_at(g, centre)->op;
    if (op != LM_OP_X && op != LM_OP_Y) return false;
    *form = (lm_affine){.offset = lm_float(g, -0.5f)};
    form->slopes[op == LM_OP_Y] = lm_float(g, 1);
    return true;
}

static bool find(lm_graph *g, lm_id value, int *visits, lm_affine *form) {
    lm_node node = *lm_node_at(g, value);
    lm_id a = node.args[0], b = node.args[1];
    lm_affine other;
    *form = (lm_affine){.offset = value};
    if (lm_is_uniform(g, value)) return true;
    if (++*visits > MAX_VISITS) return false;
    if (node.op == LM_OP_MUL && lm_is_uniform(g, a)) a = b, b = node.args[0];
    switch (node.op) {
    case LM_OP_X:
    case LM_OP_Y:
        find_corner(g, value, form);
        form->offset = 0;
        return true;
    case LM_OP_FLOOR: return find_corner(g, a, form);
    case LM_OP_FROM_INT:
        return lm_node_at(g, a)->op == LM_OP_TO_INT &&
               find_corner(g, lm_node_at(g, a)->args[0], form);
    case LM_OP_NEG:
        if (!find(g, a, visits, form)) return false;
        *form = scaled(g, LM_OP_MUL, *form, lm_float(g, -1));
        return true;
    case LM_OP_MUL:
    case LM_OP_DIV:
        if (!lm_is_uniform(g, b) || !find(g, a, visits, form)) return false;
        *form = scaled(g, node.op, *form, b);
        return true;
    case LM_OP_ADD:
    case LM_OP_SUB:
        if (!find(g, a, visits, form) || !find(g, b, visits, &other)) return false;
        *form = combined(g, node.op, *form, other);
        return true;
    default: return false;
    }
}

bool lm_find_affine(lm_graph *graph, lm_id value, lm_affine *form) {
    int visits = 0;
    return graph->backend == LM_BACKEND_PIXELS && find(graph, value, &visits, form);
}
