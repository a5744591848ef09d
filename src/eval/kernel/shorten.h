// Shortening a tape for all lanes together. A pass from the end finds, as bit sets, which lanes
// need each instruction. A pass over only the needed ones then writes the tapes. So the cost is the
// length of the parent plus the lengths of the children, and not their product.
#pragma once

#include "eval/kernel/narrow.h"
#include "eval/kernel/ordinary.h"

#define EACH_VECTOR(lane) for (int lane = 0; lane < LM_LANES; lane += WIDTH)

INLINE mask lanes_from(lm_lanes lanes, int lane) { return bits_mask((unsigned)lanes >> lane); }

INLINE void count_lanes(uint32_t counts[LM_LANES], lm_lanes lanes, uint32_t amount) {
    EACH_VECTOR (lane) {
        vf before = load(counts + lane);
        store(counts + lane,
              pick(lanes_from(lanes, lane), point_iadd(before, splat_bits(amount)), before));
    }
}

// Notes that the lanes in a set have other tapes than those outside it.
INLINE void set_apart(uint32_t differs[LM_LANES], lm_lanes set) {
    EACH_VECTOR (lane) {
        vf others = pick(lanes_from(set, lane), splat_bits(~(uint32_t)set), splat_bits(set));
        store(differs + lane, point_or(load(differs + lane), others));
    }
}

INLINE void compare_verdicts(uint32_t differs[LM_LANES], const lm_verdict *v,
                             const lm_interval *values) {
    lm_lanes varying = v->needed & (lm_lanes)~v->constant;
    for (int arg = 0; arg < 3; arg++) set_apart(differs, varying & v->takes[arg]);
    for (unsigned left = v->needed & v->constant; left;) {
        vf value = broadcast(&values->low[__builtin_ctz(left)]);
        unsigned same = 0;
        EACH_VECTOR (lane) same |= mask_bits(int_equal(load(values->low + lane), value)) << lane;
        set_apart(differs, (lm_lanes)(left & same));
        left &= ~same;
    }
}

enum { USUAL_STEPS = 8 }; // of a loop

// Roughly the time to run an instruction on a block, in that of an addition.
INLINE uint32_t cost_of(const lm_instr *instr) {
    static const uint8_t extra[LM_OP_COUNT] = {
        [LM_OP_MIX] = 2,        [LM_OP_TO_BYTE] = 1, [LM_OP_DIV] = 3,    [LM_OP_MOD] = 4,
        [LM_OP_SMOOTHSTEP] = 4, [LM_OP_SQRT] = 5,    [LM_OP_LENGTH] = 5, [LM_OP_EXP2] = 11,
        [LM_OP_LOG2] = 15,      [LM_OP_SIN] = 15,    [LM_OP_COS] = 15,   [LM_OP_ASIN] = 19,
        [LM_OP_ACOS] = 19,      [LM_OP_ATAN2] = 29,  [LM_OP_IDIV] = 19,  [LM_OP_UDIV] = 15,
        [LM_OP_READ] = 19,      [LM_OP_CALL] = 255,  [LM_OP_OVERLAP] = 1};
    return instr->axes == LM_ON_POINT ? 1u + extra[instr->op] : 0;
}

static void survey(lm_tape tape, const lm_findings *findings, lm_survey *out) {
    lm_verdict *verdicts = findings->verdicts;
    lm_survey s = {.count = 0};
    int loops = 0; // that the pass is inside
    for (uint32_t at = tape.length; at-- > 0;) {
        lm_verdict *v = &verdicts[at];
        const lm_instr *instr = &tape.instrs[at];
        loops += (instr->op == LM_OP_REPEAT) - (instr->op == LM_OP_LOOP);
        uint32_t cost = cost_of(instr) * (loops ? USUAL_STEPS : 1);
        s.whole_cost += cost;
        if (!v->needed) continue;
        lm_lanes exact = instr->flags & LM_NARROWS ? 0 : UINT16_MAX;
        if (!exact) narrow(tape, at, findings);
        lm_verdict own = *v;
        for (int arg = 0; arg < 3; arg++) {
            if (lm_is_immediate(instr, arg)) continue;
            lm_verdict *operand = &verdicts[instr->args[arg]];
            operand->needed |= lm_lanes_needing(&own, arg);
            operand->exact |= lm_lanes_needing(&own, arg) & exact;
        }
        lm_lanes computing = lm_lanes_computing(&own);
        bounder b = {tape.instrs, findings->intervals, verdicts, 0};
        v->flags = (instr->flags & LM_NARROWS) | (is_ordinary(b, instr, computing) * LM_ORDINARY);
        count_lanes(s.lengths, computing, 1);
        count_lanes(s.costs, computing, cost);
        if (computing != own.needed) compare_verdicts(s.differs, &own, &findings->intervals[at]);
        findings->needed[s.count++] = at;
    }
    *out = s;
}

// What stands for a value in each lane: an index into that lane's tape and its axes, or an
// immediate and no axes. It takes the place of the value's interval, whose `low` is already the
// constant.
typedef struct stand_in {
    vf word, axes;
} stand_in;

INLINE stand_in stand_in_for(const lm_interval *intervals, const lm_instr *instr, int arg,
                             int lane) {
    if (lm_is_immediate(instr, arg)) return (stand_in){splat_bits(instr->args[arg]), splat_bits(0)};
    const lm_interval *source = &intervals[instr->args[arg]];
    return (stand_in){load(source->low + lane), load(source->high + lane)};
}

INLINE stand_in pick_stand_in(mask m, stand_in yes, stand_in no) {
    return (stand_in){pick(m, yes.word, no.word), pick(m, yes.axes, no.axes)};
}

// Fills in the four words of an instruction for each lane, and its own stand-in.
INLINE void rename_lanes(const lm_instr *instr, lm_verdict v, lm_interval *intervals,
                         lm_interval *own, vf index, uint32_t words[4][LM_LANES], int lane) {
    stand_in args[3];
    vu axes = (vu)splat_bits(lm_is_source(instr) ? instr->axes : 0),
       flags = (vu)splat_bits(v.flags);
    for (int arg = 0; arg < 3; arg++) {
        args[arg] = stand_in_for(intervals, instr, arg, lane);
        store(words[1 + arg] + lane, args[arg].word);
        axes |= (vu)args[arg].axes;
        flags |= (vu)args[arg].axes << 2 * arg;
    }
    if (instr->op != LM_OP_OUTPUT) axes = (vu)int_higher((vf)axes, splat_int(LM_ON_X));
    store(words[0] + lane,
          (vf)((uint32_t)(instr->op | instr->type << 8) | flags << 16 | axes << 24));

    stand_in result = {index, (vf)axes};
    for (int arg = 0; arg < 3; arg++)
        result = pick_stand_in(lanes_from(v.takes[arg], lane), args[arg], result);
    result = pick_stand_in(lanes_from(v.constant, lane),
                           (stand_in){load(own->low + lane), splat_bits(0)}, result);
    store(own->low + lane, result.word);
    store(own->high + lane, result.axes);
}

static void write_tapes(lm_tape tape, const lm_findings *findings, uint32_t count, lm_lanes lanes,
                        lm_instr *tapes[LM_LANES]) {
    alignas(64) uint32_t lengths[LM_LANES] = {0}, words[4][LM_LANES];
    while (count-- > 0) {
        uint32_t at = findings->needed[count];
        lm_verdict v = findings->verdicts[at];
        if (!(v.needed &= lanes)) continue;
        EACH_VECTOR (lane)
            rename_lanes(&tape.instrs[at], v, findings->intervals, &findings->intervals[at],
                         load(lengths + lane), words, lane);
        count_lanes(lengths, lm_lanes_computing(&v), 1);
        EACH_LANE (lane, lm_lanes_computing(&v))
            memcpy(tapes[lane]++,
                   (uint32_t[]){words[0][lane], words[1][lane], words[2][lane], words[3][lane]},
                   sizeof(lm_instr));
    }
}
