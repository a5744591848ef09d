// Bitmaps as people save them, and files that are no shape. ffmpeg writes the formats.
#include "cli/process.h"
#include "import/artwork.h"
#include "path/path.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 80, HEIGHT = 48 };

static uint8_t pixels[HEIGHT][WIDTH][4];

static void paint(int x0, int y0, int x1, int y1, uint32_t rgba) {
    for (int y = y0; y < y1; y++)
        for (int x = x0; x < x1; x++)
            for (int i = 0; i < 4; i++) pixels[HEIGHT - 1 - y][x][i] = rgba >> (24 - 8 * i);
}

static void paint_box(uint32_t background, uint32_t box) {
    paint(0, 0, WIDTH, HEIGHT, background);
    paint(8, 16, 32, 24, box);
}

// The resolution is in pixels to the metre, or 0.
static void save(const char *path, int across, int up) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0, 0);
    if (across) png_set_pHYs(png, info, across, up, PNG_RESOLUTION_METER);
    png_write_info(png, info);
    for (int y = 0; y < HEIGHT; y++) png_write_row(png, pixels[y][0]);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static limn_artwork *load(const char *path, double dpi) {
    limn_error error;
    limn_artwork *artwork = lm_artwork_load_named(path, dpi, &error);
    if (!artwork) fail_msg("%s", error.message);
    return artwork;
}

static void assert_bounds(limn_bounds found, limn_bounds wanted, double tolerance) {
    assert_float_equal(found.x0, wanted.x0, tolerance);
    assert_float_equal(found.y0, wanted.y0, tolerance);
    assert_float_equal(found.x1, wanted.x1, tolerance);
    assert_float_equal(found.y1, wanted.y1, tolerance);
}

// In pixels.
static void expect_shape(const char *path, limn_bounds wanted, size_t edges) {
    limn_artwork *artwork = load(path, 25.4);
    assert_bounds(limn_path_bounds(limn_artwork_path(artwork)), wanted, 0.05);
    assert_int_equal(limn_artwork_path(artwork)->edges.count, edges);
    assert_null(limn_artwork_warning(artwork, 0));
    limn_artwork_destroy(artwork);
}

static void expect_box(const char *path) { expect_shape(path, (limn_bounds){8, 16, 32, 24}, 4); }

static void expect_failure(const char *path, limn_status status, const char *cause) {
    limn_error error;
    assert_null(lm_artwork_load_named(path, 0, &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.status, status);
}

static void convert(const char *format, const char *path) {
    succeed(
        WORDS("ffmpeg", "-v", "error", "-y", "-i", "a.png", "-pix_fmt", format, "-q:v", "1", path));
}

static void the_inside_is_what_is_opaque_or_else_dark(void **state) {
    static const uint32_t pairs[][2] = {{0xffffffff, 0x000000ff}, {0x00000000, 0xffffffff},
                                        {0x00000000, 0x12345640}, {0xffffffff, 0xffff00ff},
                                        {0xffe000ff, 0x000080ff}, {0x606060ff, 0x303030ff},
                                        {0xfffffffa, 0x000000fe}, {0xffffffff, 0xe0e0e0ff}};
    for (size_t i = 0; i < LM_COUNT(pairs); i++) {
        paint_box(pairs[i][0], pairs[i][1]);
        save("a.png", 0, 0);
        expect_box("a.png");
    }
}

static void expect_warning(limn_bounds wanted, const char *warning) {
    save("a.png", 0, 0);
    limn_artwork *artwork = load("a.png", 25.4);
    assert_bounds(limn_path_bounds(limn_artwork_path(artwork)), wanted, 0.05);
    assert_non_null(limn_artwork_warning(artwork, 0));
    assert_contains(limn_artwork_warning(artwork, 0), warning);
    limn_artwork_destroy(artwork);
}

static void a_background_with_some_transparency_gives_a_warning(void **state) {
    paint_box(0xffffffff, 0x000000ff);
    paint(0, 0, 3, 1, 0);
    expect_warning((limn_bounds){8, 16, 32, 24}, "count as white");
    for (int border = 2; border < 8; border += 4) {
        paint_box(0, 0);
        paint(border, border, WIDTH - border, HEIGHT - border, 0xffffffff);
        paint(8, 16, 32, 24, 0xffff00ff);
        expect_warning((limn_bounds){border, border, WIDTH - border, HEIGHT - border},
                       "flatten the picture on white");
    }
}

static void a_cut_out_shape_gives_no_warning(void **state) {
    paint_box(0, 0x000000ff);
    paint(8, 24, 16, 40, 0xffffffff);
    save("a.png", 0, 0);
    expect_shape("a.png", (limn_bounds){8, 16, 32, 40}, 6);
    paint_box(0xffffffff, 0);
    save("a.png", 0, 0);
    expect_shape("a.png", (limn_bounds){0, 0, WIDTH, HEIGHT}, 8);
}

static void colors_that_meet_are_one_shape(void **state) {
    paint_box(0xffffffff, 0x000000ff);
    paint(16, 16, 24, 24, 0xffd000ff);
    paint(24, 16, 32, 24, 0x90b0ffff);
    save("a.png", 0, 0);
    expect_box("a.png");
}

static void a_shape_may_reach_the_border(void **state) {
    paint_box(0xffffffff, 0xffffffff);
    paint(50, 0, WIDTH, HEIGHT, 0x000000ff);
    save("a.png", 0, 0);
    expect_shape("a.png", (limn_bounds){50, 0, WIDTH, HEIGHT}, 4);
    paint_box(0x000000ff, 0xffffffff);
    save("a.png", 0, 0);
    expect_shape("a.png", (limn_bounds){0, 0, WIDTH, HEIGHT}, 8);
    paint_box(0x000000ff, 0x000000ff);
    save("a.png", 0, 0);
    expect_shape("a.png", (limn_bounds){0, 0, WIDTH, HEIGHT}, 4);
}

static void every_color_type_and_depth_gives_the_same(void **state) {
    static const char *const formats[] = {"monob", "gray", "gray16be", "ya8", "pal8", "rgb48be"};
    paint_box(0xffffffff, 0x000000ff);
    save("a.png", 0, 0);
    for (size_t i = 0; i < LM_COUNT(formats); i++) {
        convert(formats[i], "b.png");
        expect_box("b.png");
    }
    convert("yuvj420p", "b.jpg");
    assert_int_equal(rename("b.jpg", "misnamed.PNG"), 0);
    expect_box("misnamed.PNG");
}

// The cases are those of the Exif standard's figure: where the stored top and left sides belong.
static void a_jpeg_is_turned_upright(void **state) {
    static const limn_bounds upright[] = {{8, 16, 32, 24}, {48, 16, 72, 24}, {48, 24, 72, 32},
                                          {8, 24, 32, 32}, {24, 48, 32, 72}, {16, 48, 24, 72},
                                          {16, 8, 24, 32}, {24, 8, 32, 32}};
    char big[] = "\xff\xd8\xff\xe1\0\x1e"
                 "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0";
    char little[] = "\xff\xd8\xff\xe1\0\x1e"
                    "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0";
    paint_box(0xffffffff, 0x000000ff);
    save("a.png", 0, 0);
    convert("yuvj444p", "b.jpg");
    bytes plain = read_file("b.jpg");
    for (int i = 0; i < 8; i++) {
        big[31] = little[30] = (char)(i + 1);
        FILE *file = fopen("turned.jpg", "wb");
        fwrite(i % 2 ? big : little, 1, sizeof big - 1, file);
        fwrite(plain.data + 2, 1, plain.count - 2, file);
        fclose(file);
        expect_shape("turned.jpg", upright[i], 4);
    }
    write_bytes("short.jpg", plain.data, plain.count - 20);
    expect_failure("short.jpg", LIMN_ERROR_FILE, "as a JPEG");
    free(plain.data);
}

static void expect_page(double dpi, double inches_across, double inches_up) {
    limn_artwork *artwork = load("a.png", dpi);
    float x = 25.4 * inches_across, y = 25.4 * inches_up;
    assert_bounds(limn_artwork_page(artwork), (limn_bounds){0, 0, x, y}, 1e-5);
    assert_bounds(limn_path_bounds(limn_artwork_path(artwork)),
                  (limn_bounds){x / 10, y / 3, x * 0.4, y / 2}, 1e-5);
    limn_artwork_destroy(artwork);
}

static void the_size_follows_the_dpi_that_is_given_or_else_saved(void **state) {
    paint_box(0xffffffff, 0x000000ff);
    save("a.png", 0, 0);
    expect_page(0, WIDTH / 96.0, HEIGHT / 96.0);
    save("a.png", 11811, 2835);
    expect_page(0, WIDTH / 300.0, HEIGHT / 72.0);
    expect_page(16, 5, 3);
}

// Photoshop and many scanners write no JFIF header. `unit` is 1 for none, 2 for inches and 3 for
// cm.
static void expect_exif_dpi(char unit, char denominator, double dpi_x, double dpi_y) {
    char start[] = "\xff\xd8\xff\xe1\0\x4a"
                   "Exif\0\0MM\0*\0\0\0\x08\0\3"
                   "\1\x1a\0\5\0\0\0\1\0\0\0\x32"
                   "\1\x1b\0\5\0\0\0\1\0\0\0\x3a"
                   "\1\x28\0\3\0\0\0\1\0?\0\0"
                   "\0\0\0\0"
                   "\0\0\2\x58\0\0\0?"   // 600 over the denominator
                   "\0\0\0\x64\0\0\0\1"; // 100
    start[55] = unit, start[69] = denominator;
    bytes plain = read_file("b.jpg");
    FILE *file = fopen("scan.jpg", "wb");
    fwrite(start, 1, sizeof start - 1, file);
    fwrite(plain.data + 2, 1, plain.count - 2, file);
    fclose(file);
    free(plain.data);
    limn_artwork *artwork = load("scan.jpg", 0);
    assert_bounds(limn_artwork_page(artwork),
                  (limn_bounds){0, 0, 25.4 * WIDTH / dpi_x, 25.4 * HEIGHT / dpi_y}, 1e-5);
    limn_artwork_destroy(artwork);
}

static void a_jpeg_may_give_its_dpi_in_exif(void **state) {
    paint_box(0xffffffff, 0x000000ff);
    save("a.png", 0, 0);
    convert("yuvj444p", "b.jpg");
    expect_exif_dpi(2, 2, 300, 100);
    expect_exif_dpi(3, 6, 254, 254);
    expect_exif_dpi(1, 2, 96, 96);
    expect_exif_dpi(2, 0, 96, 96);
}

static void specks_are_left_out_with_a_warning(void **state) {
    paint_box(0xffffffff, 0x000000ff);
    paint(60, 40, 61, 41, 0x000000ff);
    paint(20, 20, 21, 21, 0xffffffff);
    save("a.png", 0, 0);
    limn_artwork *artwork = load("a.png", 0);
    assert_int_equal(limn_artwork_path(artwork)->edges.count, 4);
    assert_contains(limn_artwork_warning(artwork, 0), "2 specks");
    limn_artwork_destroy(artwork);
}

static void a_blank_picture_says_why_it_is_empty(void **state) {
    paint_box(0xffffffff, 0xffffffff);
    save("a.png", 0, 0);
    expect_failure("a.png", LIMN_ERROR_EMPTY, "nothing is darker");
    paint_box(0, 0xffffff00);
    save("a.png", 0, 0);
    expect_failure("a.png", LIMN_ERROR_EMPTY, "all of it is transparent");
}

static void other_formats_are_named(void **state) {
    static const char *const files[][3] = {{"a.gif", "GIF89a", "a GIF"},
                                           {"a.png", "RIFF1234WEBPVP8 ", "a WebP"},
                                           {"a.svg", "%PDF-1.5", "a PDF"},
                                           {"a.AI", "%PDF-1.5", "an Illustrator"},
                                           {"drawing", "%!PS-Adobe-3.0 EPSF-3.0", "(EPS)"},
                                           {"a.dxf", "0\nSECTION\n", "save it as SVG"}};
    for (size_t i = 0; i < LM_COUNT(files); i++) {
        write_text(files[i][0], files[i][1]);
        assert_true(lm_is_artwork(files[i][0]));
        expect_failure(files[i][0], LIMN_ERROR_UNSUPPORTED, files[i][2]);
    }
    write_text("merged.frag", "<<<<<<< HEAD\n");
    assert_false(lm_is_artwork("merged.frag"));
    write_text("b.png", "");
    expect_failure("b.png", LIMN_ERROR_FILE, "not a PNG");
    expect_failure("missing.gif", LIMN_ERROR_FILE, "No such file");
}

static void markup_is_told_from_a_shader_in_any_encoding(void **state) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    static const char *const texts[] = {"<svg/>",   "\r\n <?xml",     "\ufeff\n<svg/>",
                                        "float x;", "\ufeff// <svg>", "\ufeff<<<<<<< HEAD"};
    for (size_t i = 0; i < LM_COUNT(texts); i++)
        for (size_t k = 0; k < LM_COUNT(encodings); k++) {
            write_text("text", texts[i]);
            bytes saved = output_of(WORDS("iconv", "-f", "UTF-8", "-t", encodings[k], "text"));
            assert_int_equal(lm_is_artwork_start(saved.data, saved.count), i < 3);
            free(saved.data);
        }
    bytes packed = output_of(WORDS("gzip", "-c", "text"));
    assert_true(lm_is_artwork_start(packed.data, packed.count));
    free(packed.data);
}

static void a_hash_sign_starts_an_id_unless_a_file_has_the_name(void **state) {
    paint_box(0xffffffff, 0x000000ff);
    save("#1.png", 0, 0);
    save("a.png#2", 0, 0);
    expect_box("#1.png");
    expect_box("a.png#2");
    expect_failure("#1.png#top", LIMN_ERROR_ARGUMENT, "no element or layer 'top'");
}

static void write_pattern(int width, int height) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = height};
    uint8_t *stripes = malloc((size_t)width * height);
    for (int i = 0; i < width * height; i++) stripes[i] = i % 3 ? 255 : 0;
    assert_true(png_image_write_to_file(&image, "a.png", 0, stripes, 0, NULL));
    free(stripes);
}

static void pictures_past_the_limits_are_refused(void **state) {
    write_pattern(16385, 1);
    expect_failure("a.png", LIMN_ERROR_LIMIT, "16384 pixels on a side");
    write_pattern(2601, 2601);
    expect_failure("a.png", LIMN_ERROR_LIMIT, "4194304 pixels long");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_inside_is_what_is_opaque_or_else_dark),
        test_in_folder(a_background_with_some_transparency_gives_a_warning),
        test_in_folder(a_cut_out_shape_gives_no_warning),
        test_in_folder(colors_that_meet_are_one_shape),
        test_in_folder(a_shape_may_reach_the_border),
        test_in_folder(every_color_type_and_depth_gives_the_same),
        test_in_folder(a_jpeg_is_turned_upright),
        test_in_folder(the_size_follows_the_dpi_that_is_given_or_else_saved),
        test_in_folder(a_jpeg_may_give_its_dpi_in_exif),
        test_in_folder(specks_are_left_out_with_a_warning),
        test_in_folder(a_blank_picture_says_why_it_is_empty),
        test_in_folder(other_formats_are_named),
        test_in_folder(markup_is_told_from_a_shader_in_any_encoding),
        test_in_folder(a_hash_sign_starts_an_id_unless_a_file_has_the_name),
        test_in_folder(pictures_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
