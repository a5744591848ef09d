// Sampling 2D textures as OpenGL specifies, in the graph's own arithmetic.
//
// A graph holds for one filter and wrap of each sampler, which are among its guards. In GLSL, the
// driver samples.
#include "graph/linear.h"
#include "spirv/formula.h"
#include "spirv/machine.h"

enum { MAX_LEVELS = 15, SAMPLE_WORK = 250 };
_Static_assert(LIMN_MAX_TEXTURE_SIDE == 1 << (MAX_LEVELS - 1), "levels halve down to one texel");

typedef struct sampler {
    lm_graph *graph;
    uint32_t texture;
    lm_id words[LM_SAMPLER_WORDS];
} sampler;

// Ints: a level's size, and where its texels start.
typedef struct level {
    lm_id size[2], first;
} level;

typedef struct rgba {
    lm_id channels[4];
} rgba;

// The optional operands of a lookup; NULL where absent.
typedef struct options {
    const lm_id *bias, *detail, *slopes[2], *offset;
} options;

static sampler find_sampler(lm_machine *machine, const lm_uniform_info *uniform) {
    lm_graph *g = machine->graph;
    lm_spend(machine, SAMPLE_WORK);
    const uint32_t *moved = machine->placement.textures;
    sampler s = {g, moved ? moved[uniform->texture] : uniform->texture, {0}};
    for (uint32_t i = 0; i < LM_SAMPLER_WORDS; i++)
        s.words[i] = lm_machine_uniform(machine, LM_INT, uniform->slot + i);
    return s;
}

static options read_options(const lm_machine *machine, const uint32_t *instruction) {
    options found = {0};
    uint32_t present = lm_word_count(instruction) > 5 ? instruction[5] : 0;
    const uint32_t *next = instruction + 6;
    if (present & SpvImageOperandsBiasMask) found.bias = lm_value(machine, *next++);
    if (present & SpvImageOperandsLodMask) found.detail = lm_value(machine, *next++);
    if (present & SpvImageOperandsGradMask)
        for (int i = 0; i < 2; i++) found.slopes[i] = lm_value(machine, *next++);
    if (present & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        found.offset = lm_value(machine, *next);
    return found;
}

static lm_id real(lm_graph *g, lm_id a) { return lm_op1(g, LM_OP_FROM_INT, a); }

static lm_id level_side(const sampler *s, int axis, lm_id number) {
    lm_graph *g = s->graph;
    lm_id side = lm_op2(g, LM_OP_USHR, s->words[LM_SAMPLER_WIDTH + axis], number);
    return lm_int_max(g, LM_OP_ILT, side, lm_int(g, 1));
}

static level find_level(const sampler *s, lm_id number) {
    lm_graph *g = s->graph;
    level found = {{level_side(s, 0, number), level_side(s, 1, number)}, lm_int(g, 0)};
    if (number == found.first) return found;
    lm_id firsts[MAX_LEVELS] = {found.first};
    for (int32_t i = 1; i < MAX_LEVELS; i++) {
        lm_id above = lm_int(g, i - 1);
        firsts[i] =
            lm_iadd(g, firsts[i - 1], lm_imul(g, level_side(s, 0, above), level_side(s, 1, above)));
    }
    found.first = lm_read(g, LM_INT, lm_table_of(g, firsts, MAX_LEVELS), number);
    return found;
}

static int setting(const sampler *s, int word) {
    return lm_graph_assume(s->graph, s->words[word]).i;
}

// Each colour keeps its byte's place value until `normalised`, which saves shifting every texel.
static rgba texel(const sampler *s, const level *l, lm_id column, lm_id row) {
    lm_graph *g = s->graph;
    lm_id row_start = lm_iadd(g, lm_imul(g, row, l->size[0]), l->first);
    lm_id index = lm_iadd(g, row_start, column);
    rgba color;
    if (setting(s, LM_SAMPLER_IS_FLOAT)) {
        for (uint32_t i = 0; i < LM_PLANES; i++)
            color.channels[i] = lm_read(g, LM_FLOAT, lm_table_of_texture(g, s->texture, i), index);
        return color;
    }
    lm_id word = lm_read(g, LM_INT, lm_table_of_texture(g, s->texture, 0), index);
    for (uint32_t i = 0; i < 3; i++)
        color.channels[i] = real(g, lm_with_bits(g, LM_OP_IAND, word, 255u << 8 * i));
    color.channels[3] = real(g, lm_with_bits(g, LM_OP_USHR, word, 24));
    return color;
}

static rgba normalised(const sampler *s, rgba color) {
    lm_graph *g = s->graph;
    if (setting(s, LM_SAMPLER_IS_FLOAT)) return color;
    static const float place_values[] = {1, 0x1p8f, 0x1p16f, 1};
    for (int i = 0; i < 4; i++)
        color.channels[i] = lm_times(g, color.channels[i], 1.0f / 255.0f / place_values[i]);
    return color;
}

// Applies LM_OP_MIX or LM_OP_SELECT to each channel: `a` where `amount` is 0, and `b` where it
// is 1.
static rgba blend(lm_graph *g, lm_op op, rgba a, rgba b, lm_id amount) {
    for (int i = 0; i < 4; i++)
        a.channels[i] = op == LM_OP_MIX ? lm_op3(g, op, a.channels[i], b.channels[i], amount)
                                        : lm_select(g, amount, b.channels[i], a.channels[i]);
    return a;
}

// Bytes are finite and the weight is below 1, so they need none of the care that LM_OP_MIX takes.
static rgba between(const sampler *s, rgba a, rgba b, lm_id weight) {
    lm_graph *g = s->graph;
    if (setting(s, LM_SAMPLER_IS_FLOAT)) return blend(g, LM_OP_MIX, a, b, weight);
    for (int i = 0; i < 4; i++) {
        lm_id rise = lm_mul(g, lm_sub(g, b.channels[i], a.channels[i]), weight);
        a.channels[i] = lm_add(g, a.channels[i], rise);
    }
    return a;
}

// LM_OP_MOD in its parts, so that a tile which lies within one period drops the division.
static lm_id remainder_of(lm_graph *g, lm_id a, lm_id period) {
    return lm_sub(g, a, lm_mul(g, period, lm_op1(g, LM_OP_FLOOR, lm_div(g, a, period))));
}

// From a whole number, as a float, to a column or row of the texture.
static lm_id wrap_texel(const sampler *s, lm_id at, lm_id side) {
    lm_graph *g = s->graph;
    int wrap = setting(s, LM_SAMPLER_WRAP);
    if (wrap == LIMN_WRAP_REPEAT) return remainder_of(g, at, side);
    if (wrap == LIMN_WRAP_CLAMP) return lm_clamp(g, at, lm_float(g, 0.0f), lm_plus(g, side, -1.0f));
    lm_id period = lm_times(g, side, 2.0f), phase = remainder_of(g, at, period);
    return lm_min(g, phase, lm_sub(g, lm_plus(g, period, -1.0f), phase));
}

static rgba nearest(const sampler *s, const level *l, const lm_id *point, const lm_id *offset) {
    lm_graph *g = s->graph;
    lm_id at[2];
    for (int axis = 0; axis < 2; axis++) {
        lm_id side = real(g, l->size[axis]), scaled = lm_mul(g, point[axis], side);
        if (offset) scaled = lm_add(g, scaled, real(g, offset[axis]));
        at[axis] = lm_op1(g, LM_OP_TO_INT, wrap_texel(s, lm_op1(g, LM_OP_FLOOR, scaled), side));
    }
    return texel(s, l, at[0], at[1]);
}

// A coordinate from 0 to 1 at which the texture is the same. All levels share it. NaN becomes 0.
static lm_id wrap_coordinate(const sampler *s, lm_id at) {
    lm_graph *g = s->graph;
    int wrap = setting(s, LM_SAMPLER_WRAP);
    if (wrap == LIMN_WRAP_REPEAT) at = lm_op1(g, LM_OP_FRACT, at);
    if (wrap == LIMN_WRAP_MIRROR) {
        lm_id even = lm_times(g, lm_op1(g, LM_OP_ROUND, lm_times(g, at, 0.5f)), 2.0f);
        at = lm_op1(g, LM_OP_ABS, lm_sub(g, at, even));
    }
    return lm_clamp(g, at, lm_float(g, 0.0f), lm_float(g, 1.0f));
}

// The two columns or rows between whose centres a coordinate lies.
typedef struct neighbours {
    lm_id low, high;
    lm_id weight; // of the high one
} neighbours;

// GPUs weigh texels in steps of 1/256, so they too take anything nearer than this as exact.
#define NEAR 0x1p-9f

static lm_id distance_to_whole(lm_graph *g, lm_id a) {
    return lm_op1(g, LM_OP_ABS, lm_sub(g, a, lm_op1(g, LM_OP_ROUND, a)));
}

// A uniform mask: whether a coordinate lands on a texel's centre at every pixel. Buffers are mostly
// read so, and one texel then does for four. It also keeps rounding from blurring them over time.
static lm_id is_centred(const sampler *s, lm_id coordinate, lm_id side) {
    lm_graph *g = s->graph;
    lm_affine form;
    if (!setting(s, LM_SAMPLER_IS_FLOAT) || !lm_find_affine(g, coordinate, &form))
        return lm_mask(g, false);
    lm_id first = lm_plus(g, lm_mul(g, form.offset, side), -0.5f), drift = lm_float(g, 0.0f);
    for (int axis = 0; axis < 2; axis++) {
        lm_id step = lm_mul(g, form.slopes[axis], side);
        lm_id pixels = lm_uniform(g, LM_FLOAT, axis ? LM_SLOT_HEIGHT : LM_SLOT_WIDTH);
        first = lm_add(g, first, lm_times(g, step, 0.5f));
        drift = lm_add(g, drift, lm_mul(g, distance_to_whole(g, step), pixels));
    }
    return lm_less(g, lm_add(g, distance_to_whole(g, first), drift), lm_float(g, NEAR));
}

static neighbours find_neighbours(const sampler *s, lm_id coordinate, lm_id int_side) {
    lm_graph *g = s->graph;
    lm_id zero = lm_float(g, 0.0f), side = real(g, int_side), last = lm_plus(g, side, -1.0f);
    lm_id at = lm_plus(g, lm_mul(g, wrap_coordinate(s, coordinate), side), -0.5f);
    lm_id whole = lm_op1(g, LM_OP_FLOOR, at), next = lm_plus(g, whole, 1.0f);
    bool repeats = setting(s, LM_SAMPLER_WRAP) == LIMN_WRAP_REPEAT;
    lm_id low =
        repeats ? lm_select(g, lm_is_negative(g, whole), last, whole) : lm_max(g, whole, zero);
    lm_id high = repeats ? lm_select(g, lm_less(g, next, side), next, zero) : lm_min(g, next, last);
    lm_id is_exact = is_centred(s, coordinate, side);
    lm_id own = wrap_texel(s, lm_op1(g, LM_OP_FLOOR, lm_mul(g, coordinate, side)), side);
    lm_id first = lm_op1(g, LM_OP_TO_INT, lm_select(g, is_exact, own, low));
    return (neighbours){first, lm_op1(g, LM_OP_TO_INT, high),
                        lm_select(g, is_exact, zero, lm_sub(g, at, whole))};
}

static rgba bilinear(const sampler *s, const level *l, const lm_id *point, const lm_id *offset) {
    lm_graph *g = s->graph;
    neighbours along[2];
    for (int axis = 0; axis < 2; axis++) {
        lm_id at = point[axis], side = l->size[axis];
        if (offset) at = lm_add(g, at, lm_div(g, real(g, offset[axis]), real(g, side)));
        along[axis] = find_neighbours(s, at, side);
    }
    rgba rows[2];
    for (int i = 0; i < 2; i++) {
        lm_id row = i ? along[1].high : along[1].low;
        rgba left = texel(s, l, along[0].low, row);
        rows[i] = between(s, left, texel(s, l, along[0].high, row), along[0].weight);
    }
    return between(s, rows[0], rows[1], along[1].weight);
}

// The level of detail: log2 of the longer of a pixel's two steps, in texels of the largest level.
static lm_id detail(const sampler *s, const lm_id *point, const options *given) {
    lm_graph *g = s->graph;
    if (given->detail) return *given->detail;
    if (!given->slopes[0] && g->backend == LM_BACKEND_POINTS) return lm_float(g, 0.0f);
    lm_id squares[2];
    for (int i = 0; i < 2; i++) {
        lm_id step[2];
        for (int axis = 0; axis < 2; axis++) {
            lm_id slope = given->slopes[i] ? given->slopes[i][axis]
                                           : lm_op1(g, i ? LM_OP_DDY : LM_OP_DDX, point[axis]);
            step[axis] = lm_mul(g, slope, real(g, s->words[LM_SAMPLER_WIDTH + axis]));
        }
        lm_id across = lm_mul(g, step[0], step[0]);
        squares[i] = lm_add(g, across, lm_mul(g, step[1], step[1]));
    }
    lm_id found = lm_times(g, lm_op1(g, LM_OP_LOG2, lm_max(g, squares[0], squares[1])), 0.5f);
    return given->bias ? lm_add(g, found, *given->bias) : found;
}

static rgba trilinear(const sampler *s, const lm_id *point, const options *given) {
    lm_graph *g = s->graph;
    lm_id last = lm_plus(g, real(g, s->words[LM_SAMPLER_LEVELS]), -1.0f);
    lm_id at = lm_clamp(g, detail(s, point, given), lm_float(g, 0.0f), last);
    if (lm_is_uniform(g, at)) {
        lm_id is_whole = lm_less(g, distance_to_whole(g, at), lm_float(g, NEAR));
        at = lm_select(g, is_whole, lm_op1(g, LM_OP_ROUND, at), at);
    }
    level finer = find_level(s, lm_op1(g, LM_OP_TO_INT, at));
    level coarser = find_level(s, lm_op1(g, LM_OP_TO_INT, lm_min(g, lm_plus(g, at, 1.0f), last)));
    rgba fine = bilinear(s, &finer, point, given->offset);
    return blend(g, LM_OP_MIX, fine, bilinear(s, &coarser, point, given->offset),
                 lm_op1(g, LM_OP_FRACT, at));
}

// An offset becomes a part of the point, so that it need not be constant.
static rgba sample_by_driver(const sampler *s, lm_id *point, const options *given) {
    lm_graph *g = s->graph;
    bool is_implicit = !given->detail && !given->slopes[0];
    lm_id zero = lm_float(g, 0.0f), bias = given->bias ? *given->bias : zero;
    for (int axis = 0; given->offset && axis < 2; axis++) {
        lm_id last = lm_plus(g, real(g, s->words[LM_SAMPLER_LEVELS]), -1.0f);
        lm_id number = lm_op1(g, LM_OP_TO_INT, lm_clamp(g, detail(s, point, given), zero, last));
        lm_id side = real(g, level_side(s, axis, number));
        point[axis] = lm_add(g, point[axis], lm_div(g, real(g, given->offset[axis]), side));
    }
    rgba color;
    lm_sample_texture(g, lm_table_of_texture(g, s->texture, 0),
                      is_implicit ? LM_SAMPLE_BIAS : LM_SAMPLE_LEVEL, point,
                      is_implicit ? bias : detail(s, point, given), color.channels);
    return color;
}

static rgba sample(const sampler *s, const lm_id *coordinates, bool is_projective,
                   const options *given) {
    lm_graph *g = s->graph;
    lm_id point[2];
    for (int axis = 0; axis < 2; axis++)
        point[axis] =
            is_projective ? lm_div(g, coordinates[axis], coordinates[2]) : coordinates[axis];
    if (g->backend == LM_BACKEND_GLSL) return sample_by_driver(s, point, given);
    int filter = setting(s, LM_SAMPLER_FILTER);
    if (filter == LIMN_FILTER_MIPMAP) return normalised(s, trilinear(s, point, given));
    level largest = find_level(s, lm_int(g, 0));
    return normalised(
        s, (filter == LIMN_FILTER_NEAREST ? nearest : bilinear)(s, &largest, point, given->offset));
}

// A texel outside the texture is opaque black, like all those of a sampler that is not set.
static rgba fetch(const sampler *s, const lm_id *coordinates, const options *given) {
    lm_graph *g = s->graph;
    lm_id zero = lm_float(g, 0.0f), at[2], number = given->detail ? *given->detail : lm_int(g, 0);
    level l = find_level(s, number);
    lm_id is_inside = lm_op2(g, LM_OP_ULT, number, s->words[LM_SAMPLER_LEVELS]);
    for (int axis = 0; axis < 2; axis++) {
        at[axis] =
            given->offset ? lm_iadd(g, coordinates[axis], given->offset[axis]) : coordinates[axis];
        is_inside = lm_op2(g, LM_OP_AND, is_inside, lm_op2(g, LM_OP_ULT, at[axis], l.size[axis]));
    }
    rgba black = {{zero, zero, zero, lm_float(g, 1.0f)}}, color;
    if (g->backend == LM_BACKEND_GLSL)
        lm_sample_texture(g, lm_table_of_texture(g, s->texture, 0), LM_SAMPLE_TEXEL,
                          (lm_id[]){real(g, at[0]), real(g, at[1])}, real(g, number),
                          color.channels);
    else
        color = normalised(s, texel(s, &l, at[0], at[1]));
    return blend(g, LM_OP_SELECT, black, color, is_inside);
}

// An instruction's result for one sampler. A query fills only the first channels, with ints.
static rgba look_up(lm_machine *machine, const uint32_t *instruction,
                    const lm_uniform_info *uniform) {
    sampler s = find_sampler(machine, uniform);
    SpvOp op = lm_opcode(instruction);
    if (op == SpvOpImageQueryLevels) return (rgba){{s.words[LM_SAMPLER_LEVELS]}};
    const lm_id *operand = lm_value(machine, instruction[4]);
    if (op == SpvOpImageQuerySizeLod) {
        lm_id width = level_side(&s, 0, *operand);
        return (rgba){{width, level_side(&s, 1, *operand)}};
    }
    options given = read_options(machine, instruction);
    if (op == SpvOpImageFetch) return fetch(&s, operand, &given);
    return sample(&s, operand,
                  op == SpvOpImageSampleProjImplicitLod || op == SpvOpImageSampleProjExplicitLod,
                  &given);
}

// Where the sampler's number is not known, each sampler is tried and the results are selected.
static rgba look_up_any(lm_machine *machine, const uint32_t *instruction) {
    lm_graph *g = machine->graph;
    const lm_module *module = machine->module;
    lm_id number = *lm_value(machine, instruction[3]);
    if (lm_can_decide(machine, number))
        return look_up(machine, instruction, &module->uniforms.items[lm_graph_assume(g, number).u]);
    rgba chosen = {0};
    for (uint32_t i = 0, count = 0; i < module->uniforms.count; i++) {
        const lm_uniform_info *uniform = &module->uniforms.items[i];
        if (uniform->param.type != LIMN_PARAMETER_TEXTURE || !uniform->param.is_read) continue;
        rgba own = look_up(machine, instruction, uniform);
        lm_id is_this = lm_with_bits(g, LM_OP_IEQ, number, i);
        chosen = count++ ? blend(g, LM_OP_SELECT, chosen, own, is_this) : own;
        machine->indexing_nodes += SAMPLE_WORK;
    }
    return chosen;
}

bool lm_run_texture(lm_machine *machine, const uint32_t *instruction) {
    switch (lm_opcode(instruction)) {
    case SpvOpImageFetch:
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
    case SpvOpImageQuerySizeLod:
    case SpvOpImageQueryLevels: break;
    default: return false;
    }
    rgba result = look_up_any(machine, instruction);
    for (uint32_t i = 0; i < lm_scalar_count(machine, instruction[2]); i++)
        lm_value(machine, instruction[2])[i] = result.channels[i];
    return true;
}
