// limn bake and limn render --exact, against distances in closed form.
#include "cli/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BAKE(...) WORDS(LIMN_PROGRAM, "bake", __VA_ARGS__)

enum { WIDTH = 48, HEIGHT = 32 };
#define SIZE "--size=48x32"
#define VIEW "--view=-1,-1,1,1"
#define PIXEL (2.0 / HEIGHT)

// A square with sides of 1, from two halves and a field that is no distance.
#define HALVES \
    "3. * min(sdBox(p - vec2(.25, 0), vec2(.25, .5)), sdBox(p + vec2(.25, 0), vec2(.25, .5)))"

typedef double distance(double x, double y);

static double to_square(double x, double y) {
    x = fabs(x) - 0.5, y = fabs(y) - 0.5;
    return hypot(fmax(x, 0), fmax(y, 0)) + fmin(fmax(x, y), 0);
}

static double to_slope(double x, double y) { return 0.6 * x + 0.8 * y - 0.3; }
static double to_far_disc(double x, double y) { return hypot(x - 30, y) - 1; }
static double to_two_discs(double x, double y) {
    return fmin(hypot(x + 1, y) - 0.2, hypot(x - 3.6, y) - 0.2);
}

// Rows count from the bottom.
static double at_pixel(distance *shape, int column, int row) {
    return shape((column + 0.5 - WIDTH / 2.0) * PIXEL, (row + 0.5 - HEIGHT / 2.0) * PIXEL);
}

static void assert_pfm(distance *shape, double scale, const char *const *words) {
    succeed(words);
    bytes file = read_file("out.pfm");
    const char *values = file.data + file.count - sizeof(float) * WIDTH * HEIGHT;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        float value;
        memcpy(&value, values + i * sizeof value, sizeof value);
        assert_float_equal(value / scale, at_pixel(shape, i % WIDTH, i / WIDTH), PIXEL / 32);
    }
    free(file.data);
}

#define PFM(...) BAKE(SIZE, "-o", "out.pfm", __VA_ARGS__)

static void a_pfm_holds_the_true_distance(void **state) {
    assert_pfm(to_square, 1, PFM(VIEW, "-e", HALVES));
}

static void the_view_is_not_taken_for_an_edge_and_hides_none(void **state) {
    assert_pfm(to_slope, 1, PFM(VIEW, "-e", "6. * p.x + 8. * p.y - 3."));
    assert_pfm(to_far_disc, 1, PFM(VIEW, "-e", "sdCircle(p - vec2(30, 0), 1.)"));
    assert_pfm(
        to_two_discs, 1,
        PFM(VIEW, "-e", "min(sdCircle(p + vec2(1, 0), .2), sdCircle(p - vec2(3.6, 0), .2))"));
}

static const char sloping_picture[] =
    "void mainImage(out vec4 color, vec2 pixel) {\n"
    "    vec2 p = (2. * pixel - iResolution.xy) / iResolution.y;\n"
    "    float d = 6. * p.x + 8. * p.y - 3.;\n"
    "    color = vec4(d);\n"
    "}\n";

static void a_variable_is_baked_in_pixels(void **state) {
    write_text("in.frag", sloping_picture);
    assert_pfm(to_slope, 1 / PIXEL, PFM("in.frag", "--field=d"));
}

static void assert_png(distance *shape, double range, int depth, const char *const *words) {
    succeed(words);
    bytes png = read_png("expression.png", WIDTH, HEIGHT);
    assert_int_equal(png.count, WIDTH * HEIGHT * depth / 8);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double pixels = at_pixel(shape, i % WIDTH, HEIGHT - 1 - i / WIDTH) / PIXEL;
        assert_float_equal((uint8_t)png.data[i * depth / 8] / 255.0,
                           fmax(0, fmin(0.5 - pixels / range, 1)), 1.1 / 255);
    }
    free(png.data);
}

static void a_png_spans_its_range_from_black_to_white(void **state) {
    assert_png(to_square, 8, 8, BAKE(SIZE, VIEW, "-e", HALVES));
    assert_png(to_slope, 20, 16,
               BAKE(SIZE, VIEW, "-e", "6. * p.x + 8. * p.y - 3.", "--range=20", "--depth=16"));
}

static void a_fitted_bake_has_a_black_border(void **state) {
    succeed(BAKE("-e", "sdBox(p - 7., vec2(1))", "--size=32x32"));
    bytes png = read_png("expression.png", 32, 32);
    const uint8_t *row = (uint8_t *)png.data + 16 * 32;
    assert_in_range(row[0], 0, 16); // its centre is half a pixel in
    assert_in_range(row[4], 128, 150);
    assert_int_equal(row[16], 255);
    free(png.data);
}

static void assert_alike(bytes ours, bytes expected) {
    assert_int_equal(ours.count, expected.count);
    for (size_t i = 0; i < ours.count; i++)
        assert_float_equal((uint8_t)ours.data[i], (uint8_t)expected.data[i], 6);
    free(ours.data);
    free(expected.data);
}

#define DRAW(...) output_of(RENDER("--size=201x121", "-o-", __VA_ARGS__))

static void an_exact_picture_is_that_of_the_true_distance(void **state) {
    static const char *const styles[] = {"--style=fill", "--style=bands", "--style=mask"};
    for (int i = 0; i < 3; i++) {
        assert_alike(DRAW(styles[i], "--exact", "-e", HALVES),
                     DRAW(styles[i], "-e", "sdBox(p, vec2(.5))"));
        assert_alike(DRAW(styles[i], "--exact", "-e", "5. * p.y - 1."),
                     DRAW(styles[i], "-e", "p.y - .2"));
    }
    // A wall far outside the picture is the nearest edge for the part on the right.
    assert_alike(DRAW("--style=slope", "--exact", "-e", "3. * min(p.x + 1.2, 2.5 - p.x)"),
                 DRAW("--style=slope", "-e", "min(p.x + 1.2, 2.5 - p.x)"));
    write_text("in.frag", sloping_picture);
    assert_alike(DRAW("in.frag", "--field=d", "--exact"), DRAW("in.frag", "--field=d"));
}

static void an_exact_film_follows_its_shape_until_it_is_gone(void **state) {
    write_text("in.glsl", "uniform float u_time;\n"
                          "float sdf(vec2 p) { return length(p) - 0.9 + u_time; }\n");
    assert_alike(DRAW("in.glsl", "--frames=3", "--fps=2", "--exact"),
                 DRAW("in.glsl", "--frames=3", "--fps=2"));
    free(DRAW("in.glsl", "--time=2", "--style=bands", "--exact").data);
}

static void exact_strips_join(void **state) {
    bytes whole = DRAW("--exact", "--style=bands", "-e", "sdHeart(p)");
    bytes strip = DRAW("--exact", "--style=bands", "-e", "sdHeart(p)", "--region=0,30,201,20");
    assert_memory_equal(strip.data, whole.data + 30 * 201 * 4, 20 * 201 * 4);
    free(whole.data);
    free(strip.data);
}

static void each_misuse_names_its_cause(void **state) {
    write_text("in.frag", sloping_picture);
    write_text("in.glsl", "float sdf(vec2 p) { return length(p) - 1.0; }");
    write_text("in.png", "float sdf(vec2 p) { return length(p) - 1.0; }");
    expect_error(2, "one of the inputs", BAKE("in.png"));
    expect_error(2, "--field: d", BAKE("in.frag"));
    expect_error(2, "--field: d", RENDER("in.frag", "--exact"));
    expect_error(2, "one of the inputs", BAKE("in.glsl", "--format=png", "-o", "in.glsl"));
    expect_error(1, "--view X0,Y0,X1,Y1", BAKE("-e", "p.x"));
    expect_error(1, "empty", BAKE("-e", "1.0"));
    expect_error(1, "empty", BAKE("-e", "1.0", VIEW, "-o", "out.pfm"));
    expect_error(2, "8 or 16", BAKE("-e", "p.x", "--depth=32"));
    expect_error(2, "number of pixels", BAKE("-e", "p.x", "--range=0"));
    expect_error(2, "--range is for a PNG", BAKE("-e", "p.x", "--range=4", "-o", "out.pfm"));
    expect_error(2, ".png or .pfm", BAKE("-e", "p.x", "-o", "out.exr"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_pfm_holds_the_true_distance),
        test_in_folder(the_view_is_not_taken_for_an_edge_and_hides_none),
        test_in_folder(a_variable_is_baked_in_pixels),
        test_in_folder(a_png_spans_its_range_from_black_to_white),
        test_in_folder(a_fitted_bake_has_a_black_border),
        test_in_folder(an_exact_picture_is_that_of_the_true_distance),
        test_in_folder(an_exact_film_follows_its_shape_until_it_is_gone),
        test_in_folder(exact_strips_join),
        test_in_folder(each_misuse_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
