// The SIMD kernels. They are written once, in kernel/, and built for each instruction set.
// Denormals must be flushed around every call.
#pragma once

#include "base/platform/compiler.h"
#include "eval/channels.h"
#include "eval/pixels.h"
#include "eval/plan.h"

#include <stdalign.h>

// One box in each lane, edges included.
typedef struct lm_boxes {
    alignas(64) float x_low[LM_LANES], x_high[LM_LANES], y_low[LM_LANES], y_high[LM_LANES];
} lm_boxes;

// An instruction's interval in each lane: of floats, or of signed ints. A mask is -1 or 0.
// The ends enclose every value other than NaN, and are never NaN themselves.
typedef struct lm_interval {
    alignas(64) lm_word low[LM_LANES], high[LM_LANES];
} lm_interval;

// A float is *tame* if it is a number of at most this size. No rule overflows on tame operands,
// short of dividing by them.
#define LM_TAME_SIZE 0x1p40f

// What the intervals decided about an instruction.
typedef struct lm_verdict {
    // It equals this operand all over the box. At most one of the three holds in a lane.
    alignas(16) lm_lanes takes[3];
    lm_lanes constant; // it equals `low` all over the box
    // These two start out clear, and are the pruner's to fill in.
    lm_lanes needed;
    lm_lanes exact;   // some user needs it, and gave it no window
    lm_lanes nan;     // it may be NaN
    bool is_tame;     // in every lane
    bool is_ordinary; // the pruner has just proved it LM_ORDINARY
} lm_verdict;

// The lanes whose tapes hold the instruction.
static inline lm_lanes lm_lanes_computing(const lm_verdict *v) {
    return v->needed & (lm_lanes) ~(v->constant | v->takes[0] | v->takes[1] | v->takes[2]);
}

static inline lm_lanes lm_lanes_needing(const lm_verdict *v, int arg) {
    return lm_lanes_computing(v) | (v->needed & v->takes[arg] & (lm_lanes)~v->constant);
}

// What is known about each instruction of a tape.
typedef struct lm_findings {
    lm_interval *intervals, *windows;
    lm_verdict *verdicts;
} lm_findings;

// What each lane's shortened tape would be like.
typedef struct lm_survey {
    alignas(64) uint32_t lengths[LM_LANES]; // of each lane's tape
    uint32_t costs[LM_LANES];   // of running it on a block, as far as that can be foreseen
    uint32_t differs[LM_LANES]; // the lanes whose tapes are not the same as this one's
    uint32_t whole_cost;
} lm_survey;

// Where an output goes: the block's row r starts at `words + r * stride` bytes.
typedef struct lm_target {
    void *words;
    ptrdiff_t stride;
} lm_target;

// A plan's run on one block of points, whose x and y are in their registers. It computes rows up to
// a multiple of LM_MAX_CHAIN_ROWS, which must all hold points, and writes only `rows`.
typedef struct lm_run {
    const lm_plan *plan;
    const lm_table_data *tables;
    const lm_target *targets;
    int rows; // even
    uint32_t max_steps;
    uint32_t endless_line; // set when the run fails: the line of the loop that took the most steps
} lm_run;

typedef struct lm_kernels {
    const char *name;
    // Fills in an interval and a verdict for each instruction, at least in the given lanes.
    void (*evaluate_intervals)(lm_tape tape, const lm_table_data *tables, const lm_boxes *boxes,
                               lm_lanes lanes, lm_interval *intervals, lm_verdict *verdicts);
    // After `evaluate_intervals`, and with the outputs marked as needed: finds what else is.
    void (*survey)(lm_tape tape, const lm_findings *findings, lm_survey *survey);
    // After `survey`: writes the tapes of some lanes. It uses up the intervals and the pointers.
    void (*write_tapes)(lm_tape tape, const lm_findings *findings, lm_lanes lanes,
                        lm_instr *tapes[LM_LANES]);
    // False if a point's loops took more than `max_steps` steps.
    bool (*run)(lm_run *run);
    // Gives each of `rows` rows `width` copies of its word. The words are `word_stride` apart.
    void (*fill)(lm_target target, int width, int rows, const uint32_t *words, size_t word_stride);
    // Fills a narrow register with the centres of an even `count` of pixels, each plus `offset`.
    void (*set_centres)(void *to, int first, int count, float offset);
    // What CALL gives at one point.
    float (*measure_path)(const struct lm_edge_tree *path, lm_path_part part, float x, float y);
    // The bits are those of paintOver and the blend modes in shape/library.frag. LM_BLEND_COPY
    // writes whole vectors.
    void (*blend)(const lm_colors *colors, const lm_ink *ink);
    // To and from a format with a byte for each channel. With `keeps`, a pixel that has not changed
    // since `unpack` keeps its bytes, even if they are no valid colour. `unpack` writes whole
    // vectors, and says whether all is opaque.
    void (*pack)(const lm_colors *colors, lm_target pixels, limn_format format, bool keeps);
    bool (*unpack)(const lm_colors *colors, lm_target pixels, limn_format format);
    void (*search_channels)(lm_channel_search *search);
} lm_kernels;

// The sets that this processor can run, best first. Returns NULL past the last one.
LM_EXPORTED const lm_kernels *lm_kernels_at(size_t index);
// The set of that name, or the best for NULL.
const lm_kernels *lm_kernels_find(const char *name, limn_error *error);
