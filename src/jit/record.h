// An instruction set whose primitives record micro-ops. eval/kernel/point.h is written on these, so
// the machine code has the kernels' own formulas.
#pragma once

#include "jit/micro.h"

#define INLINE static inline

// Without a program it is a constant, and `id` holds its bits.
typedef struct vf {
    lm_micro_program *program;
    uint32_t id;
} vf;
typedef vf mask;

#define NOTHING ((vf){NULL, 0})

// Appends a micro-op that is equal to no other.
vf lm_record_new(lm_micro_program *program, lm_micro micro);
// Appends a micro-op unless an equal one is in scope. `operands` has a bit for each that it takes.
vf lm_record(lm_micro_op op, unsigned operands, vf a, vf b, vf c, uint32_t data);
uint32_t lm_record_operand(lm_micro_program *program, vf value);
vf lm_record_constants(lm_micro_program *program, const uint32_t *words, size_t count);
// Ends the scope of the micro-ops that follow this one in its section.
void lm_record_hide(vf start);
vf lm_record_where(mask m, vf (*function)(vf), vf a);

INLINE lm_micro *micro_of(vf a) { return &a.program->ops.items[a.id]; }
INLINE lm_micro_program *program_of(vf a, vf b) { return a.program ? a.program : b.program; }

INLINE vf splat_bits(uint32_t bits) { return (vf){NULL, bits}; }
INLINE vf splat_int(int32_t value) { return splat_bits((uint32_t)value); }
INLINE vf splat(float value) { return splat_bits((lm_word){.f = value}.u); }

#define RECORD_1(name, OP) \
    INLINE vf name(vf a) { return lm_record(LM_MICRO_##OP, 2, NOTHING, a, NOTHING, 0); }
#define RECORD_2(name, OP) \
    INLINE vf name(vf a, vf b) { return lm_record(LM_MICRO_##OP, 3, a, b, NOTHING, 0); }
#define RECORD_SHIFT(name, OP)                                                             \
    INLINE vf name(vf a, vf count) {                                                       \
        return count.program ? lm_record(LM_MICRO_##OP, 3, a, count, NOTHING, 0)           \
                             : lm_record(LM_MICRO_##OP, 2, NOTHING, a, NOTHING, count.id); \
    }

RECORD_2(add, ADD)
RECORD_2(subtract, SUBTRACT)
RECORD_2(multiply, MULTIPLY)
RECORD_2(divide, DIVIDE)
RECORD_1(root, ROOT)
RECORD_1(round_down, ROUND_DOWN)
RECORD_1(round_even, ROUND_EVEN)
RECORD_2(lower, LOWER)
RECORD_2(higher, HIGHER)
RECORD_2(less, LESS)
RECORD_2(less_equal, LESS_EQUAL)
RECORD_2(equal, EQUAL)
RECORD_2(either_nan, EITHER_NAN)
RECORD_2(int_greater, INT_GREATER)
RECORD_2(int_equal, INT_EQUAL)
RECORD_2(bit_and, AND)
RECORD_2(bit_or, OR)
RECORD_2(bit_xor, XOR)
RECORD_2(and_not, AND_NOT)
RECORD_2(int_add, INT_ADD)
RECORD_2(int_subtract, INT_SUBTRACT)
RECORD_2(int_multiply, INT_MULTIPLY)
RECORD_2(int_lower, INT_LOWER)
RECORD_2(int_higher, INT_HIGHER)
RECORD_SHIFT(shift_left, SHIFT_LEFT)
RECORD_SHIFT(shift_right, SHIFT_RIGHT)
RECORD_SHIFT(shift_right_signed, SHIFT_RIGHT_SIGNED)
RECORD_1(int_or_least, TO_INT)
RECORD_1(from_int, FROM_INT)
RECORD_1(even_lanes, EVEN_LANES)
RECORD_1(odd_lanes, ODD_LANES)
RECORD_2(permute, PERMUTE)

INLINE vf fused(vf a, vf b, vf c) { return lm_record(LM_MICRO_FUSED, 7, a, b, c, 0); }
INLINE mask int_less(vf a, vf b) { return int_greater(b, a); }
INLINE vf bit_clear(vf a, vf b) { return and_not(b, a); }
INLINE vf truth(mask m) { return m; }

INLINE vf choose(vf m, vf yes, vf no) {
    if (!no.program && no.id == 0) return bit_and(m, yes);
    if (!yes.program && yes.id == 0) return bit_clear(no, m);
    return lm_record(LM_MICRO_CHOOSE, 7, no, yes, m, 0);
}

INLINE vf pick(mask m, vf yes, vf no) { return choose(m, yes, no); }

INLINE bool is_number(vf a) {
    return a.program ? micro_of(a)->is_number : (a.id & 0x7fffffffu) <= 0x7f800000u;
}

// `plain` gives its second operand if either is NaN, and `exact` lets a NaN lose.
INLINE vf extreme(lm_micro_op plain, lm_micro_op exact, vf a, vf b) {
    if (is_number(a) || is_number(b)) {
        vf result = is_number(b) ? lm_record(plain, 3, a, b, NOTHING, 0)
                                 : lm_record(plain, 3, b, a, NOTHING, 0);
        micro_of(result)->is_number = true;
        return result;
    }
    if (program_of(a, b)->width == 16) return lm_record(exact, 3, a, b, NOTHING, 0);
    return pick(either_nan(b, b), a, lm_record(plain, 3, a, b, NOTHING, 0));
}

INLINE vf least(vf a, vf b) { return extreme(LM_MICRO_LOWER, LM_MICRO_LEAST, a, b); }
INLINE vf greatest(vf a, vf b) { return extreme(LM_MICRO_HIGHER, LM_MICRO_GREATEST, a, b); }

INLINE vf look_up(const uint32_t words[8], vf index) {
    return permute(index, lm_record_constants(index.program, words, 8));
}

INLINE vf where(mask m, vf (*function)(vf), vf a) { return lm_record_where(m, function, a); }

INLINE vf variable(lm_micro_program *program, uint8_t axes) {
    return lm_record_new(program, (lm_micro){.op = LM_MICRO_VARIABLE, .axes = axes});
}

// A micro-op that has an effect in the section of `axes`, with `b` as its second operand.
INLINE vf statement(lm_micro_program *program, lm_micro_op op, uint8_t axes, vf b, uint32_t data) {
    return lm_record_new(
        program,
        (lm_micro){(uint8_t)op, axes, .args = {0, lm_record_operand(program, b)}, .data = data});
}

INLINE void assign(vf to, vf value, bool is_next) {
    uint8_t axes = micro_of(to)->axes;
    uint32_t id = lm_record_operand(to.program, value);
    lm_record_new(to.program,
                  (lm_micro){LM_MICRO_ASSIGN, axes, .args = {to.id, id}, .data = is_next});
}
