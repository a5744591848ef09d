// Rewrites that hold for every value, NaN and the infinities included. So x * 0 and x - x stay.
// Of two operands that commute, a constant comes second.
#include "graph/simplify.h"

#include "graph/linear.h"

#include <math.h>

bool lm_commutes(lm_op op) {
    switch (op) {
    case LM_OP_ADD:
    case LM_OP_MUL:
    case LM_OP_MIN:
    case LM_OP_MAX:
    case LM_OP_LENGTH:
    case LM_OP_EQ:
    case LM_OP_AND:
    case LM_OP_OR:
    case LM_OP_XOR:
    case LM_OP_IADD:
    case LM_OP_IMUL:
    case LM_OP_IAND:
    case LM_OP_IOR:
    case LM_OP_IXOR:
    case LM_OP_IEQ: return true;
    default: return false;
    }
}

static bool is_op(const lm_graph *g, lm_id id, lm_op op) { return lm_node_at(g, id)->op == op; }
static lm_id operand(const lm_graph *g, lm_id id, int which) {
    return lm_node_at(g, id)->args[which];
}

static bool is_float(const lm_graph *g, lm_id id, float value) {
    return lm_is_const(g, id) && lm_node_at(g, id)->value.f == value;
}

static bool is_int(const lm_graph *g, lm_id id, int32_t value) {
    return lm_is_const(g, id) && lm_node_at(g, id)->value.i == value;
}

static bool are_opposite(const lm_graph *g, lm_id a, lm_id b) {
    return (is_op(g, a, LM_OP_NOT) && operand(g, a, 0) == b) ||
           (is_op(g, b, LM_OP_NOT) && operand(g, b, 0) == a);
}

// Whether an int's top bit is surely clear, as it is where a hash becomes a float.
static bool is_natural(const lm_graph *g, lm_id id) {
    if (!is_op(g, id, LM_OP_USHR) && !is_op(g, id, LM_OP_IAND)) return false;
    if (!lm_is_const(g, operand(g, id, 1))) return false;
    int32_t bits = lm_node_at(g, operand(g, id, 1))->value.i;
    return is_op(g, id, LM_OP_USHR) ? bits & 31 : bits >= 0;
}

static lm_id unary(lm_graph *g, lm_op op, lm_id a) {
    lm_node inner = *lm_node_at(g, a);
    switch (op) {
    case LM_OP_NEG:
    case LM_OP_NOT: return inner.op == op ? inner.args[0] : LM_NO_NODE;
    case LM_OP_ABS:
    case LM_OP_SQUARE:
        if (inner.op == LM_OP_NEG || inner.op == LM_OP_ABS) return lm_op1(g, op, inner.args[0]);
        return LM_NO_NODE;
    case LM_OP_SQRT:
        if (inner.op == LM_OP_ADD && is_op(g, inner.args[0], LM_OP_SQUARE) &&
            is_op(g, inner.args[1], LM_OP_SQUARE))
            return lm_op2(g, LM_OP_LENGTH, operand(g, inner.args[0], 0),
                          operand(g, inner.args[1], 0));
        return LM_NO_NODE;
    case LM_OP_FROM_UINT: return is_natural(g, a) ? lm_op1(g, LM_OP_FROM_INT, a) : LM_NO_NODE;
    case LM_OP_DDX:
        return inner.depends & LM_ON_X ? lm_fold_derivative(g, op, a) : lm_float(g, 0.0f);
    case LM_OP_DDY:
        return inner.depends & LM_ON_Y ? lm_fold_derivative(g, op, a) : lm_float(g, 0.0f);
    default: return LM_NO_NODE;
    }
}

// Whether dividing by this node is exactly multiplying by its reciprocal.
static bool is_power_of_two(const lm_graph *g, lm_id id) {
    lm_word value = lm_node_at(g, id)->value;
    return lm_is_const(g, id) && (value.u & 0x7fffff) == 0 && isnormal(value.f) &&
           isnormal(1.0f / value.f);
}

static lm_id arithmetic(lm_graph *g, lm_op op, lm_id a, lm_id b) {
    switch (op) {
    case LM_OP_ADD:
        if (is_float(g, b, 0.0f)) return a;
        if (is_op(g, b, LM_OP_NEG)) return lm_op2(g, LM_OP_SUB, a, operand(g, b, 0));
        if (is_op(g, a, LM_OP_NEG)) return lm_op2(g, LM_OP_SUB, b, operand(g, a, 0));
        return lm_fold_linear(g, op, a, b);
    case LM_OP_SUB:
        if (is_float(g, b, 0.0f)) return a;
        if (is_float(g, a, 0.0f)) return lm_op1(g, LM_OP_NEG, b);
        if (is_op(g, b, LM_OP_NEG)) return lm_op2(g, LM_OP_ADD, a, operand(g, b, 0));
        return lm_fold_linear(g, op, a, b);
    case LM_OP_MUL:
        if (is_float(g, b, 1.0f)) return a;
        if (is_float(g, b, -1.0f)) return lm_op1(g, LM_OP_NEG, a);
        return a == b ? lm_op1(g, LM_OP_SQUARE, a) : LM_NO_NODE;
    case LM_OP_DIV:
        if (!is_power_of_two(g, b)) return LM_NO_NODE;
        return lm_op2(g, LM_OP_MUL, a, lm_float(g, 1.0f / lm_node_at(g, b)->value.f));
    case LM_OP_MIN:
    case LM_OP_MAX: return a == b ? a : LM_NO_NODE;
    default: return LM_NO_NODE;
    }
}

static lm_id logic(lm_graph *g, lm_op op, lm_id a, lm_id b) {
    switch (op) {
    case LM_OP_AND:
    case LM_OP_OR:
        if (a == b || is_int(g, b, op == LM_OP_AND ? -1 : 0)) return a;
        if (lm_is_const(g, b) || are_opposite(g, a, b)) return lm_mask(g, op == LM_OP_OR);
        return LM_NO_NODE;
    case LM_OP_XOR:
        if (lm_is_const(g, b)) return is_int(g, b, 0) ? a : lm_op1(g, LM_OP_NOT, a);
        return a == b ? lm_mask(g, false) : LM_NO_NODE;
    default: return LM_NO_NODE;
    }
}

static lm_id integer(lm_graph *g, lm_op op, lm_id a, lm_id b) {
    switch (op) {
    case LM_OP_IADD:
    case LM_OP_ISUB:
    case LM_OP_IOR:
    case LM_OP_IXOR:
    case LM_OP_SHL:
    case LM_OP_ISHR:
    case LM_OP_USHR: return is_int(g, b, 0) ? a : LM_NO_NODE;
    case LM_OP_IMUL: return is_int(g, b, 1) ? a : is_int(g, b, 0) ? b : LM_NO_NODE;
    case LM_OP_IAND: return is_int(g, b, -1) ? a : is_int(g, b, 0) ? b : LM_NO_NODE;
    case LM_OP_IDIV:
    case LM_OP_UDIV: return is_int(g, b, 1) ? a : LM_NO_NODE;
    default: return LM_NO_NODE;
    }
}

static lm_id selection(lm_graph *g, lm_id mask, lm_id yes, lm_id no) {
    if (lm_is_const(g, mask)) return is_int(g, mask, 0) ? no : yes;
    if (yes == no) return yes;
    if (is_op(g, mask, LM_OP_NOT)) return lm_select(g, operand(g, mask, 0), no, yes);
    if (is_op(g, yes, LM_OP_SELECT) && operand(g, yes, 0) == mask)
        return lm_select(g, mask, operand(g, yes, 1), no);
    if (is_op(g, no, LM_OP_SELECT) && operand(g, no, 0) == mask)
        return lm_select(g, mask, yes, operand(g, no, 2));
    if (lm_node_at(g, yes)->type != LM_MASK) return LM_NO_NODE;

    if (yes == mask || is_int(g, yes, -1)) return lm_op2(g, LM_OP_OR, mask, no);
    if (no == mask || is_int(g, no, 0)) return lm_op2(g, LM_OP_AND, mask, yes);
    if (is_int(g, yes, 0)) return lm_op2(g, LM_OP_AND, lm_op1(g, LM_OP_NOT, mask), no);
    if (is_int(g, no, -1)) return lm_op2(g, LM_OP_OR, lm_op1(g, LM_OP_NOT, mask), yes);
    return are_opposite(g, yes, no) ? lm_op2(g, LM_OP_XOR, mask, no) : LM_NO_NODE;
}

lm_id lm_simplify(lm_graph *graph, lm_op op, lm_id a, lm_id b, lm_id c) {
    if (op == LM_OP_SELECT) return selection(graph, a, b, c);
    // As on a GPU, a mix of one value is that value even where the weight is not finite.
    if (op == LM_OP_MIX && a == b) return a;
    if (op == LM_OP_MIX)
        return is_float(graph, c, 0.0f) ? a : is_float(graph, c, 1.0f) ? b : LM_NO_NODE;
    // smoothstep(w, -w, x) is turned around. That changes it only where w is 0, and there it gives
    // what a GPU gives, which tells the direction of the step by the sign of zero.
    if (op == LM_OP_SMOOTHSTEP && is_op(graph, b, LM_OP_NEG) && operand(graph, b, 0) == a)
        return lm_op3(graph, op, b, a, lm_op1(graph, LM_OP_NEG, c));
    if (lm_ops[op].arity == 1) return unary(graph, op, a);
    switch (lm_ops[op].operand_type) {
    case LM_FLOAT: return arithmetic(graph, op, a, b);
    case LM_MASK: return logic(graph, op, a, b);
    default: return integer(graph, op, a, b);
    }
}
