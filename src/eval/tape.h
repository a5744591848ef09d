// A tape is a graph in the order of evaluation, with its constants written into the instructions.
#pragma once

#include "graph/graph.h"

// Intervals are taken over 16 boxes at once, and points in up to 16 rows of 16.
enum { LM_LANES = 16, LM_ROWS = 16 };

typedef uint16_t lm_lanes; // a bit for each lane

#define EACH_LANE(lane, lanes)                                                 \
    for (unsigned lane##s_left = (lanes), lane;                                \
         lane##s_left && (lane = (unsigned)__builtin_ctz(lane##s_left), true); \
         lane##s_left &= lane##s_left - 1)

// An instruction has this flag if a nest of `min` and `max` lies below it, through operations that
// can pass on what their users see of them. kernel/narrow.h explains.
enum { LM_NARROWS = 1 << 6 };

// An instruction has this flag if intervals proved its operands ordinary wherever the tape is used,
// so that its special cases cannot arise. LM_ORDINARY_OPS in kernel/point.h has the conditions.
enum { LM_ORDINARY = 1 << 7 };

typedef struct lm_instr {
    uint8_t op, type;
    uint8_t flags;    // those two, and two bits for each operand: its axes, or 0 if it is immediate
    uint8_t axes;     // LM_ON_X and LM_ON_Y: what it may depend on. Only an OUTPUT can have none.
    uint32_t args[3]; // each an index or an immediate value; those unused are immediate
} lm_instr;

// The OUTPUTs come last. A loop reads LOOP, its CARRYs, the body, its NEXTs, REPEAT, its RESULTs.
typedef struct lm_tape {
    const lm_instr *instrs;
    uint32_t length;
} lm_tape;

// What READ reads, which is at least one word, or the path that CALL measures.
typedef struct lm_table_data {
    const uint32_t *words;
    uint32_t count;
    float reach; // CALL clamps the distance to this size; INFINITY until lm_limit_reaches
    const struct lm_edge_tree *path;
    uint32_t planes_before;          // so many tables just before it are planes of the same texture
    const struct lm_flat_runs *flat; // or NULL
} lm_table_data;

// Where a table's words are known to be equal. Its first words are cut into bands, and for each,
// `ends` tells how far the word at its start repeats, or is 0.
typedef struct lm_flat_runs {
    uint32_t band_words, band_count;
    uint32_t *ends;
} lm_flat_runs;

static inline unsigned lm_operand_axes(const lm_instr *instr, int arg) {
    return instr->flags >> 2 * arg & LM_ON_POINT;
}

static inline bool lm_is_immediate(const lm_instr *instr, int arg) {
    return !lm_operand_axes(instr, arg);
}

// Whether its axes are its own, and not only those of its operands.
static inline bool lm_is_source(const lm_instr *instr) {
    return instr->op == LM_OP_X || instr->op == LM_OP_Y || instr->op == LM_OP_LOOP;
}

static inline const lm_instr *lm_last_output(lm_tape tape) { return &tape.instrs[tape.length - 1]; }

// What any of the outputs may depend on.
static inline uint8_t lm_output_axes(lm_tape tape) {
    uint8_t axes = 0;
    for (uint32_t at = tape.length; at-- > 0 && tape.instrs[at].op == LM_OP_OUTPUT;)
        axes |= tape.instrs[at].axes;
    return axes;
}

static inline bool lm_gets_window(const lm_instr *instrs, const lm_instr *user, int arg) {
    return !lm_is_immediate(user, arg) && instrs[user->args[arg]].flags & LM_NARROWS;
}
