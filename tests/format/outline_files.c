// SVG and DXF files of known outlines, as rsvg-convert and ezdxf read them.
#include "cli/process.h"
#include "outline/outline.h"

#include <locale.h>
#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A vertex of NaN ends a loop.
#define END \
    { NAN, 0, 0 }
#define OUTLINE(scale, ...) \
    make_outline((limn_vertex[]){__VA_ARGS__}, LM_COUNT(((limn_vertex[]){__VA_ARGS__})), scale)

static limn_outline *make_outline(const limn_vertex *vertices, size_t count, double scale) {
    lm_loops loops = {0};
    for (size_t i = 0; i < count; i++)
        assert_true(isnan(vertices[i].x) ? LM_PUSH(loops.ends, loops.vertices.count)
                                         : LM_PUSH(loops.vertices, vertices[i]));
    limn_outline *outline = lm_outline_create(&loops, scale, 1, 0.01 * scale, NULL);
    assert_non_null(outline);
    return outline;
}

// 40 by 20, with its top right corner cut off and a round hole of radius 4 in its lower left.
static limn_outline *make_plate(double scale) {
    return OUTLINE(scale, {10, 10, 0}, {50, 10, 0}, {50, 20, 0}, {40, 30, 0}, {10, 30, 0}, END,
                   {14, 16, -1}, {22, 16, -1}, END);
}

static bool is_in_plate(double x, double y) { return x + y < 70 && hypot(x - 18, y - 16) > 4; }

typedef struct drawing {
    int width, height;
    uint8_t *pixels; // grey and alpha
} drawing;

// At ten pixels to the millimetre.
static drawing draw_svg(limn_outline *outline, limn_unit unit) {
    assert_true(limn_outline_save_svg(outline, unit, "out.svg", NULL));
    limn_outline_destroy(outline);
    succeed(WORDS("rsvg-convert", "--dpi-x=254", "--dpi-y=254", "out.svg", "-o", "out.png"));
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, "out.png"));
    png.format = PNG_FORMAT_GA;
    drawing drawn = {(int)png.width, (int)png.height, malloc(PNG_IMAGE_SIZE(png))};
    assert_true(png_image_finish_read(&png, NULL, drawn.pixels, 0, NULL));
    return drawn;
}

static double coverage(drawing drawn, int column, int row) {
    return drawn.pixels[2 * (row * drawn.width + column) + 1] / 255.0;
}

static void an_svg_is_upright_and_keeps_its_hole(void **state) {
    drawing drawn = draw_svg(make_plate(1), LIMN_UNIT_MM);
    for (int row = 0; row < 200; row++)
        for (int column = 0; column < 400; column++)
            assert_float_equal(coverage(drawn, column, row),
                               is_in_plate(10.05 + column / 10.0, 29.95 - row / 10.0), 0.7);
    free(drawn.pixels);
}

// The reader rounds a size up.
static void assert_page(limn_outline *outline, limn_unit unit, int width, int height) {
    drawing drawn = draw_svg(outline, unit);
    assert_in_range(drawn.width, width, width + 1);
    assert_in_range(drawn.height, height, height + 1);
    free(drawn.pixels);
}

static void an_svg_has_its_real_size(void **state) {
    assert_page(make_plate(1), LIMN_UNIT_MM, 400, 200);
    assert_page(make_plate(0.05), LIMN_UNIT_INCH, 508, 254);
    assert_page(make_plate(1e-3), LIMN_UNIT_NONE, 800, 400);
}

static void svg_arcs_of_any_angle_keep_their_area(void **state) {
    static const double sweeps[] = {1.5, 2.1, M_PI - 1e-4, M_PI, M_PI + 1e-4, 4.5, 6.28};
    for (size_t i = 0; i < LM_COUNT(sweeps); i++) {
        double sweep = sweeps[i], radius = 20.0137, from = 0.4 + (double)i, to = from + sweep;
        drawing drawn = draw_svg(
            OUTLINE(radius, {cos(from), sin(from), tan(sweep / 4)}, {cos(to), sin(to), 0}, END),
            LIMN_UNIT_MM);
        double area = 0;
        for (int k = 0; k < drawn.width * drawn.height; k++) area += coverage(drawn, k, 0) / 100;
        // The page is rounded up to whole pixels, and the drawing grows with it.
        assert_float_equal(area / (radius * radius * (sweep - sin(sweep)) / 2), 1, 0.012);
        free(drawn.pixels);
    }
}

// Prints the units, and then each loop's signed area.
static const char dxf_reader[] =
    "import ezdxf, ezdxf.recover, ezdxf.path\n"
    "for doc, audit in (ezdxf.recover.readfile('out.dxf'), (d := ezdxf.readfile('out.dxf'), "
    "d.audit())):\n"
    "    assert not audit.errors and not audit.fixes, (audit.errors, audit.fixes)\n"
    "print(doc.units)\n"
    "for loop in doc.modelspace():\n"
    "    assert loop.dxftype() == 'LWPOLYLINE' and loop.closed\n"
    "    p = list(ezdxf.path.make_path(loop).flattening(1, segments=500))\n"
    "    print(sum(a.x * b.y - a.y * b.x for a, b in zip(p, p[1:])) / 2)\n";

static void assert_dxf(double scale, limn_unit unit, int units) {
    limn_outline *plate = make_plate(scale);
    assert_true(limn_outline_save_dxf(plate, unit, "out.dxf", NULL));
    limn_outline_destroy(plate);
    bytes report = output_of(WORDS("/usr/bin/python3", "-c", dxf_reader));
    char *next = report.data;
    assert_int_equal(strtol(next, &next, 10), units);
    assert_float_equal(strtod(next, &next) / (scale * scale), -16 * M_PI, 0.03);
    assert_float_equal(strtod(next, &next) / (scale * scale), 750, 0.01);
    assert_string_equal(next, "\n");
    free(report.data);
}

static void a_dxf_passes_an_audit_with_its_units_and_loops(void **state) {
    assert_dxf(1, LIMN_UNIT_MM, 4);
    assert_dxf(1 / 25.4, LIMN_UNIT_INCH, 1);
    assert_dxf(1.2345678e-4, LIMN_UNIT_NONE, 0);
}

static void a_locale_with_decimal_commas_changes_nothing(void **state) {
    limn_outline *plate = make_plate(0.123);
    assert_true(limn_outline_save_svg(plate, LIMN_UNIT_MM, "plain.svg", NULL));
    assert_true(limn_outline_save_dxf(plate, LIMN_UNIT_MM, "plain.dxf", NULL));
    succeed(WORDS("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./commas"));
    char *folder = realpath(".", NULL), half[8];
    setenv("LOCPATH", folder, 1);
    free(folder);
    assert_non_null(setlocale(LC_NUMERIC, "commas"));
    unsetenv("LOCPATH");
    assert_true(limn_outline_save_svg(plate, LIMN_UNIT_MM, "out.svg", NULL));
    assert_true(limn_outline_save_dxf(plate, LIMN_UNIT_MM, "out.dxf", NULL));
    snprintf(half, sizeof half, "%.1f", 0.5);
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(half, "0,5");
    assert_same(read_file("out.svg"), read_file("plain.svg"));
    assert_same(read_file("out.dxf"), read_file("plain.dxf"));
    limn_outline_destroy(plate);
}

static void a_failure_names_its_cause_and_leaves_no_file(void **state) {
    limn_outline *plate = make_plate(1);
    limn_error error;
    assert_false(limn_outline_save_svg(NULL, LIMN_UNIT_MM, "out.svg", &error));
    assert_contains(error.message, "NULL");
    assert_false(limn_outline_save_dxf(plate, (limn_unit)7, "out.dxf", &error));
    assert_contains(error.message, "no unit 7");
    assert_false(limn_outline_save_dxf(plate, LIMN_UNIT_MM, "missing/out.dxf", &error));
    assert_contains(error.message, "missing/out.dxf");
    assert_int_equal(count_files(), 0);
    limn_outline_destroy(plate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_svg_is_upright_and_keeps_its_hole),
        test_in_folder(an_svg_has_its_real_size),
        test_in_folder(svg_arcs_of_any_angle_keep_their_area),
        test_in_folder(a_dxf_passes_an_audit_with_its_units_and_loops),
        test_in_folder(a_locale_with_decimal_commas_changes_nothing),
        test_in_folder(a_failure_names_its_cause_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
