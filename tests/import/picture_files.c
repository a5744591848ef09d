// Textures from pictures as other programs write them, and from broken ones.
#include "cli/process.h"

#include <limn/glsl.h>
#include <limn/picture.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 24, HEIGHT = 20, COUNT = 4 * WIDTH * HEIGHT };

typedef struct picture {
    float at[HEIGHT][WIDTH][4]; // from the top left
} picture;

static picture sample(const char *path, uint64_t flags) {
    limn_shader shader = limn_default_shader("copy.frag");
    shader.text = "#version 300 es\nprecision highp float; uniform sampler2D image; out vec4 c;\n"
                  "void main() { c = texelFetch(image, ivec2(gl_FragCoord.xy), 0); }\n";
    limn_program *program = limn_compile_shader(&shader, NULL);
    limn_texture_options options = limn_default_texture_options();
    options.flags = flags;
    limn_error error;
    limn_texture *texture = limn_texture_load(path, &options, &error);
    if (!texture) fail_msg("%s", error.message);
    limn_values *values = limn_values_create(program, NULL);
    assert_true(limn_values_set_texture(values, "image", texture, NULL));
    limn_frame frame = limn_default_frame(WIDTH, HEIGHT);
    frame.values = values;
    picture found;
    limn_target target = limn_default_target(&found, sizeof found.at[0], LIMN_FORMAT_RGBA32F);
    limn_engine *engine = limn_engine_create(NULL, NULL);
    assert_true(limn_engine_draw(engine, program, &frame, &target, NULL));
    limn_engine_destroy(engine);
    limn_values_destroy(values);
    limn_texture_destroy(texture);
    limn_program_destroy(program);
    return found;
}

#define FOR_EACH_NUMBER                 \
    for (int y = 0; y < HEIGHT; y++)    \
        for (int x = 0; x < WIDTH; x++) \
            for (int c = 0; c < 4; c++)

static void assert_refused(const char *path, limn_status status, const char *cause) {
    limn_error error;
    assert_null(limn_texture_load(path, NULL, &error));
    assert_contains(error.message, cause);
    assert_contains(error.message, path);
    assert_int_equal(error.status, status);
}

// ---- PNG and JPEG, against ImageMagick ----

static void write_gradient(const char *depth, const char *path) {
    succeed(WORDS("convert", "-size", "24x20", "xc:", "-sparse-color", "barycentric",
                  "0,0 red 23,0 lime 0,19 blue", "-depth", depth, "-quality", "95", path));
}

static void assert_reads_as_imagemagick_does(const char *path, double tolerance) {
    bytes theirs = output_of(WORDS("convert", path, "-auto-orient", "-depth", "16", "rgba:-"));
    assert_int_equal(theirs.count, 2 * COUNT);
    assert_int_equal(rename(path, "picture"), 0);
    picture ours = sample("picture", 0);
    const uint16_t *next = (const uint16_t *)theirs.data;
    FOR_EACH_NUMBER assert_float_equal(ours.at[y][x][c] * 65535., *next++, tolerance);
    free(theirs.data);
}

static void a_deep_png_keeps_every_bit(void **state) {
    write_gradient("16", "a.png");
    succeed(WORDS("convert", "a.png", "-interlace", "PNG", "-colorspace", "gray", "grey.png"));
    assert_reads_as_imagemagick_does("a.png", 0.01);
    assert_reads_as_imagemagick_does("grey.png", 0.01);
}

static void a_jpeg_is_turned_upright(void **state) {
    write_gradient("8", "wide.jpg");
    succeed(WORDS("convert", "wide.jpg", "-transpose", "-interlace", "JPEG", "tall.jpg"));
    for (char orientation = 1; orientation <= 8; orientation++) {
        char exif[] = "\xff\xd8\xff\xe1\0\x22"
                      "Exif\0\0"
                      "MM\0*\0\0\0\x08"
                      "\0\x01"
                      "\x01\x12\0\x03\0\0\0\x01\0?\0\0"
                      "\0\0\0\0";
        *(char *)memchr(exif, '?', sizeof exif) = orientation;
        bytes plain = read_file(orientation > 4 ? "tall.jpg" : "wide.jpg");
        FILE *file = fopen("a.jpg", "wb");
        fwrite(exif, 1, sizeof exif - 1, file);
        fwrite(plain.data + 2, 1, plain.count - 2, file);
        fclose(file);
        free(plain.data);
        assert_reads_as_imagemagick_does("a.jpg", 0.01);
    }
}

static void a_texture_can_be_unflipped_and_decoded_from_srgb(void **state) {
    write_gradient("16", "a.png");
    picture plain = sample("a.png", 0);
    picture ours = sample("a.png", LIMN_TEXTURE_NO_FLIP | LIMN_TEXTURE_SRGB);
    FOR_EACH_NUMBER {
        double coded = plain.at[HEIGHT - 1 - y][x][c];
        double linear = coded <= 0.04045 ? coded / 12.92 : pow((coded + 0.055) / 1.055, 2.4);
        assert_float_equal(ours.at[y][x][c], linear, 1e-6);
    }
}

// ---- PFM ----

// Exact as a half too, and different for each channel and place.
static float number_at(int x, int y, int channel) {
    return (float)(x - 24 * y + 200 * channel) / 4;
}

static void write_pfm(const char *header, int channels, bool is_big_endian) {
    FILE *file = fopen("a.pfm", "wb");
    fputs(header, file);
    FOR_EACH_NUMBER {
        uint32_t bits;
        memcpy(&bits, &(float){number_at(x, HEIGHT - 1 - y, c)}, 4);
        for (int i = 0; c < channels && i < 4; i++)
            fputc(bits >> 8 * (is_big_endian ? 3 - i : i), file);
    }
    fclose(file);
}

static void a_pfm_keeps_its_floats(void **state) {
    static const char *const headers[] = {"Pf\n24 20\n-1.0\n", "PF\n24\n20\n1.000000\n",
                                          "Pf 24 20 -2.5e0 ", "PF\r\n# by hand\r\n24 20\r\n1\r\n"};
    for (int i = 0; i < 4; i++) {
        write_pfm(headers[i], i % 2 ? 3 : 1, i % 2);
        picture ours = sample("a.pfm", 0);
        FOR_EACH_NUMBER
        assert_float_equal(ours.at[y][x][c], c == 3 ? 1 : number_at(x, y, i % 2 * c), 0);
    }
}

// ---- OpenEXR ----

typedef struct window {
    int32_t x0, y0, x1, y1;
} window;

typedef struct exr {
    const char *const *channels; // in alphabetical order
    bool is_half;
    window data, display;
} exr;

static const window whole = {0, 0, WIDTH - 1, HEIGHT - 1};

static void put_attribute(FILE *file, const char *name, const char *type, const void *value,
                          int32_t size) {
    fprintf(file, "%s%c%s%c", name, 0, type, 0);
    fwrite(&size, 4, 1, file);
    fwrite(value, 1, size, file);
}

static void put_exr_header(FILE *file, exr e) {
    char list[256] = {0}, *end = list;
    for (const char *const *name = e.channels; *name; name++)
        end = mempcpy(stpcpy(end, *name) + 1, (int32_t[]){e.is_half ? 1 : 2, 0, 1, 1}, 16);
    fwrite("v/1\1\2\0\0\0", 1, 8, file);
    put_attribute(file, "channels", "chlist", list, (int32_t)(end - list) + 1);
    put_attribute(file, "compression", "compression", "", 1);
    put_attribute(file, "dataWindow", "box2i", &e.data, 16);
    put_attribute(file, "displayWindow", "box2i", &e.display, 16);
    put_attribute(file, "lineOrder", "lineOrder", "", 1);
    put_attribute(file, "pixelAspectRatio", "float", &(float){1}, 4);
    put_attribute(file, "screenWindowCenter", "v2f", (float[]){0, 0}, 8);
    put_attribute(file, "screenWindowWidth", "float", &(float){1}, 4);
    fputc(0, file);
}

static float alpha_at(int x) { return (float)(x & 3) / 2; }

static void put_number(FILE *file, float value, bool is_half) {
    uint32_t bits;
    memcpy(&bits, &value, 4);
    if (is_half && bits) bits = (bits >> 16 & 0x8000) | ((bits & 0x7fffffff) - (112u << 23)) >> 13;
    fwrite(&bits, is_half ? 2 : 4, 1, file);
}

// Uncompressed scanlines, as "OpenEXR File Layout" gives them, from a little-endian processor.
static void write_exr(exr e) {
    FILE *file = fopen("a.exr", "wb");
    put_exr_header(file, e);
    int32_t row_bytes = 0, rows = e.data.y1 - e.data.y0 + 1;
    for (int i = 0; e.channels[i]; i++)
        row_bytes += (e.data.x1 - e.data.x0 + 1) * (e.is_half ? 2 : 4);
    for (int64_t i = 0, first = ftell(file) + 8 * rows; i < rows; i++)
        fwrite(&(int64_t){first + i * (8 + row_bytes)}, 8, 1, file);
    for (int y = e.data.y0; y <= e.data.y1; y++) {
        fwrite((int32_t[]){y, row_bytes}, 4, 2, file);
        for (int i = 0; e.channels[i]; i++)
            for (int x = e.data.x0; x <= e.data.x1; x++)
                put_number(file, strcmp(e.channels[i], "A") ? number_at(x, y, i) : alpha_at(x),
                           e.is_half);
    }
    fclose(file);
}

// `sources` has the place in the file of red, green and blue, or -1.
static void assert_holds(const char *path, exr e, const int sources[3]) {
    picture ours = sample(path, 0);
    bool has_alpha = strcmp(e.channels[0], "A") == 0;
    FOR_EACH_NUMBER {
        int u = x + e.display.x0, v = y + e.display.y0;
        bool has_data = u >= e.data.x0 && u <= e.data.x1 && v >= e.data.y0 && v <= e.data.y1;
        float alpha = !has_alpha ? 1 : has_data ? alpha_at(u) : 0;
        float stored = c < 3 && has_data && sources[c] >= 0 ? number_at(u, v, sources[c]) : 0;
        assert_float_equal(ours.at[y][x][c],
                           c == 3          ? alpha
                           : alpha == 0.5f ? 2 * stored
                                           : stored,
                           0);
    }
}

static void an_exr_gives_the_channels_that_hold_its_picture(void **state) {
    const struct {
        const char *const *channels;
        int sources[3];
    } cases[] = {
        {WORDS("A", "B", "G", "R"), {3, 2, 1}},
        {WORDS("B", "G", "R"), {2, 1, 0}},
        {WORDS("B", "G", "R", "Z"), {2, 1, 0}},
        {WORDS("G", "R"), {1, 0, -1}},
        {WORDS("A", "Y", "Z"), {1, 1, 1}},
        {WORDS("depth"), {0, 0, 0}},
        {WORDS("V.AO.R", "V.Combined.B", "V.Combined.G", "V.Combined.R", "V.Mist.Z"), {3, 2, 1}},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        exr e = {cases[i / 2].channels, i % 2, whole, whole};
        write_exr(e);
        assert_holds("a.exr", e, cases[i / 2].sources);
    }
    write_exr((exr){WORDS("U", "V"), false, whole, whole});
    assert_refused("a.exr", LIMN_ERROR_UNSUPPORTED, "it has U V");
}

static void an_exr_shows_its_display_window(void **state) {
    static const window data[] = {{2, 1, 9, 18}, {-9, -7, 30, 25}, {40, 0, 44, 3}};
    for (int i = 0; i < 6; i++) {
        exr e = {WORDS("A", "B", "G", "R") + i % 2, false, data[i / 2], {-3, -2, 20, 17}};
        int sources[] = {3 - i % 2, 2 - i % 2, 1 - i % 2};
        write_exr(e);
        assert_holds("a.exr", e, sources);
        succeed(WORDS("exrmaketiled", "-t", "7", "5", "a.exr", "tiled.exr"));
        assert_holds("tiled.exr", e, sources);
    }
}

// B44 leaves floats as they are, and PXR24 keeps halves.
static void an_exr_may_have_any_lossless_compression(void **state) {
    static const char *const methods[] = {"rle", "zip", "piz", "pxr24", "b44"};
    for (int i = 0; i < 9; i++) {
        exr e = {WORDS("A", "B", "G", "R"), i % 2, whole, whole};
        write_exr(e);
        succeed(
            WORDS("exrmaketiled", "-m", "-t", "16", "16", "-z", methods[i / 2], "a.exr", "b.exr"));
        assert_holds("b.exr", e, (int[]){3, 2, 1});
    }
}

// ---- Bad files ----

static void a_picture_that_is_cut_short_is_refused(void **state) {
    write_gradient("16", "a.png");
    write_gradient("8", "a.jpg");
    write_pfm("PF\n24 20\n-1\n", 3, false);
    write_exr((exr){WORDS("Y"), true, whole, whole});
    static const char *const paths[] = {"a.png", "a.jpg", "a.pfm", "a.exr"};
    for (int i = 0; i < 4; i++) {
        bytes file = read_file(paths[i]);
        for (size_t part = 1; part < 16; part++) {
            write_bytes("cut", file.data, file.count * part / 20);
            assert_refused("cut", LIMN_ERROR_FILE, "cannot read");
        }
        free(file.data);
    }
}

static void a_picture_past_the_limit_is_refused_from_its_header(void **state) {
    write_text("a.pfm", "PF\n100000 99999999999\n-1\n");
    assert_refused("a.pfm", LIMN_ERROR_LIMIT, "100000x99999999999");
    write_exr((exr){WORDS("Y"), true, whole, {0, 0, 16384, 9}});
    assert_refused("a.exr", LIMN_ERROR_LIMIT, "16385x10");
    write_exr((exr){WORDS("Y"), false, {0, 0, 16384, 0}, whole});
    assert_refused("a.exr", LIMN_ERROR_LIMIT, "16385x1");
}

static void another_format_is_named(void **state) {
    static const char *const files[][3] = {{"a.png", "RIFF1234WEBPVP8 ", "a WebP"},
                                           {"a.jpg", "GIF89a", "a GIF"},
                                           {"a.jpg", "1234ftypavif", "an AVIF"},
                                           {"a.tga", "1234", "a TGA"},
                                           {"a.svg", "<svg/>", "an SVG"}};
    for (int i = 0; i < 5; i++) {
        write_text(files[i][0], files[i][1]);
        assert_refused(files[i][0], LIMN_ERROR_UNSUPPORTED, files[i][2]);
    }
    write_text("page.jpg", "<html>403 Forbidden</html>");
    assert_refused("page.jpg", LIMN_ERROR_FILE, "not a PNG, JPEG");
    write_text("a.pfm", "PF\n24 twenty\n-1\n");
    assert_refused("a.pfm", LIMN_ERROR_FILE, "header");
    write_text("empty.png", "");
    assert_refused("empty.png", LIMN_ERROR_FILE, "it is empty");
    assert_refused("missing.exr", LIMN_ERROR_FILE, "No such file");
    assert_refused(".", LIMN_ERROR_FILE, "Is a directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_deep_png_keeps_every_bit),
        test_in_folder(a_jpeg_is_turned_upright),
        test_in_folder(a_texture_can_be_unflipped_and_decoded_from_srgb),
        test_in_folder(a_pfm_keeps_its_floats),
        test_in_folder(an_exr_gives_the_channels_that_hold_its_picture),
        test_in_folder(an_exr_shows_its_display_window),
        test_in_folder(an_exr_may_have_any_lossless_compression),
        test_in_folder(a_picture_that_is_cut_short_is_refused),
        test_in_folder(a_picture_past_the_limit_is_refused_from_its_header),
        test_in_folder(another_format_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
