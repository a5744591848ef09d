// The conditions of LM_ORDINARY_OPS, at one point.
#pragma once

#include "graph/op.h"

#include <math.h>

static inline bool is_ordinary(lm_op op, lm_word a, lm_word b) {
    switch (op) {
    case LM_OP_MIN:
    case LM_OP_MAX: return !isnan(a.f) && !isnan(b.f);
    case LM_OP_DIV:
    case LM_OP_MOD: return b.f < 0 || b.f > 0;
    case LM_OP_SIN:
    case LM_OP_COS: return fabsf(a.f) <= 0x1p20f;
    case LM_OP_EXP2: return fabsf(a.f) <= 125;
    case LM_OP_LOG2: return a.f > 0 && isfinite(a.f);
    case LM_OP_ATAN2:
    case LM_OP_MIX: return fabsf(a.f) <= 0x1p60f && fabsf(b.f) <= 0x1p60f;
    case LM_OP_TO_INT: return fabsf(a.f) < 0x1p31f;
    case LM_OP_TO_UINT: return a.f >= 0 && a.f < 0x1p31f;
    case LM_OP_FROM_UINT: return a.i >= 0;
    case LM_OP_IDIV: return a.i > -(1 << 23) && a.i < 1 << 23 && b.i > 0 && b.i < 1 << 23;
    case LM_OP_UDIV: return a.u < 1 << 23 && b.i > 0 && b.i < 1 << 23;
    default: return false;
    }
}
