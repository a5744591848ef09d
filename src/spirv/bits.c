// GLSL's functions on bit fields, packed numbers and the parts of a float.
#include "spirv/formula.h"
#include "spirv/machine.h"

// The most operations that one component of these functions takes, roughly.
enum { WORK = 24 };

static lm_id masked(lm_graph *g, lm_id a, uint32_t mask) {
    return lm_with_bits(g, LM_OP_IAND, a, mask);
}
static lm_id shift_left(lm_graph *g, lm_id a, uint32_t bits) {
    return lm_with_bits(g, LM_OP_SHL, a, bits);
}
static lm_id shift_right(lm_graph *g, lm_id a, uint32_t bits) {
    return lm_with_bits(g, LM_OP_USHR, a, bits);
}
static lm_id bit_or(lm_graph *g, lm_id a, lm_id b) { return lm_op2(g, LM_OP_IOR, a, b); }
static lm_id is_zero(lm_graph *g, lm_id a) { return lm_with_bits(g, LM_OP_IEQ, a, 0); }
static lm_id sign_fill(lm_graph *g, lm_id a) { return lm_with_bits(g, LM_OP_ISHR, a, 31); }

// The lower of each two neighbouring groups of 1, 2, 4, 8 and 16 bits.
static const uint32_t lower_groups[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

static lm_id count_bits(lm_graph *g, lm_id a) {
    for (uint32_t i = 0; i < LM_COUNT(lower_groups); i++)
        a = lm_iadd(g, masked(g, a, lower_groups[i]),
                    masked(g, shift_right(g, a, 1u << i), lower_groups[i]));
    return a;
}

static lm_id reverse_bits(lm_graph *g, lm_id a) {
    for (uint32_t i = 0; i < LM_COUNT(lower_groups); i++)
        a = bit_or(g, shift_left(g, masked(g, a, lower_groups[i]), 1u << i),
                   masked(g, shift_right(g, a, 1u << i), lower_groups[i]));
    return a;
}

// -1 if no bit is set.
static lm_id highest_bit(lm_graph *g, lm_id a) {
    for (uint32_t bits = 1; bits < 32; bits *= 2) a = bit_or(g, a, shift_right(g, a, bits));
    return lm_with_bits(g, LM_OP_ISUB, count_bits(g, a), 1);
}

// Moves the field to the top, then shift_right to the bottom with `shift`.
static lm_id extract_field(lm_graph *g, lm_op shift, lm_id a, lm_id offset, lm_id count) {
    lm_id rest = lm_isub(g, lm_int(g, 32), count);
    lm_id field = lm_op2(g, shift, lm_op2(g, LM_OP_SHL, a, lm_isub(g, rest, offset)), rest);
    return lm_select(g, is_zero(g, count), lm_int(g, 0), field);
}

static lm_id insert_field(lm_graph *g, lm_id a, lm_id field, lm_id offset, lm_id count) {
    lm_id ones = extract_field(g, LM_OP_USHR, lm_int(g, -1), lm_int(g, 0), count);
    lm_id changes = lm_op2(g, LM_OP_IXOR, a, lm_op2(g, LM_OP_SHL, field, offset));
    return lm_op2(g, LM_OP_IXOR, a,
                  lm_op2(g, LM_OP_IAND, changes, lm_op2(g, LM_OP_SHL, ones, offset)));
}

// The high word of an unsigned product, by long multiplication of 16-bit halves.
static lm_id high_product(lm_graph *g, lm_id a, lm_id b) {
    lm_id a_low = masked(g, a, 0xffff), a_high = shift_right(g, a, 16);
    lm_id b_low = masked(g, b, 0xffff), b_high = shift_right(g, b, 16);
    lm_id first =
        lm_iadd(g, lm_imul(g, a_high, b_low), shift_right(g, lm_imul(g, a_low, b_low), 16));
    lm_id second = lm_iadd(g, lm_imul(g, a_low, b_high), masked(g, first, 0xffff));
    return lm_iadd(g, lm_imul(g, a_high, b_high),
                   lm_iadd(g, shift_right(g, first, 16), shift_right(g, second, 16)));
}

static lm_id one_if_below(lm_graph *g, lm_id a, lm_id b) {
    return lm_select(g, lm_op2(g, LM_OP_ULT, a, b), lm_int(g, 1), lm_int(g, 0));
}

// The instructions that give a struct of a low and a high word.
static lm_id extended(lm_graph *g, SpvOp op, lm_id a, lm_id b, bool is_high) {
    if (op == SpvOpIAddCarry)
        return is_high ? one_if_below(g, lm_iadd(g, a, b), a) : lm_iadd(g, a, b);
    if (op == SpvOpISubBorrow) return is_high ? one_if_below(g, a, b) : lm_isub(g, a, b);
    if (!is_high) return lm_imul(g, a, b);
    if (op == SpvOpUMulExtended) return high_product(g, a, b);
    // Read as unsigned, a negative factor is 2^32 too large.
    return lm_isub(g, high_product(g, a, b),
                   lm_iadd(g, lm_op2(g, LM_OP_IAND, sign_fill(g, a), b),
                           lm_op2(g, LM_OP_IAND, sign_fill(g, b), a)));
}

bool lm_run_bits(lm_machine *machine, const uint32_t *instruction) {
    lm_graph *g = machine->graph;
    SpvOp op = lm_opcode(instruction);
    if ((op < SpvOpIAddCarry || op > SpvOpSMulExtended) &&
        (op < SpvOpBitFieldInsert || op > SpvOpBitCount))
        return false;
    lm_id *result = lm_value(machine, instruction[2]);
    uint32_t size = lm_scalar_count(machine, instruction[3]);
    for (uint32_t i = 0; i < lm_scalar_count(machine, instruction[2]); i++) {
        lm_id v[4] = {0};
        for (uint32_t k = 0; k < 4 && 3 + k < lm_word_count(instruction); k++)
            v[k] = lm_component(machine, instruction[3 + k], i % size);
        switch (op) {
        case SpvOpBitFieldInsert: result[i] = insert_field(g, v[0], v[1], v[2], v[3]); break;
        case SpvOpBitFieldSExtract:
            result[i] = extract_field(g, LM_OP_ISHR, v[0], v[1], v[2]);
            break;
        case SpvOpBitFieldUExtract:
            result[i] = extract_field(g, LM_OP_USHR, v[0], v[1], v[2]);
            break;
        case SpvOpBitReverse: result[i] = reverse_bits(g, v[0]); break;
        case SpvOpBitCount: result[i] = count_bits(g, v[0]); break;
        default: result[i] = extended(g, op, v[0], v[1], i >= size);
        }
        machine->work += WORK;
    }
    return true;
}

// A half has 13 fewer fraction bits than a float, and an exponent bias that is 112 less.
enum { HALF_SHIFT = 13, HALF_REBIAS = 112 << 23, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

static lm_id to_half(lm_graph *g, lm_id x) {
    lm_id magnitude = lm_op1(g, LM_OP_ABS, x), bits = lm_op1(g, LM_OP_TO_BITS, magnitude);
    // Adding just under half a unit, and the last bit kept, rounds ties to even.
    lm_id nudge = lm_with_bits(g, LM_OP_IADD, masked(g, shift_right(g, bits, HALF_SHIFT), 1),
                               (1u << (HALF_SHIFT - 1)) - 1 - HALF_REBIAS);
    lm_id normal = lm_int_min(g, LM_OP_ULT, shift_right(g, lm_iadd(g, bits, nudge), HALF_SHIFT),
                              lm_int(g, HALF_INFINITY));
    lm_id tiny = lm_op1(g, LM_OP_TO_INT, lm_op1(g, LM_OP_ROUND, lm_times(g, magnitude, 0x1p24f)));
    lm_id half = lm_select(g, lm_less(g, magnitude, lm_float(g, 0x1p-14f)), tiny, normal);
    half = lm_select(g, lm_op2(g, LM_OP_EQ, x, x), half, lm_int(g, HALF_NAN));
    return lm_select(g, lm_is_negative(g, x), lm_with_bits(g, LM_OP_IOR, half, 0x8000), half);
}

static lm_id from_half(lm_graph *g, lm_id half) {
    lm_id bits = masked(g, half, 0x7fff);
    lm_id rebias = lm_select(g, lm_with_bits(g, LM_OP_ILT, bits, HALF_INFINITY),
                             lm_int(g, HALF_REBIAS), lm_int(g, 2 * HALF_REBIAS));
    lm_id normal = lm_op1(g, LM_OP_FROM_BITS, lm_iadd(g, shift_left(g, bits, HALF_SHIFT), rebias));
    lm_id tiny = lm_times(g, lm_op1(g, LM_OP_FROM_INT, bits), 0x1p-24f);
    lm_id magnitude = lm_select(g, lm_with_bits(g, LM_OP_ILT, bits, 0x400), tiny, normal);
    return lm_select(g, is_zero(g, masked(g, half, 0x8000)), magnitude,
                     lm_op1(g, LM_OP_NEG, magnitude));
}

typedef enum packing { UNSIGNED, SIGNED, HALF } packing;

// The value of the field that stands for 1.
static float full_scale(packing kind, uint32_t width) {
    return (float)((1u << (kind == SIGNED ? width - 1 : width)) - 1);
}

static lm_id pack(lm_graph *g, packing kind, const lm_id *v, uint32_t count) {
    uint32_t width = 32 / count;
    lm_id low = lm_float(g, kind == SIGNED ? -1.0f : 0.0f), word = lm_int(g, 0);
    for (uint32_t i = 0; i < count; i++) {
        lm_id scaled =
            lm_times(g, lm_clamp(g, v[i], low, lm_float(g, 1.0f)), full_scale(kind, width));
        lm_id field = kind == HALF ? to_half(g, v[i])
                                   : lm_op1(g, LM_OP_TO_INT, lm_op1(g, LM_OP_ROUND, scaled));
        word = bit_or(g, word, shift_left(g, masked(g, field, (1u << width) - 1), i * width));
    }
    return word;
}

static void unpack(lm_graph *g, packing kind, lm_id word, lm_id *v, uint32_t count) {
    uint32_t width = 32 / count;
    for (uint32_t i = 0; i < count; i++) {
        lm_id field = lm_with_bits(g, kind == SIGNED ? LM_OP_ISHR : LM_OP_USHR,
                                   shift_left(g, word, 32 - (i + 1) * width), 32 - width);
        lm_id scaled =
            lm_div(g, lm_op1(g, LM_OP_FROM_INT, field), lm_float(g, full_scale(kind, width)));
        v[i] = kind == HALF ? from_half(g, field) : lm_max(g, scaled, lm_float(g, -1.0f));
    }
}

// Gives the exponents through a pointer, or as the second member of a struct.
static void run_frexp(lm_machine *machine, const uint32_t *instruction) {
    lm_graph *g = machine->graph;
    uint32_t size = lm_scalar_count(machine, instruction[5]);
    bool has_pointer = instruction[4] == GLSLstd450Frexp;
    lm_id *result = lm_value(machine, instruction[2]), for_pointer[4];
    lm_id *exponents = has_pointer ? for_pointer : result + size;
    for (uint32_t i = 0; i < size; i++) {
        lm_id bits = lm_op1(g, LM_OP_TO_BITS, lm_value(machine, instruction[5])[i]);
        lm_id exponent =
            lm_with_bits(g, LM_OP_ISUB, masked(g, shift_right(g, bits, 23), 0xff), 126);
        exponents[i] = lm_select(g, is_zero(g, bits), lm_int(g, 0), exponent);
        result[i] = lm_op1(g, LM_OP_FROM_BITS, lm_isub(g, bits, shift_left(g, exponents[i], 23)));
    }
    if (has_pointer) lm_store(machine, instruction[6], exponents, size);
}

static lm_id power_of_two(lm_graph *g, lm_id exponent) {
    return lm_op1(g, LM_OP_FROM_BITS,
                  shift_left(g, lm_with_bits(g, LM_OP_IADD, exponent, 127), 23));
}

// Scales in two halves, so that each factor is a normal float.
static lm_id scale(lm_graph *g, lm_id x, lm_id exponent) {
    exponent = lm_int_max(g, LM_OP_ILT, exponent, lm_int(g, -252));
    exponent = lm_int_min(g, LM_OP_ILT, exponent, lm_int(g, 254));
    lm_id half = lm_with_bits(g, LM_OP_ISHR, exponent, 1);
    return lm_mul(g, lm_mul(g, x, power_of_two(g, half)),
                  power_of_two(g, lm_isub(g, exponent, half)));
}

static lm_id by_component(const lm_machine *machine, const uint32_t *instruction, uint32_t i) {
    lm_graph *g = machine->graph;
    lm_id a = lm_component(machine, instruction[5], i);
    switch (instruction[4]) {
    case GLSLstd450Ldexp: return scale(g, a, lm_component(machine, instruction[6], i));
    case GLSLstd450FindILsb:
        return highest_bit(g, lm_op2(g, LM_OP_IAND, a, lm_isub(g, lm_int(g, 0), a)));
    case GLSLstd450FindSMsb: return highest_bit(g, lm_op2(g, LM_OP_IXOR, a, sign_fill(g, a)));
    default: return highest_bit(g, a);
    }
}

bool lm_run_glsl_bits(lm_machine *machine, const uint32_t *instruction) {
    lm_graph *g = machine->graph;
    const lm_id *a = lm_value(machine, instruction[5]);
    lm_id *result = lm_value(machine, instruction[2]);
    uint32_t size = lm_scalar_count(machine, instruction[2]);
    switch (instruction[4]) {
    case GLSLstd450PackUnorm4x8: *result = pack(g, UNSIGNED, a, 4); break;
    case GLSLstd450PackUnorm2x16: *result = pack(g, UNSIGNED, a, 2); break;
    case GLSLstd450PackSnorm4x8: *result = pack(g, SIGNED, a, 4); break;
    case GLSLstd450PackSnorm2x16: *result = pack(g, SIGNED, a, 2); break;
    case GLSLstd450PackHalf2x16: *result = pack(g, HALF, a, 2); break;
    case GLSLstd450UnpackUnorm4x8: unpack(g, UNSIGNED, *a, result, 4); break;
    case GLSLstd450UnpackUnorm2x16: unpack(g, UNSIGNED, *a, result, 2); break;
    case GLSLstd450UnpackSnorm4x8: unpack(g, SIGNED, *a, result, 4); break;
    case GLSLstd450UnpackSnorm2x16: unpack(g, SIGNED, *a, result, 2); break;
    case GLSLstd450UnpackHalf2x16: unpack(g, HALF, *a, result, 2); break;
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: run_frexp(machine, instruction); break;
    case GLSLstd450Ldexp:
    case GLSLstd450FindILsb:
    case GLSLstd450FindSMsb:
    case GLSLstd450FindUMsb:
        for (uint32_t i = 0; i < size; i++) result[i] = by_component(machine, instruction, i);
        break;
    default: return false;
    }
    machine->work += (uint64_t)size * WORK;
    return true;
}
