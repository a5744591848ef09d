// The table of operations, and what each one means.
//
// All NaNs are one value, and so are the two zeros: no operation can tell them apart. No value is
// ever denormal. A mask is all ones or all zeros. Ints are signed or not as the operation says.
#pragma once

#include "base/platform/compiler.h"

#include <stdbool.h>
#include <stdint.h>

typedef union lm_word {
    uint32_t u;
    int32_t i;
    float f;
} lm_word;

// LM_ANY appears only in the table: it stands for the type of the value that passes through.
typedef enum lm_type { LM_FLOAT, LM_INT, LM_MASK, LM_ANY } lm_type;

// Operations whose result at a point depends on their operands at that point alone.
// OP(NAME, name, operands, result type, operand type). op.c holds the definitions.
// clang-format off
#define LM_POINT_OPS(OP) LM_PLAIN_OPS(OP) LM_FUSED_OPS(OP)
#define LM_PLAIN_OPS(OP) \
    OP(NEG,        neg,        1, FLOAT, FLOAT) \
    OP(ABS,        abs,        1, FLOAT, FLOAT) \
    OP(SQUARE,     square,     1, FLOAT, FLOAT) \
    OP(SQRT,       sqrt,       1, FLOAT, FLOAT) \
    OP(FLOOR,      floor,      1, FLOAT, FLOAT) \
    OP(ROUND,      round,      1, FLOAT, FLOAT) /* halves go to the even side */ \
    OP(FRACT,      fract,      1, FLOAT, FLOAT) \
    OP(SIN,        sin,        1, FLOAT, FLOAT) \
    OP(COS,        cos,        1, FLOAT, FLOAT) \
    OP(ASIN,       asin,       1, FLOAT, FLOAT) \
    OP(ACOS,       acos,       1, FLOAT, FLOAT) \
    OP(EXP2,       exp2,       1, FLOAT, FLOAT) \
    OP(LOG2,       log2,       1, FLOAT, FLOAT) \
    OP(ADD,        add,        2, FLOAT, FLOAT) \
    OP(SUB,        sub,        2, FLOAT, FLOAT) \
    OP(MUL,        mul,        2, FLOAT, FLOAT) \
    OP(DIV,        div,        2, FLOAT, FLOAT) \
    OP(MOD,        mod,        2, FLOAT, FLOAT) /* a - b * floor(a / b) */ \
    OP(MIN,        min,        2, FLOAT, FLOAT) /* a NaN loses */ \
    OP(MAX,        max,        2, FLOAT, FLOAT) \
    OP(STEP,       step,       2, FLOAT, FLOAT) /* edge, x */ \
    OP(ATAN2,      atan2,      2, FLOAT, FLOAT) /* y, x */ \
    OP(LENGTH,     length,     2, FLOAT, FLOAT) /* sqrt(a * a + b * b) */ \
    OP(MIX,        mix,        3, FLOAT, FLOAT) \
    OP(SMOOTHSTEP, smoothstep, 3, FLOAT, FLOAT) /* edge, edge, x */ \
    OP(LT,         lt,         2, MASK,  FLOAT) \
    OP(LE,         le,         2, MASK,  FLOAT) \
    OP(EQ,         eq,         2, MASK,  FLOAT) \
    OP(NOT,        not,        1, MASK,  MASK) \
    OP(AND,        and,        2, MASK,  MASK) \
    OP(OR,         or,         2, MASK,  MASK) \
    OP(XOR,        xor,        2, MASK,  MASK) \
    OP(SELECT,     select,     3, ANY,   ANY)   /* mask, if true, if false */ \
    OP(IADD,       iadd,       2, INT,   INT)   /* ints wrap around */ \
    OP(ISUB,       isub,       2, INT,   INT) \
    OP(IMUL,       imul,       2, INT,   INT) \
    OP(IDIV,       idiv,       2, INT,   INT)   /* a / 0 is 0 */ \
    OP(UDIV,       udiv,       2, INT,   INT)   /* a / 0 is all ones */ \
    OP(IAND,       iand,       2, INT,   INT) \
    OP(IOR,        ior,        2, INT,   INT) \
    OP(IXOR,       ixor,       2, INT,   INT) \
    OP(SHL,        shl,        2, INT,   INT)   /* shifts use the low five bits of b */ \
    OP(ISHR,       ishr,       2, INT,   INT) \
    OP(USHR,       ushr,       2, INT,   INT) \
    OP(ILT,        ilt,        2, MASK,  INT) \
    OP(ULT,        ult,        2, MASK,  INT) \
    OP(IEQ,        ieq,        2, MASK,  INT) \
    OP(TO_INT,     to_int,     1, INT,   FLOAT) /* saturates; NaN is 0 */ \
    OP(TO_UINT,    to_uint,    1, INT,   FLOAT) \
    OP(TO_BITS,    to_bits,    1, INT,   FLOAT) \
    OP(TO_BYTE,    to_byte,    1, INT,   FLOAT) /* 0..1 to 0..255, clamped; NaN is 0 */ \
    OP(OPAQUE,     opaque,     3, INT,   INT)   /* a pixel from three bytes, red lowest */ \
    OP(FROM_INT,   from_int,   1, FLOAT, INT) \
    OP(FROM_UINT,  from_uint,  1, FLOAT, INT) \
    OP(FROM_BITS,  from_bits,  1, FLOAT, INT)

// These are on tapes and in no graph. eval/fuse.h explains.
#define LM_FUSED_OPS(OP) \
    OP(ADD_PRODUCT, add_product, 3, FLOAT, FLOAT) /* a + b * c */ \
    OP(SUB_PRODUCT, sub_product, 3, FLOAT, FLOAT) \
    OP(ADD_SQUARE,  add_square,  2, FLOAT, FLOAT) /* a + b * b */ \
    OP(SUB_SQUARE,  sub_square,  2, FLOAT, FLOAT) \
    OP(XORSHIFT,    xorshift,    2, INT,   INT)   /* a ^ a >> b, unsigned, as in a hash */ \
    OP(OVERLAP,     overlap,     3, FLOAT, FLOAT) /* max(c - |a - b|, 0), as in a smooth minimum */

// The rest, each of which an evaluator handles in its own way. graph.h describes them.
#define LM_OTHER_OPS(OP) \
    OP(CONST,      const,      0, ANY,   ANY) \
    OP(UNIFORM,    uniform,    0, ANY,   ANY) \
    OP(X,          x,          0, FLOAT, ANY) \
    OP(Y,          y,          0, FLOAT, ANY) \
    OP(DDX,        ddx,        1, FLOAT, FLOAT) /* right minus left, in this row of the quad */ \
    OP(DDY,        ddy,        1, FLOAT, FLOAT) /* top minus bottom, in this column */ \
    OP(READ,       read,       2, ANY,   INT)   /* index, table */ \
    OP(CALL,       call,       3, FLOAT, FLOAT) /* x, y, a path's table and part */ \
    OP(LOOKUP,     lookup,     3, ANY,   FLOAT) /* x, y, detail */ \
    OP(SAMPLE,     sample,     3, ANY,   ANY)   /* lookup, table, lm_sampling */ \
    OP(CHANNEL,    channel,    2, FLOAT, ANY)   /* sample, number */ \
    OP(LOOP,       loop,       2, MASK,  ANY)   /* enter, line; on a tape also the weight */ \
    OP(CARRY,      carry,      2, ANY,   ANY)   /* first value, loop */ \
    OP(NEXT,       next,       3, MASK,  ANY)   /* value, carry, the NEXT or LOOP before */ \
    OP(REPEAT,     repeat,     3, MASK,  ANY)   /* again, loop, the NEXT or LOOP before */ \
    OP(RESULT,     result,     2, ANY,   ANY)   /* value, repeat */ \
    OP(OUTPUT,     output,     2, ANY,   ANY)   /* value, slot */
// clang-format on

#define LM_OP_ENUMERATOR(NAME, ...) LM_OP_##NAME,
typedef enum lm_op {
    LM_POINT_OPS(LM_OP_ENUMERATOR) LM_OTHER_OPS(LM_OP_ENUMERATOR) LM_OP_COUNT
} lm_op;
#undef LM_OP_ENUMERATOR

enum { LM_PLAIN_OP_COUNT = LM_OP_ADD_PRODUCT, LM_POINT_OP_COUNT = LM_OP_CONST };

typedef struct lm_op_info {
    const char *name;
    uint8_t arity;
    uint8_t type, operand_type; // lm_type
} lm_op_info;

LM_EXPORTED extern const lm_op_info lm_ops[LM_OP_COUNT];

static inline bool lm_is_point_op(lm_op op) { return op < (lm_op)LM_POINT_OP_COUNT; }

// The definition of a point operation, which every kernel equals. Denormals must be flushed.
LM_EXPORTED lm_word lm_op_apply(lm_op op, lm_word a, lm_word b, lm_word c);

// The one bit pattern that stands for a float: for any NaN, either zero, or a denormal.
static inline lm_word lm_float_word(float value) {
    lm_word word = {.f = value};
    uint32_t magnitude = word.u & 0x7fffffffu;
    if (magnitude < 0x00800000u) word.u = 0;
    if (magnitude > 0x7f800000u) word.u = 0x7fc00000u;
    return word;
}

static inline lm_word lm_mask_word(bool value) { return (lm_word){.i = value ? -1 : 0}; }
