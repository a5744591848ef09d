// Finding the layer under the pointer.
#include "shape/random_scene.h"
#include "shape/scenes.h"
#include "support/words.h"

#include <math.h>

enum { SIDE = 200 };

static uint64_t pick_in(limn_engine *engine, const limn_scene *scene, float x, float y,
                        float reach) {
    limn_error error;
    limn_program *program = checked(limn_compile(scene, &error), &error);
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    uint64_t id = 77;
    if (!limn_engine_pick(engine, program, &frame, x, y, reach, &id, &error))
        fail_msg("%s", error.message);
    limn_program_destroy(program);
    return id;
}

static uint64_t pick(const limn_scene *scene, float x, float y, float reach) {
    return pick_in(cpu_engine(), scene, x, y, reach);
}

static void add_disc(limn_scene *scene, uint64_t id, float x, float y, float radius) {
    limn_set_id(scene, id);
    limn_fill(scene, limn_translate(limn_circle(scene, radius), x, y), LIMN_CLEAR);
}

// Each shape's own query is the reference.
static void it_finds_the_topmost_shape(void **state) {
    enum { SHAPES = 30, POINTS = 200 };
    for (int seed = 0; seed < scaled(10); seed++) {
        rng r = {(uint64_t)seed};
        limn_scene_clear(*state);
        limn_query *queries[SHAPES];
        for (int i = 0; i < SHAPES; i++) {
            limn_shape shape = random_placed_shape(*state, &r);
            queries[i] = query_shape(shape);
            limn_set_id(*state, (uint64_t)(i + 1) << 32);
            limn_fill(*state, shape, LIMN_RED);
        }
        limn_program *program = limn_compile(*state, NULL);
        limn_frame frame = limn_default_frame(256, 256);
        for (int i = 0; i < POINTS; i++) {
            float x = (float)rng_below(&r, 1024) / 4, y = (float)rng_below(&r, 1024) / 4;
            uint64_t expected = SHAPES, found;
            while (expected > 0 &&
                   !(limn_query_distance(queries[expected - 1], x / 128 - 1, 1 - y / 128) <= 0))
                expected--;
            assert_true(limn_engine_pick(cpu_engine(), program, &frame, x, y, 0, &found, NULL));
            assert_int_equal(found, expected << 32);
        }
        for (int i = 0; i < SHAPES; i++) limn_query_destroy(queries[i]);
        limn_program_destroy(program);
    }
}

static void a_finger_finds_the_nearest(void **state) {
    limn_scene_use_pixels(*state);
    add_disc(*state, 1, 50, 20, 5);
    add_disc(*state, 2, 70, 20, 5);
    assert_int_equal(pick(*state, 58, 20, 0), 0);
    assert_int_equal(pick(*state, 58, 20, 2.9f), 0);
    assert_int_equal(pick(*state, 58, 20, 3.1f), 1);
    assert_int_equal(pick(*state, 58, 20, 12), 1);
    assert_int_equal(pick(*state, 62, 20, 12), 2);
    assert_int_equal(pick(*state, 54, 20, 12), 1);
    if (gl_engine()) assert_int_equal(pick_in(gl_engine(), *state, 62, 20, 12), 2);
}

static void a_finger_finds_a_button_on_a_panel(void **state) {
    limn_scene_use_pixels(*state);
    add_disc(*state, 1, 100, 100, 2); // under the panel
    add_disc(*state, 2, 100, 100, 80);
    add_disc(*state, 3, 110, 100, 5);
    assert_int_equal(pick(*state, 100, 100, 0), 2);
    assert_int_equal(pick(*state, 100, 100, 8), 3);
}

static void clips_and_strokes_count_and_layers_with_no_id_do_not(void **state) {
    limn_scene_use_pixels(*state);
    assert_int_equal(pick(*state, 5, 5, 0), 0);
    limn_set_id(*state, 1);
    limn_background(*state, LIMN_WHITE);
    limn_push_clip(*state, limn_box(*state, 100, 500));
    add_disc(*state, 2, 100, 100, 30);
    limn_pop_clip(*state);
    limn_set_id(*state, 3);
    limn_stroke(*state, limn_translate(limn_circle(*state, 10), 85, 100), 4, LIMN_RED);
    add_disc(*state, 0, 100, 100, 90);
    assert_int_equal(pick(*state, 85, 100, 0), 2);
    assert_int_equal(pick(*state, 85, 111.5f, 0), 3);
    assert_int_equal(pick(*state, 110, 100, 0), 1);
}

static void a_bad_point_is_refused(void **state) {
    limn_program *program = limn_compile(*state, NULL);
    limn_frame frame = limn_default_frame(SIDE, SIDE);
    limn_error error;
    uint64_t id;
    assert_false(limn_engine_pick(cpu_engine(), program, &frame, NAN, 0, 0, &id, &error));
    assert_contains(error.message, "finite point");
    assert_false(limn_engine_pick(cpu_engine(), program, &frame, 0, 0, -1, &id, &error));
    limn_program_destroy(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_scene(it_finds_the_topmost_shape),
        test_with_scene(a_finger_finds_the_nearest),
        test_with_scene(a_finger_finds_a_button_on_a_panel),
        test_with_scene(clips_and_strokes_count_and_layers_with_no_id_do_not),
        test_with_scene(a_bad_point_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
