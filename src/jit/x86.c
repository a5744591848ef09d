// Encoding x86-64 instructions, as volume 2 of Intel's Software Developer's Manual gives them.
#include "jit/x86.h"

#include <string.h>

enum { LONGEST = 16, MASK_REGISTER = 1 };
enum { NO_PREFIX, PREFIX_66, PREFIX_F3 };
enum { MAP_0F = 1, MAP_0F38, MAP_0F3A };

typedef struct encoding {
    uint8_t prefix, map, opcode;
    bool has_immediate;
    uint8_t immediate;
} encoding;

// clang-format off
#define FLOATS(opcode)            {NO_PREFIX, MAP_0F,   opcode, false, 0}
#define INTS(opcode)              {PREFIX_66, MAP_0F,   opcode, false, 0}
#define IN_0F38(opcode)           {PREFIX_66, MAP_0F38, opcode, false, 0}
#define VARIANT(opcode, variant)  {PREFIX_66, MAP_0F3A, opcode, true, variant}
#define COMPARISON(predicate)     {NO_PREFIX, MAP_0F,   0xc2,   true, predicate}
#define WITH_F3(opcode)           {PREFIX_F3, MAP_0F,   opcode, false, 0}

static const encoding encodings[LM_MICRO_READ] = {
    [LM_MICRO_ADD]          = FLOATS(0x58),      [LM_MICRO_SUBTRACT]     = FLOATS(0x5c),
    [LM_MICRO_MULTIPLY]     = FLOATS(0x59),      [LM_MICRO_DIVIDE]       = FLOATS(0x5e),
    [LM_MICRO_ROOT]         = FLOATS(0x51),      [LM_MICRO_PERMUTE]      = IN_0F38(0x16),
    [LM_MICRO_ROUND_DOWN]   = VARIANT(0x08, 9),  [LM_MICRO_ROUND_EVEN]   = VARIANT(0x08, 8),
    [LM_MICRO_LOWER]        = FLOATS(0x5d),      [LM_MICRO_HIGHER]       = FLOATS(0x5f),
    [LM_MICRO_LEAST]        = VARIANT(0x50, 4),  [LM_MICRO_GREATEST]     = VARIANT(0x50, 5),
    [LM_MICRO_LESS]         = COMPARISON(0x11),  [LM_MICRO_LESS_EQUAL]   = COMPARISON(0x12),
    [LM_MICRO_EQUAL]        = COMPARISON(0x00),  [LM_MICRO_EITHER_NAN]   = COMPARISON(0x03),
    [LM_MICRO_INT_GREATER]  = INTS(0x66),        [LM_MICRO_INT_EQUAL]    = INTS(0x76),
    [LM_MICRO_AND]          = FLOATS(0x54),      [LM_MICRO_AND_NOT]      = FLOATS(0x55),
    [LM_MICRO_OR]           = FLOATS(0x56),      [LM_MICRO_XOR]          = FLOATS(0x57),
    [LM_MICRO_INT_ADD]      = INTS(0xfe),        [LM_MICRO_INT_SUBTRACT] = INTS(0xfa),
    [LM_MICRO_INT_LOWER]    = IN_0F38(0x39),     [LM_MICRO_INT_HIGHER]   = IN_0F38(0x3d),
    [LM_MICRO_INT_MULTIPLY] = IN_0F38(0x40),     [LM_MICRO_SHIFT_LEFT]   = IN_0F38(0x47),
    [LM_MICRO_SHIFT_RIGHT]  = IN_0F38(0x45),     [LM_MICRO_SHIFT_RIGHT_SIGNED] = IN_0F38(0x46),
    [LM_MICRO_TO_INT]       = WITH_F3(0x5b),     [LM_MICRO_FROM_INT]     = FLOATS(0x5b),
    [LM_MICRO_EVEN_LANES]   = WITH_F3(0x12),     [LM_MICRO_ODD_LANES]    = WITH_F3(0x16),
};

static const encoding vmovups = FLOATS(0x10), vmovups_to_memory = FLOATS(0x11),
                      vmovaps = FLOATS(0x28), vbroadcastss = IN_0F38(0x18), vtestps = IN_0F38(0x0e),
                      vptestmd = IN_0F38(0x27), vfmadd132ps = IN_0F38(0x98), vfmadd231ps = IN_0F38(0xb8),
                      vpmovm2d = {PREFIX_F3, MAP_0F38, 0x38, false, 0};
// clang-format on

void lm_x86_bytes(lm_assembler *a, const void *bytes, size_t count) {
    a->failed = a->failed || !LM_RESERVE(a->bytes, a->bytes.count + count);
    if (a->failed || count == 0) return;
    memcpy(a->bytes.items + a->bytes.count, bytes, count);
    a->bytes.count += count;
}

// One instruction, as it is put together.
typedef struct instruction {
    uint8_t bytes[LONGEST];
    size_t length;
} instruction;

static void put(instruction *i, int byte) { i->bytes[i->length++] = (uint8_t)byte; }

static void put_32(instruction *i, int32_t value) {
    memcpy(i->bytes + i->length, &value, sizeof value);
    i->length += sizeof value;
}

static void finish(lm_assembler *a, const instruction *i) {
    a->failed = a->failed || !LM_RESERVE(a->bytes, a->bytes.count + LONGEST);
    if (a->failed) return;
    memcpy(a->bytes.items + a->bytes.count, i->bytes, LONGEST);
    a->bytes.count += i->length;
}

// A short offset counts in `unit` bytes. No lm_gpr is one of the bases that need a SIB byte.
static void put_operands(instruction *i, int reg, lm_location other, int32_t unit) {
    int fields = (reg & 7) << 3 | (other.number & 7);
    int32_t units = other.offset / unit;
    if (other.kind == LM_IN_REGISTER) {
        put(i, 0xc0 | fields);
    } else if (other.kind == LM_IN_TABLE) {
        put(i, (reg & 7) << 3 | 4);
        put(i, 0x80 | (other.number & 7));
    } else if (other.offset % unit == 0 && units >= INT8_MIN && units <= INT8_MAX) {
        put(i, 0x40 | fields);
        put(i, units);
    } else {
        put(i, 0x80 | fields);
        put_32(i, other.offset);
    }
}

// Bit `bit` of a register's number, inverted and moved to `to`.
static int extension(int number, int bit, int to) { return (~number >> bit & 1) << to; }

static void put_vex(instruction *i, encoding e, int reg, int first, lm_location other) {
    int last = (~first & 15) << 3 | 4 | e.prefix;
    if (e.map == MAP_0F && other.number < 8) {
        put(i, 0xc5);
        put(i, extension(reg, 3, 7) | last);
    } else {
        put(i, 0xc4);
        put(i, extension(reg, 3, 7) | 0x40 | extension(other.number, 3, 5) | e.map);
        put(i, last);
    }
}

static void put_evex(instruction *i, encoding e, int reg, int first, lm_location other,
                     int options) {
    put(i, 0x62);
    put(i, extension(reg, 3, 7) | extension(other.number, 4, 6) | extension(other.number, 3, 5) |
               extension(reg, 4, 4) | e.map);
    put(i, (~first & 15) << 3 | 4 | e.prefix);
    put(i, 0x40 | extension(first, 4, 3) | options);
}

static void emit(lm_assembler *a, encoding e, int reg, int first, lm_location other) {
    enum { BROADCASTS = 0x10 };
    instruction i = {{0}, 0};
    bool is_word = other.kind == LM_IN_WORD;
    bool is_broadcast = e.map == vbroadcastss.map && e.opcode == vbroadcastss.opcode;
    first = first < 0 ? 0 : first;
    if (a->width == 8)
        put_vex(&i, e, reg, first, other);
    else
        put_evex(&i, e, reg, first, other, is_word && !is_broadcast ? BROADCASTS : 0);
    put(&i, e.opcode);
    put_operands(&i, reg, other, a->width == 8 ? 1 : is_word ? 4 : 64);
    if (e.has_immediate) put(&i, e.immediate);
    finish(a, &i);
}

void lm_x86_load(lm_assembler *a, int to, lm_location from) {
    if (from.kind == LM_IN_REGISTER && from.number == to) return;
    emit(a,
         from.kind == LM_IN_REGISTER ? vmovaps
         : from.kind == LM_IN_MEMORY ? vmovups
                                     : vbroadcastss,
         to, -1, from);
}

void lm_x86_store(lm_assembler *a, lm_location to, int from) {
    emit(a, vmovups_to_memory, from, -1, to);
}

static bool is_shift(lm_micro_op op) {
    return op >= LM_MICRO_SHIFT_LEFT && op <= LM_MICRO_SHIFT_RIGHT_SIGNED;
}

bool lm_x86_takes(const lm_assembler *a, lm_micro_op op, bool has_first, lm_location second) {
    if (a->width == 8) return second.kind == LM_IN_MEMORY && (has_first || !is_shift(op));
    return second.kind == LM_IN_MEMORY || (op != LM_MICRO_EVEN_LANES && op != LM_MICRO_ODD_LANES);
}

static bool is_in(lm_location location, int reg) {
    return location.kind == LM_IN_REGISTER && location.number == reg;
}

// These instructions overwrite one of their operands.
static void emit_fused(lm_assembler *a, int to, int first, lm_location second, int third) {
    if (to == first) {
        emit(a, vfmadd132ps, to, third, second);
    } else if (is_in(second, to)) {
        emit(a, vfmadd132ps, to, third, lm_register(first));
    } else {
        lm_x86_load(a, to, lm_register(third));
        emit(a, vfmadd231ps, to, first, second);
    }
}

// VPTERNLOGD takes the truth table of its three operands, whose own tables are A, B and C.
static void emit_choice(lm_assembler *a, int to, int no, lm_location yes, int mask) {
    enum { A = 0xf0, B = 0xcc, C = 0xaa };
    if (a->width == 8) {
        emit(a, (encoding)VARIANT(0x4a, (uint8_t)(mask << 4)), to, no, yes);
    } else if (to == no) {
        emit(a, (encoding)VARIANT(0x25, (B & C) | (~B & A)), to, mask, yes);
    } else if (is_in(yes, to)) {
        emit(a, (encoding)VARIANT(0x25, (B & A) | (~B & C)), to, mask, lm_register(no));
    } else {
        lm_x86_load(a, to, lm_register(mask));
        emit(a, (encoding)VARIANT(0x25, (A & C) | (~A & B)), to, no, yes);
    }
}

void lm_x86_compute(lm_assembler *a, lm_micro_op op, int to, int first, lm_location second,
                    int third, uint32_t data) {
    if (op == LM_MICRO_COPY) {
        lm_x86_load(a, to, second);
    } else if (op == LM_MICRO_FUSED) {
        emit_fused(a, to, first, second, third);
    } else if (op == LM_MICRO_CHOOSE) {
        emit_choice(a, to, first, second, third);
    } else if (is_shift(op) && first < 0) {
        int kind = op == LM_MICRO_SHIFT_LEFT ? 6 : op == LM_MICRO_SHIFT_RIGHT ? 2 : 4;
        emit(a, (encoding){PREFIX_66, MAP_0F, 0x72, true, (uint8_t)data}, kind, to, second);
    } else if (a->width == 16 && op >= LM_MICRO_LESS && op <= LM_MICRO_INT_EQUAL) {
        emit(a, encodings[op], MASK_REGISTER, first, second);
        emit(a, vpmovm2d, to, -1, lm_register(MASK_REGISTER));
    } else {
        emit(a, encodings[op], to, first, second);
    }
}

static void gather_16(lm_assembler *a, int to, int indices) {
    static const uint8_t fill_mask[] = {0xc5, 0xfc, 0x46, 0xc8}; // KXNORW k1, k0, k0
    int own = lm_x86_registers(a->width);
    lm_x86_bytes(a, fill_mask, sizeof fill_mask);
    emit(a, encodings[LM_MICRO_XOR], own, own, lm_register(own));
    instruction i = {{0}, 0};
    put_evex(&i, (encoding)IN_0F38(0x90), own, indices & 16, lm_register((indices & 8) << 1),
             MASK_REGISTER);
    put(&i, 0x90); // VPGATHERDD
    put(&i, (own & 7) << 3 | 4);
    put(&i, 0x80 | (indices & 7) << 3 | LM_RCX);
    finish(a, &i);
    lm_x86_load(a, to, lm_register(own));
}

// Plain loads are quicker than AVX2's gather on AMD's processors, and on those of Intel's whose
// microcode guards against Downfall.
static void gather_8(lm_assembler *a, int to, int indices, lm_location scratch) {
    int own = lm_x86_registers(a->width);
    lm_x86_store(a, scratch, indices);
    for (int lane = 0; lane < 8; lane++, scratch.offset += 4) {
        instruction i = {{LM_X86_LOAD}, 1};
        put_operands(&i, LM_RAX, scratch, 1);
        finish(a, &i);
        lm_x86_load(a, lane ? own : to, (lm_location){LM_IN_TABLE, LM_RCX, 0});
        if (lane) emit(a, (encoding)VARIANT(0x0c, (uint8_t)(1 << lane)), to, to, lm_register(own));
    }
}

void lm_x86_gather(lm_assembler *a, int to, int indices, lm_location scratch) {
    if (a->width == 8)
        gather_8(a, to, indices, scratch);
    else
        gather_16(a, to, indices);
}

void lm_x86_read_near(lm_assembler *a, int to, int offsets, int first) {
    enum { LENGTH_256 = 4, LENGTH_512 = 0x40 };
    const encoding vmovd = INTS(0x7e);
    instruction i = {{0}, 0};
    if (a->width == 8)
        put_vex(&i, vmovd, first, 0, lm_register(LM_RAX));
    else
        put_evex(&i, vmovd, first, 0, lm_register(LM_RAX), 0);
    i.bytes[i.length - 1] ^= a->width == 8 ? LENGTH_256 : LENGTH_512;
    put(&i, vmovd.opcode);
    put_operands(&i, first, lm_register(LM_RAX), 1);
    finish(a, &i);
    emit(a, encodings[LM_MICRO_PERMUTE], to, offsets, (lm_location){LM_IN_TABLE, LM_RCX, 0});
}

void lm_x86_test(lm_assembler *a, int mask) {
    static const uint8_t test_mask[] = {0xc5, 0xf8, 0x98, 0xc9}; // KORTESTW k1, k1
    if (a->width == 8) {
        emit(a, vtestps, mask, -1, lm_register(mask));
    } else {
        emit(a, vptestmd, MASK_REGISTER, mask, lm_register(mask));
        lm_x86_bytes(a, test_mask, sizeof test_mask);
    }
}

static instruction wide_instruction(int opcode, int reg, lm_location other) {
    instruction i = {{(uint8_t)(0x48 | reg >> 3 << 2 | other.number >> 3), (uint8_t)opcode}, 2};
    put_operands(&i, reg, other, 1);
    return i;
}

void lm_x86_integer(lm_assembler *a, lm_x86_op op, lm_gpr reg, lm_location other) {
    instruction i = wide_instruction((int)op, (int)reg, other);
    finish(a, &i);
}

void lm_x86_subtract(lm_assembler *a, lm_location from, uint32_t amount) {
    instruction i = wide_instruction(0x81, 5, from);
    put_32(&i, (int32_t)amount);
    finish(a, &i);
}

void lm_x86_prefetch(lm_assembler *a, lm_location location) {
    instruction i = {{(uint8_t)(0x40 | location.number >> 3), 0x0f, 0x0d}, 3};
    put_operands(&i, 1, location, 1);
    finish(a, &i);
}

void lm_x86_find_start(lm_assembler *a, lm_gpr to) {
    instruction i = {{(uint8_t)(0x48 | to >> 3 << 2), LM_X86_ADDRESS, (uint8_t)((to & 7) << 3 | 5)},
                     3};
    put_32(&i, -(int32_t)(a->bytes.count + 7));
    finish(a, &i);
}

void lm_x86_mark_entry(lm_assembler *a) {
    static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa};
    lm_x86_bytes(a, endbr64, sizeof endbr64);
}

void lm_x86_return(lm_assembler *a, bool value) {
    const uint8_t bytes[] = {0xb8, value, 0, 0, 0, 0xc5, 0xf8, 0x77, 0xc3}; // MOV, VZEROUPPER, RET
    lm_x86_bytes(a, bytes, sizeof bytes);
}

size_t lm_x86_jump(lm_assembler *a, lm_x86_condition condition) {
    instruction i = condition ? (instruction){{0x0f, (uint8_t)(0x80 | condition)}, 2}
                              : (instruction){{0xe9}, 1};
    put_32(&i, 0);
    finish(a, &i);
    return a->bytes.count;
}

static void aim(lm_assembler *a, size_t jump, size_t to) {
    int32_t distance = (int32_t)to - (int32_t)jump;
    if (!a->failed) memcpy(a->bytes.items + jump - sizeof distance, &distance, sizeof distance);
}

void lm_x86_land(lm_assembler *a, size_t jump) { aim(a, jump, a->bytes.count); }

void lm_x86_jump_back(lm_assembler *a, lm_x86_condition condition, size_t to) {
    aim(a, lm_x86_jump(a, condition), to);
}
