// Evaluating a tape on intervals, with one box in each lane.
//
// A loop's body is bounded once, with its carries taken to be anything. What is decided then holds
// in every step.
#pragma once

#include "eval/kernel/path.h"
#include "eval/kernel/range_float.h"
#include "eval/kernel/range_int.h"
#include "eval/kernel/range_transcendental.h"
#include "eval/kernel/smooth.h"

// A verdict, while its shares are gathered.
typedef struct notes {
    unsigned takes[3], constant, nan, wild;
} notes;

INLINE void keep_share(bounder b, size_t at, notes *n, range r, lm_type type) {
    store(b.intervals[at].low + b.lane, r.low);
    store(b.intervals[at].high + b.lane, r.high);
    for (int arg = 0; arg < 3; arg++) n->takes[arg] |= mask_bits(r.takes[arg]) << b.lane;
    n->constant |= mask_bits(type == LM_FLOAT ? is_single(r) : is_single_int(r)) << b.lane;
    n->nan |= mask_bits(r.nan) << b.lane;
    n->wild |= type != LM_FLOAT ? 1 : mask_bits(less(splat(LM_TAME_SIZE), reach(r)));
}

INLINE void keep_verdict(lm_verdict *v, notes n) {
    *v = (lm_verdict){.takes = {(lm_lanes)n.takes[0], (lm_lanes)n.takes[1], (lm_lanes)n.takes[2]},
                      .constant = (lm_lanes)n.constant,
                      .nan = (lm_lanes)n.nan,
                      .is_tame = !(n.wild | n.nan)};
}

// Points that do not enter the loop get 0.
INLINE range range_result(bounder b, const lm_instr *result) {
    const lm_instr *loop = &b.instrs[b.instrs[result->args[1]].args[1]];
    range zero = int_span(splat_int(0), splat_int(0));
    return pick_range(maybe(range_of(b, loop, 0, LM_MASK)),
                      hull(range_of(b, result, 0, result->type), zero, result->type), zero);
}

INLINE range range_other(bounder b, const lm_instr *instr, const lm_table_data *tables,
                         const lm_boxes *boxes) {
    lm_type type = instr->type;
    switch (instr->op) {
    case LM_OP_X: return span(load(boxes->x_low + b.lane), load(boxes->x_high + b.lane), nowhere());
    case LM_OP_Y: return span(load(boxes->y_low + b.lane), load(boxes->y_high + b.lane), nowhere());
    case LM_OP_DDX: return range_derivative(range_of(b, instr, 0, LM_FLOAT), instr->axes & LM_ON_X);
    case LM_OP_DDY: return range_derivative(range_of(b, instr, 0, LM_FLOAT), instr->axes & LM_ON_Y);
    case LM_OP_READ: return range_read(range_of(b, instr, 0, LM_INT), tables[instr->args[1]], type);
    case LM_OP_CALL:
        return range_call(tables, instr->args[2], range_of(b, instr, 0, LM_FLOAT),
                          range_of(b, instr, 1, LM_FLOAT));
    case LM_OP_RESULT: return range_result(b, instr);
    case LM_OP_OUTPUT: return range_of(b, instr, 0, type);
    default: return anything(type);
    }
}

// All the lanes go through an instruction together, so that its rule is looked up once.
#define KEEP(unrolled, rule, type)                                    \
    {                                                                 \
        notes n = {0};                                                \
        unrolled for (int lane = 0; lane < LM_LANES; lane += WIDTH) { \
            if (lane && lane >= end) break;                           \
            b.lane = lane;                                            \
            keep_share(b, at, &n, rule, type);                        \
        }                                                             \
        keep_verdict(&verdicts[at], n);                               \
    }
#define ROLLED _Pragma("GCC unroll 1")
#define OPERAND(arg, type) range_of(b, instr, arg, type)
#define TAME_OPERAND(arg, type) tame_range_of(b, instr, arg)
#define RULE(name, arity, operand, of) \
    CALL_##arity(range_##name, operand(0, of), operand(1, of), operand(2, of))
#define BOUND_FLOAT(name, arity, type)                                  \
    if (is_tame(b, instr, 0) && (arity < 2 || is_tame(b, instr, 1)) &&  \
        (arity < 3 || is_tame(b, instr, 2)))                            \
        KEEP(UNROLLED, RULE(name, arity, TAME_OPERAND, LM_FLOAT), type) \
    else                                                                \
        KEEP(ROLLED, RULE(name, arity, OPERAND, LM_FLOAT), type)
#define BOUND_INT(name, arity, type) KEEP(UNROLLED, RULE(name, arity, OPERAND, LM_INT), type)
#define BOUND_MASK BOUND_INT
#define BOUND_ANY(...)                                                                       \
    KEEP(UNROLLED,                                                                           \
         range_select(OPERAND(0, LM_MASK), OPERAND(1, instr->type), OPERAND(2, instr->type), \
                      instr->type),                                                          \
         instr->type)
#define BOUND_CASE(NAME, name, arity, type, of)              \
    case LM_OP_##NAME:                                       \
        if (LM_OP_##NAME == LM_OP_OVERLAP) blend.first = at; \
        BOUND_##of(name, arity, LM_##type) break;

static void evaluate_intervals(lm_tape tape, const lm_table_data *tables, const lm_boxes *boxes,
                               lm_lanes lanes, lm_interval *restrict intervals,
                               lm_verdict *restrict verdicts) {
    int end = WIDTH == LM_LANES ? LM_LANES : 32 - __builtin_clz(lanes | 1u);
    bounder b = {tape.instrs, intervals, verdicts, 0, end};
    dips blend = {.first = -(size_t)BLEND_LENGTH};
    for (size_t at = 0; at < tape.length; at++) {
        const lm_instr *instr = &tape.instrs[at];
        switch (instr->op) {
            LM_POINT_OPS(BOUND_CASE)
        default: KEEP(ROLLED, range_other(b, instr, tables, boxes), instr->type)
        }
        if (at - blend.first < BLEND_LENGTH) follow_blend(b, at, &blend);
    }
}
