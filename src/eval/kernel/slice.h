// Reading the intervals of an instruction's operands, one vector of lanes at a time.
#pragma once

#include "eval/kernel/range.h"

// A tape's intervals, in those of the LM_LANES lanes that one vector holds.
typedef struct slice {
    const lm_instr *instrs;
    lm_interval *intervals;
    lm_verdict *verdicts;
    int lane; // the vector's first
    int end;  // of the lanes that are wanted
} slice;

INLINE range range_of(slice s, const lm_instr *instr, int arg, lm_type type) {
    uint32_t at = instr->args[arg];
    if (lm_is_immediate(instr, arg)) {
        if (type == LM_FLOAT && isnan((lm_word){.u = at}.f)) return anything(LM_FLOAT);
        return span(splat_bits(at), splat_bits(at), nowhere());
    }
    mask nan = type == LM_FLOAT ? bits_mask((unsigned)s.verdicts[at].nan >> s.lane) : nowhere();
    return span(load(s.intervals[at].low + s.lane), load(s.intervals[at].high + s.lane), nan);
}

INLINE bool is_tame(slice s, const lm_instr *instr, int arg) {
    uint32_t at = instr->args[arg];
    return lm_is_immediate(instr, arg) ? at << 1 <= (lm_word){.f = LM_TAME_SIZE}.u << 1
                                       : s.verdicts[at].is_tame;
}

INLINE range tame_range_of(slice s, const lm_instr *instr, int arg) {
    return finite_if(true, range_of(s, instr, arg, LM_INT)); // which has no NaN to look for
}
