// The parts in examples/cutting fit together: the box closes, and the gears mesh.
#include "cli/process.h"

#include <stdio.h>
#include <stdlib.h>

static const char examples[] = LIMN_SOURCE "/examples/cutting";

typedef struct tally {
    size_t red, green, blue;
} tally;

// How many pixels have each channel set. `settings` is further words for the command.
static tally count_pixels(const char *shader, const char *size, const char *settings) {
    static const char script[] = "\"$0\" render test.frag -I \"$1\" --size $2 --unit mm $3 -o -";
    write_text("test.frag", shader);
    bytes pixels = output_of(WORDS("sh", "-c", script, LIMN_PROGRAM, examples, size, settings));
    tally count = {0};
    for (size_t i = 0; i < pixels.count; i += 4) {
        count.red += pixels.data[i] != 0;
        count.green += pixels.data[i + 1] != 0;
        count.blue += pixels.data[i + 2] != 0;
    }
    free(pixels.data);
    return count;
}

// Stands the five panels in their places, and looks at a million points in and around the box. Red
// is a point that is filled too often, green one that is left empty, and blue one in a corner.
static const char assembled_box[] =
    "#include <box.glsl>\n"
    "int slab(float d, float inset) { return int(d < 0. && inset > 0. && inset < thickness); }\n"
    "void main() {\n"
    "    vec2 tile = floor(gl_FragCoord.xy / 100.);\n"
    "    vec3 cell = vec3(mod(gl_FragCoord.xy, 100.), tile.x + 10. * tile.y + .5);\n"
    "    vec3 size = vec3(width, depth, height), p = (cell / 100. - .5) * size * 1.0371 + .0123;\n"
    "    vec3 inset = size / 2. - vec3(abs(p.xy), -p.z);\n"
    "    int filled = slab(front(p.xz), inset.y) + slab(side(p.yz), inset.x) +\n"
    "                 slab(bottom(p.xy), inset.z);\n"
    "    bool is_within = all(lessThan(abs(p), size / 2.));\n"
    "    bvec3 walls = lessThan(inset, vec3(thickness));\n"
    "    int wanted = int(is_within && any(walls));\n"
    "    gl_FragColor = vec4(filled > wanted, filled < wanted, is_within && all(walls), 1);\n"
    "}\n";

static void the_box_fills_each_point_of_its_walls_once(void **state) {
    static const char *const boxes[] = {
        "", "--set thickness=1/4in --set width=12cm --set height=55mm",
        "--set finger=1mm", // too many, so the counts are lowered
        "--set width=20mm --set depth=31mm --set height=17mm --set finger=30mm"};
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
        tally count = count_pixels(assembled_box, "1000x1000", boxes[i]);
        assert_int_equal(count.red, 0);
        assert_int_equal(count.green, 0);
        assert_true(count.blue > 0);
    }
}

// Each of 32 columns is one step through a tooth, and shows where the gears meet. Red is overlap.
// Green is a point within `near` of both. Blue is the plate, where it lacks a hole for an axle.
static const char turning_gears[] =
    "#include <gears.glsl>\n"
    "uniform float near = .002;\n"
    "vec2 turned(vec2 p, float a) { return mat2(cos(a), -sin(a), sin(a), cos(a)) * p; }\n"
    "void main() {\n"
    "    float turn = floor(gl_FragCoord.x / 128.) / 32., tau = 6.2831853;\n"
    "    vec2 other = vec2(module * float(pinion_teeth + wheel_teeth) / 2., 0);\n"
    "    vec2 p = vec2(mod(gl_FragCoord.x, 128.) - 64., gl_FragCoord.y - 256.) * module / 60.;\n"
    "    p.x += module * float(pinion_teeth) / 2.;\n"
    "    float a = gear(turned(p, tau * turn / float(pinion_teeth)), pinion_teeth);\n"
    "    float b = gear(turned(other - p, tau * (.5 - turn) / float(wheel_teeth)), wheel_teeth);\n"
    "    float off = max(abs(plate(vec2(0)) - axle / 2.), abs(plate(other) - axle / 2.));\n"
    "    gl_FragColor = vec4(max(a, b) < -1e-4, max(a, b) < near, off > 1e-4, 1);\n"
    "}\n";

static tally turn_pair(int pinion, int wheel, int degrees) {
    char settings[128];
    snprintf(settings, sizeof settings,
             "--set backlash=0 --set pinion_teeth=%d --set wheel_teeth=%d --set pressure_angle=%d",
             pinion, wheel, degrees);
    return count_pixels(turning_gears, "4096x512", settings);
}

static void gears_touch_and_never_overlap_down_to_the_stated_limits(void **state) {
    static const int pairs[][3] = {{18, 30, 20},  {18, 300, 20}, {13, 16, 20},
                                   {14, 26, 20},  {15, 45, 20},  {16, 101, 20},
                                   {12, 300, 25}, {8, 300, 30},  {8, 8, 30}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        tally count = turn_pair(pairs[i][0], pairs[i][1], pairs[i][2]);
        if (count.red || count.green < 32 || count.blue)
            fail_msg("%d teeth with %d: %zu points overlap, %zu touch, %zu miss an axle",
                     pairs[i][0], pairs[i][1], count.red, count.green, count.blue);
    }
}

static void a_pinion_far_below_the_limit_overlaps(void **state) {
    assert_true(turn_pair(8, 40, 20).red > 0);
}

// With the play shared between both flanks, the gap at each is backlash / 2 * cos 20 degrees, and
// its middle is 0.0352 mm from both gears.
static void backlash_is_the_play_along_the_pitch_circle(void **state) {
    assert_int_equal(count_pixels(turning_gears, "4096x512", "--set near=0.034mm").green, 0);
    assert_true(count_pixels(turning_gears, "4096x512", "--set near=0.037mm").green > 0);
}

static void a_shader_may_have_parts_of_its_own_and_an_expression_has_ours(void **state) {
    write_text("own.glsl", "#include <limn/shapes.glsl>\n"
                           "float sdSpurGear(vec2 p, float m, int n, float a, float b) {\n"
                           "    return sdCircle(p, m); }\n"
                           "float sdf(vec2 p) { return sdSpurGear(p, 1., 9, 0., 0.); }\n");
    succeed(RENDER("own.glsl", "--size", "8x8", "-o", "own.png"));
    succeed(RENDER("-e", "sdSpurGear(p, .1, 18, .35, 0.)", "--size", "8x8", "-o", "ours.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_box_fills_each_point_of_its_walls_once),
        test_in_folder(gears_touch_and_never_overlap_down_to_the_stated_limits),
        test_in_folder(a_pinion_far_below_the_limit_overlaps),
        test_in_folder(backlash_is_the_play_along_the_pitch_circle),
        test_in_folder(a_shader_may_have_parts_of_its_own_and_an_expression_has_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
