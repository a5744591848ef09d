// Drawing a bare field in one of the styles of <limn/style.glsl>.
#include "shape/style.h"

#include "graph/gradient.h"
#include "render/program.h"
#include "spirv/formula.h"

// A gradient adds several nodes for each, so a larger graph has no room for one.
enum { MAX_DIFFERENTIATED_NODES = LM_MAX_NODES / 8 };

const char *lm_style_function(limn_style style) {
    static const char *const names[] = {[LIMN_STYLE_FILL] = "limnStyleFill",
                                        [LIMN_STYLE_BANDS] = "limnStyleBands",
                                        [LIMN_STYLE_MASK] = "limnStyleMask",
                                        [LIMN_STYLE_SLOPE] = "limnStyleSlope"};
    return (size_t)style < LM_COUNT(names) ? names[style] : NULL;
}

lm_styled lm_styled_in_view(lm_graph *graph, lm_id field, uint32_t view_slot) {
    return (lm_styled){field, lm_uniform(graph, LM_FLOAT, view_slot + LM_VIEW_SPAN),
                       lm_uniform(graph, LM_FLOAT, view_slot + LM_VIEW_PIXEL), false};
}

// How much the field changes from one pixel to the next. Across a jump, the difference between two
// pixels looks like a steep slope that reaches zero nearby, and a style would draw an edge there.
// The gradient does not see jumps, so it sets an upper limit.
static lm_id measure_stride(lm_graph *g, lm_styled *styled) {
    lm_id limit = 0;
    bool is_limited = !styled->is_continuous && g->nodes.count < MAX_DIFFERENTIATED_NODES &&
                      lm_may_jump(g, styled->field);
    if (is_limited) {
        lm_id dual[3];
        lm_differentiate(g, styled->field, dual);
        styled->field = dual[0];
        limit = lm_times(g, lm_max(g, lm_op2(g, LM_OP_LENGTH, dual[1], dual[2]), styled->pixel), 2);
    }
    lm_id stride = lm_op2(g, LM_OP_LENGTH, lm_op1(g, LM_OP_DDX, styled->field),
                          lm_op1(g, LM_OP_DDY, styled->field));
    return is_limited ? lm_min(g, stride, limit) : stride;
}

void lm_call_style(lm_machine *machine, lm_graph *graph, limn_style style, lm_styled styled,
                   lm_id color[4]) {
    lm_id stride = style == LIMN_STYLE_MASK ? 0 : measure_stride(graph, &styled);
    lm_call_function(machine, lm_find_function(machine, lm_style_function(style), 4),
                     (lm_id[]){styled.field, stride, styled.span, styled.pixel}, color);
}
