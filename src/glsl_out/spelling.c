// How GLSL spells the graph's operations and numbers.
#include "glsl_out/spelling.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An operation gets a function where GLSL leaves undefined a case that graph/op.c defines.
const lm_spelling lm_spellings[LM_OP_COUNT] = {
    [LM_OP_NEG] = {"-$0", LM_PREFIX, NULL},
    [LM_OP_ABS] = {"abs($0)", LM_CALL, NULL},
    [LM_OP_SQUARE] = {"limn_square($0)", LM_CALL, "float limn_square(float a) { return a * a; }"},
    [LM_OP_SQRT] = {"sqrt($0)", LM_CALL, NULL},
    [LM_OP_FLOOR] = {"floor($0)", LM_CALL, NULL},
    [LM_OP_ROUND] = {"roundEven($0)", LM_CALL, NULL},
    [LM_OP_FRACT] = {"fract($0)", LM_CALL, NULL},
    [LM_OP_SIN] = {"sin($0)", LM_CALL, NULL},
    [LM_OP_COS] = {"cos($0)", LM_CALL, NULL},
    [LM_OP_ASIN] = {"asin($0)", LM_CALL, NULL},
    [LM_OP_ACOS] = {"acos($0)", LM_CALL, NULL},
    [LM_OP_EXP2] = {"exp2($0)", LM_CALL, NULL},
    [LM_OP_LOG2] = {"log2($0)", LM_CALL, NULL},
    [LM_OP_ADD] = {"$0 + $1", LM_SUM, NULL},
    [LM_OP_SUB] = {"$0 - $1", LM_SUM, NULL},
    [LM_OP_MUL] = {"$0 * $1", LM_PRODUCT, NULL},
    [LM_OP_DIV] = {"$0 / $1", LM_PRODUCT, NULL},
    [LM_OP_MOD] = {"mod($0, $1)", LM_CALL, NULL},
    [LM_OP_MIN] = {"min($0, $1)", LM_CALL, NULL},
    [LM_OP_MAX] = {"max($0, $1)", LM_CALL, NULL},
    [LM_OP_STEP] = {"step($0, $1)", LM_CALL, NULL},
    [LM_OP_ATAN2] = {"limn_angle($0, $1)", LM_CALL,
                     "float limn_angle(float y, float x) {\n"
                     "    return y == 0.0 && x >= 0.0 ? 0.0 : y == 0.0 && x < 0.0 ? 3.14159274 "
                     ": atan(y, x);\n}"},
    [LM_OP_LENGTH] = {"length(vec2($0, $1))", LM_CALL, NULL},
    // A mix by a bool selects. With ?: in its place, Chromium's software renderer took four times
    // as long to compile a shader of 1,400 mixes.
    [LM_OP_MIX] = {"limn_blend($0, $1, $2)", LM_CALL,
                   "float limn_blend(float a, float b, float t) {\n"
                   "    return mix(mix(mix(a, b, t), b, t == 1.0), a, t == 0.0);\n}"},
    [LM_OP_SMOOTHSTEP] = {"limn_ease($0, $1, $2)", LM_CALL,
                          "float limn_ease(float from, float to, float x) {\n"
                          "    return smoothstep(0.0, 1.0, (x - from) / (to - from));\n}"},
    [LM_OP_LT] = {"$0 < $1", LM_LOGIC, NULL},
    [LM_OP_LE] = {"$0 <= $1", LM_LOGIC, NULL},
    [LM_OP_EQ] = {"$0 == $1", LM_LOGIC, NULL},
    [LM_OP_NOT] = {"!$0", LM_PREFIX, NULL},
    [LM_OP_AND] = {"$0 && $1", LM_LOGIC, NULL},
    [LM_OP_OR] = {"$0 || $1", LM_LOGIC, NULL},
    [LM_OP_XOR] = {"$0 != $1", LM_LOGIC, NULL},
    [LM_OP_SELECT] = {"$0 ? $1 : $2", LM_CHOICE, NULL},
    [LM_OP_IADD] = {"$0 + $1", LM_SUM, NULL},
    [LM_OP_ISUB] = {"$0 - $1", LM_SUM, NULL},
    [LM_OP_IMUL] = {"$0 * $1", LM_PRODUCT, NULL},
    [LM_OP_IDIV] = {"limn_divide($0, $1)", LM_CALL,
                    "int limn_divide(int a, int b) { return b == 0 ? 0 : b == -1 ? -a : a / b; }"},
    [LM_OP_UDIV] = {"limn_divideUnsigned($0, $1)", LM_CALL,
                    "int limn_divideUnsigned(int a, int b) { return b == 0 ? -1 : "
                    "int(uint(a) / uint(b)); }"},
    [LM_OP_IAND] = {"$0 & $1", LM_LOGIC, NULL},
    [LM_OP_IOR] = {"$0 | $1", LM_LOGIC, NULL},
    [LM_OP_IXOR] = {"$0 ^ $1", LM_LOGIC, NULL},
    [LM_OP_SHL] = {"$0 << ($1 & 31)", LM_LOGIC, NULL},
    [LM_OP_ISHR] = {"$0 >> ($1 & 31)", LM_LOGIC, NULL},
    [LM_OP_USHR] = {"limn_shiftUnsigned($0, $1)", LM_CALL,
                    "int limn_shiftUnsigned(int a, int b) { return int(uint(a) >> (b & 31)); }"},
    [LM_OP_ILT] = {"$0 < $1", LM_LOGIC, NULL},
    [LM_OP_ULT] = {"uint($0) < uint($1)", LM_LOGIC, NULL},
    [LM_OP_IEQ] = {"$0 == $1", LM_LOGIC, NULL},
    [LM_OP_TO_INT] = {"limn_toInt($0)", LM_CALL,
                      "int limn_toInt(float a) {\n"
                      "    return abs(a) < 2147483648.0 ? int(a) : a > 0.0 ? 0x7fffffff : a < 0.0 "
                      "? ~0x7fffffff : 0;\n}"},
    [LM_OP_TO_UINT] = {"limn_toUnsigned($0)", LM_CALL,
                       "int limn_toUnsigned(float a) { return a >= 4294967296.0 ? -1 : a > 0.0 ? "
                       "int(uint(a)) : 0; }"},
    [LM_OP_TO_BITS] = {"limn_toBits($0)", LM_CALL,
                       "int limn_toBits(float a) { return isnan(a) ? 0x7fc00000 : a == 0.0 ? 0 : "
                       "floatBitsToInt(a); }"},
    [LM_OP_TO_BYTE] = {"limn_toByte($0)", LM_CALL,
                       "int limn_toByte(float a) { return a > 0.0 ? int(min(a, 1.0) * 255.0 + 0.5) "
                       ": 0; }"},
    [LM_OP_OPAQUE] = {"limn_opaque($0, $1, $2)", LM_CALL,
                      "int limn_opaque(int r, int g, int b) { return r | g << 8 | b << 16 | "
                      "~0xffffff; }"},
    [LM_OP_FROM_INT] = {"float($0)", LM_CALL, NULL},
    [LM_OP_FROM_UINT] = {"float(uint($0))", LM_CALL, NULL},
    [LM_OP_FROM_BITS] = {"intBitsToFloat($0)", LM_CALL, NULL},
    [LM_OP_X] = {"limn_at.x", LM_CALL, NULL},
    [LM_OP_Y] = {"limn_at.y", LM_CALL, NULL},
    [LM_OP_DDX] = {"dFdx($0)", LM_CALL, NULL},
    [LM_OP_DDY] = {"dFdy($0)", LM_CALL, NULL},
};

const char *lm_type_spelling(lm_type type) {
    return type == LM_FLOAT ? "float" : type == LM_INT ? "int" : "bool";
}

// Compilers differ in whether they read a literal through a double, so both ways must hold.
static void write_finite(lm_listing *out, float value) {
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value && (float)strtod(text, NULL) == value) break;
    }
    // Nine digits of the largest float lie above it, which a compiler may take for infinity.
    if (value == FLT_MAX) (void)snprintf(text, sizeof text, "%.9e", 3.402823466e38);
    lm_listing_print(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

void lm_write_literal(lm_listing *out, lm_type type, lm_word value) {
    if (type == LM_MASK) {
        lm_listing_print(out, "%s", value.u ? "true" : "false");
    } else if (type == LM_INT) {
        if (value.i == INT32_MIN)
            lm_listing_print(out, "~0x7fffffff");
        else
            lm_listing_print(out, "%d", value.i);
    } else if (!isfinite(value.f)) {
        lm_listing_print(out, "(%d.0 / 0.0)", (value.f > 0) - (value.f < 0));
    } else {
        if (value.f < 0) lm_listing_print(out, "-");
        write_finite(out, fabsf(value.f));
    }
}

void lm_write_vector(lm_listing *out, const float parts[4]) {
    for (int i = 0; i < 4; i++) {
        lm_listing_print(out, i ? ", " : "vec4(");
        lm_write_literal(out, LM_FLOAT, lm_float_word(parts[i]));
    }
    lm_listing_print(out, ")");
}

lm_type lm_word_type(const limn_parameter_info *param) {
    return param->type == LIMN_PARAMETER_FLOAT  ? LM_FLOAT
           : param->type == LIMN_PARAMETER_BOOL ? LM_MASK
                                                : LM_INT;
}

void lm_write_element_type(lm_listing *out, const limn_parameter_info *param) {
    static const char *const scalars[] = {"float", "int", "uint", "bool", "sampler2D"};
    static const char *const vectors[] = {"vec", "ivec", "uvec", "bvec"};
    if (param->columns > 1 && param->columns == param->rows)
        lm_listing_print(out, "mat%d", param->rows);
    else if (param->columns > 1)
        lm_listing_print(out, "mat%dx%d", param->columns, param->rows);
    else if (param->rows > 1)
        lm_listing_print(out, "%s%d", vectors[param->type], param->rows);
    else
        lm_listing_print(out, "%s", scalars[param->type]);
}

void lm_write_type(lm_listing *out, const limn_parameter_info *param) {
    lm_write_element_type(out, param);
    if (param->length) lm_listing_print(out, "[%d]", param->length);
}

void lm_write_param_value(lm_listing *out, const lm_uniform_info *info, const lm_word *words) {
    const limn_parameter_info *param = &info->param;
    uint32_t components = (uint32_t)(param->rows * param->columns);
    if (param->length) {
        lm_write_type(out, param);
        lm_listing_print(out, "(");
    }
    for (uint32_t i = 0; i < info->word_count; i++) {
        if (i) lm_listing_print(out, ", ");
        if (components > 1 && i % components == 0) {
            lm_write_element_type(out, param);
            lm_listing_print(out, "(");
        }
        if (param->type == LIMN_PARAMETER_UINT)
            lm_listing_print(out, "%uu", words[info->slot + i].u);
        else
            lm_write_literal(out, lm_word_type(param), words[info->slot + i]);
        if (components > 1 && (i + 1) % components == 0) lm_listing_print(out, ")");
    }
    if (param->length) lm_listing_print(out, ")");
}
