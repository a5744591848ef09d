// The bytes of the shaders in golden/ are pinned, on every processor.
#include "eval/code.h"
#include "render/golden.h"
#include "render/program.h"
#include "support/picture.h"

static limn_program *compile_file(const char *path) {
    limn_shader shader = limn_default_shader(path);
    return compile_shader(&shader);
}

static void assert_shader(const char *path, uint64_t golden) {
    limn_program *program = compile_file(path);
    assert_golden(program, limn_default_frame(WIDTH, HEIGHT), golden);
    limn_program_destroy(program);
}

static void floats(void **state) { assert_shader(GOLDEN "/floats.frag", 0xb22a2f1150bcc377); }
static void ints(void **state) { assert_shader(GOLDEN "/ints.frag", 0xfe897a4eca59df90); }
static void loops(void **state) { assert_shader(GOLDEN "/loops.frag", 0xce80f4f3d816cb74); }
static void paths(void **state) { assert_shader(GOLDEN "/paths.frag", 0x2b4625f86b1b9f7a); }

static void set_noise(limn_values *values, const char *name, limn_filter filter, limn_wrap wrap) {
    enum { COLUMNS = 24, ROWS = 16 };
    uint8_t pixels[4 * COLUMNS * ROWS];
    rng r = {filter};
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)rng_below(&r, 256);
    limn_texture *texture =
        limn_texture_create(pixels, COLUMNS, ROWS, 4 * COLUMNS, filter, wrap, NULL);
    assert_true(limn_values_set_texture(values, name, texture, NULL));
    limn_texture_destroy(texture);
}

static void textures(void **state) {
    limn_program *program = compile_file(GOLDEN "/textures.frag");
    limn_values *values = limn_values_create(program, NULL);
    set_noise(values, "linear", LIMN_FILTER_LINEAR, LIMN_WRAP_MIRROR);
    set_noise(values, "nearest", LIMN_FILTER_NEAREST, LIMN_WRAP_CLAMP);
    set_noise(values, "mipmap", LIMN_FILTER_MIPMAP, LIMN_WRAP_REPEAT);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.values = values;
    assert_golden(program, frame, 0xa1c5d1f303bfc131);
    limn_values_destroy(values);
    limn_program_destroy(program);
}

static void every_point_operation_is_pinned(void **state) {
    static const char *const files[] = {GOLDEN "/floats.frag", GOLDEN "/ints.frag",
                                        GOLDEN "/textures.frag"};
    bool is_used[LM_OP_COUNT] = {0};
    for (size_t i = 0; i < LM_COUNT(files); i++) {
        limn_program *program = compile_file(files[i]);
        for (size_t at = 0; at < program->code->tape.count; at++)
            is_used[program->code->tape.items[at].op] = true;
        limn_program_destroy(program);
    }
    for (lm_op op = 0; lm_is_point_op(op); op++)
        if (!is_used[op]) fail_msg("no shader in golden/ uses %s", lm_ops[op].name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats),   cmocka_unit_test(ints),
        cmocka_unit_test(loops),    cmocka_unit_test(paths),
        cmocka_unit_test(textures), cmocka_unit_test(every_point_operation_is_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
