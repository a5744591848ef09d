// The kernel for each wide step, in a form for each place that its operands can come from. A kernel
// takes the accumulator as its last eight arguments, and ends by calling the next step's kernel.
#pragma once

#include "eval/kernel/path.h"

enum { ACCUMULATORS = 8, ROW_VECTORS = LM_LANES / WIDTH, CHAIN_ROWS = ACCUMULATORS / ROW_VECTORS };

enum { KERNEL_COUNT = LM_KERNEL_INDEX(LM_OP_COUNT, 0, false) };

#define EACH_ACCUMULATOR(n) UNROLLED for (int n = 0; n < ACCUMULATORS; n++)

// `row` is the chain's first, in the block. Returns the step at which the chain ended.
#define KERNEL_PARAMETERS                                                                          \
    const lm_step *step, char *file, ptrdiff_t row, const lm_run *run, vf v0, vf v1, vf v2, vf v3, \
        vf v4, vf v5, vf v6, vf v7
typedef const lm_step *step_kernel(KERNEL_PARAMETERS);

static step_kernel *const step_kernels[KERNEL_COUNT];

INLINE const lm_step *run_chain(const lm_step *step, char *file, ptrdiff_t row, const lm_run *run,
                                const vf v[ACCUMULATORS]) {
    int kernel = SPECIALISED ? step->kernel : LM_KERNEL_INDEX(step->op, 0, false);
    return step_kernels[kernel](step, file, row, run, v[0], v[1], v[2], v[3], v[4], v[5], v[6],
                                v[7]);
}

// One operand of a step.
typedef struct cursor {
    const char *at;
    ptrdiff_t stride;
    int from;
} cursor;

INLINE cursor operand(const lm_step *step, int arg, const char *file, ptrdiff_t row, int form,
                      bool has_narrow) {
    if (!SPECIALISED) form = step->form, has_narrow = true;
    int from = (arg == 0 ? form : arg == 1 ? form / 3 : form / 9) % 3;
    ptrdiff_t stride = has_narrow              ? step->strides[arg]
                       : from == LM_FROM_WORDS ? 0
                                               : LM_NARROW_BYTES;
    if (from != LM_FROM_WORDS) return (cursor){file + step->args[arg], stride, from};
    return (cursor){stride ? file + step->args[arg] + row * stride : (const char *)&step->args[arg],
                    stride, from};
}

// Vector `n` of an operand, where that of the accumulator is `held`.
INLINE vf fetch(cursor c, int n, vf held) {
    const char *start = c.at + n / ROW_VECTORS * c.stride;
    if (c.from == LM_FROM_ACCUMULATOR) return held;
    return c.from == LM_FROM_WORDS ? broadcast(start)
                                   : load(start + n % ROW_VECTORS * (ptrdiff_t)sizeof(vf));
}

INLINE char *vector_at(char *wide_register, int n) {
    return wide_register + n * (ptrdiff_t)sizeof(vf);
}

// Hiding the sum from the compiler makes the stores share it, and each take one instruction.
INLINE void store_all(char *wide_register, const vf v[ACCUMULATORS]) {
    __asm__("" : "+r"(wide_register));
    EACH_ACCUMULATOR (n) store(vector_at(wide_register, n), v[n]);
}

// Defines a kernel from a statement that computes `v` from the cursors a, b and c.
#define KERNEL(name, statement, form, has_narrow)                                         \
    static const lm_step *step_##name##_##form##_##has_narrow(KERNEL_PARAMETERS) {        \
        vf v[] = {v0, v1, v2, v3, v4, v5, v6, v7};                                        \
        __attribute__((unused)) cursor a = operand(step, 0, file, row, form, has_narrow), \
                                       b = operand(step, 1, file, row, form, has_narrow), \
                                       c = operand(step, 2, file, row, form, has_narrow); \
        statement;                                                                        \
        if (step->stores) store_all(file + step->out, v);                                 \
        return run_chain(step + 1, file, row, run, v);                                    \
    }

#define APPLY(name, arity) \
    EACH_ACCUMULATOR (n)   \
    v[n] = CALL_##arity(point_##name, fetch(a, n, v[n]), fetch(b, n, v[n]), fetch(c, n, v[n]))

// At most one operand is the accumulator.
// clang-format off
#if SPECIALISED
#define WITH_AND_WITHOUT_NARROW(F, ...) F(__VA_ARGS__, 0) F(__VA_ARGS__, 1)
#define FORMS_1(F, ...) F(__VA_ARGS__, 0) F(__VA_ARGS__, 1) F(__VA_ARGS__, 2)
#define FORMS_2(F, ...) FORMS_1(F, __VA_ARGS__) \
    F(__VA_ARGS__, 3) F(__VA_ARGS__, 4) F(__VA_ARGS__, 5) F(__VA_ARGS__, 6) F(__VA_ARGS__, 7)
#define FORMS_3(F, ...) FORMS_2(F, __VA_ARGS__) \
    F(__VA_ARGS__, 9) F(__VA_ARGS__, 10) F(__VA_ARGS__, 11) F(__VA_ARGS__, 12) F(__VA_ARGS__, 13) \
    F(__VA_ARGS__, 14) F(__VA_ARGS__, 15) F(__VA_ARGS__, 16) F(__VA_ARGS__, 18) F(__VA_ARGS__, 19) \
    F(__VA_ARGS__, 21) F(__VA_ARGS__, 22)
#else
#define WITH_AND_WITHOUT_NARROW(F, ...) F(__VA_ARGS__, 0)
#define FORMS_1(F, ...) F(__VA_ARGS__, 0)
#define FORMS_2 FORMS_1
#define FORMS_3 FORMS_1
#endif
// clang-format on

INLINE vf point_copy(vf a) { return a; }

// Each pair of lanes is a row of a quad.
INLINE vf point_ddx(vf a) {
    typedef uint64_t pairs __attribute__((vector_size(4 * WIDTH)));
    pairs left = (pairs)a << 32, right = (pairs)a >> 32;
    return (vf)(right | right << 32) - (vf)(left | left >> 32);
}

INLINE void take_ddy(cursor a, vf v[ACCUMULATORS]) {
    EACH_ACCUMULATOR (n) {
        int above = n + ROW_VECTORS;
        if (!(n & ROW_VECTORS)) v[n] = v[above] = fetch(a, above, v[above]) - fetch(a, n, v[n]);
    }
}

INLINE void read_table(lm_table_data table, cursor index, vf v[ACCUMULATORS]) {
    EACH_ACCUMULATOR (n) v[n] = fetch(index, n, v[n]);
    point_read(table, v, ACCUMULATORS);
}

INLINE void call_path(const lm_table_data *tables, uint32_t call, cursor x, cursor y,
                      vf v[ACCUMULATORS]) {
    vf ys[ACCUMULATORS];
    EACH_ACCUMULATOR (n) ys[n] = fetch(y, n, v[n]), v[n] = fetch(x, n, v[n]);
    point_call(tables, call, v, ys, ACCUMULATORS);
}

INLINE void read_points(char *coordinates, ptrdiff_t row, vf v[ACCUMULATORS]) {
    EACH_ACCUMULATOR (n) v[n] = load(vector_at(coordinates + row * LM_NARROW_BYTES, n));
}

INLINE void write_output(lm_target target, ptrdiff_t row, ptrdiff_t rows, cursor a,
                         const vf v[ACCUMULATORS]) {
    char *first = (char *)target.words + row * target.stride;
    EACH_ACCUMULATOR (n)
        if (n / ROW_VECTORS < rows - row)
            store(vector_at(first + n / ROW_VECTORS * target.stride, n % ROW_VECTORS),
                  fetch(a, n, v[n]));
}

#define FORM_KERNELS(name, statement, form) WITH_AND_WITHOUT_NARROW(KERNEL, name, statement, form)
#define POINT_KERNELS(name, arity, form) WITH_AND_WITHOUT_NARROW(POINT_KERNEL, name, arity, form)
#define POINT_KERNEL(name, arity, form, has_narrow) \
    KERNEL(name, APPLY(name, arity), form, has_narrow)
#define DEFINE_KERNELS(NAME, name, arity, ...) FORMS_##arity(POINT_KERNELS, name, arity)

// clang-format off
LM_POINT_OPS(DEFINE_KERNELS)
DEFINE_KERNELS(CARRY, copy, 1, )
DEFINE_KERNELS(DDX, ddx, 1, )
FORMS_1(FORM_KERNELS, ddy, take_ddy(a, v))
FORMS_1(FORM_KERNELS, read, read_table(run->tables[step->args[1]], a, v))
FORMS_1(FORM_KERNELS, output, write_output(run->targets[step->args[1]], row, run->rows, a, v))
FORMS_2(FORM_KERNELS, call, call_path(run->tables, step->args[2], a, b, v))
KERNEL(x, read_points(file + LM_X_REGISTER, row, v), 0, 0)
KERNEL(y, read_points(file + LM_Y_REGISTER, row, v), 0, 0)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
static const lm_step *end_chain(KERNEL_PARAMETERS) { return step; } // NOLINT(misc-unused-parameters)
#pragma GCC diagnostic pop

#define ENTRY(op, name, form, has_narrow) \
    [LM_KERNEL_INDEX(op, form, has_narrow)] = step_##name##_##form##_##has_narrow,
#define FORM_ENTRIES(op, name, form) WITH_AND_WITHOUT_NARROW(ENTRY, op, name, form)
#define KERNEL_ROW(NAME, name, arity, ...) FORMS_##arity(FORM_ENTRIES, LM_OP_##NAME, name)
#define END_ENTRY(op, form, has_narrow) [LM_KERNEL_INDEX(op, form, has_narrow)] = end_chain,
#define CHAIN_END(op, form) WITH_AND_WITHOUT_NARROW(END_ENTRY, op, form)

static step_kernel *const step_kernels[KERNEL_COUNT] = {
    LM_POINT_OPS(KERNEL_ROW)
    KERNEL_ROW(CARRY, copy, 1, )
    KERNEL_ROW(DDX, ddx, 1, )
    KERNEL_ROW(DDY, ddy, 1, )
    KERNEL_ROW(READ, read, 1, )
    KERNEL_ROW(CALL, call, 2, )
    KERNEL_ROW(OUTPUT, output, 1, )
    ENTRY(LM_OP_X, x, 0, 0)
    ENTRY(LM_OP_Y, y, 0, 0)
    FORMS_1(CHAIN_END, LM_STEP_PAUSE)
    FORMS_1(CHAIN_END, LM_STEP_TEST)
    FORMS_1(CHAIN_END, LM_OP_LOOP)
    FORMS_1(CHAIN_END, LM_OP_REPEAT)
};
// clang-format on
