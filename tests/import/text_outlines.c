// The path that text becomes: beside closed forms, and beside what hb-view draws.
#include "import/installed_fonts.h"
#include "path/path.h"

#include <png.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { EM = 200, MARGIN = 40, BASELINE = 280 }; // pixels

static double length_of(const limn_path *path) {
    double length = 0;
    for (const lm_edge *e = path->edges.items; e < path->edges.items + path->edges.count; e++)
        length += hypot(e->x1 - e->x0, e->y1 - e->y0);
    return length;
}

static void assert_rectangle(limn_path *path, double width, double height) {
    limn_bounds bounds = limn_path_bounds(path);
    assert_float_equal(bounds.x1 - bounds.x0, width, 1e-6);
    assert_float_equal(bounds.y1 - bounds.y0, height, 1e-6);
    assert_float_equal(length_of(path), 2 * (width + height), 1e-6);
    limn_path_destroy(path);
}

// The numbers are DejaVu's own, at 2,048 to the em.
static void glyphs_that_touch_leave_no_seam(void **state) {
    const char *file = file_of("DejaVu Sans");
    assert_rectangle(path_of(file, "I", ""), 202 / 2048.0, 1493 / 2048.0);
    assert_rectangle(path_of(file, "___", ""), (3 * 1024 + 40) / 2048.0, 143 / 2048.0);
    assert_rectangle(path_of(file, "II", "spacing=-0.1962890625"), 404 / 2048.0, 1493 / 2048.0);
    assert_rectangle(path_of(file, " \n", ""), 0, 0);
    assert_rectangle(path_of(file, "", "middle"), 0, 0);
}

// Inter's plus is two bars that cross. Welded, its edge is as long as that of its bounds.
static void contours_that_overlap_leave_no_seam(void **state) {
    file_of("Inter");
    limn_path *plus = path_of("Inter:weight=190", "+", "");
    limn_bounds b = limn_path_bounds(plus);
    assert_rectangle(plus, b.x1 - b.x0, b.y1 - b.y0);
}

static void a_glyph_is_made_once(void **state) {
    limn_font *font = open_font(file_of("DejaVu Sans"));
    limn_path_destroy(limn_text_path(font, "10", NULL, NULL));
    hb_codepoint_t zero;
    assert_true(hb_font_get_nominal_glyph(font->face->font, '0', &zero));
    limn_path *kept = lm_path_retain(font->face->glyphs[zero]); // so that its address is not reused
    limn_path_destroy(limn_text_path(font, "200", NULL, NULL));
    assert_ptr_equal(font->face->glyphs[zero], kept);
    limn_path_destroy(kept);
    limn_font_destroy(font);
}

// Counts the crossings of a row's line to the left of each pixel. An arc is taken as a
// parabola, which is far less than a pixel from it.
static void find_windings(const limn_path *path, double y, int *windings, int width) {
    memset(windings, 0, (size_t)width * sizeof *windings);
    for (const lm_edge *e = path->edges.items; e < path->edges.items + path->edges.count; e++) {
        enum { STEPS = 8 };
        double dx = e->x1 - e->x0, dy = e->y1 - e->y0, ax = e->x0, ay = e->y0;
        for (int step = 1; step <= STEPS; step++) {
            double t = (double)step / STEPS, out = 2 * e->bulge * t * (1 - t);
            double bx = e->x0 + t * dx + out * dy, by = e->y0 + t * dy - out * dx;
            if ((ay < y) != (by < y)) {
                double x = MARGIN + EM * (ax + (bx - ax) * (y - ay) / (by - ay));
                for (int i = (int)fmax(0, ceil(x - 0.5)); i < width; i++)
                    windings[i] += by < ay ? 1 : -1;
            }
            ax = bx, ay = by;
        }
    }
}

// hb-view puts each glyph on a whole pixel, so only pixels well away from its edges are compared.
static void assert_matches_picture(const limn_path *path, const char *text) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "peer.png"));
    image.format = PNG_FORMAT_GRAY;
    int width = (int)image.width, inked = 0, wrong = 0;
    uint8_t *greys = malloc(PNG_IMAGE_SIZE(image));
    int *windings = malloc(image.width * sizeof *windings);
    assert_true(png_image_finish_read(&image, NULL, greys, 0, NULL));
    for (int y = 1; y + 1 < (int)image.height; y++) {
        find_windings(path, (BASELINE - y - 0.4999) / EM, windings, width);
        for (int x = 1; x + 1 < width; x++) {
            const uint8_t *at = greys + y * width + x;
            int sum = at[0] + at[-1] + at[1] + at[-width] + at[width];
            inked += sum == 0;
            wrong += (sum == 0 && windings[x] != 1) || (sum == 5 * 255 && windings[x] != 0);
        }
    }
    free(greys);
    free(windings);
    if (inked < 5000 || wrong)
        fail_msg("'%s': %d pixels differ, with %d inked", text, wrong, inked);
}

// `properties` and `flag` say the same thing to limn and to hb-view.
static void compare(const char *family, const char *properties, const char *flag,
                    const char *text) {
    const char *file = file_of(family);
    if (run(WORDS("sh", "-c", "command -v hb-view"))->status != 0) skip();
    // hb-view reads its arguments in the encoding of the locale.
    succeed(WORDS("env", "LC_ALL=C.UTF-8", "hb-view", file, text, flag, "--font-size=200",
                  "--font-extents=280,120,0", "--margin=0,40,0,40", "--output-file=peer.png"));
    char name[4200];
    snprintf(name, sizeof name, "%s:%s", file, properties);
    limn_path *path = path_of(name, text, "");
    assert_matches_picture(path, text);
    limn_path_destroy(path);
}

static void latin_is_as_hb_view_draws_it(void **state) {
    compare("Roboto", "", "--language=und", "AVATAR To office");
    compare("Roboto:italic", "fontfeatures=smcp,onum", "--features=smcp,onum", "Small 1974");
    compare("DejaVu Serif", "", "--language=und", "q\u0323\u0308 Z\u0327\u030c");
    compare("DejaVu Serif", "lang=sr", "--language=sr", "бгдпт");
    compare("Lobster Two:bold:italic", "", "--language=und", "Annabelle fix");
}

static void other_scripts_are_as_hb_view_draws_them(void **state) {
    compare("DejaVu Sans", "", "--language=und", "السَّلَام مسافة");
    compare("DejaVu Sans", "", "--language=und", "שָׁלוֹם (עולם)");
    compare("Noto Sans CJK SC", "index=2", "--face-index=2", "距离场的布尔运算");
}

static void a_variable_font_is_as_hb_view_draws_it(void **state) {
    compare("Inter", "fontvariations=wght=650", "--variations=wght=650", "Hamburg & 4x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(glyphs_that_touch_leave_no_seam),
        test_in_folder(contours_that_overlap_leave_no_seam),
        test_in_folder(a_glyph_is_made_once),
        test_in_folder(latin_is_as_hb_view_draws_it),
        test_in_folder(other_scripts_are_as_hb_view_draws_them),
        test_in_folder(a_variable_font_is_as_hb_view_draws_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
