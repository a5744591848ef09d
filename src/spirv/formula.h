// Short names for building formulas out of the graph's operations.
//
// C leaves the order of a call's arguments open, so the ids of a formula's nodes may differ from
// compiler to compiler. Its value does not.
#pragma once

#include "graph/graph.h"

#define LM_BINARY(name, OP) \
    static inline lm_id name(lm_graph *g, lm_id a, lm_id b) { return lm_op2(g, LM_OP_##OP, a, b); }
LM_BINARY(lm_add, ADD)
LM_BINARY(lm_sub, SUB)
LM_BINARY(lm_mul, MUL)
LM_BINARY(lm_div, DIV)
LM_BINARY(lm_min, MIN)
LM_BINARY(lm_max, MAX)
LM_BINARY(lm_less, LT)
LM_BINARY(lm_iadd, IADD)
LM_BINARY(lm_isub, ISUB)
LM_BINARY(lm_imul, IMUL)
#undef LM_BINARY

static inline lm_id lm_not(lm_graph *g, lm_id a) { return lm_op1(g, LM_OP_NOT, a); }
static inline lm_id lm_plus(lm_graph *g, lm_id a, float b) { return lm_add(g, a, lm_float(g, b)); }
static inline lm_id lm_times(lm_graph *g, lm_id a, float b) { return lm_mul(g, a, lm_float(g, b)); }

static inline lm_id lm_is_negative(lm_graph *g, lm_id a) {
    return lm_less(g, a, lm_float(g, 0.0f));
}

static inline lm_id lm_clamp(lm_graph *g, lm_id x, lm_id low, lm_id high) {
    return lm_min(g, lm_max(g, x, low), high);
}

// An int operation with a constant second operand.
static inline lm_id lm_with_bits(lm_graph *g, lm_op op, lm_id a, uint32_t b) {
    return lm_op2(g, op, a, lm_const(g, LM_INT, (lm_word){.u = b}));
}

// `less` is LM_OP_ILT or LM_OP_ULT.
static inline lm_id lm_int_min(lm_graph *g, lm_op less, lm_id a, lm_id b) {
    return lm_select(g, lm_op2(g, less, b, a), b, a);
}

static inline lm_id lm_int_max(lm_graph *g, lm_op less, lm_id a, lm_id b) {
    return lm_select(g, lm_op2(g, less, a, b), b, a);
}
