// Evaluating a tape on intervals, with one box in each lane.
//
// A loop's body is bounded once, with its carries taken to be anything. What is decided then holds
// in every step.
#pragma once

#include "eval/kernel/path.h"
#include "eval/kernel/range_float.h"
#include "eval/kernel/range_int.h"
#include "eval/kernel/range_transcendental.h"

// One vector's share of the lanes.
typedef struct bounder {
    const lm_instr *instrs;
    lm_interval *intervals;
    lm_verdict *verdicts;
    int lane; // the first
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

INLINE void note(bounder b, lm_lanes *lanes, mask m) {
    *lanes = (lm_lanes)(b.lane ? *lanes | mask_bits(m) << b.lane : mask_bits(m));
}

INLINE void keep(bounder b, uint32_t at, range r, lm_type type) {
    lm_verdict *v = &b.verdicts[at];
    store(b.intervals[at].low + b.lane, r.low);
    store(b.intervals[at].high + b.lane, r.high);
    for (int arg = 0; arg < 3; arg++) note(b, &v->takes[arg], r.takes[arg]);
    note(b, &v->constant, type == LM_FLOAT ? is_single(r) : is_single_int(r));
    note(b, &v->nan, r.nan);
    v->needed = v->exact = 0;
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
#define EACH_SHARE for (b.lane = 0; b.lane < end; b.lane += WIDTH)
#define OPERAND(arg, type) range_of(b, instr, arg, type)
#define BOUND_FLOAT(name, arity, type, of) \
    keep(b, at, CALL_##arity(range_##name, OPERAND(0, of), OPERAND(1, of), OPERAND(2, of)), type)
#define BOUND_INT BOUND_FLOAT
#define BOUND_MASK BOUND_FLOAT
#define BOUND_ANY(...)                                                                       \
    keep(b, at,                                                                              \
         range_select(OPERAND(0, LM_MASK), OPERAND(1, instr->type), OPERAND(2, instr->type), \
                      instr->type),                                                          \
         instr->type)
#define BOUND_CASE(NAME, name, arity, type, of) \
    case LM_OP_##NAME: EACH_SHARE BOUND_##type(name, arity, LM_##type, LM_##of); break;

static void evaluate_intervals(lm_tape tape, const lm_table_data *tables, const lm_boxes *boxes,
                               lm_lanes lanes, lm_interval *intervals, lm_verdict *verdicts) {
    bounder b = {tape.instrs, intervals, verdicts, 0};
    int end = WIDTH == LM_LANES ? LM_LANES : 32 - __builtin_clz(lanes | 1u);
    for (uint32_t at = 0; at < tape.length; at++) {
        const lm_instr *instr = &tape.instrs[at];
        switch (instr->op) {
            LM_POINT_OPS(BOUND_CASE)
        default: EACH_SHARE keep(b, at, range_other(b, instr, tables, boxes), instr->type);
        }
    }
}
