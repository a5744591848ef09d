// Evaluating a tape on intervals, with one box in each lane.
//
// A loop's body is evaluated once, with its carries taken to be anything. What is decided then
// holds in every step.
#pragma once

#include "eval/kernel/path.h"
#include "eval/kernel/range_float.h"
#include "eval/kernel/range_int.h"
#include "eval/kernel/range_transcendental.h"
#include "eval/kernel/smooth.h"

// A verdict, while its slices are gathered. Each member has a bit for each lane.
typedef struct partial_verdict {
    unsigned takes[3], constant, nan, untame;
} partial_verdict;

INLINE void store_slice(slice s, size_t at, partial_verdict *p, range r, lm_type type) {
    store(s.intervals[at].low + s.lane, r.low);
    store(s.intervals[at].high + s.lane, r.high);
    for (int arg = 0; arg < 3; arg++) p->takes[arg] |= mask_bits(r.takes[arg]) << s.lane;
    p->constant |= mask_bits(type == LM_FLOAT ? is_single(r) : is_single_int(r)) << s.lane;
    p->nan |= mask_bits(r.nan) << s.lane;
    p->untame |= type != LM_FLOAT ? 1 : mask_bits(less(splat(LM_TAME_SIZE), max_abs(r)));
}

INLINE void store_verdict(lm_verdict *v, partial_verdict p) {
    *v = (lm_verdict){.takes = {(lm_lanes)p.takes[0], (lm_lanes)p.takes[1], (lm_lanes)p.takes[2]},
                      .constant = (lm_lanes)p.constant,
                      .nan = (lm_lanes)p.nan,
                      .is_tame = !(p.untame | p.nan)};
}

// Points that do not enter the loop get 0.
INLINE range range_result(slice s, const lm_instr *result) {
    const lm_instr *loop = &s.instrs[s.instrs[result->args[1]].args[1]];
    range zero = int_span(splat_int(0), splat_int(0));
    return pick_range(maybe(range_of(s, loop, 0, LM_MASK)),
                      hull(range_of(s, result, 0, result->type), zero, result->type), zero);
}

INLINE range range_other(slice s, const lm_instr *instr, const lm_table_data *tables,
                         const lm_boxes *boxes) {
    lm_type type = instr->type;
    switch (instr->op) {
    case LM_OP_X: return span(load(boxes->x_low + s.lane), load(boxes->x_high + s.lane), nowhere());
    case LM_OP_Y: return span(load(boxes->y_low + s.lane), load(boxes->y_high + s.lane), nowhere());
    case LM_OP_DDX: return range_derivative(range_of(s, instr, 0, LM_FLOAT), instr->axes & LM_ON_X);
    case LM_OP_DDY: return range_derivative(range_of(s, instr, 0, LM_FLOAT), instr->axes & LM_ON_Y);
    case LM_OP_READ: return range_read(range_of(s, instr, 0, LM_INT), tables[instr->args[1]], type);
    case LM_OP_CALL:
        return range_call(tables, instr->args[2], range_of(s, instr, 0, LM_FLOAT),
                          range_of(s, instr, 1, LM_FLOAT));
    case LM_OP_RESULT: return range_result(s, instr);
    case LM_OP_OUTPUT: return range_of(s, instr, 0, type);
    default: return anything(type);
    }
}

// All the lanes go through an instruction together, so that its rule is looked up once.
#define STORE(unrolled, rule, type)                                   \
    {                                                                 \
        partial_verdict p = {0};                                      \
        unrolled for (int lane = 0; lane < LM_LANES; lane += WIDTH) { \
            if (lane && lane >= end) break;                           \
            s.lane = lane;                                            \
            store_slice(s, at, &p, rule, type);                       \
        }                                                             \
        store_verdict(&verdicts[at], p);                              \
    }
#define ROLLED _Pragma("GCC unroll 1")
#define OPERAND(arg, type) range_of(s, instr, arg, type)
#define TAME_OPERAND(arg, type) tame_range_of(s, instr, arg)
#define RULE(name, arity, operand, of) \
    CALL_##arity(range_##name, operand(0, of), operand(1, of), operand(2, of))
#define RANGE_FLOAT(name, arity, type)                                   \
    if (is_tame(s, instr, 0) && (arity < 2 || is_tame(s, instr, 1)) &&   \
        (arity < 3 || is_tame(s, instr, 2)))                             \
        STORE(UNROLLED, RULE(name, arity, TAME_OPERAND, LM_FLOAT), type) \
    else                                                                 \
        STORE(ROLLED, RULE(name, arity, OPERAND, LM_FLOAT), type)
#define RANGE_INT(name, arity, type) STORE(UNROLLED, RULE(name, arity, OPERAND, LM_INT), type)
#define RANGE_MASK RANGE_INT
#define RANGE_ANY(...)                                                                        \
    STORE(UNROLLED,                                                                           \
          range_select(OPERAND(0, LM_MASK), OPERAND(1, instr->type), OPERAND(2, instr->type), \
                       instr->type),                                                          \
          instr->type)
#define RANGE_CASE(NAME, name, arity, type, of)               \
    case LM_OP_##NAME:                                        \
        if (LM_OP_##NAME == LM_OP_OVERLAP) smooth.first = at; \
        RANGE_##of(name, arity, LM_##type) break;

static void evaluate_intervals(lm_tape tape, const lm_table_data *tables, const lm_boxes *boxes,
                               lm_lanes lanes, lm_interval *restrict intervals,
                               lm_verdict *restrict verdicts) {
    int end = WIDTH == LM_LANES ? LM_LANES : 32 - __builtin_clz(lanes | 1u);
    slice s = {tape.instrs, intervals, verdicts, 0, end};
    dips smooth = {.first = -(size_t)SMOOTH_LENGTH};
    for (size_t at = 0; at < tape.length; at++) {
        const lm_instr *instr = &tape.instrs[at];
        switch (instr->op) {
            LM_POINT_OPS(RANGE_CASE)
        default: STORE(ROLLED, range_other(s, instr, tables, boxes), instr->type)
        }
        if (at - smooth.first < SMOOTH_LENGTH) follow_smooth(s, at, &smooth);
    }
}
