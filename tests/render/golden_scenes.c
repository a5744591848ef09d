// The bytes of pictures built in C are pinned, on every processor.
#include "render/golden.h"

#include <limn/limn.h>

static void assert_scene(limn_scene *scene, int samples, uint64_t golden) {
    limn_error error;
    limn_program *program = limn_compile(scene, &error);
    if (!program) fail_msg("%s", error.message);
    limn_scene_destroy(scene);
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.samples = samples, frame.time = 1.25;
    assert_golden(program, frame, golden);
    limn_program_destroy(program);
}

// Paints a number so that its last bits show.
static void paint_digits(limn_number coverage, limn_number value) {
    limn_scene *scene = value.scene;
    limn_number one = limn_constant(scene, 1), digits[3];
    for (int i = 0; i < 3; i++)
        digits[i] = limn_mod(limn_times(value, limn_constant(scene, 1 << (8 * i + 2))), one);
    limn_paint(scene, coverage, limn_channels(digits[0], digits[1], digits[2], one));
}

static void painted_shapes(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_background(scene, limn_linear_gradient(scene, -1, -1, 1, 1, LIMN_AZURE, LIMN_CLEAR));
    limn_shape star = limn_rotate(limn_star(scene, 0.6f, 7, 0.6f), 0.3f);
    limn_shape ring = limn_repeat_polar(limn_translate(limn_circle(scene, 0.09f), 0.7f, 0), 11);
    limn_shape body = limn_smooth_union(star, ring, 0.2f);
    limn_paint(scene, limn_cover_shadow(limn_translate(body, 0.05f, -0.05f), 0.1f), LIMN_BLACK);
    limn_fill(scene, body, limn_radial_gradient(scene, 0, 0, 0, 0.8f, LIMN_YELLOW, LIMN_ROSE));
    limn_shape box = limn_rounded_box(scene, 0.2f, 0.5f, 0.1f);
    box = limn_translate_by(box, limn_time(scene), limn_constant(scene, 0));
    limn_stroke(scene, box, 0.03f, LIMN_WHITE);
    limn_paint(scene, limn_cover_light(box, 1.6f, 0.9f, 0.1f), limn_rgba(1, 1, 0.8f, 0.3f));
    assert_scene(scene, 2, 0xfdf189e14e2756e8);
}

static void distances_to_curves(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_shape shapes[] = {
        limn_translate(limn_ellipse(scene, 0.4f, 0.2f), -1.1f, 0.5f),
        limn_translate(limn_spiral(scene, 0.12f, 3), 1.1f, 0.4f),
        limn_translate(limn_heart(scene), 0, -0.2f),
        limn_bezier(scene, -1.6f, -0.8f, -1, 0.4f, -0.4f, -0.7f),
        limn_cubic_bezier(scene, 0.3f, -0.8f, 1.9f, 0, 0.2f, 0, 1.6f, -0.8f),
    };
    limn_shape all = limn_union_all(scene, shapes, sizeof shapes / sizeof *shapes);
    paint_digits(limn_cover_fill(limn_grow(all, 0.15f)), all);
    assert_scene(scene, 1, 0x4d989091543827e0);
}

static void transcendental_numbers(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_number x = limn_x(scene), y = limn_y(scene);
    limn_number angle = limn_exp2(limn_times(limn_plus(x, y), limn_constant(scene, 12)));
    limn_number waves = limn_plus(limn_sin(angle), limn_cos(limn_divide(x, y)));
    limn_number spiral = limn_plus(limn_atan2(y, x), limn_log2(limn_hypot(x, y)));
    paint_digits(limn_constant(scene, 1), limn_max(waves, spiral));
    assert_scene(scene, 1, 0x578d32702b8a2dd6);
}

static void filled_and_stroked_paths(void **state) {
    limn_scene *scene = limn_scene_create();
    limn_pen *pen = limn_pen_create();
    limn_path_data(pen, "M-1.4-.6C-1 2 0-2 .4.7A.7.4 25 1 1 1-.5Q0 1-1.4-.6z");
    limn_stroking stroking = limn_default_stroking(0.08);
    stroking.cap = LIMN_CAP_ROUND;
    stroking.dashes = (const double[]){0.3, 0.15};
    stroking.dash_count = 2;
    limn_path *fill = limn_path_fill(pen, LIMN_FILL_EVEN_ODD, NULL, NULL);
    limn_path *stroke = limn_path_stroke(pen, &stroking, NULL, NULL);
    limn_shape inside = limn_path_shape(scene, fill);
    paint_digits(limn_cover_fill(limn_grow(inside, 0.1f)), inside);
    limn_fill(scene, limn_path_shape(scene, stroke), LIMN_WHITE);
    limn_path_destroy(fill);
    limn_path_destroy(stroke);
    limn_pen_destroy(pen);
    assert_scene(scene, 1, 0xd3f6115527200093);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(painted_shapes),
        cmocka_unit_test(distances_to_curves),
        cmocka_unit_test(transcendental_numbers),
        cmocka_unit_test(filled_and_stroked_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
