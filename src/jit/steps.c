// Listing a stage's steps.
#include "jit/steps.h"

typedef struct lister {
    lm_jit_steps *steps; // with room for all
    const lm_micro *ops;
    uint32_t rows;
} lister;

static void add(lister l, lm_jit_step step) { l.steps->items[l.steps->count++] = step; }

// A value that does not follow y is the same in every row.
static uint32_t in_row(lister l, uint32_t micro, uint32_t row) {
    return lm_value_of(micro, l.ops[micro].axes & LM_ON_Y ? row : 0);
}

// The statement's own values gather the masks of the rows.
static void add_test(lister l, uint32_t id) {
    const lm_micro *micro = &l.ops[id];
    uint32_t all = in_row(l, micro->args[1], 0);
    for (uint32_t row = 1; row < l.rows; all = lm_value_of(id, row++))
        add(l, (lm_jit_step){LM_MICRO_OR, .result = lm_value_of(id, row),
                             .args = {all, in_row(l, micro->args[1], row)}});
    add(l, (lm_jit_step){micro->op, micro->data, .args = {0, all}});
}

static void add_row(lister l, uint32_t id, uint32_t row) {
    const lm_micro *micro = &l.ops[id];
    lm_jit_step step = {micro->op, micro->data, row, .result = lm_value_of(id, row)};
    for (int i = 0; i < 3 && micro->op != LM_MICRO_VARIABLE; i++)
        step.args[i] = in_row(l, micro->args[i], row);
    if (micro->op == LM_MICRO_DDY) {
        step.op = LM_MICRO_SUBTRACT;
        step.args[0] = in_row(l, micro->args[1], row | 1);
        step.args[1] = in_row(l, micro->args[1], row & ~1u);
    }
    add(l, step);
}

bool lm_list_steps(lm_jit_steps *steps, const lm_micro *ops, lm_stage stage) {
    lister l = {steps, ops, stage.axes == LM_ON_POINT ? LM_GROUP_ROWS : 1};
    steps->count = 0;
    for (uint32_t id = stage.first; id < stage.end; id++) {
        const lm_micro *micro = &ops[id];
        if (micro->axes != stage.axes || lm_micro_is_leaf(micro)) continue;
        if (!LM_RESERVE(*steps, steps->count + l.rows)) return false;
        if (micro->op == LM_MICRO_END_IF || micro->op == LM_MICRO_REPEAT)
            add(l, (lm_jit_step){.op = micro->op});
        else if (micro->op >= LM_MICRO_FAIL_IF)
            add_test(l, id);
        else
            for (uint32_t row = 0; row < l.rows; row++) add_row(l, id, row);
    }
    return true;
}
