// Pruning: which lanes get a tape of their own, and the memory for it.
#include "eval/prune.h"

#include "base/platform/memory.h"

#include <math.h>
#include <stdlib.h>

void lm_pruner_free(lm_pruner *pruner) {
    lm_free_aligned(pruner->findings.intervals);
    pruner->findings.intervals = NULL;
    pruner->capacity = 0;
}

void lm_pruned_free(lm_pruned *pruned) {
    free(pruned->instrs.items);
    *pruned = (lm_pruned){0};
}

static bool reserve(lm_pruner *pruner, size_t length) {
    if (length <= pruner->capacity) return true;
    lm_pruner_free(pruner);
    size_t capacity = length + length / 2;
    lm_findings *f = &pruner->findings;
    f->intervals = lm_allocate_aligned(capacity * (2 * sizeof(lm_interval) + sizeof(lm_verdict)));
    if (!f->intervals) return false;
    f->windows = f->intervals + capacity;
    f->verdicts = (lm_verdict *)(f->windows + capacity);
    pruner->capacity = capacity;
    return true;
}

bool lm_evaluate_intervals(lm_pruner *pruner, lm_tape tape, const lm_boxes *boxes, lm_lanes lanes) {
    if (!reserve(pruner, tape.length)) return false;
    pruner->kernels->evaluate_intervals(tape, pruner->tables, boxes, lanes,
                                        pruner->findings.intervals, pruner->findings.verdicts);
    return true;
}

static uint64_t saving(const lm_survey *survey, unsigned lane, lm_lanes alike) {
    return (uint64_t)(survey->whole_cost - survey->costs[lane]) *
           (unsigned)__builtin_popcount(alike);
}

// A tape that saves little is not worth its own machine code. A tape for single blocks must also
// save more than writing it costs, which is about three additions on a block for each instruction.
static bool pays(const lm_survey *survey, lm_tape tape, unsigned lane, lm_lanes alike, lm_use use) {
    uint32_t length = survey->lengths[lane];
    if (use == LM_AT_ANY_COST) return true;
    if (length > tape.length - tape.length / 16) return false;
    if (length > tape.length / 2 &&
        survey->costs[lane] > survey->whole_cost - survey->whole_cost / 8)
        return false;
    return use == LM_FOR_MORE || length == 1 || saving(survey, lane, alike) >= 3 * (uint64_t)length;
}

bool lm_prune(lm_pruner *pruner, lm_tape tape, lm_lanes lanes, lm_use use, lm_pruned *pruned) {
    for (uint32_t at = tape.length; at-- > 0 && tape.instrs[at].op == LM_OP_OUTPUT;)
        pruner->findings.verdicts[at] = (lm_verdict){.needed = lanes};
    lm_survey survey;
    pruner->kernels->survey(tape, &pruner->findings, &survey);

    // Lanes that decided alike share a tape, and one that would not pay is not written.
    lm_lanes written = 0, unchanged = 0;
    size_t total = 0;
    pruned->saved = 0;
    for (lm_lanes left = lanes, alike; left; left &= (lm_lanes)~alike) {
        unsigned lane = (unsigned)__builtin_ctz(left);
        alike = pruned->alike[lane] = lanes & (lm_lanes)~survey.differs[lane];
        if (!pays(&survey, tape, lane, alike, use)) {
            unchanged |= alike;
        } else {
            written |= (lm_lanes)(1u << lane);
            total += survey.lengths[lane];
            pruned->saved += saving(&survey, lane, alike);
        }
    }
    pruned->written = total;
    if (!LM_RESERVE(pruned->instrs, total)) return false;

    lm_instr *tapes[LM_LANES], *next = pruned->instrs.items;
    EACH_LANE (lane, unchanged) pruned->tapes[lane] = tape, pruned->alike[lane] = unchanged;
    EACH_LANE (lane, written) {
        EACH_LANE (twin, pruned->alike[lane]) {
            pruned->tapes[twin] = (lm_tape){next, survey.lengths[lane]};
            pruned->alike[twin] = pruned->alike[lane];
        }
        tapes[lane] = next;
        next += survey.lengths[lane];
    }
    if (written) pruner->kernels->write_tapes(tape, &pruner->findings, written, tapes);
    return true;
}

static bool measures_path(const lm_instr *instr) {
    return instr->op == LM_OP_CALL && lm_called_part(instr->args[2]) == LM_PATH_DISTANCE;
}

// False if the tape measures no path.
static bool set_reaches(lm_tape tape, lm_table_data *tables, float reach) {
    bool has_path = false;
    for (const lm_instr *instr = tape.instrs; instr < tape.instrs + tape.length; instr++)
        if (measures_path(instr))
            tables[lm_called_table(instr->args[2])].reach = reach, has_path = true;
    return has_path;
}

bool lm_limit_reaches(lm_pruner *pruner, lm_table_data *tables, const lm_boxes *boxes,
                      lm_tape *tape, lm_pruned *pruned) {
    lm_tape whole = *tape;
    if (!set_reaches(whole, tables, INFINITY)) return true;
    if (!lm_evaluate_intervals(pruner, whole, boxes, 1) ||
        !lm_prune(pruner, whole, 1, LM_AT_ANY_COST, pruned))
        return false;
    *tape = pruned->tapes[0];
    set_reaches(whole, tables, 0);
    for (uint32_t at = 0; at < whole.length; at++) {
        const lm_verdict *v = &pruner->findings.verdicts[at];
        if (!measures_path(&whole.instrs[at]) || !(lm_lanes_computing(v) & 1)) continue;
        const lm_interval *window = &pruner->findings.windows[at];
        float *reach = &tables[lm_called_table(whole.instrs[at].args[2])].reach;
        *reach = (v->exact | v->nan) & 1
                     ? INFINITY
                     : fmaxf(*reach, fmaxf(fabsf(window->low[0].f), fabsf(window->high[0].f)));
    }
    return true;
}
