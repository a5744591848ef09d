// GLSL's built-in functions that work component by component.
#include "graph/simplify.h"
#include "spirv/formula.h"
#include "spirv/machine.h"

#include <math.h>

static lm_id exponential(lm_graph *g, lm_id x) {
    return lm_op1(g, LM_OP_EXP2, lm_times(g, x, (float)M_LOG2E));
}

static lm_id logarithm(lm_graph *g, lm_id x) {
    return lm_times(g, lm_op1(g, LM_OP_LOG2, x), (float)M_LN2);
}

// GPU compilers multiply out a small constant exponent, and shaders rely on that where the base is
// negative.
static lm_id power(lm_graph *g, lm_id x, lm_id y) {
    float exponent = lm_is_const(g, y) ? lm_node_at(g, y)->value.f : NAN;
    if (exponent == 0.0f) return lm_float(g, 1.0f);
    if (exponent == 1.0f) return x;
    if (exponent == 2.0f) return lm_mul(g, x, x);
    if (exponent == 3.0f) return lm_mul(g, lm_mul(g, x, x), x);
    if (exponent == 4.0f) return lm_op1(g, LM_OP_SQUARE, lm_mul(g, x, x));
    return lm_op1(g, LM_OP_EXP2, lm_mul(g, y, lm_op1(g, LM_OP_LOG2, x)));
}

static lm_id negative(lm_graph *g, lm_id x) { return lm_op1(g, LM_OP_NEG, x); }

static lm_id with_sign_of(lm_graph *g, lm_id x, lm_id magnitude) {
    return lm_select(g, lm_is_negative(g, x), negative(g, magnitude), magnitude);
}

static lm_id whole_part(lm_graph *g, lm_id x) {
    return with_sign_of(g, x, lm_op1(g, LM_OP_FLOOR, lm_op1(g, LM_OP_ABS, x)));
}

// log(x + sqrt(x * x + shift)): asinh for a shift of 1, and acosh for -1.
static lm_id inverse_hyperbolic(lm_graph *g, lm_id x, float shift) {
    return logarithm(g, lm_add(g, x, lm_op1(g, LM_OP_SQRT, lm_plus(g, lm_mul(g, x, x), shift))));
}

// 1 - 2 / (e^2x + 1) is 1 where the exponential overflows. It also names x once, which keeps its
// intervals tight.
static lm_id hyperbolic_tangent(lm_graph *g, lm_id x) {
    lm_id grown = lm_op1(g, LM_OP_EXP2, lm_times(g, x, (float)(2.0 * M_LOG2E)));
    return lm_sub(g, lm_float(g, 1.0f), lm_div(g, lm_float(g, 2.0f), lm_plus(g, grown, 1.0f)));
}

static lm_id transcendental(lm_graph *g, uint32_t function, lm_id x, lm_id y) {
    switch (function) {
    case GLSLstd450Radians: return lm_times(g, x, (float)(M_PI / 180.0));
    case GLSLstd450Degrees: return lm_times(g, x, (float)(180.0 / M_PI));
    case GLSLstd450Sin: return lm_op1(g, LM_OP_SIN, x);
    case GLSLstd450Cos: return lm_op1(g, LM_OP_COS, x);
    case GLSLstd450Tan: return lm_div(g, lm_op1(g, LM_OP_SIN, x), lm_op1(g, LM_OP_COS, x));
    case GLSLstd450Asin: return lm_op1(g, LM_OP_ASIN, x);
    case GLSLstd450Acos: return lm_op1(g, LM_OP_ACOS, x);
    case GLSLstd450Atan: return lm_op2(g, LM_OP_ATAN2, x, lm_float(g, 1.0f));
    case GLSLstd450Atan2: return lm_op2(g, LM_OP_ATAN2, x, y);
    case GLSLstd450Sinh:
        return lm_times(g, lm_sub(g, exponential(g, x), exponential(g, negative(g, x))), 0.5f);
    case GLSLstd450Cosh:
        return lm_times(g, lm_add(g, exponential(g, x), exponential(g, negative(g, x))), 0.5f);
    case GLSLstd450Tanh: return hyperbolic_tangent(g, x);
    case GLSLstd450Asinh:
        return with_sign_of(g, x, inverse_hyperbolic(g, lm_op1(g, LM_OP_ABS, x), 1.0f));
    case GLSLstd450Acosh: return inverse_hyperbolic(g, x, -1.0f);
    case GLSLstd450Atanh:
        return lm_times(
            g, logarithm(g, lm_div(g, lm_plus(g, x, 1.0f), lm_sub(g, lm_float(g, 1.0f), x))), 0.5f);
    case GLSLstd450Pow: return power(g, x, y);
    case GLSLstd450Exp: return exponential(g, x);
    case GLSLstd450Log: return logarithm(g, x);
    case GLSLstd450Exp2: return lm_op1(g, LM_OP_EXP2, x);
    case GLSLstd450Log2: return lm_op1(g, LM_OP_LOG2, x);
    case GLSLstd450Sqrt: return lm_op1(g, LM_OP_SQRT, x);
    case GLSLstd450InverseSqrt: return lm_div(g, lm_float(g, 1.0f), lm_op1(g, LM_OP_SQRT, x));
    default: return LM_NO_NODE;
    }
}

static lm_id on_ints(lm_graph *g, uint32_t function, lm_id x, lm_id y, lm_id z) {
    switch (function) {
    case GLSLstd450SAbs: return lm_int_max(g, LM_OP_ILT, x, lm_isub(g, lm_int(g, 0), x));
    case GLSLstd450SSign:
        return lm_int_min(g, LM_OP_ILT, lm_int_max(g, LM_OP_ILT, x, lm_int(g, -1)), lm_int(g, 1));
    case GLSLstd450SMin: return lm_int_min(g, LM_OP_ILT, x, y);
    case GLSLstd450UMin: return lm_int_min(g, LM_OP_ULT, x, y);
    case GLSLstd450SMax: return lm_int_max(g, LM_OP_ILT, x, y);
    case GLSLstd450UMax: return lm_int_max(g, LM_OP_ULT, x, y);
    case GLSLstd450SClamp: return lm_int_min(g, LM_OP_ILT, lm_int_max(g, LM_OP_ILT, x, y), z);
    case GLSLstd450UClamp: return lm_int_min(g, LM_OP_ULT, lm_int_max(g, LM_OP_ULT, x, y), z);
    default: return LM_NO_NODE;
    }
}

static lm_id sign(lm_graph *g, lm_id x) {
    lm_id zero = lm_float(g, 0.0f);
    return lm_select(g, lm_less(g, zero, x), lm_float(g, 1.0f),
                     lm_select(g, lm_less(g, x, zero), lm_float(g, -1.0f), zero));
}

// LM_NO_NODE for a function of another kind.
static lm_id apply(lm_graph *g, uint32_t function, lm_id x, lm_id y, lm_id z) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return lm_op1(g, LM_OP_ROUND, x);
    case GLSLstd450Trunc: return whole_part(g, x);
    case GLSLstd450FAbs: return lm_op1(g, LM_OP_ABS, x);
    case GLSLstd450FSign: return sign(g, x);
    case GLSLstd450Floor: return lm_op1(g, LM_OP_FLOOR, x);
    case GLSLstd450Ceil: return negative(g, lm_op1(g, LM_OP_FLOOR, negative(g, x)));
    case GLSLstd450Fract: return lm_op1(g, LM_OP_FRACT, x);
    case GLSLstd450NMin:
    case GLSLstd450FMin: return lm_min(g, x, y);
    case GLSLstd450NMax:
    case GLSLstd450FMax: return lm_max(g, x, y);
    case GLSLstd450NClamp:
    case GLSLstd450FClamp: return lm_clamp(g, x, y, z);
    case GLSLstd450FMix: return lm_op3(g, LM_OP_MIX, x, y, z);
    case GLSLstd450Step: return lm_op2(g, LM_OP_STEP, x, y);
    case GLSLstd450SmoothStep: return lm_op3(g, LM_OP_SMOOTHSTEP, x, y, z);
    case GLSLstd450Fma: return lm_add(g, lm_mul(g, x, y), z);
    default: {
        lm_id result = transcendental(g, function, x, y);
        return result != LM_NO_NODE ? result : on_ints(g, function, x, y, z);
    }
    }
}

// Gives the whole parts through a pointer, or as the second member of a struct.
static void run_modf(lm_machine *machine, const uint32_t *instruction) {
    const lm_id *x = lm_value(machine, instruction[5]);
    uint32_t size = lm_scalar_count(machine, instruction[5]);
    bool has_pointer = instruction[4] == GLSLstd450Modf;
    lm_id *result = lm_value(machine, instruction[2]), for_pointer[4];
    lm_id *wholes = has_pointer ? for_pointer : result + size;
    for (uint32_t i = 0; i < size; i++) {
        wholes[i] = whole_part(machine->graph, x[i]);
        result[i] = lm_sub(machine->graph, x[i], wholes[i]);
    }
    if (has_pointer) lm_store(machine, instruction[6], wholes, size);
}

bool lm_run_glsl_arithmetic(lm_machine *machine, const uint32_t *instruction) {
    if (instruction[4] == GLSLstd450Modf || instruction[4] == GLSLstd450ModfStruct) {
        run_modf(machine, instruction);
        return true;
    }
    lm_id *result = lm_value(machine, instruction[2]);
    for (uint32_t i = 0; i < lm_scalar_count(machine, instruction[2]); i++) {
        lm_id operands[3] = {0};
        for (uint32_t k = 0; k < 3 && 5 + k < lm_word_count(instruction); k++)
            operands[k] = lm_component(machine, instruction[5 + k], i);
        lm_id value = apply(machine->graph, instruction[4], operands[0], operands[1], operands[2]);
        if (value == LM_NO_NODE) return false;
        result[i] = value;
        machine->work++;
    }
    return true;
}
