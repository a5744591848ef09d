// GLSL ES 1.00 has no unsigned ints, no bits, and one way to read a texture.
#include "glsl_out/webgl_1.h"

#include <stdlib.h>

// WebGL 1 may keep an int in a float. A table is a tree of comparisons, with a leaf for each entry.
enum { LARGEST_INT = 1 << 24, LONGEST_TABLE = 1024 };

static const lm_spelling own_spellings[LM_OP_COUNT] = {
    [LM_OP_ROUND] = {"limn_round($0)", LM_CALL,
                     "float limn_round(float a) {\n"
                     "    float below = floor(a), rest = a - below;\n"
                     "    return below + (rest == 0.5 ? mod(below, 2.0) : step(0.5, rest));\n}"},
    [LM_OP_MIX] = {"limn_blend($0, $1, $2)", LM_CALL,
                   "float limn_blend(float a, float b, float t) {\n"
                   "    float between = mix(a, b, t), end = t == 0.0 ? a : b;\n"
                   "    return any(equal(vec2(t), vec2(0, 1))) ? end : between;\n}"},
    [LM_OP_ULT] = {"limn_isBelowUnsigned($0, $1)", LM_CALL,
                   "bool limn_isBelowUnsigned(int a, int b) { return (a < b) != ((a < 0) != "
                   "(b < 0)); }"},
    [LM_OP_TO_INT] = {"limn_toInt($0)", LM_CALL,
                      "int limn_toInt(float a) {\n"
                      "    return abs(a) < 2147483648.0 ? int(a) : a > 0.0 ? 2147483647 : a < 0.0 "
                      "? -2147483647 - 1 : 0;\n}"},
};

const lm_spelling *lm_webgl_1_spelling(lm_op op) {
    return own_spellings[op].text ? &own_spellings[op] : &lm_spellings[op];
}

static const char *input_obstacle(const lm_shader_inputs *inputs, uint32_t slot) {
    if (slot < LM_FIRST_UNIFORM_SLOT) return NULL;
    const limn_parameter_info *param = &inputs->program->params[inputs->params[slot]].info.param;
    return param->type == LIMN_PARAMETER_TEXTURE ? "textureSize" : NULL;
}

static const char *node_obstacle(const lm_graph *graph, const lm_node *node) {
    switch (node->op) {
    case LM_OP_IAND:
    case LM_OP_IOR:
    case LM_OP_IXOR:
    case LM_OP_SHL:
    case LM_OP_ISHR:
    case LM_OP_USHR:
    case LM_OP_OPAQUE:
    case LM_OP_TO_BITS:
    case LM_OP_FROM_BITS: return "operations on bits";
    case LM_OP_UDIV:
    case LM_OP_TO_UINT:
    case LM_OP_FROM_UINT: return "unsigned integers";
    case LM_OP_CONST:
        return node->type == LM_INT && llabs(node->value.i) > LARGEST_INT
                   ? "integers of over 24 bits"
                   : NULL;
    case LM_OP_READ:
        return graph->tables.items[lm_table_read_by(graph, node)].count > LONGEST_TABLE
                   ? "a variable index into over 1,024 elements"
                   : NULL;
    case LM_OP_SAMPLE: {
        lm_sampling sampling = lm_node_at(graph, node->args[2])->value.u;
        return sampling == LM_SAMPLE_TEXEL   ? "texelFetch"
               : sampling == LM_SAMPLE_LEVEL ? "textureLod or textureGrad"
                                             : NULL;
    }
    default: return NULL;
    }
}

const char *lm_webgl_1_obstacle(const lm_schedule *schedule, const lm_shader_inputs *inputs) {
    const char *found = NULL;
    for (lm_id id = (lm_id)schedule->graph->nodes.count; id-- && !found;) {
        const lm_node *node = lm_node_at(schedule->graph, id);
        if (!schedule->nodes[id].uses) continue;
        found = node->op == LM_OP_UNIFORM ? input_obstacle(inputs, node->args[0])
                                          : node_obstacle(schedule->graph, node);
    }
    for (size_t i = 0; i < inputs->program->param_count && !found; i++) {
        const limn_parameter_info *param = &inputs->program->params[i].info.param;
        if (param->type == LIMN_PARAMETER_UINT) found = "unsigned integers";
        if (param->columns > 1 && param->columns != param->rows)
            found = "a matrix that is not square";
    }
    return found;
}
