// The scalar definition of every point operation.
#include "graph/op.h"

#include "graph/scalar.h"
#include "graph/transcendental.h"

#include <math.h>

#define INFO(NAME, name, arity, type, operand_type) {#name, arity, LM_##type, LM_##operand_type},
const lm_op_info lm_ops[LM_OP_COUNT] = {LM_POINT_OPS(INFO) LM_OTHER_OPS(INFO)};

static float quotient(float a, float b) { return lm_flushed(a / plain(splat(b)).f); }
static float product(float a, float b) { return lm_flushed(a * b); }
static float difference(float a, float b) { return lm_flushed(a - b); }
static float least(float a, float b) { return b < a || isnan(a) ? b : a; }
static float greatest(float a, float b) { return b > a || isnan(a) ? b : a; }
static float saturate(float a) { return least(greatest(a, 0.0f), 1.0f); }

// Exactly a at 0 and b at 1, whatever the other is, so that the other can be pruned.
static float mix(float a, float b, float t) {
    return t == 0.0f ? a : t == 1.0f ? b : a + product(difference(b, a), t);
}

// The plain formula, for reversed edges too. With equal edges it is a step.
static float smoothstep(float from, float to, float x) {
    float t = saturate(quotient(difference(x, from), difference(to, from)));
    return product(t, t) * (3.0f - 2.0f * t);
}

static int32_t to_int(float a) {
    if (isnan(a)) return 0;
    return a >= 0x1p31f ? INT32_MAX : a <= -0x1p31f ? INT32_MIN : (int32_t)a;
}

static uint32_t to_uint(float a) { return a >= 0x1p32f ? UINT32_MAX : a > 0.0f ? (uint32_t)a : 0; }

static lm_word real(float value) { return lm_float_word(value); }
static lm_word bits(uint32_t value) { return (lm_word){.u = value}; }

lm_word lm_op_apply(lm_op op, lm_word a, lm_word b, lm_word c) {
    switch (op) {
    case LM_OP_NEG: return real(-a.f);
    case LM_OP_ABS: return real(fabsf(a.f));
    case LM_OP_SQUARE: return real(a.f * a.f);
    case LM_OP_SQRT: return real(sqrtf(a.f));
    case LM_OP_FLOOR: return real(floorf(a.f));
    case LM_OP_ROUND: return real(rintf(a.f));
    case LM_OP_FRACT: return real(a.f - floorf(a.f));
    case LM_OP_SIN: return real(point_sin(a).f);
    case LM_OP_COS: return real(point_cos(a).f);
    case LM_OP_ASIN: return real(point_asin(a).f);
    case LM_OP_ACOS: return real(point_acos(a).f);
    case LM_OP_EXP2: return real(point_exp2(a).f);
    case LM_OP_LOG2: return real(point_log2(a).f);
    case LM_OP_ATAN2: return real(point_atan2(a, b).f);
    case LM_OP_ADD: return real(a.f + b.f);
    case LM_OP_SUB: return real(a.f - b.f);
    case LM_OP_MUL: return real(a.f * b.f);
    case LM_OP_DIV: return real(quotient(a.f, b.f));
    case LM_OP_MOD: return real(a.f - b.f * floorf(quotient(a.f, b.f)));
    case LM_OP_MIN: return real(least(a.f, b.f));
    case LM_OP_MAX: return real(greatest(a.f, b.f));
    case LM_OP_STEP: return real(b.f < a.f ? 0.0f : 1.0f);
    case LM_OP_LENGTH: return real(sqrtf(product(a.f, a.f) + product(b.f, b.f)));
    case LM_OP_MIX: return real(mix(a.f, b.f, c.f));
    case LM_OP_SMOOTHSTEP: return real(smoothstep(a.f, b.f, c.f));
    case LM_OP_LT: return lm_mask_word(a.f < b.f);
    case LM_OP_LE: return lm_mask_word(a.f <= b.f);
    case LM_OP_EQ: return lm_mask_word(a.f == b.f);
    case LM_OP_NOT: return bits(~a.u);
    case LM_OP_AND:
    case LM_OP_IAND: return bits(a.u & b.u);
    case LM_OP_OR:
    case LM_OP_IOR: return bits(a.u | b.u);
    case LM_OP_XOR:
    case LM_OP_IXOR: return bits(a.u ^ b.u);
    case LM_OP_SELECT: return a.u ? b : c;
    case LM_OP_IADD: return bits(a.u + b.u);
    case LM_OP_ISUB: return bits(a.u - b.u);
    case LM_OP_IMUL: return bits(a.u * b.u);
    case LM_OP_IDIV: return bits(b.i ? (uint32_t)((int64_t)a.i / b.i) : 0);
    case LM_OP_UDIV: return bits(b.u ? a.u / b.u : UINT32_MAX);
    case LM_OP_SHL: return bits(a.u << (b.u & 31));
    case LM_OP_ISHR: return bits((uint32_t)(a.i >> (b.u & 31)));
    case LM_OP_USHR: return bits(a.u >> (b.u & 31));
    case LM_OP_ILT: return lm_mask_word(a.i < b.i);
    case LM_OP_ULT: return lm_mask_word(a.u < b.u);
    case LM_OP_IEQ: return lm_mask_word(a.u == b.u);
    case LM_OP_TO_INT: return bits((uint32_t)to_int(a.f));
    case LM_OP_TO_UINT: return bits(to_uint(a.f));
    case LM_OP_TO_BYTE: return bits((uint32_t)(saturate(a.f) * 255.0f + 0.5f));
    case LM_OP_OPAQUE: return bits(a.u | b.u << 8 | c.u << 16 | 0xff000000u);
    case LM_OP_TO_BITS:
    case LM_OP_FROM_BITS: return real(a.f);
    case LM_OP_FROM_INT: return real((float)a.i);
    case LM_OP_FROM_UINT: return real((float)a.u);
    case LM_OP_ADD_PRODUCT: return real(a.f + product(b.f, c.f));
    case LM_OP_SUB_PRODUCT: return real(a.f - product(b.f, c.f));
    case LM_OP_ADD_SQUARE: return real(a.f + product(b.f, b.f));
    case LM_OP_SUB_SQUARE: return real(a.f - product(b.f, b.f));
    case LM_OP_XORSHIFT: return bits(a.u ^ a.u >> (b.u & 31));
    case LM_OP_OVERLAP: return real(greatest(c.f - fabsf(difference(a.f, b.f)), 0.0f));
    default: return bits(0);
    }
}
