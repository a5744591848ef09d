// GLSL's operators, conversions and derivatives, which work component by component.
#include "spirv/formula.h"
#include "spirv/machine.h"

#include <math.h>

// An instruction that is one of the graph's operations, perhaps with swapped operands or negated.
typedef struct direct {
    uint8_t op;
    enum { NONE, PLAIN = 1, SWAPPED = 2, NEGATED = 4 } form;
} direct;

static const direct directs[] = {
    [SpvOpConvertFToU] = {LM_OP_TO_UINT, PLAIN},
    [SpvOpConvertFToS] = {LM_OP_TO_INT, PLAIN},
    [SpvOpConvertSToF] = {LM_OP_FROM_INT, PLAIN},
    [SpvOpConvertUToF] = {LM_OP_FROM_UINT, PLAIN},
    [SpvOpFNegate] = {LM_OP_NEG, PLAIN},
    [SpvOpFAdd] = {LM_OP_ADD, PLAIN},
    [SpvOpFSub] = {LM_OP_SUB, PLAIN},
    [SpvOpFMul] = {LM_OP_MUL, PLAIN},
    [SpvOpVectorTimesScalar] = {LM_OP_MUL, PLAIN},
    [SpvOpMatrixTimesScalar] = {LM_OP_MUL, PLAIN},
    [SpvOpFDiv] = {LM_OP_DIV, PLAIN},
    [SpvOpFMod] = {LM_OP_MOD, PLAIN},
    [SpvOpIAdd] = {LM_OP_IADD, PLAIN},
    [SpvOpISub] = {LM_OP_ISUB, PLAIN},
    [SpvOpIMul] = {LM_OP_IMUL, PLAIN},
    [SpvOpSDiv] = {LM_OP_IDIV, PLAIN},
    [SpvOpUDiv] = {LM_OP_UDIV, PLAIN},
    [SpvOpShiftRightLogical] = {LM_OP_USHR, PLAIN},
    [SpvOpShiftRightArithmetic] = {LM_OP_ISHR, PLAIN},
    [SpvOpShiftLeftLogical] = {LM_OP_SHL, PLAIN},
    [SpvOpBitwiseOr] = {LM_OP_IOR, PLAIN},
    [SpvOpBitwiseXor] = {LM_OP_IXOR, PLAIN},
    [SpvOpBitwiseAnd] = {LM_OP_IAND, PLAIN},
    [SpvOpLogicalEqual] = {LM_OP_XOR, NEGATED},
    [SpvOpLogicalNotEqual] = {LM_OP_XOR, PLAIN},
    [SpvOpLogicalOr] = {LM_OP_OR, PLAIN},
    [SpvOpLogicalAnd] = {LM_OP_AND, PLAIN},
    [SpvOpLogicalNot] = {LM_OP_NOT, PLAIN},
    [SpvOpSelect] = {LM_OP_SELECT, PLAIN},
    [SpvOpIEqual] = {LM_OP_IEQ, PLAIN},
    [SpvOpINotEqual] = {LM_OP_IEQ, NEGATED},
    [SpvOpULessThan] = {LM_OP_ULT, PLAIN},
    [SpvOpUGreaterThan] = {LM_OP_ULT, SWAPPED},
    [SpvOpUGreaterThanEqual] = {LM_OP_ULT, NEGATED},
    [SpvOpULessThanEqual] = {LM_OP_ULT, SWAPPED | NEGATED},
    [SpvOpSLessThan] = {LM_OP_ILT, PLAIN},
    [SpvOpSGreaterThan] = {LM_OP_ILT, SWAPPED},
    [SpvOpSGreaterThanEqual] = {LM_OP_ILT, NEGATED},
    [SpvOpSLessThanEqual] = {LM_OP_ILT, SWAPPED | NEGATED},
    [SpvOpFOrdEqual] = {LM_OP_EQ, PLAIN},
    [SpvOpFUnordNotEqual] = {LM_OP_EQ, NEGATED},
    [SpvOpFOrdLessThan] = {LM_OP_LT, PLAIN},
    [SpvOpFOrdGreaterThan] = {LM_OP_LT, SWAPPED},
    [SpvOpFOrdLessThanEqual] = {LM_OP_LE, PLAIN},
    [SpvOpFOrdGreaterThanEqual] = {LM_OP_LE, SWAPPED},
    // GLSL lets a coarse derivative be the fine one.
    [SpvOpDPdx] = {LM_OP_DDX, PLAIN},
    [SpvOpDPdxFine] = {LM_OP_DDX, PLAIN},
    [SpvOpDPdxCoarse] = {LM_OP_DDX, PLAIN},
    [SpvOpDPdy] = {LM_OP_DDY, PLAIN},
    [SpvOpDPdyFine] = {LM_OP_DDY, PLAIN},
    [SpvOpDPdyCoarse] = {LM_OP_DDY, PLAIN},
};

static void run_direct(lm_machine *machine, const uint32_t *instruction, direct how) {
    lm_id *result = lm_value(machine, instruction[2]);
    uint32_t size = lm_scalar_count(machine, instruction[2]), swap = how.form & SWAPPED ? 1 : 0;
    machine->work += size - 1;
    for (uint32_t i = 0; i < size; i++) {
        lm_id operands[3] = {0};
        for (uint32_t k = 0; k < lm_ops[how.op].arity; k++)
            operands[k] = lm_component(machine, instruction[3 + (k ^ swap)], i);
        result[i] = lm_op3(machine->graph, how.op, operands[0], operands[1], operands[2]);
        if (how.form & NEGATED) result[i] = lm_not(machine->graph, result[i]);
    }
}

// GLSL leaves % of a negative number undefined. GPUs give it the dividend's sign, as C does.
static lm_id int_remainder(lm_graph *g, lm_op divide, lm_id a, lm_id b) {
    return lm_isub(g, a, lm_imul(g, b, lm_op2(g, divide, a, b)));
}

static lm_id bitcast(const lm_machine *machine, uint32_t type, lm_id a) {
    const lm_module *module = machine->module;
    bool to_float = lm_opcode(lm_defining(module, lm_leaf_type(module, type))) == SpvOpTypeFloat;
    if (to_float == (lm_node_at(machine->graph, a)->type == LM_FLOAT)) return a;
    return lm_op1(machine->graph, to_float ? LM_OP_FROM_BITS : LM_OP_TO_BITS, a);
}

static lm_id composed(const lm_machine *machine, const uint32_t *instruction, uint32_t component) {
    lm_graph *g = machine->graph;
    lm_id a = lm_component(machine, instruction[3], component);
    lm_id b = lm_word_count(instruction) > 4 ? lm_component(machine, instruction[4], component) : 0;
    switch (lm_opcode(instruction)) {
    case SpvOpBitcast: return bitcast(machine, instruction[1], a);
    case SpvOpSNegate: return lm_isub(g, lm_int(g, 0), a);
    case SpvOpNot: return lm_with_bits(g, LM_OP_IXOR, a, UINT32_MAX);
    case SpvOpUMod: return int_remainder(g, LM_OP_UDIV, a, b);
    case SpvOpSRem:
    case SpvOpSMod: return int_remainder(g, LM_OP_IDIV, a, b);
    case SpvOpIsNan: return lm_not(g, lm_op2(g, LM_OP_EQ, a, a));
    case SpvOpIsInf: return lm_op2(g, LM_OP_EQ, lm_op1(g, LM_OP_ABS, a), lm_float(g, INFINITY));
    default: // fwidth
        return lm_add(g, lm_op1(g, LM_OP_ABS, lm_op1(g, LM_OP_DDX, a)),
                      lm_op1(g, LM_OP_ABS, lm_op1(g, LM_OP_DDY, a)));
    }
}

static lm_id reduce(const lm_machine *machine, lm_op op, uint32_t vector) {
    const lm_id *masks = lm_value(machine, vector);
    lm_id result = masks[0];
    for (uint32_t i = 1; i < lm_scalar_count(machine, vector); i++)
        result = lm_op2(machine->graph, op, result, masks[i]);
    return result;
}

bool lm_run_arithmetic(lm_machine *machine, const uint32_t *instruction) {
    SpvOp op = lm_opcode(instruction);
    if (op < LM_COUNT(directs) && directs[op].form != NONE) {
        run_direct(machine, instruction, directs[op]);
        return true;
    }
    switch (op) {
    case SpvOpAny:
    case SpvOpAll:
        *lm_value(machine, instruction[2]) =
            reduce(machine, op == SpvOpAny ? LM_OP_OR : LM_OP_AND, instruction[3]);
        return true;
    case SpvOpBitcast:
    case SpvOpSNegate:
    case SpvOpNot:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod:
    case SpvOpIsNan:
    case SpvOpIsInf:
    case SpvOpFwidth:
    case SpvOpFwidthFine:
    case SpvOpFwidthCoarse:
        for (uint32_t i = 0; i < lm_scalar_count(machine, instruction[2]); i++)
            lm_value(machine, instruction[2])[i] = composed(machine, instruction, i);
        return true;
    default: return false;
    }
}
