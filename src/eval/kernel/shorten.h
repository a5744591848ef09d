// Shortening a tape for all lanes together. A pass from the end finds, as bit sets, which lanes
// need each instruction. A pass from the start then writes the tapes. So the cost is the length of
// the parent plus the lengths of the children, and not their product.
#pragma once

#include "eval/kernel/narrow.h"
#include "eval/kernel/ordinary.h"

#define EACH_VECTOR(lane) UNROLLED for (int lane = 0; lane < LM_LANES; lane += WIDTH)

INLINE mask lanes_from(lm_lanes lanes, int lane) { return bits_mask((unsigned)lanes >> lane); }

// An lm_survey's arrays, in the processor's registers.
typedef struct tally {
    vf lengths[LM_LANES / WIDTH], costs[LM_LANES / WIDTH], differs[LM_LANES / WIDTH];
} tally;

INLINE vf add_where(mask m, vf count, uint32_t amount) {
    return int_add(count, WIDTH == LM_LANES ? pick(m, splat_bits(amount), splat_bits(0))
                                            : bit_and(truth(m), splat_bits(amount)));
}

INLINE void count_instr(tally *t, lm_lanes lanes, uint32_t cost) {
    EACH_VECTOR (lane) {
        mask m = lanes_from(lanes, lane);
        t->lengths[lane / WIDTH] = add_where(m, t->lengths[lane / WIDTH], 1);
        t->costs[lane / WIDTH] = add_where(m, t->costs[lane / WIDTH], cost);
    }
}

// Notes that the lanes in a set have other tapes than those outside it.
INLINE void set_apart(tally *t, lm_lanes set) {
    EACH_VECTOR (lane) {
        vf others = bit_xor(splat_bits(set), truth(lanes_from(set, lane)));
        t->differs[lane / WIDTH] = bit_or(t->differs[lane / WIDTH], others);
    }
}

INLINE void set_constants_apart(tally *t, unsigned lanes, const lm_interval *values) {
    while (lanes) {
        vf value = broadcast(&values->low[__builtin_ctz(lanes)]);
        unsigned same = 0;
        EACH_VECTOR (lane) same |= mask_bits(int_equal(load(values->low + lane), value)) << lane;
        set_apart(t, (lm_lanes)(lanes & same));
        lanes &= ~same;
    }
}

enum { USUAL_STEPS = 8 }; // of a loop

// Roughly the time to run an instruction on a block, in that of an addition.
INLINE uint32_t cost_of(const lm_instr *instr) {
    static const uint8_t extra[LM_OP_COUNT] = {
        [LM_OP_ADD_PRODUCT] = 1, [LM_OP_SUB_PRODUCT] = 1, [LM_OP_ADD_SQUARE] = 1,
        [LM_OP_SUB_SQUARE] = 1,  [LM_OP_OVERLAP] = 3,     [LM_OP_MIX] = 4,
        [LM_OP_TO_BYTE] = 4,     [LM_OP_OPAQUE] = 4,      [LM_OP_DIV] = 4,
        [LM_OP_MOD] = 7,         [LM_OP_SMOOTHSTEP] = 10, [LM_OP_SQRT] = 7,
        [LM_OP_LENGTH] = 9,      [LM_OP_EXP2] = 11,       [LM_OP_LOG2] = 16,
        [LM_OP_SIN] = 13,        [LM_OP_COS] = 13,        [LM_OP_ASIN] = 22,
        [LM_OP_ACOS] = 19,       [LM_OP_ATAN2] = 26,      [LM_OP_IDIV] = 15,
        [LM_OP_UDIV] = 15,       [LM_OP_READ] = 19,       [LM_OP_CALL] = 255};
    return instr->axes == LM_ON_POINT ? 1u + extra[instr->op] : 0;
}

INLINE void need(lm_verdict *verdicts, const lm_instr *instr, int arg, lm_lanes lanes,
                 bool is_exact) {
    if (lm_is_immediate(instr, arg)) return;
    verdicts[instr->args[arg]].needed |= lanes;
    if (is_exact) verdicts[instr->args[arg]].exact |= lanes;
}

// Passes an instruction's need on to its operands, and returns the lanes that compute it.
INLINE lm_lanes pass_need(tally *t, const lm_instr *instr, const lm_verdict *v,
                          lm_verdict *verdicts, const lm_interval *values, bool is_exact) {
    lm_lanes computing = lm_lanes_computing(v), varying = v->needed & (lm_lanes)~v->constant;
    if (computing == v->needed) {
        UNROLLED for (int arg = 0; arg < 3; arg++) need(verdicts, instr, arg, computing, is_exact);
        return computing;
    }
    set_constants_apart(t, v->needed & v->constant, values);
    if (!varying) return 0;
    UNROLLED for (int arg = 0; arg < 3; arg++) {
        lm_lanes taking = varying & v->takes[arg];
        if (arg < 2 || taking) set_apart(t, taking);
        need(verdicts, instr, arg, computing | taking, is_exact);
    }
    return computing;
}

static void survey(lm_tape tape, const lm_findings *findings, lm_survey *out) {
    const slice s = {tape.instrs, findings->intervals, findings->verdicts, 0, LM_LANES};
    tally t = {0};
    uint32_t whole_cost = 0, steps = 1;
    int loops = 0; // that the pass is inside
    for (size_t at = tape.length; at-- > 0;) {
        lm_verdict *v = &s.verdicts[at];
        const lm_instr *instr = &tape.instrs[at];
        if (__builtin_expect(instr->op >= LM_OP_LOOP, false)) {
            loops += (instr->op == LM_OP_REPEAT) - (instr->op == LM_OP_LOOP);
            steps = loops ? USUAL_STEPS : 1;
        }
        uint32_t cost = cost_of(instr) * steps;
        whole_cost += cost;
        if (!v->needed) continue;
        lm_lanes computing;
        if (instr->flags & LM_NARROWS) {
            narrow(s, at, findings->windows);
            computing = pass_need(&t, instr, v, s.verdicts, &s.intervals[at], false);
        } else {
            computing = pass_need(&t, instr, v, s.verdicts, &s.intervals[at], true);
        }
        count_instr(&t, computing, cost);
        if (lacks_proof(instr)) v->is_ordinary = is_ordinary(s, instr, computing);
    }
    EACH_VECTOR (lane) {
        store(out->lengths + lane, t.lengths[lane / WIDTH]);
        store(out->costs + lane, t.costs[lane / WIDTH]);
        store(out->differs + lane, t.differs[lane / WIDTH]);
    }
    out->whole_cost = whole_cost;
}

// What stands for a value in each lane: an index into that lane's tape and its axes, or an
// immediate and no axes. It takes the place of the value's interval, whose `low` is already the
// constant.
typedef struct stand_in {
    vf word;
    vu axes; // in all four places where the first word of an instruction holds axes
} stand_in;

enum { FLAGS_SHIFT = 16, OWN_AXES = 1 << 24, EVERY_AXES = OWN_AXES | 0x15 << FLAGS_SHIFT };

INLINE stand_in stand_in_for(slice s, const lm_instr *instr, int arg) {
    if (lm_is_immediate(instr, arg)) return (stand_in){splat_bits(instr->args[arg]), {0}};
    const lm_interval *source = &s.intervals[instr->args[arg]];
    return (stand_in){load(source->low + s.lane), (vu)load(source->high + s.lane)};
}

INLINE stand_in pick_stand_in(mask m, stand_in yes, stand_in no) {
    return (stand_in){pick(m, yes.word, no.word), (vu)pick(m, (vf)yes.axes, (vf)no.axes)};
}

// Appends the instruction to the tapes of some of a vector's lanes, and returns its axes.
INLINE vu append(const lm_instr *instr, bool is_ordinary, const stand_in args[3], unsigned lanes,
                 lm_instr **tapes) {
    vu axes = args[0].axes | args[1].axes | args[2].axes;
    if (__builtin_expect(!lm_is_point_op(instr->op), false)) {
        if (lm_is_source(instr)) axes |= instr->axes * (uint32_t)EVERY_AXES;
        if (instr->op != LM_OP_OUTPUT) axes = (vu)int_higher((vf)axes, splat_int(EVERY_AXES));
    } else {
        axes = (vu)int_higher((vf)axes, splat_int(EVERY_AXES));
    }
    uint32_t kept;
    memcpy(&kept, instr, sizeof kept);
    kept &= UINT16_MAX | (LM_NARROWS | LM_ORDINARY) << FLAGS_SHIFT;
    vu first = (axes & LM_ON_POINT * OWN_AXES) |
               (kept | (uint32_t)is_ordinary * LM_ORDINARY << FLAGS_SHIFT);
    alignas(64) uint32_t words[4][WIDTH];
    UNROLLED for (int arg = 0; arg < 3; arg++) {
        first |= args[arg].axes & (uint32_t)LM_ON_POINT << (FLAGS_SHIFT + 2 * arg);
        store(words[1 + arg], args[arg].word);
    }
    store(words[0], (vf)first);
    EACH_LANE (lane, lanes) {
        char *to = (char *)tapes[lane]++;
        UNROLLED for (size_t i = 0; i < 4; i++) {
            uint32_t word = words[i][lane];
            __asm__("" : "+r"(word)); // or the compiler builds a vector, which is slower
            memcpy(to + i * sizeof word, &word, sizeof word);
        }
    }
    return axes;
}

INLINE void write_slice(slice s, uint32_t length, lm_lanes lanes, lm_instr **tapes) {
    vf index = splat_bits(0);
    for (size_t at = 0; at < length; at++) {
        const lm_verdict *v = &s.verdicts[at];
        lm_lanes needed = v->needed & lanes;
        if (!needed) continue;
        const lm_instr *instr = &s.instrs[at];
        lm_interval *own = &s.intervals[at];
        lm_lanes computing = lm_lanes_computing(v) & lanes;
        if (!(needed & ~v->constant)) {
            store(own->high + s.lane, splat_bits(0));
            continue;
        }
        stand_in args[3] = {stand_in_for(s, instr, 0), stand_in_for(s, instr, 1),
                            stand_in_for(s, instr, 2)};
        stand_in result = {index, {0}};
        if (computing) {
            result.axes =
                append(instr, v->is_ordinary, args, (unsigned)computing >> s.lane, tapes + s.lane);
            index = add_where(to_mask(s, computing), index, 1);
        }
        if (computing != needed) {
            UNROLLED for (int arg = 0; arg < 3; arg++) if (arg < 2 || v->takes[arg]) result =
                pick_stand_in(to_mask(s, v->takes[arg]), args[arg], result);
            if (v->constant)
                result = pick_stand_in(to_mask(s, v->constant),
                                       (stand_in){load(own->low + s.lane), {0}}, result);
        }
        store(own->low + s.lane, result.word);
        store(own->high + s.lane, (vf)result.axes);
    }
}

static void write_tapes(lm_tape tape, const lm_findings *findings, lm_lanes lanes,
                        lm_instr *tapes[LM_LANES]) {
    EACH_VECTOR (lane)
        if (lanes >> lane & ALL_LANES)
            write_slice(
                (slice){tape.instrs, findings->intervals, findings->verdicts, lane, LM_LANES},
                tape.length, (lm_lanes)(lanes & ALL_LANES << lane), tapes);
}
