// The programs of examples/c, run as a user would run them, against closed forms.
#include "cli/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Three arguments name other builds of them.
static const char *figures = FIGURES, *carve = CARVE, *cut = CUT;

typedef struct image {
    int width, height;
    bytes file;
} image;

static image load(const char *path, int width, int height) {
    return (image){width, height, read_png(path, width, height)};
}

// As 0xRRGGBB, and black where it is transparent. The picture's height spans -1 to 1.
static uint32_t color_at(const image *drawn, double x, double y) {
    int column = (int)((drawn->width + x * drawn->height) / 2);
    int row = (int)((1 - y) * drawn->height / 2);
    assert_true(column >= 0 && column < drawn->width && row >= 0 && row < drawn->height);
    size_t channels = drawn->file.count / (size_t)(drawn->width * drawn->height);
    const uint8_t *c = (uint8_t *)drawn->file.data + (row * drawn->width + column) * channels;
    return channels == 4 && c[3] == 0 ? 0 : (uint32_t)(c[0] << 16 | c[1] << 8 | c[2]);
}

static double area_of(const image *drawn, uint32_t color) {
    double pixel = 2.0 / drawn->height, area = 0;
    for (int row = 0; row < drawn->height; row++)
        for (int column = 0; column < drawn->width; column++)
            if (color_at(drawn, (column + 0.5 - drawn->width / 2.0) * pixel,
                         1 - (row + 0.5) * pixel) == color)
                area += pixel * pixel;
    return area;
}

// The pixels that an edge crosses are not of the pure colour.
static void assert_figure(const char *path, uint32_t color, double area, double x, double y) {
    image drawn = load(path, 400, 400);
    assert_float_equal(area_of(&drawn, color), area, 0.015);
    assert_int_equal(color_at(&drawn, x, y), color);
    free(drawn.file.data);
}

static void figures_have_the_areas_of_their_shapes(void **state) {
    succeed(WORDS(figures));
    assert_figure("rectangle.png", 0xffffff, 1.2 * 0.4, -0.55, -0.15);
    assert_figure("translation.png", 0xffffff, 1.2 * 0.4, 0.85, 0.65);
    assert_figure("two-shapes.png", 0x0000ff, M_PI * 0.2 * 0.2, 0, 0);
    assert_figure("two-shapes.png", 0xff0000, 0.4 * 0.4, 0.55, 0.55);
    double square = 0.8 * 0.8, half_disc = M_PI * 0.4 * 0.4 / 2;
    assert_figure("union.png", 0x0000ff, square + half_disc, 0, 0);
    assert_figure("intersection.png", 0x0000ff, half_disc, 0, 0);
    assert_figure("circle-minus-square.png", 0x0000ff, half_disc, -0.4, 0);
    assert_figure("square-minus-circle.png", 0x0000ff, square - half_disc, 0.4, 0);
    assert_figure("xor.png", 0x0000ff, square, -0.4, 0);
    image field = load("circle-field.png", 400, 400);
    assert_float_equal(color_at(&field, 0.6, -0.8) & 255, 255 / 2.0, 1);
    assert_float_equal(color_at(&field, 0, 0) & 255, 0, 1);
    free(field.file.data);
}

// The level is painted over the balls, so one that had sunk into it would be hidden.
static void balls_stay_out_of_the_level_that_they_carve(void **state) {
    enum { ROCK_THAT_IS_GONE = 0x28324b, BALL = 0xffc24d };
    bytes output = output_of(WORDS(carve));
    image drawn = load("carve.png", 960, 540);
    int balls = 0;
    for (char *line = output.data; *line; line = strchr(line, '\n') + 1, balls++) {
        double x = strtod(line, &line), y = strtod(line, &line);
        for (int i = 0; i < 16; i++)
            assert_int_equal(
                color_at(&drawn, x + 0.032 * cos(i * M_PI / 8), y + 0.032 * sin(i * M_PI / 8)),
                BALL);
    }
    assert_int_equal(balls, 12);
    assert_true(area_of(&drawn, ROCK_THAT_IS_GONE) > 5 * M_PI * 0.11 * 0.11);
    free(drawn.file.data);
    free(output.data);
}

static void the_gear_has_teeth_from_the_shader_and_holes_from_c(void **state) {
    succeed(WORDS(cut));
    image drawn = load("cut.png", 400, 400);
    for (int i = 0; i < 36; i++) {
        double x = cos(i * M_PI / 18), y = sin(i * M_PI / 18);
        assert_int_equal(color_at(&drawn, 0.8 * x, 0.8 * y) != 0, i % 2 == 0);
        if (i % 3 == 0) assert_int_equal(color_at(&drawn, 0.47 * x, 0.47 * y) != 0, i % 6 != 0);
    }
    assert_int_equal(color_at(&drawn, 0, 0.2), 0);
    assert_int_not_equal(color_at(&drawn, 0, -0.2), 0);
    free(drawn.file.data);
}

// The red moon's path is tried 10, 30 and 50 frames before the last.
static void a_trail_fades_behind_its_moon(void **state) {
    succeed(WORDS(TRAILS));
    image drawn = load("trails.png", 640, 360);
    uint32_t last_red = 256;
    for (int back = 10; back <= 50; back += 20) {
        double t = (239 - back) / 60.0;
        uint32_t red = color_at(&drawn, 1.4 * cos(t), 0.7 * sin(2 * t)) >> 16;
        assert_in_range(red, 128, last_red - 1);
        last_red = red;
    }
    assert_in_range(color_at(&drawn, 0, 0.9) >> 16, 0, 16);
    free(drawn.file.data);
}

int main(int argc, char **argv) {
    if (argc == 4) figures = argv[1], carve = argv[2], cut = argv[3];
    const struct CMUnitTest tests[] = {
        test_in_folder(figures_have_the_areas_of_their_shapes),
        test_in_folder(balls_stay_out_of_the_level_that_they_carve),
        test_in_folder(the_gear_has_teeth_from_the_shader_and_holes_from_c),
        test_in_folder(a_trail_fades_behind_its_moon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
