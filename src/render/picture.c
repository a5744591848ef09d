// From a program to the code that draws its pixels.
#include "render/picture.h"

// Rounding to bytes is part of the graph, so a tile is flat as soon as its bytes are.
lm_id lm_pack_pixel(lm_graph *graph, const lm_id color[4]) {
    lm_id bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = lm_op1(graph, LM_OP_TO_BYTE, color[i]);
    lm_id opaque = lm_op3(graph, LM_OP_OPAQUE, bytes[0], bytes[1], bytes[2]);
    lm_id clearness = lm_op2(graph, LM_OP_IXOR, bytes[3], lm_int(graph, 255));
    return lm_op2(graph, LM_OP_IXOR, opaque,
                  lm_op2(graph, LM_OP_SHL, clearness, lm_int(graph, 24)));
}

static bool build_pixel(const limn_program *program, lm_graph *graph, lm_id outputs[4],
                        limn_error *error) {
    if (!program->lower_picture(program, graph, outputs, error)) return false;
    outputs[0] = lm_pack_pixel(graph, outputs);
    return true;
}

const lm_output_kind lm_picture_output = {build_pixel, 1, LM_GRID};

static bool build_floats(const limn_program *program, lm_graph *graph, lm_id *outputs,
                         limn_error *error) {
    return program->lower_picture(program, graph, outputs, error);
}

static bool build_discarding(const limn_program *program, lm_graph *graph, lm_id *outputs,
                             limn_error *error) {
    return program->lower_discarding(program, graph, outputs, error);
}

const lm_output_kind lm_floats_output = {build_floats, LM_PLANES, LM_GRID};
const lm_output_kind lm_discarding_output = {build_discarding, LM_PLANES + 1, LM_GRID};

static bool build_ink(const limn_program *program, lm_graph *graph, lm_id *outputs,
                      limn_error *error) {
    lm_id color[4];
    if (!program->lower_picture(program, graph, color, error)) return false;
    for (int i = 0; i < 4; i++) outputs[i] = color[(i + 3) % 4];
    return true;
}

const lm_output_kind lm_ink_output = {build_ink, LM_PLANES, LM_GRID};
