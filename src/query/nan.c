// Finding where a field is NaN. Intervals tell only that a value may be NaN, so samples decide.
#include "query/nan.h"

#include "base/error.h"
#include "query/cells.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 48, POINTS = SIDE * SIDE };

typedef struct survey {
    limn_vec2 points[POINTS];
    float values[POINTS];
} survey;

static bool may_have_nan(const lm_field_sampler *sampler, lm_tape tape) {
    for (uint32_t i = 0; i < tape.length; i++)
        if (sampler->pruner.findings.verdicts[i].nan) return true;
    return false;
}

static bool is_nan(float value, float marker) { return isnan(value) || value == marker; }

// The offsets keep the grid off the axes and the diagonals.
static void lay_grid(survey *s, limn_bounds box) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            s->points[row * SIDE + column] =
                (limn_vec2){(float)(box.x0 + ((double)box.x1 - box.x0) * (column + M_1_PI) / SIDE),
                            (float)(box.y0 + ((double)box.y1 - box.y0) * (row + M_LN2) / SIDE)};
}

// An area is four samples in a square.
static void pick_place(const survey *s, float marker, lm_nan *nan) {
    int least = 2 * POINTS;
    for (int i = 0; i + SIDE + 1 < POINTS; i++) {
        const float *v = s->values + i;
        int x = i % SIDE - SIDE / 2, y = i / SIDE - SIDE / 2;
        if (i % SIDE == SIDE - 1 || x * x + y * y >= least || !is_nan(v[0], marker) ||
            !is_nan(v[1], marker) || !is_nan(v[SIDE], marker) || !is_nan(v[SIDE + 1], marker))
            continue;
        least = x * x + y * y;
        *nan = (lm_nan){true, s->points[i]};
    }
}

bool lm_find_nan_area(lm_field_sampler *sampler, lm_tape tape, float marker, limn_bounds box,
                      lm_nan *nan) {
    lm_grid grid = lm_grid_over(box);
    if (!lm_evaluate_grid_intervals(sampler, tape, &grid)) return false;
    if (!may_have_nan(sampler, tape)) return true;
    survey *s = malloc(sizeof *s);
    if (!s) return false;
    lay_grid(s, box);
    lm_cells cells = {0};
    sampler->planned = NULL;
    limn_status status = lm_cells_answer(&cells, sampler, tape, s->points, POINTS,
                                         (lm_answer_arrays){{s->values}, {1}});
    // A loop that does not end, at a point that only this search asks about, is no failure.
    if (!status) pick_place(s, marker, nan);
    lm_cells_free(&cells, sampler);
    free(s);
    return status != LIMN_ERROR_MEMORY;
}

static bool is_outside_domain(const lm_instr *instr, const lm_interval *intervals) {
    if (lm_is_immediate(instr, 0)) return false;
    float low = intervals[instr->args[0]].low[0].f, high = intervals[instr->args[0]].high[0].f;
    switch (instr->op) {
    case LM_OP_SQRT:
    case LM_OP_LOG2: return high < 0;
    case LM_OP_ASIN:
    case LM_OP_ACOS: return high < -1 || low > 1;
    default: return false;
    }
}

bool lm_find_dropped_nan(lm_field_sampler *sampler, lm_tape tape, limn_vec2 place, lm_nan *nan) {
    lm_grid grid = lm_grid_over((limn_bounds){place.x, place.y, place.x, place.y});
    if (!lm_evaluate_grid_intervals(sampler, tape, &grid)) return false;
    lm_verdict *verdicts = sampler->pruner.findings.verdicts;
    verdicts[tape.length - 1].needed = 1;
    for (uint32_t at = tape.length; at-- > 0;) {
        const lm_instr *instr = &tape.instrs[at];
        if (!verdicts[at].needed) continue;
        if (is_outside_domain(instr, sampler->pruner.findings.intervals))
            *nan = (lm_nan){true, place};
        for (int arg = 0; arg < 3; arg++) {
            bool is_unused_branch =
                instr->op == LM_OP_SELECT && arg > 0 && verdicts[at].takes[3 - arg] & 1;
            if (!lm_is_immediate(instr, arg) && !is_unused_branch)
                verdicts[instr->args[arg]].needed = 1;
        }
    }
    return true;
}

void lm_blame_nan(limn_error *error, lm_nan nan) {
    if (!error || !nan.is_found) return;
    limn_error cause = *error;
    lm_error_set(error, cause.status, "%s; the cause may be a NaN in the field at %.9g,%.9g",
                 cause.message, nan.place.x, nan.place.y);
}
