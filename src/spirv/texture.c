// Sampling 2D textures as OpenGL specifies, in the graph's own arithmetic.
//
// The filter and the wrap are uniforms, so a sample is built in every form and selected.
// Pruning then drops the forms that a frame does not use. In GLSL, the driver samples.
#include "spirv/formula.h"
#include "spirv/machine.h"

enum { MAX_LEVELS = 15, SAMPLE_WORK = 500 };
_Static_assert(LIMN_MAX_TEXTURE_SIDE == 1 << (MAX_LEVELS - 1), "levels halve down to one texel");

typedef struct sampler {
    lm_graph *graph;
    uint32_t table;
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
    sampler s = {
        g, lm_table_of_texture(g, moved ? moved[uniform->texture] : uniform->texture), {0}};
    for (uint32_t i = 0; i < LM_SAMPLER_WORDS; i++)
        s.words[i] = lm_machine_uniform(machine, LM_INT, uniform->slot + i);
    return s;
}

static options read_options(const lm_machine *machine, const uint32_t *instruction) {
    options found = {0};
    uint32_t present = lm_length(instruction) > 5 ? instruction[5] : 0;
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

static rgba texel(const sampler *s, const level *l, lm_id column, lm_id row) {
    lm_graph *g = s->graph;
    lm_id row_start = lm_iadd(g, lm_imul(g, row, l->size[0]), l->first);
    lm_id word = lm_read(g, LM_INT, s->table, lm_iadd(g, row_start, column));
    rgba color;
    for (uint32_t i = 0; i < 4; i++)
        color.channels[i] = lm_with_bits(g, LM_OP_FROM_BYTE, word, 8 * i);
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

// Texels are finite and the weight is below 1, so this needs none of the care that LM_OP_MIX takes.
static rgba between(lm_graph *g, rgba a, rgba b, lm_id weight) {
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
static lm_id wrap(const sampler *s, lm_id at, lm_id int_side) {
    lm_graph *g = s->graph;
    lm_id side = real(g, int_side), period = lm_times(g, side, 2.0f);
    lm_id repeated = remainder_of(g, at, side);
    lm_id clamped = lm_clamp(g, at, lm_float(g, 0.0f), lm_plus(g, side, -1.0f));
    lm_id phase = remainder_of(g, at, period);
    lm_id mirrored = lm_min(g, phase, lm_sub(g, lm_plus(g, period, -1.0f), phase));

    lm_id mode = s->words[LM_SAMPLER_WRAP];
    lm_id wrapped =
        lm_select(g, lm_with_bits(g, LM_OP_IEQ, mode, LIMN_WRAP_CLAMP), clamped, mirrored);
    wrapped = lm_select(g, lm_with_bits(g, LM_OP_IEQ, mode, LIMN_WRAP_REPEAT), repeated, wrapped);
    return lm_op1(g, LM_OP_TO_INT, wrapped);
}

static lm_id in_texels(lm_graph *g, const level *l, const lm_id *point, const lm_id *offset,
                       int axis) {
    lm_id scaled = lm_mul(g, point[axis], real(g, l->size[axis]));
    return offset ? lm_add(g, scaled, real(g, offset[axis])) : scaled;
}

static rgba nearest(const sampler *s, const level *l, const lm_id *point, const lm_id *offset) {
    lm_graph *g = s->graph;
    lm_id at[2];
    for (int axis = 0; axis < 2; axis++)
        at[axis] =
            wrap(s, lm_op1(g, LM_OP_FLOOR, in_texels(g, l, point, offset, axis)), l->size[axis]);
    return texel(s, l, at[0], at[1]);
}

static rgba bilinear(const sampler *s, const level *l, const lm_id *point, const lm_id *offset) {
    lm_graph *g = s->graph;
    lm_id low[2], high[2], weight[2];
    for (int axis = 0; axis < 2; axis++) {
        lm_id at = lm_plus(g, in_texels(g, l, point, offset, axis), -0.5f);
        lm_id whole = lm_op1(g, LM_OP_FLOOR, at);
        weight[axis] = lm_max(g, lm_sub(g, at, whole), lm_float(g, 0.0f)); // 0 for NaN
        low[axis] = wrap(s, whole, l->size[axis]);
        high[axis] = wrap(s, lm_plus(g, whole, 1.0f), l->size[axis]);
    }
    rgba rows[2];
    for (int i = 0; i < 2; i++) {
        lm_id row = i ? high[1] : low[1];
        rgba left = texel(s, l, low[0], row);
        rows[i] = between(g, left, texel(s, l, high[0], row), weight[0]);
    }
    return between(g, rows[0], rows[1], weight[1]);
}

// The level of detail: log2 of the longer of a pixel's two steps, in texels of the largest level.
static lm_id detail(const sampler *s, const lm_id *point, const options *given) {
    lm_graph *g = s->graph;
    if (given->detail) return *given->detail;
    if (!given->slopes[0] && g->backend == LM_BACKEND_POINTS) return lm_float(g, 0.0f);
    lm_id steps[2];
    for (int i = 0; i < 2; i++) {
        lm_id step[2];
        for (int axis = 0; axis < 2; axis++) {
            lm_id slope = given->slopes[i] ? given->slopes[i][axis]
                                           : lm_op1(g, i ? LM_OP_DDY : LM_OP_DDX, point[axis]);
            step[axis] = lm_mul(g, slope, real(g, s->words[LM_SAMPLER_WIDTH + axis]));
        }
        steps[i] = lm_op2(g, LM_OP_LENGTH, step[0], step[1]);
    }
    lm_id found = lm_op1(g, LM_OP_LOG2, lm_max(g, steps[0], steps[1]));
    return given->bias ? lm_add(g, found, *given->bias) : found;
}

static rgba trilinear(const sampler *s, const lm_id *point, const options *given) {
    lm_graph *g = s->graph;
    lm_id last = lm_plus(g, real(g, s->words[LM_SAMPLER_LEVELS]), -1.0f);
    lm_id at = lm_clamp(g, detail(s, point, given), lm_float(g, 0.0f), last);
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
    lm_sample_texture(g, s->table, is_implicit ? LM_SAMPLE_BIAS : LM_SAMPLE_LEVEL, point,
                      is_implicit ? bias : detail(s, point, given), color.channels);
    return color;
}

static rgba sample(const sampler *s, const lm_id *coordinates, bool is_projective,
                   const options *given) {
    lm_graph *g = s->graph;
    lm_id point[2], filter = s->words[LM_SAMPLER_FILTER];
    for (int axis = 0; axis < 2; axis++)
        point[axis] =
            is_projective ? lm_div(g, coordinates[axis], coordinates[2]) : coordinates[axis];
    if (g->backend == LM_BACKEND_GLSL) return sample_by_driver(s, point, given);
    level largest = find_level(s, lm_int(g, 0));
    rgba color = bilinear(s, &largest, point, given->offset);
    color = blend(g, LM_OP_SELECT, color, nearest(s, &largest, point, given->offset),
                  lm_with_bits(g, LM_OP_IEQ, filter, LIMN_FILTER_NEAREST));
    return blend(g, LM_OP_SELECT, color, trilinear(s, point, given),
                 lm_with_bits(g, LM_OP_IEQ, filter, LIMN_FILTER_MIPMAP));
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
        lm_sample_texture(g, s->table, LM_SAMPLE_TEXEL, (lm_id[]){real(g, at[0]), real(g, at[1])},
                          real(g, number), color.channels);
    else
        color = texel(s, &l, at[0], at[1]);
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
    for (uint32_t i = 0; i < lm_size(machine, instruction[2]); i++)
        lm_value(machine, instruction[2])[i] = result.channels[i];
    return true;
}
