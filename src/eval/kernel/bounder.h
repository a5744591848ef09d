// Reading the intervals of an instruction's operands.
#pragma once

#include "eval/kernel/range.h"

// One vector's share of the lanes.
typedef struct bounder {
    const lm_instr *instrs;
    lm_interval *intervals;
    lm_verdict *verdicts;
    int lane; // the first
    int end;  // of the lanes that are wanted
} bounder;

INLINE range range_of(bounder b, const lm_instr *instr, int arg, lm_type type) {
    uint32_t at = instr->args[arg];
    if (lm_is_immediate(instr, arg)) {
        if (type == LM_FLOAT && isnan((lm_word){.u = at}.f)) return anything(LM_FLOAT);
        return span(splat_bits(at), splat_bits(at), nowhere());
    }
    mask nan = type == LM_FLOAT ? bits_mask((unsigned)b.verdicts[at].nan >> b.lane) : nowhere();
    return span(load(b.intervals[at].low + b.lane), load(b.intervals[at].high + b.lane), nan);
}

INLINE bool is_tame(bounder b, const lm_instr *instr, int arg) {
    uint32_t at = instr->args[arg];
    return lm_is_immediate(instr, arg) ? at << 1 <= (lm_word){.f = LM_TAME_SIZE}.u << 1
                                       : b.verdicts[at].is_tame;
}

INLINE range tame_range_of(bounder b, const lm_instr *instr, int arg) {
    return finite_if(true, range_of(b, instr, arg, LM_INT)); // which has no NaN to look for
}
