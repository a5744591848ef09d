// The kernels for wide steps. A kernel takes the accumulator as its last eight arguments, and ends
// by calling the next step's kernel.
//
// Each operation has a general kernel, which reads from its step where the operands come from. One
// that is common and short also has a kernel for each form. Those are most of the build's time.
#pragma once

#include "base/platform/compiler.h"
#include "eval/kernel/path.h"

enum { ACCUMULATORS = 8, ROW_VECTORS = LM_LANES / WIDTH, CHAIN_ROWS = ACCUMULATORS / ROW_VECTORS };

enum { KERNEL_COUNT = LM_KERNEL_INDEX(LM_OP_COUNT, 0, false) };

#define EACH_ACCUMULATOR(n) UNROLLED for (int n = 0; n < ACCUMULATORS; n++)

// `row` is the chain's first, in the block. Returns the step at which the chain ended.
#define KERNEL_PARAMETERS                                                                          \
    const lm_step *step, char *file, ptrdiff_t row, const lm_run *run, vf v0, vf v1, vf v2, vf v3, \
        vf v4, vf v5, vf v6, vf v7
typedef LM_KERNEL_CALL const lm_step *step_kernel(KERNEL_PARAMETERS);

static step_kernel *const step_kernels[KERNEL_COUNT];

INLINE const lm_step *run_chain(const lm_step *step, char *file, ptrdiff_t row, const lm_run *run,
                                const vf v[ACCUMULATORS]) {
    return step_kernels[step->kernel](step, file, row, run, v[0], v[1], v[2], v[3], v[4], v[5],
                                      v[6], v[7]);
}

// One operand of a step.
typedef struct cursor {
    const char *at;
    ptrdiff_t stride;
    int from;
} cursor;

INLINE cursor operand(const lm_step *step, int arg, const char *file, ptrdiff_t row, int form,
                      bool has_narrow) {
    int from = (arg == 0 ? form : arg == 1 ? form / 3 : form / 9) % 3;
    ptrdiff_t stride = has_narrow              ? step->strides[arg]
                       : from == LM_FROM_WORDS ? 0
                                               : LM_NARROW_BYTES;
    if (from != LM_FROM_WORDS) return (cursor){file + step->args[arg], stride, from};
    return (cursor){stride ? file + step->args[arg] + row * stride : (const char *)&step->args[arg],
                    stride, from};
}

INLINE vf word_of(cursor c, int n) { return broadcast(c.at + n / ROW_VECTORS * c.stride); }

INLINE vf vector_of(cursor c, int n) {
    return load(c.at + n / ROW_VECTORS * c.stride + n % ROW_VECTORS * (ptrdiff_t)sizeof(vf));
}

// Vector `n` of an operand, where that of the accumulator is `held`.
INLINE vf fetch(cursor c, int n, vf held) {
    if (c.from == LM_FROM_ACCUMULATOR) return held;
    return c.from == LM_FROM_WORDS ? word_of(c, n) : vector_of(c, n);
}

INLINE char *vector_at(char *wide_register, int n) {
    return wide_register + n * (ptrdiff_t)sizeof(vf);
}

// Hiding the sum from the compiler makes the stores share it, and each take one instruction.
INLINE void store_all(char *wide_register, const vf v[ACCUMULATORS]) {
    __asm__("" : "+r"(wide_register));
    EACH_ACCUMULATOR (n) store(vector_at(wide_register, n), v[n]);
}

// An operand of any form, with one branch for all its vectors. `to` may be the accumulator.
INLINE void gather(cursor c, const vf v[ACCUMULATORS], vf to[ACCUMULATORS]) {
    if (c.from == LM_FROM_ACCUMULATOR)
        EACH_ACCUMULATOR (n) to[n] = v[n];
    else if (c.from == LM_FROM_VECTORS)
        EACH_ACCUMULATOR (n) to[n] = vector_of(c, n);
    else
        EACH_ACCUMULATOR (n) to[n] = word_of(c, n);
}

#define KERNEL(name, statements)                                          \
    LM_KERNEL_CALL static const lm_step *step_##name(KERNEL_PARAMETERS) { \
        vf v[] = {v0, v1, v2, v3, v4, v5, v6, v7};                        \
        { statements; }                                                   \
        if (step->stores) store_all(file + step->out, v);                 \
        return run_chain(step + 1, file, row, run, v);                    \
    }

// clang-format off
// `statement` finds the operands in the arrays v, b and c, and leaves its result in v.
#define GENERAL_KERNEL(name, arity, statement) KERNEL(name, \
    vf b[ACCUMULATORS]; \
    vf c[ACCUMULATORS]; \
    if ((arity) > 2) gather(operand(step, 2, file, row, step->form, true), v, c); \
    if ((arity) > 1) gather(operand(step, 1, file, row, step->form, true), v, b); \
    gather(operand(step, 0, file, row, step->form, true), v, v); \
    statement)

#define FORM_KERNEL(name, arity, has_narrow, form) KERNEL(name##_##form##_##has_narrow, \
    __attribute__((unused)) cursor a = operand(step, 0, file, row, form, has_narrow); \
    __attribute__((unused)) cursor b = operand(step, 1, file, row, form, has_narrow); \
    __attribute__((unused)) cursor c = operand(step, 2, file, row, form, has_narrow); \
    EACH_ACCUMULATOR (n) v[n] = \
        CALL_##arity(point_##name, fetch(a, n, v[n]), fetch(b, n, v[n]), fetch(c, n, v[n])))
// clang-format on

INLINE vf point_copy(vf a) { return a; }

// Each pair of lanes is a row of a quad.
INLINE vf point_ddx(vf a) {
    typedef uint64_t pairs __attribute__((vector_size(4 * WIDTH)));
    pairs left = (pairs)a << 32, right = (pairs)a >> 32;
    return subtract((vf)(right | right << 32), (vf)(left | left >> 32));
}

INLINE void take_ddy(vf v[ACCUMULATORS]) {
    EACH_ACCUMULATOR (n) {
        int above = n + ROW_VECTORS;
        if (!(n & ROW_VECTORS)) v[n] = v[above] = subtract(v[above], v[n]);
    }
}

__attribute__((noinline)) static void reduce_angles(vf angles[ACCUMULATORS]) {
    for (int n = 0; n < ACCUMULATORS; n++) angles[n] = ordinary_angle(angles[n]);
}

// One test for all the accumulators is quicker than one for each.
INLINE void take_wave(bool is_sine, vf v[ACCUMULATORS]) {
    vf largest = splat(0.0f), angles[ACCUMULATORS];
    EACH_ACCUMULATOR (n) largest = higher(magnitude(v[n]), largest);
    if (__builtin_expect(any(less(splat(LM_LARGE_ANGLE), largest)), false)) {
        EACH_ACCUMULATOR (n) angles[n] = v[n];
        reduce_angles(angles);
        EACH_ACCUMULATOR (n) v[n] = angles[n];
    }
    EACH_ACCUMULATOR (n) v[n] = is_sine ? ordinary_sin(v[n]) : ordinary_cos(v[n]);
}

INLINE void read_points(char *coordinates, ptrdiff_t row, vf v[ACCUMULATORS]) {
    EACH_ACCUMULATOR (n) v[n] = load(vector_at(coordinates + row * LM_NARROW_BYTES, n));
}

INLINE void write_output(lm_target target, ptrdiff_t row, ptrdiff_t rows,
                         const vf v[ACCUMULATORS]) {
    char *first = (char *)target.words + row * target.stride;
    EACH_ACCUMULATOR (n)
        if (n / ROW_VECTORS < rows - row)
            store(vector_at(first + n / ROW_VECTORS * target.stride, n % ROW_VECTORS), v[n]);
}

// clang-format off
#define POINT_KERNEL(NAME, name, arity, ...) GENERAL_KERNEL(name, arity, \
    EACH_ACCUMULATOR (n) v[n] = CALL_##arity(point_##name, v[n], b[n], c[n]))
LM_POINT_OPS(POINT_KERNEL)
POINT_KERNEL(CARRY, copy, 1, )
POINT_KERNEL(DDX, ddx, 1, )
GENERAL_KERNEL(ddy, 1, take_ddy(v))
GENERAL_KERNEL(sine, 1, take_wave(true, v))
GENERAL_KERNEL(cosine, 1, take_wave(false, v))
GENERAL_KERNEL(read, 1, point_read(run->tables[step->args[1]], v, ACCUMULATORS))
GENERAL_KERNEL(call, 2, point_call(run->tables, step->args[2], v, b, ACCUMULATORS))
GENERAL_KERNEL(output, 1, write_output(run->targets[step->args[1]], row, run->rows, v))
KERNEL(x, read_points(file + LM_X_REGISTER, row, v))
KERNEL(y, read_points(file + LM_Y_REGISTER, row, v))

// The operations that have a kernel for each form, chosen by their share of the time of public
// shaders and of bench/scenes. The commonest have a second one, for steps with no narrow operand.
// Without optimisation they would gain nothing. With a sanitizer they take a minute to compile for
// each instruction set, so only the narrowest set has them. Their source is the same for all.
#if defined(__OPTIMIZE__) && !(defined(LM_SANITIZED) && WIDTH > 4)
#define COMMON_OPS(OP) \
    OP(DIV, div, 2) OP(MOD, mod, 2) OP(SUB_SQUARE, sub_square, 2) OP(SUB_PRODUCT, sub_product, 3) \
    OP(MIX, mix, 3) OP(SMOOTHSTEP, smoothstep, 3) OP(OVERLAP, overlap, 3) OP(OPAQUE, opaque, 3) \
    OP(LE, le, 2) OP(AND, and, 2) OP(OR, or, 2) OP(ILT, ilt, 2) OP(IADD, iadd, 2) OP(USHR, ushr, 2) \
    OP(FLOOR, floor, 1) OP(TO_INT, to_int, 1) OP(TO_BYTE, to_byte, 1)
#define COMMONEST_OPS(OP) \
    OP(ADD, add, 2) OP(SUB, sub, 2) OP(MUL, mul, 2) OP(MIN, min, 2) OP(MAX, max, 2) OP(LT, lt, 2) \
    OP(LENGTH, length, 2) OP(ADD_SQUARE, add_square, 2) OP(ADD_PRODUCT, add_product, 3) \
    OP(SELECT, select, 3) OP(IMUL, imul, 2) OP(IXOR, ixor, 2) OP(XORSHIFT, xorshift, 2) \
    OP(NEG, neg, 1) OP(ABS, abs, 1) OP(SQUARE, square, 1) OP(FRACT, fract, 1) OP(NOT, not, 1) \
    OP(CARRY, copy, 1)
#else
#define COMMON_OPS(OP)
#define COMMONEST_OPS(OP)
#endif

// At most one operand is the accumulator.
#define FORMS_1(F, ...) F(__VA_ARGS__, 0) F(__VA_ARGS__, 1) F(__VA_ARGS__, 2)
#define FORMS_2(F, ...) FORMS_1(F, __VA_ARGS__) \
    F(__VA_ARGS__, 3) F(__VA_ARGS__, 4) F(__VA_ARGS__, 5) F(__VA_ARGS__, 6) F(__VA_ARGS__, 7)
#define FORMS_3(F, ...) FORMS_2(F, __VA_ARGS__) \
    F(__VA_ARGS__, 9) F(__VA_ARGS__, 10) F(__VA_ARGS__, 11) F(__VA_ARGS__, 12) F(__VA_ARGS__, 13) \
    F(__VA_ARGS__, 14) F(__VA_ARGS__, 15) F(__VA_ARGS__, 16) F(__VA_ARGS__, 18) F(__VA_ARGS__, 19) \
    F(__VA_ARGS__, 21) F(__VA_ARGS__, 22)

#define NARROW_KERNELS(NAME, name, arity) FORMS_##arity(FORM_KERNEL, name, arity, 1)
#define WIDE_KERNELS(NAME, name, arity) FORMS_##arity(FORM_KERNEL, name, arity, 0)
COMMON_OPS(NARROW_KERNELS)
COMMONEST_OPS(NARROW_KERNELS)
COMMONEST_OPS(WIDE_KERNELS)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTNEXTLINE(misc-unused-parameters)
LM_KERNEL_CALL static const lm_step *step_end(KERNEL_PARAMETERS) { return step; }

#define ENTRIES(op, first_form, last_form) \
    [LM_KERNEL_INDEX(op, first_form, false) ... LM_KERNEL_INDEX(op, last_form, true)]
#define GENERAL_ROW(op, name, arity) \
    ENTRIES(op, 0, ((arity) == 1 ? 3 : (arity) == 2 ? 9 : LM_FORMS) - 1) = step_##name,
#define POINT_ROW(NAME, name, arity, ...) GENERAL_ROW(LM_OP_##NAME, name, arity)
#define NARROW_ENTRY(op, name, form) ENTRIES(op, form, form) = step_##name##_##form##_1,
#define WIDE_ENTRY(op, name, form) [LM_KERNEL_INDEX(op, form, false)] = step_##name##_##form##_0,
#define NARROW_ROW(NAME, name, arity) FORMS_##arity(NARROW_ENTRY, LM_OP_##NAME, name)
#define WIDE_ROW(NAME, name, arity) FORMS_##arity(WIDE_ENTRY, LM_OP_##NAME, name)

// A later entry replaces an earlier one.
#pragma GCC diagnostic ignored "-Woverride-init"
static step_kernel *const step_kernels[KERNEL_COUNT] = {
    LM_POINT_OPS(POINT_ROW)
    GENERAL_ROW(LM_OP_SIN, sine, 1)
    GENERAL_ROW(LM_OP_COS, cosine, 1)
    GENERAL_ROW(LM_OP_CARRY, copy, 1)
    GENERAL_ROW(LM_OP_DDX, ddx, 1)
    GENERAL_ROW(LM_OP_DDY, ddy, 1)
    GENERAL_ROW(LM_OP_READ, read, 1)
    GENERAL_ROW(LM_OP_CALL, call, 2)
    GENERAL_ROW(LM_OP_OUTPUT, output, 1)
    GENERAL_ROW(LM_OP_X, x, 1)
    GENERAL_ROW(LM_OP_Y, y, 1)
    GENERAL_ROW(LM_STEP_PAUSE, end, 1)
    GENERAL_ROW(LM_STEP_TEST, end, 1)
    GENERAL_ROW(LM_OP_LOOP, end, 1)
    GENERAL_ROW(LM_OP_REPEAT, end, 1)
    COMMON_OPS(NARROW_ROW)
    COMMONEST_OPS(NARROW_ROW)
    COMMONEST_OPS(WIDE_ROW)
};
#pragma GCC diagnostic pop
// clang-format on
