// Running a plan on a block of points: first the narrow values, then the chains, a few rows at a
// time.
//
// A loop's body runs unmasked. Each point's results are kept at the step in which it leaves, and it
// then computes values that nobody reads.
#pragma once

#include "eval/kernel/steps.h"

// Vector `n` of a narrow operand.
INLINE vf narrow_operand(const lm_instr *instr, int arg, char *registers, int n) {
    return lm_is_immediate(instr, arg)
               ? splat_bits(instr->args[arg])
               : load(vector_at(registers + (size_t)instr->args[arg] * LM_NARROW_BYTES, n));
}

#define EACH_PART(n) UNROLLED for (int n = 0; n < ROW_VECTORS; n++)
#define NARROW(arg) narrow_operand(instr, arg, file + LM_FIRST_REGISTER, n)
#define NARROW_CASE(NAME, name, arity, ...)                                              \
    case LM_OP_##NAME:                                                                   \
        EACH_PART(n) v[n] = CALL_##arity(point_##name, NARROW(0), NARROW(1), NARROW(2)); \
        break;

// A narrow register lies along its own axis. So its derivative along that axis is one between
// neighbouring lanes, and the other one is the value minus itself.
INLINE void narrow_value(const lm_instr *instr, char *file, const lm_table_data *tables,
                         vf v[ROW_VECTORS]) {
    switch (instr->op) {
        LM_POINT_OPS(NARROW_CASE)
    case LM_OP_X: EACH_PART(n) v[n] = load(vector_at(file + LM_X_REGISTER, n)); break;
    case LM_OP_Y: EACH_PART(n) v[n] = load(vector_at(file + LM_Y_REGISTER, n)); break;
    case LM_OP_READ:
        EACH_PART(n) v[n] = NARROW(0);
        point_read(tables[instr->args[1]], v, ROW_VECTORS);
        break;
    case LM_OP_CALL: {
        vf ys[ROW_VECTORS];
        EACH_PART(n) v[n] = NARROW(0), ys[n] = NARROW(1);
        point_call(tables, instr->args[2], v, ys, ROW_VECTORS);
        break;
    }
    default: {
        bool is_along = instr->axes == (instr->op == LM_OP_DDX ? LM_ON_X : LM_ON_Y);
        EACH_PART(n) v[n] = is_along ? point_ddx(NARROW(0)) : point_sub(NARROW(0), NARROW(0));
    }
    }
}

static void run_narrow(const lm_plan *plan, const lm_table_data *tables) {
    const lm_instr *instrs = plan->tape.instrs;
    const uint32_t *end = plan->narrow + plan->narrow_count;
    char *file = plan->registers;
    for (const uint32_t *at = plan->narrow; at < end; at++) {
        vf v[ROW_VECTORS];
        narrow_value(&instrs[*at], file, tables, v);
        char *out = file + LM_FIRST_REGISTER + (size_t)*at * LM_NARROW_BYTES;
        EACH_PART(n) store(vector_at(out, n), v[n]);
    }
}

typedef struct machine {
    lm_run *run;
    char *file;
    ptrdiff_t row;
    uint32_t longest; // when the run fails: the most steps among the loops that it was inside
    vf steps_taken[ACCUMULATORS]; // in loops that have ended
} machine;

static bool run_loop(machine *m, const lm_step *loop, const vf *outer);

// Runs up to a step that ends a chain. `live` holds the masks of the enclosing loop, if any.
INLINE bool run_steps(machine *m, const lm_step *step, const lm_step *end, const vf *live) {
    while ((step = run_chain(step, m->file, m->row, m->run, (vf[ACCUMULATORS]){0})) != end) {
        if (step->op == LM_OP_LOOP) {
            if (!run_loop(m, step, live)) return false;
            step += step->out;
            step += step->out;
        }
        step++;
    }
    return true;
}

// The operand of a step that ends a chain, which is never the accumulator.
INLINE void fetch_all(const machine *m, const lm_step *step, vf v[ACCUMULATORS]) {
    if (step->form == LM_FROM_WORDS)
        EACH_ACCUMULATOR (n)
            v[n] = fetch(operand(step, 0, m->file, m->row, LM_FROM_WORDS, true), n, splat(0.0f));
    else
        EACH_ACCUMULATOR (n)
            v[n] = fetch(operand(step, 0, m->file, m->row, LM_FROM_VECTORS, true), n, splat(0.0f));
}

INLINE bool any_of(const vf masks[ACCUMULATORS]) {
    vf all = splat_bits(0);
    EACH_ACCUMULATOR (n) all = point_or(all, masks[n]);
    return any(is_true(all));
}

// Keeps the results of the points that leave. False if one of them is now past the limit on steps.
INLINE bool leave(machine *m, const lm_step *test, const vf leaving[ACCUMULATORS], uint32_t steps) {
    vf v[ACCUMULATORS];
    for (const lm_step *result = test + 1; result <= test + test->args[1]; result++) {
        char *out = m->file + result->out;
        fetch_all(m, result, v);
        EACH_ACCUMULATOR (n)
            store(vector_at(out, n), point_select(leaving[n], v[n], load(vector_at(out, n))));
    }
    EACH_ACCUMULATOR (n) {
        m->steps_taken[n] = point_iadd(m->steps_taken[n], point_and(leaving[n], splat_bits(steps)));
        v[n] = point_isub(splat_bits(m->run->max_steps), m->steps_taken[n]);
    }
    return !any_of(v);
}

// Always false. Of the loops around a failure, the one that took the most steps is reported.
static bool fail_in_loop(machine *m, const lm_step *loop, uint32_t steps) {
    if (steps > m->longest) {
        m->longest = steps;
        m->run->endless_line = loop->args[1];
    }
    return false;
}

// It recurses as deep as loops nest, which LM_MAX_LOOP_DEPTH bounds.
static bool run_loop(machine *m, const lm_step *loop, const vf *outer) {
    const lm_step *test = loop + loop->out, *tail = test + test->args[1] + 1,
                  *repeat = test + test->out;
    vf live[ACCUMULATORS], leaving[ACCUMULATORS];
    fetch_all(m, loop, live);
    EACH_ACCUMULATOR (n) {
        if (outer) live[n] = point_and(live[n], outer[n]);
        for (const lm_step *result = test + 1; result < tail; result++)
            store(vector_at(m->file + result->out, n), splat_bits(0));
    }
    if (!any_of(live)) return true;

    for (uint32_t steps = loop->args[2];; steps += loop->args[2]) {
        if (steps > m->run->max_steps || !run_steps(m, loop + 1, test, live))
            return fail_in_loop(m, loop, steps);
        fetch_all(m, test, leaving);
        EACH_ACCUMULATOR (n) leaving[n] = point_and(live[n], point_not(leaving[n]));
        if (any_of(leaving)) {
            if (!leave(m, test, leaving, steps)) return fail_in_loop(m, loop, steps);
            EACH_ACCUMULATOR (n) live[n] = point_xor(live[n], leaving[n]);
            if (!any_of(live)) return true;
        }
        if (!run_steps(m, tail, repeat, live)) return fail_in_loop(m, loop, steps);
    }
}

// Only a plan with loops pays for a machine.
static bool finish_rows(lm_run *request, const lm_step *step, ptrdiff_t row) {
    machine m = {request, request->plan->registers, row, 0, {{0}}};
    return run_steps(&m, step, request->plan->last, NULL);
}

INLINE bool run_block(lm_run *request) {
    const lm_plan *plan = request->plan;
    run_narrow(plan, request->tables);
    for (ptrdiff_t row = 0; row < request->rows; row += CHAIN_ROWS) {
        const lm_step *step =
            run_chain(plan->first, plan->registers, row, request, (vf[ACCUMULATORS]){0});
        if (step != plan->last && !finish_rows(request, step, row)) return false;
    }
    return true;
}

// GCC takes the upper halves of the registers to be clear after a call, even one that was passed
// vectors. While they are not, the SSE instructions in the rest of the program run slowly.
static bool run(lm_run *request) {
    bool is_done = run_block(request);
#ifdef __AVX__
    __builtin_ia32_vzeroupper();
#endif
    return is_done;
}
