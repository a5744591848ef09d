// Encoding x86-64 instructions, with vectors in AVX2 or AVX-512.
#pragma once

#include "jit/micro.h"

typedef enum lm_gpr {
    LM_RAX = 0,
    LM_RCX = 1,
    LM_RDX = 2,
    LM_RSI = 6,
    LM_RDI = 7,
    LM_R8,
    LM_R9,
    LM_R10,
    LM_R11,
} lm_gpr;

typedef enum lm_location_kind {
    LM_IN_REGISTER,
    LM_IN_MEMORY,
    LM_IN_WORD,  // of memory, to be broadcast
    LM_IN_TABLE, // at the word that RAX indexes
} lm_location_kind;

// A register or an address.
typedef struct lm_location {
    uint8_t kind;
    uint8_t number; // of the register, or of an address's base
    int32_t offset;
} lm_location;

static inline lm_location lm_register(int number) {
    return (lm_location){LM_IN_REGISTER, (uint8_t)number, 0};
}
static inline lm_location lm_memory(lm_gpr base, size_t offset) {
    return (lm_location){LM_IN_MEMORY, (uint8_t)base, (int32_t)offset};
}

// The first failure sticks.
typedef struct lm_assembler {
    int width; // of a vector: 8 or 16
    LM_ARRAY(uint8_t) bytes;
    bool failed;
} lm_assembler;

// How many vector registers callers may use. The one after them is the assembler's own.
static inline int lm_x86_registers(int width) { return 2 * width - 1; }

void lm_x86_bytes(lm_assembler *a, const void *bytes, size_t count);

// ---- Vectors ----

void lm_x86_load(lm_assembler *a, int to, lm_location from);
void lm_x86_store(lm_assembler *a, lm_location to, int from);
// Whether a micro-op can take its second operand from there.
bool lm_x86_takes(const lm_assembler *a, lm_micro_op op, bool has_first, lm_location second);
// `first` and `third` are registers, or -1. The result may take any operand's register.
void lm_x86_compute(lm_assembler *a, lm_micro_op op, int to, int first, lm_location second,
                    int third, uint32_t data);
// Reads words at the address in RCX. It uses RAX, and a vector of memory at `scratch`.
void lm_x86_gather(lm_assembler *a, int to, int indices, lm_location scratch);
// Permutes the vector of words that starts at the index in the first lane of `first`. It uses RAX.
void lm_x86_read_near(lm_assembler *a, int to, int offsets, int first);
// Sets the zero flag unless some lane of a mask is true.
void lm_x86_test(lm_assembler *a, int mask);

// ---- 64-bit integers and jumps ----

typedef enum lm_x86_op {
    LM_X86_ADD = 0x03,
    LM_X86_CLEAR = 0x33, // XOR
    LM_X86_COMPARE = 0x3b,
    LM_X86_STORE = 0x89,
    LM_X86_LOAD = 0x8b,
    LM_X86_ADDRESS = 0x8d,
} lm_x86_op;

typedef enum lm_x86_condition {
    LM_X86_ALWAYS,
    LM_X86_IF_BELOW = 2,
    LM_X86_IF_ZERO = 4,
    LM_X86_UNLESS_ZERO = 5,
} lm_x86_condition;

void lm_x86_integer(lm_assembler *a, lm_x86_op op, lm_gpr reg, lm_location other);
void lm_x86_subtract(lm_assembler *a, lm_location from, uint32_t amount);
void lm_x86_prefetch(lm_assembler *a, lm_location location);
// Loads the address of the assembler's first byte.
void lm_x86_find_start(lm_assembler *a, lm_gpr to);
// For processors that check where an indirect call arrives.
void lm_x86_mark_entry(lm_assembler *a);
void lm_x86_return(lm_assembler *a, bool value);

void lm_x86_jump_back(lm_assembler *a, lm_x86_condition condition, size_t to);
// Returns what lm_x86_land takes, which makes the jump arrive at the next instruction.
size_t lm_x86_jump(lm_assembler *a, lm_x86_condition condition);
void lm_x86_land(lm_assembler *a, size_t jump);
