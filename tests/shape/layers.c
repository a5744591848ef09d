// A stack of layers draws what the same scene draws as one tape, however it is computed.
#include "eval/kernels.h"
#include "render/program.h"
#include "shape/compile.h"
#include "shape/random_scene.h"
#include "shape/scenes.h"
#include "support/words.h"

#include <limn/probe.h>

static limn_engine *make_engine(int threads, bool no_prune, const char *instruction_set,
                                uint64_t flags) {
    limn_engine_options options = limn_default_engine_options();
    options.threads = threads;
    options.no_prune = no_prune;
    options.instruction_set = instruction_set;
    options.flags = flags;
    return limn_engine_create(&options, NULL);
}

static limn_frame frame_of(int width, int height) {
    limn_frame frame = limn_default_frame(width, height);
    frame.view = (limn_bounds){-1, -1, 1, 1};
    return frame;
}

static void assert_like_one_tape(const limn_scene *scene, const limn_frame *frame, int tolerance) {
    limn_error error;
    limn_program *stack = checked(limn_compile(scene, &error), &error),
                 *tape = checked(lm_compile_as_one_tape(scene, &error), &error);
    assert_non_null(stack->stack);
    assert_null(tape->stack);
    picture found = draw_frame(cpu_engine(), stack, frame),
            expected = draw_frame(cpu_engine(), tape, frame);
    assert_pictures_match(&found, &expected, tolerance);
    picture_free(&found);
    picture_free(&expected);
    limn_program_destroy(stack);
    limn_program_destroy(tape);
}

static void random_scenes_equal_one_tape(void **state) {
    for (uint64_t seed = 0; seed < (uint64_t)scaled(60); seed++) {
        limn_scene *scene = random_scene(seed, true);
        limn_set_id(scene, 1); // so that it is a stack however few layers it has
        limn_background(scene, LIMN_CLEAR);
        limn_frame frame = frame_of(seed % 8 ? 150 : 701, seed % 8 ? 99 : 420);
        frame.samples = seed % 5 ? 1 : 2;
        assert_like_one_tape(scene, &frame, 0);
        limn_scene_destroy(scene);
    }
}

static void assert_region_of(const picture *whole, const picture *part, limn_region r) {
    for (int y = 0; y < r.height; y++)
        assert_memory_equal(part->pixels + 4 * y * r.width,
                            whole->pixels + 4 * ((r.y + y) * whole->width + r.x),
                            4 * (size_t)r.width);
}

static void bytes_do_not_depend_on_how_they_are_computed(void **state) {
    limn_engine *engines[8] = {make_engine(1, true, NULL, LIMN_ENGINE_NO_JIT),
                               make_engine(5, false, NULL, 0)};
    size_t count = 2;
    for (; lm_kernels_at(count - 2); count++)
        engines[count] = make_engine(1, false, lm_kernels_at(count - 2)->name, 0);
    for (uint64_t seed = 0; seed < (uint64_t)scaled(12); seed++) {
        limn_scene *scene = random_scene(1000 + seed, true);
        limn_program *program = limn_compile(scene, NULL);
        limn_frame frame = frame_of(301, 270);
        picture expected = draw_frame(engines[0], program, &frame);
        rng r = {seed};
        for (size_t i = 1; i < 2 * count; i++) {
            int x = i < count ? 0 : (int)rng_below(&r, 200),
                y = i < count ? 0 : (int)rng_below(&r, 200);
            frame.region = (limn_region){x, y, 301 - x - x / 3, 270 - y - y / 3};
            picture found = draw_frame(engines[i % count], program, &frame);
            assert_region_of(&expected, &found, frame.region);
            picture_free(&found);
        }
        picture_free(&expected);
        limn_program_destroy(program);
        limn_scene_destroy(scene);
    }
    for (size_t i = 0; i < count; i++) limn_engine_destroy(engines[i]);
}

static void a_stack_is_written_as_glsl(void **state) {
    if (!gl_engine()) skip();
    for (int is_y_down = 0; is_y_down < 2; is_y_down++) {
        limn_scene *scene = limn_scene_create();
        if (is_y_down) limn_scene_use_pixels(scene);
        limn_background(scene, LIMN_GRAY);
        limn_push_group(scene);
        for (int i = 0; i < 8; i++) {
            limn_set_blend(scene, (limn_blend)(i % 4));
            limn_fill(scene,
                      limn_translate(limn_scale(limn_heart(scene), 20), 6 * (float)i, 3 * (float)i),
                      limn_rgba(0.9f, 0.1f * (float)i, 0.4f, 0.8f));
        }
        limn_pop_group(scene, 0.75f);
        limn_program *program = limn_compile(scene, NULL);
        limn_frame frame = limn_default_frame(60, 40);
        if (!is_y_down) frame.view = (limn_bounds){0, 0, 60, 40};
        picture ours = draw_frame(cpu_engine(), program, &frame),
                theirs = draw_frame(gl_engine(), program, &frame);
        assert_pictures_match(&ours, &theirs, 1);
        picture_free(&ours);
        picture_free(&theirs);
        limn_program_destroy(program);
        limn_scene_destroy(scene);
    }
}

// The length of the loop is a guard, so these layers share a structure and not a code.
static void layers_of_a_shader_follow_its_uniforms(void **state) {
    limn_shader shader = limn_default_shader("beads.glsl");
    shader.text = "uniform int count;\n"
                  "float field(vec2 p) { float d = 1e9;\n"
                  "  for (int i = 0; i < count; i++) d = min(d, length(p - vec2(0.2 * float(i), "
                  "0)) - 0.08);\n"
                  "  return d; }";
    shader.field = "field";
    limn_shape beads = limn_load_shape(*state, &shader);
    for (int i = 0; i < 6; i++) {
        limn_fill(*state, limn_translate(beads, -0.8f, 0.3f * (float)i - 0.8f), LIMN_RED);
        limn_stroke(*state, limn_spur_gear(*state, 0.02f, 8 + 7 * i, 0.35f, 0), 0.01f, LIMN_BLUE);
    }
    limn_error error;
    limn_program *programs[] = {checked(limn_compile(*state, &error), &error),
                                lm_compile_as_one_tape(*state, NULL)};
    for (int count = 1; count < 9; count += 3) {
        picture drawn[2];
        for (int i = 0; i < 2; i++) {
            limn_values *values = limn_values_create(programs[i], NULL);
            assert_true(limn_values_set(values, "count", &(double){count}, 1, NULL));
            limn_frame frame = frame_of(100, 100);
            frame.values = values;
            drawn[i] = draw_frame(cpu_engine(), programs[i], &frame);
            limn_values_destroy(values);
        }
        assert_int_equal(picture_at(&drawn[0], 10 * count, 90), picture_at(&drawn[1], 10, 90));
        assert_int_equal(picture_at(&drawn[0], 10 * count + 10, 90), 0);
        assert_pictures_match(&drawn[0], &drawn[1], 0);
        for (int i = 0; i < 2; i++) picture_free(&drawn[i]);
    }
    for (int i = 0; i < 2; i++) limn_program_destroy(programs[i]);
}

// The operations that drawing takes, on points and on intervals.
static uint64_t work_for(const limn_scene *scene) {
    limn_engine *engine = make_engine(1, false, NULL, LIMN_ENGINE_NO_JIT);
    limn_program *program = limn_compile(scene, NULL);
    assert_non_null(program->stack);
    limn_frame frame = frame_of(1024, 1024);
    picture drawn = draw_frame(engine, program, &frame);
    uint64_t work = limn_engine_stats(engine)->point_operations +
                    limn_engine_stats(engine)->interval_operations;
    picture_free(&drawn);
    limn_program_destroy(program);
    limn_engine_destroy(engine);
    return work;
}

enum { DOTS = 2000 };

static limn_shape random_dot(limn_scene *scene, rng *r, float x) {
    const float n[] = RANDOM_NUMBERS(r);
    return limn_translate(limn_circle(scene, 0.01f), x + 0.9f * n[2], 0.9f * n[3]);
}

static void add_dots(limn_scene *scene, float x) {
    rng r = {1};
    for (int i = 0; i < DOTS; i++) limn_fill(scene, random_dot(scene, &r, x), LIMN_RED);
}

static void layers_out_of_view_or_hidden_cost_nothing(void **state) {
    add_dots(*state, 0);
    uint64_t work = work_for(*state);
    add_dots(*state, 3);
    assert_int_equal(work_for(*state), work);
    limn_fill(*state, limn_circle(*state, 1.4f), LIMN_BLUE);
    assert_in_range(work_for(*state), 1, work / 20);
}

// With no pruning, either would take thousands of times the work.
static void unions_and_layers_with_no_box_are_pruned(void **state) {
    add_dots(*state, 0);
    uint64_t work = work_for(*state);

    limn_scene_clear(*state);
    rng r = {1};
    for (int i = 0; i < DOTS; i++)
        limn_fill(
            *state,
            limn_translate_by(random_dot(*state, &r, 0), limn_time(*state), limn_time(*state)),
            LIMN_RED);
    assert_in_range(work_for(*state), 1, 6 * work);

    limn_scene_clear(*state);
    static limn_shape dots[DOTS];
    for (int i = 0; i < DOTS; i++) dots[i] = random_dot(*state, &r, 0);
    limn_set_id(*state, 1);
    limn_fill(*state, limn_union_all(*state, dots, DOTS), LIMN_RED);
    assert_in_range(work_for(*state), 1, 6 * work);
}

static void a_cleared_scene_is_as_good_as_new(void **state) {
    limn_parameter(*state, "size", 3);
    limn_set_blend(*state, LIMN_BLEND_MULTIPLY);
    limn_push_clip(*state, limn_circle(*state, 0.1f));
    add_dots(*state, 0);
    limn_program *before = limn_compile(*state, NULL);
    limn_frame frame = frame_of(64, 64);
    picture first = draw_frame(cpu_engine(), before, &frame);
    limn_push_group(*state);
    limn_circle(*state, -1);

    limn_scene_clear(*state);
    limn_scene *fresh = limn_scene_create();
    add_random_layers(*state, &(rng){7}, 30, false);
    add_random_layers(fresh, &(rng){7}, 30, false);
    picture found = draw_scene(*state, 64, 64), expected = draw_scene(fresh, 64, 64),
            again = draw_frame(cpu_engine(), before, &frame);
    assert_pictures_match(&found, &expected, 0);
    assert_pictures_match(&again, &first, 0);
    picture *all[] = {&first, &found, &expected, &again};
    for (int i = 0; i < 4; i++) picture_free(all[i]);
    limn_program_destroy(before);
    limn_scene_destroy(fresh);
}

static void y_runs_down_and_shapes_stay_upright(void **state) {
    limn_scene *up = limn_scene_create();
    limn_scene_use_pixels(*state);
    limn_fill(*state, limn_translate(limn_rotate(limn_scale(limn_heart(*state), 30), 0.3f), 20, 40),
              LIMN_RED);
    limn_fill(*state, limn_triangle(*state, 50, 2, 60, 2, 50, 20), LIMN_BLUE);
    limn_fill(up, limn_translate(limn_rotate(limn_scale(limn_heart(up), 30), -0.3f), 20, 8),
              LIMN_RED);
    limn_fill(up, limn_triangle(up, 50, 46, 60, 46, 50, 28), LIMN_BLUE);
    limn_program *program = limn_compile(up, NULL);
    limn_frame frame = limn_default_frame(64, 48);
    frame.view = (limn_bounds){0, 0, 64, 48};
    picture found = draw_scene(*state, 64, 48),
            expected = draw_frame(cpu_engine(), program, &frame);
    assert_pictures_match(&found, &expected, 1);
    picture_free(&found);
    picture_free(&expected);
    limn_program_destroy(program);
    limn_scene_destroy(up);
}

static void a_field_in_pixels_is_probed_and_made_exact_with_y_down(void **state) {
    limn_scene_use_pixels(*state);
    limn_program *program = limn_compile_shape(limn_translate(limn_circle(*state, 6), 10.5f, 8.5f),
                                               LIMN_STYLE_FILL, NULL);
    limn_frame frame = limn_default_frame(40, 40);
    limn_probing probing = limn_default_probing(10, 8);
    limn_probe *probe = limn_probe_pixel(program, &frame, &probing, NULL);
    assert_float_equal(probe->field, -6, 1e-5);
    limn_program *exact = limn_compile_exact(program, &frame, LIMN_STYLE_FILL, NULL, NULL);
    picture found = draw_frame(cpu_engine(), exact, &frame),
            expected = draw_frame(cpu_engine(), program, &frame);
    assert_pictures_match(&found, &expected, 8);
    picture_free(&found);
    picture_free(&expected);
    limn_probe_destroy(probe);
    limn_program_destroy(exact);
    limn_program_destroy(program);
}

static void assert_refused(limn_scene *scene, limn_status status, const char *cause) {
    limn_error error;
    assert_null(limn_compile(scene, &error));
    assert_int_equal(error.status, status);
    assert_contains(error.message, cause);
    limn_scene_clear(scene);
}

static void mistakes_are_named(void **state) {
    limn_pop_clip(*state);
    assert_refused(*state, LIMN_ERROR_ARGUMENT, "limn_pop_clip: no clip was pushed");
    limn_pop_group(*state, 1);
    assert_refused(*state, LIMN_ERROR_ARGUMENT, "limn_pop_group: no group was pushed");
    limn_push_group(*state);
    assert_refused(*state, LIMN_ERROR_ARGUMENT, "has no limn_pop_group");
    limn_push_group(*state);
    limn_pop_group(*state, 2);
    assert_refused(*state, LIMN_ERROR_ARGUMENT, "opacity is 2");
    for (int i = 0; i <= LIMN_MAX_GROUP_DEPTH; i++) limn_push_group(*state);
    assert_refused(*state, LIMN_ERROR_LIMIT, "limit of 32");
    limn_set_blend(*state, (limn_blend)9);
    assert_refused(*state, LIMN_ERROR_ARGUMENT, "no blend mode 9");
    limn_circle(*state, 1);
    limn_scene_use_pixels(*state);
    assert_refused(*state, LIMN_ERROR_ARGUMENT, "before the scene's first shape");
}

static void a_dozen_nested_repetitions_are_refused_before_they_are_written_out(void **state) {
    for (int is_polar = 0; is_polar < 2; is_polar++) {
        limn_shape shape = limn_circle(*state, 0.01f);
        for (int i = 0; i < 12; i++)
            shape = is_polar ? limn_repeat_polar(limn_translate(shape, 0.1f, 0), 5)
                             : limn_repeat_grid(shape, 0.1f, 0.1f, 2, 2);
        limn_fill(*state, shape, LIMN_RED);
        assert_refused(*state, LIMN_ERROR_LIMIT, "repetitions within each other");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_equal_one_tape),
        cmocka_unit_test(bytes_do_not_depend_on_how_they_are_computed),
        cmocka_unit_test(a_stack_is_written_as_glsl),
        test_with_scene(layers_of_a_shader_follow_its_uniforms),
        test_with_scene(layers_out_of_view_or_hidden_cost_nothing),
        test_with_scene(unions_and_layers_with_no_box_are_pruned),
        test_with_scene(a_cleared_scene_is_as_good_as_new),
        test_with_scene(y_runs_down_and_shapes_stay_upright),
        test_with_scene(a_field_in_pixels_is_probed_and_made_exact_with_y_down),
        test_with_scene(mistakes_are_named),
        test_with_scene(a_dozen_nested_repetitions_are_refused_before_they_are_written_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
