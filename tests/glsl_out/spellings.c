// Every operation of the table, written as GLSL, against its scalar definition.
#include "glsl_out/spelling.h"
#include "render/program.h"
#include "support/picture.h"
#include "support/words.h"

#include <string.h>

enum { CASES = 64, ROWS = LM_PLAIN_OP_COUNT + 2 };

// A picture of one row tries one operation, and each pixel holds the bits of one result.
typedef struct row {
    lm_op op;
    lm_type any;
    lm_word operands[3][CASES];
} row;

static lm_id read_operand(lm_graph *g, const row *r, int arg) {
    lm_type type = operand_type(r->op, arg, r->any);
    lm_id entries[CASES], column = lm_op1(g, LM_OP_TO_INT, lm_coordinate(g, LM_OP_X));
    for (int i = 0; i < CASES; i++) entries[i] = lm_const(g, type, r->operands[arg][i]);
    return lm_read(g, type, lm_table_of(g, entries, CASES), column);
}

static lm_id result_bits(lm_graph *g, const row *r) {
    lm_id args[3] = {0};
    for (int arg = 0; arg < lm_ops[r->op].arity; arg++) args[arg] = read_operand(g, r, arg);
    lm_id result = lm_op3(g, r->op, args[0], args[1], args[2]);
    lm_type type = result_type(r->op, r->any);
    if (type == LM_MASK) return lm_select(g, result, lm_int(g, -1), lm_int(g, 0));
    return type == LM_FLOAT ? lm_op1(g, LM_OP_TO_BITS, result) : result;
}

static bool lower_row(const limn_program *program, lm_graph *g, lm_id color[4], limn_error *error) {
    lm_id bits = result_bits(g, program->recipe);
    for (int i = 0; i < 4; i++) {
        lm_id shifted = lm_op2(g, LM_OP_USHR, bits, lm_int(g, 24 - 8 * i));
        lm_id byte = lm_op1(g, LM_OP_FROM_INT, lm_op2(g, LM_OP_IAND, shifted, lm_int(g, 255)));
        color[i] = lm_op2(g, LM_OP_MUL, byte, lm_float(g, 1.0f / 255));
    }
    return true;
}

static limn_program *program_of(const row *r) {
    limn_program *program = lm_program_create(NULL);
    assert_non_null(program);
    program->word_count = LM_SLOT_HEIGHT + 1;
    program->lower_picture = lower_row;
    program->free_recipe = free;
    program->recipe = malloc(sizeof *r);
    assert_non_null(program->recipe);
    memcpy(program->recipe, r, sizeof *r);
    return lm_program_finish(program, NULL);
}

// GLSL promises little of a driver's arithmetic far from 1, and nothing of infinity or NaN.
static bool is_tame(lm_word word) {
    return word.f == 0 || (fabsf(word.f) > 1e-6f && fabsf(word.f) < 400);
}

static row make_row(int number, bool is_for_driver) {
    row r = {LM_OP_SELECT, number == ROWS - 1 ? LM_MASK : LM_INT, {{{0}}}};
    if (number < LM_PLAIN_OP_COUNT) r.op = (lm_op)number, r.any = LM_FLOAT;
    rng random = {(uint64_t)number + 1};
    for (int arg = 0; arg < lm_ops[r.op].arity; arg++) {
        lm_type type = operand_type(r.op, arg, r.any);
        bool wants_tame = is_for_driver && type == LM_FLOAT && lm_ops[r.op].type != LM_INT;
        for (lm_word *word = r.operands[arg]; word < r.operands[arg] + CASES; word++) {
            do *word = random_word(&random, type);
            while (wants_tame && !is_tame(*word));
            // Comparisons need equal operands to tell them apart.
            if (arg == 1 && r.op != LM_OP_SELECT && !rng_below(&random, 8))
                *word = r.operands[0][word - r.operands[1]];
        }
    }
    return r;
}

static void check_row(const row *r, limn_engine *engine, const limn_program *program,
                      float tolerance) {
    limn_frame frame = limn_default_frame(CASES, 1);
    picture drawn = draw_frame(engine, program, &frame);
    lm_type type = result_type(r->op, r->any);
    int checked = 0;
    for (int i = 0; i < CASES; i++) {
        lm_word found = {.u = picture_at(&drawn, i, 0)};
        lm_word wanted =
            lm_op_apply(r->op, r->operands[0][i], r->operands[1][i], r->operands[2][i]);
        bool is_loose = type == LM_FLOAT && tolerance > 0;
        if (is_loose && !isfinite(wanted.f)) continue;
        checked++;
        if (is_loose ? !(fabsf(found.f - wanted.f) <= tolerance * (1 + fabsf(wanted.f)))
                     : !same_value(found, wanted, type))
            fail_msg("%s(%#x, %#x, %#x) is %#x, not %#x", lm_ops[r->op].name, r->operands[0][i].u,
                     r->operands[1][i].u, r->operands[2][i].u, found.u, wanted.u);
    }
    assert_true(checked > CASES / 4);
    picture_free(&drawn);
}

static void every_operation_has_a_spelling(void **state) {
    for (int op = 0; op < LM_PLAIN_OP_COUNT; op++)
        if (!lm_spellings[op].text) fail_msg("%s has no spelling in GLSL", lm_ops[op].name);
}

static void each_spelling_means_exactly_its_operation_to_limn(void **state) {
    for (int number = 0; number < ROWS; number++) {
        row r = make_row(number, false);
        limn_program *program = program_of(&r);
        char *text = limn_program_glsl(program, NULL, NULL);
        assert_non_null(text);
        limn_program *again = compile_text(text);
        check_row(&r, cpu_engine(), again, 0);
        free(text);
        limn_program_destroy(again);
        limn_program_destroy(program);
    }
}

static void each_spelling_means_its_operation_to_a_driver(void **state) {
    if (!gl_engine()) skip();
    for (int number = 0; number < ROWS; number++) {
        row r = make_row(number, true);
        limn_program *program = program_of(&r);
        check_row(&r, gl_engine(), program, 1e-3f);
        limn_program_destroy(program);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operation_has_a_spelling),
        cmocka_unit_test(each_spelling_means_exactly_its_operation_to_limn),
        cmocka_unit_test(each_spelling_means_its_operation_to_a_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
