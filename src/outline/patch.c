// One patch: sample it, find each crossing by bisection, remove what is too thin, and walk the
// edge. Only the field's sign is used. Each row of samples is the bits of one word.
#include "outline/patch.h"

#include <string.h>

enum {
    SIDE = LM_PATCH_SAMPLES,
    BISECTIONS = 12,
    CRAMPED_STEPS = 5,
    NAN_CROSSINGS = 3, // in a row; fewer come from rounding, as in the root of -1e-9
    FIRST_CELL = LM_PATCH_MARGIN,
    END_CELL = FIRST_CELL + LM_PATCH_CELLS,
};

// In steps, of which two make the tolerance. A disc that wide has a row and a column within half a
// step of its centre, and their chords are at least sqrt(3) long. So the sample on both stays.
#define THIN_CHORD 1.7
// A sliver of 0.7 tolerances has chords from THIN_CHORD up to this, once its slope passes 0.69.
#define SLANTING_CHORD 1.99
#define SLANT 0.6

typedef uint64_t bit_rows[SIDE];

#define EACH_BIT(bit, bits)                                                                  \
    for (uint64_t left = (bits), bit; left && (bit = (uint64_t)__builtin_ctzll(left), true); \
         left &= left - 1)

typedef struct patch {
    lm_follower *follower;
    int64_t column, row;
    float coordinates[2][SIDE]; // of the columns and of the rows
    bit_rows inside, flipped;
    bit_rows crossed[2]; // by axis: the sample differs from the next one along it
    bit_rows cramped[2];
    bit_rows ends_in_nan[2];
    bool may_have_nan;
} patch;

static bool has(const bit_rows rows, int column, int row) { return rows[row] >> column & 1; }

static float *points_along(const lm_field_sampler *sampler, int axis) {
    return (float *)(void *)(sampler->plan.registers + (axis ? LM_Y_REGISTER : LM_X_REGISTER));
}

static limn_status sample_block(patch *p, int column, int row) {
    typedef int32_t quad __attribute__((vector_size(16)));
    lm_field_sampler *sampler = &p->follower->sampler;
    float *xs = points_along(sampler, 0), *ys = points_along(sampler, 1);
    for (int j = 0; j < LM_ROWS; j++) {
        float y = p->coordinates[1][row + j];
        memcpy(xs + j * LM_LANES, p->coordinates[0] + column, LM_NARROW_BYTES);
        for (int i = 0; i < LM_LANES; i++) ys[j * LM_LANES + i] = y;
    }
    alignas(64) quad signs[LM_ROWS][LM_LANES / 4];
    if (!lm_run_points(sampler, LM_BLOCK_POINTS, &(lm_target){signs, LM_NARROW_BYTES}))
        return LIMN_ERROR_STEPS;
    for (int j = 0; j < LM_ROWS; j++) {
        quad bits = {0};
        for (int i = 0; i < LM_LANES / 4; i++)
            bits |= signs[j][i] >> 31 & (quad){1, 2, 4, 8} << 4 * i;
        p->inside[row + j] |= (uint64_t)(bits[0] | bits[1] | bits[2] | bits[3]) << column;
    }
    return LIMN_OK;
}

static limn_status sample(patch *p, lm_tape tape) {
    lm_field_sampler *sampler = &p->follower->sampler;
    lm_boxes boxes;
    for (int lane = 0; lane < LM_LANES; lane++) {
        const float *x = p->coordinates[0] + lane % 4 * LM_LANES,
                    *y = p->coordinates[1] + lane / 4 * LM_ROWS;
        boxes.x_low[lane] = x[0], boxes.x_high[lane] = x[LM_LANES - 1];
        boxes.y_low[lane] = y[0], boxes.y_high[lane] = y[LM_ROWS - 1];
    }
    sampler->planned = NULL;
    if (!lm_evaluate_intervals(&sampler->pruner, tape, &boxes, UINT16_MAX) ||
        !lm_plan_tape(&sampler->plan, tape))
        return LIMN_ERROR_MEMORY;
    for (uint32_t i = 0; i < tape.length; i++)
        p->may_have_nan |= sampler->pruner.findings.verdicts[i].nan != 0;
    const lm_interval *sign = &sampler->pruner.findings.intervals[tape.length - 1];
    limn_status status = LIMN_OK;
    for (int lane = 0; lane < LM_LANES && !status; lane++) {
        int column = lane % 4 * LM_LANES, row = lane / 4 * LM_ROWS;
        if (sign->high[lane].f < 0)
            for (int j = row; j < row + LM_ROWS; j++)
                p->inside[j] |= (uint64_t)UINT16_MAX << column;
        else if (sign->low[lane].f < 0)
            status = sample_block(p, column, row);
    }
    return status;
}

// False if the edge crosses no step.
static bool find_crossed(patch *p) {
    uint64_t any = 0;
    for (int j = 0; j < SIDE; j++) {
        p->crossed[0][j] = (p->inside[j] ^ p->inside[j] >> 1) & UINT64_MAX >> 1;
        p->crossed[1][j] = j + 1 < SIDE ? p->inside[j] ^ p->inside[j + 1] : 0;
        any |= p->crossed[0][j] | p->crossed[1][j];
    }
    return any != 0;
}

// Steps of the lattice that the edge crosses. Each goes from a point inside to one outside.
typedef struct brackets {
    float inside[2][LM_BLOCK_POINTS], step[2][LM_BLOCK_POINTS];
    float *roots[LM_BLOCK_POINTS];
    uint64_t *nan_rows[LM_BLOCK_POINTS];
    uint8_t axes[LM_BLOCK_POINTS], columns[LM_BLOCK_POINTS];
    size_t count;
} brackets;

// Moves each point to the last middle if that was inside, and writes the next middle.
static void halve(float *restrict inside, float *restrict step, const float *restrict signs,
                  float *restrict middle, size_t count) {
    for (size_t i = 0; i < count; i++) {
        inside[i] += signs[i] < 0 ? step[i] : 0;
        step[i] *= 0.5f;
        middle[i] = inside[i] + step[i];
    }
}

// Notes which brackets have NaN at their outer end.
static bool find_nan_ends(lm_field_sampler *sampler, const brackets *b, size_t padded) {
    alignas(64) float signs[LM_BLOCK_POINTS];
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < padded; i++)
            points_along(sampler, axis)[i] = b->inside[axis][i] + b->step[axis][i];
    if (!lm_run_points(sampler, padded, &(lm_target){signs, LM_NARROW_BYTES})) return false;
    for (size_t i = 0; i < b->count; i++)
        if (signs[i] == LM_SIGN_NAN) *b->nan_rows[i] |= 1ull << b->columns[i];
    return true;
}

static bool bisect(const patch *p, brackets *b) {
    lm_field_sampler *sampler = &p->follower->sampler;
    size_t padded = lm_padded_count(b->count);
    alignas(64) float signs[LM_BLOCK_POINTS];
    for (size_t i = 0; i < padded; i++) signs[i] = 1;
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = b->count; i < padded; i++)
            b->inside[axis][i] = b->inside[axis][0], b->step[axis][i] = 0;
    if (p->may_have_nan && !find_nan_ends(sampler, b, padded)) return false;
    for (int round = 0; round <= BISECTIONS; round++) {
        if (round > 0 && !lm_run_points(sampler, padded, &(lm_target){signs, LM_NARROW_BYTES}))
            return false;
        for (int axis = 0; axis < 2; axis++)
            halve(b->inside[axis], b->step[axis], signs, points_along(sampler, axis), padded);
    }
    for (size_t i = 0; i < b->count; i++) *b->roots[i] = b->inside[b->axes[i]][i];
    b->count = 0;
    return true;
}

static bool find_roots(patch *p) {
    brackets b;
    b.count = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int j = 0; j < SIDE; j++) {
            EACH_BIT (i, p->crossed[axis][j]) {
                size_t at[2] = {(size_t)i, (size_t)j},
                       far[2] = {(size_t)i + !axis, (size_t)(j + axis)};
                bool starts_inside = has(p->inside, (int)i, j);
                for (int n = 0; n < 2; n++) {
                    float from = p->coordinates[n][at[n]], to = p->coordinates[n][far[n]];
                    b.inside[n][b.count] = starts_inside ? from : to;
                    b.step[n][b.count] = starts_inside ? to - from : from - to;
                }
                b.roots[b.count] = &p->follower->roots[axis][j][i];
                b.nan_rows[b.count] = &p->ends_in_nan[axis][j];
                b.columns[b.count] = (uint8_t)i;
                b.axes[b.count] = (uint8_t)axis;
                p->follower->root_count++;
                if (++b.count == LM_BLOCK_POINTS && !bisect(p, &b)) return false;
            }
        }
    }
    return b.count == 0 || bisect(p, &b);
}

// The stretch of a row or a column between two crossings, with one or two samples on it.
typedef struct chord {
    int axis, line;
    int first, last; // the steps that hold its ends
} chord;

static bool is_crossed(const patch *p, chord c, int step) {
    return c.axis ? has(p->crossed[1], c.line, step) : has(p->crossed[0], step, c.line);
}

static bool is_inside(const patch *p, chord c) {
    return c.axis ? has(p->inside, c.line, c.last) : has(p->inside, c.last, c.line);
}

static double root_of(const patch *p, chord c, int step) {
    return c.axis ? p->follower->roots[1][step][c.line] : p->follower->roots[0][c.line][step];
}

static bool exists(const patch *p, chord c) {
    int samples = c.last - c.first;
    return c.line >= 0 && c.line < SIDE && c.first >= 0 && c.last < SIDE && samples >= 1 &&
           samples <= 2 && is_crossed(p, c, c.first) && is_crossed(p, c, c.last) &&
           (samples == 1 || !is_crossed(p, c, c.first + 1));
}

// Whether a line beside a chord has one like it, moved along so far that the two must cross a
// slanting sliver.
static bool is_slanting(const patch *p, chord c, double step) {
    for (int n = 0; n < 2 * 3 * 3; n++) {
        chord next = {c.axis, c.line + n / 9 * 2 - 1, c.first + n / 3 % 3 - 1, c.last + n % 3 - 1};
        if (!exists(p, next) || is_inside(p, next) != is_inside(p, c)) continue;
        double start = root_of(p, next, next.first) - root_of(p, c, c.first);
        double end = root_of(p, next, next.last) - root_of(p, c, c.last);
        if (fabs(start - end) < 0.2 * step && fabs(start + end) > 2 * SLANT * step) return true;
    }
    return false;
}

static void flip_if_thin(patch *p, chord c, double step) {
    double length = root_of(p, c, c.last) - root_of(p, c, c.first);
    if (length >= THIN_CHORD * step &&
        (length >= SLANTING_CHORD * step || !is_slanting(p, c, step)))
        return;
    for (int at = c.first + 1; at <= c.last; at++)
        p->flipped[c.axis ? at : c.line] |= 1ull << (c.axis ? c.line : at);
}

// A sample changes sides if it lies on a thin chord.
static void flip_thin(patch *p, double step) {
    for (int j = 0; j < SIDE; j++) {
        for (int run = 1; run <= 2; run++) {
            uint64_t row = p->crossed[0][j], between = run == 2 ? row >> 1 : 0;
            EACH_BIT (i, row & row >> run & ~between)
                flip_if_thin(p, (chord){0, j, (int)i, (int)i + run}, step);
            if (j + run >= SIDE) continue;
            between = run == 2 ? p->crossed[1][j + 1] : 0;
            EACH_BIT (i, p->crossed[1][j] & p->crossed[1][j + run] & ~between)
                flip_if_thin(p, (chord){1, (int)i, j, j + run}, step);
        }
    }
    for (int j = 0; j < SIDE; j++) p->inside[j] ^= p->flipped[j];
    find_crossed(p);
}

static void find_cramped(patch *p) {
    for (int step = 1; step <= CRAMPED_STEPS; step++) {
        for (int j = 0; j < SIDE; j++)
            p->cramped[0][j] |= p->crossed[0][j] << step | p->crossed[0][j] >> step;
        for (int j = step; j < SIDE; j++)
            p->cramped[1][j] |= p->crossed[1][j - step],
                p->cramped[1][j - step] |= p->crossed[1][j];
    }
}

// A crossing, as an inside sample and the direction of its outside neighbour: right, up, left or
// down. With the inside on its left, the edge runs in the direction after that.
typedef struct place {
    int column, row, direction;
} place;

static const int right[4] = {1, 0, -1, 0}, upward[4] = {0, 1, 0, -1};

static place moved(place at, int direction) {
    return (place){at.column + right[direction & 3], at.row + upward[direction & 3], at.direction};
}

// Whether the patch owns the cell ahead of a crossing, at a turn of 1, or behind it, at 3.
static bool owns_cell(place at, int turn) {
    place opposite = moved(moved(at, at.direction), at.direction + turn);
    int column = at.column - (opposite.column < at.column), row = at.row - (opposite.row < at.row);
    return column >= FIRST_CELL && column < END_CELL && row >= FIRST_CELL && row < END_CELL;
}

static bool is_flipped(const patch *p, place at) { return has(p->flipped, at.column, at.row); }

// Samples that touch only at a corner stay apart, unless one that joined them has changed sides.
static place next_place(const patch *p, place at) {
    place ahead = moved(at, at.direction + 1), beyond = moved(ahead, at.direction);
    bool are_joined = has(p->inside, beyond.column, beyond.row) && !is_flipped(p, at) &&
                      !is_flipped(p, beyond) &&
                      (is_flipped(p, ahead) || is_flipped(p, moved(at, at.direction)));
    if (!has(p->inside, ahead.column, ahead.row) && !are_joined)
        return (place){at.column, at.row, (at.direction + 1) & 3};
    if (!has(p->inside, beyond.column, beyond.row)) return ahead;
    return (place){beyond.column, beyond.row, (at.direction + 3) & 3};
}

static uint64_t key_of(const patch *p, place at) {
    return (uint64_t)(p->row + at.row) << 33 | (uint64_t)(p->column + at.column) << 2 |
           (uint64_t)at.direction;
}

// Walks from a crossing until it leaves the patch or comes round. It clears what it passes.
static bool walk(patch *p, place at) {
    lm_follower *f = p->follower;
    lm_strand strand = {.entry = key_of(p, at), .first = (uint32_t)f->crossings.count};
    for (int nan_count = 0; owns_cell(at, 1); at = next_place(p, at)) {
        place outside = moved(at, at.direction), lower = at.direction < 2 ? at : outside;
        int axis = at.direction & 1, i = lower.column, j = lower.row;
        if (!has(p->crossed[axis], i, j)) break;
        p->crossed[axis][j] ^= 1ull << i;
        // Beside a flipped sample the edge has no true place.
        bool is_guessed = is_flipped(p, at) || is_flipped(p, outside);
        nan_count = !is_guessed && has(p->ends_in_nan[axis], i, j) ? nan_count + 1 : 0;
        if (nan_count >= NAN_CROSSINGS)
            lm_keep_lowest_nan(&f->nan, (lm_nan){true,
                                                 {p->coordinates[0][outside.column],
                                                  p->coordinates[1][outside.row]}});
        const float *ends = p->coordinates[axis] + (axis ? j : i);
        float root = is_guessed ? (ends[0] + ends[1]) / 2 : f->roots[axis][j][i];
        lm_crossing crossing = {axis ? p->coordinates[0][i] : root,
                                axis ? root : p->coordinates[1][j], has(p->cramped[axis], i, j),
                                .is_guessed = is_guessed,
                                .true_sign = is_flipped(p, at) - is_flipped(p, outside)};
        if (!LM_PUSH(f->crossings, crossing)) return false;
    }
    strand.exit = key_of(p, at);
    strand.count = (uint32_t)f->crossings.count - strand.first;
    return LM_PUSH(f->strands, strand);
}

// First the strands that come in from another patch, and then the loops that lie within this one.
static bool walk_all(patch *p, bool takes_loops) {
    for (int axis = 0; axis < 2; axis++) {
        for (int j = FIRST_CELL; j <= END_CELL; j++) {
            EACH_BIT (bit, p->crossed[axis][j]) {
                int i = (int)bit;
                place at = has(p->inside, i, j) ? (place){i, j, axis}
                                                : (place){i + !axis, j + axis, axis + 2};
                if (has(p->crossed[axis], i, j) && (takes_loops || !owns_cell(at, 3)) &&
                    owns_cell(at, 1) && !walk(p, at))
                    return false;
            }
        }
    }
    return true;
}

limn_status lm_follow_patch(lm_follower *follower, const lm_lattice *lattice, lm_tape tape,
                            int64_t column, int64_t row) {
    patch p = {.follower = follower, .column = column, .row = row};
    for (int i = 0; i < SIDE; i++) {
        p.coordinates[0][i] = lm_lattice_x(lattice, column + i);
        p.coordinates[1][i] = lm_lattice_y(lattice, row + i);
    }
    limn_status status = sample(&p, tape);
    if (status || !find_crossed(&p)) return status;
    if (!find_roots(&p)) return LIMN_ERROR_STEPS;
    flip_thin(&p, lattice->step);
    find_cramped(&p);
    return walk_all(&p, false) && walk_all(&p, true) ? LIMN_OK : LIMN_ERROR_MEMORY;
}
