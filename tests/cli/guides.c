// Follows the guides in docs/ as a reader would, and holds the results to what each page shows.
#include "cli/process.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Moves `*page` past the next block that opens with this fence. The caller frees its text.
static char *next_block(const char **page, const char *fence) {
    const char *start = strstr(*page, fence);
    if (!start) return NULL;
    start += strlen(fence);
    *page = strstr(start, "```");
    return strndup(start, *page - start);
}

// Each shader opens with a comment that names its file.
static void save_shaders(const char *page) {
    for (char *shader; (shader = next_block(&page, "```glsl\n")); free(shader)) {
        char name[64];
        assert_int_equal(sscanf(shader, "// %63s", name), 1);
        write_text(name, shader);
    }
}

static bytes run_commands(const char *page) {
    char *script = calloc(strlen(page) + 1, 1), *end = script;
    for (char *block; (block = next_block(&page, "```sh\n")); free(block)) end = stpcpy(end, block);
    bytes output = output_of(
        WORDS("sh", "-ec", "PATH=$(dirname \"$0\"):$PATH; eval \"$1\"", LIMN_PROGRAM, script));
    free(script);
    return output;
}

static double number_after(const char *text, const char *key) {
    assert_contains(text, key);
    return strtod(strstr(text, key) + strlen(key), NULL);
}

// Measures may move within the tolerance of a trace. Other text must match exactly.
static void assert_output_is_current(const char *page, const char *output) {
    static const char *const keys[] = {"\"area\":", "\"length\":", "\"loops\":"};
    const char *rest = page;
    char *json = next_block(&rest, "```json\n");
    for (int i = 0; json && i < 3; i++)
        assert_float_equal(number_after(output, keys[i]) / number_after(json, keys[i]), 1, 2e-3);
    free(json);
    for (char *text; (text = next_block(&page, "```text\n")); free(text))
        assert_contains(output, text);
}

static bytes read_rgba(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path)) fail_msg("%s: %s", path, png.message);
    png.format = PNG_FORMAT_RGBA;
    bytes pixels = {calloc(PNG_IMAGE_SIZE(png), 1), PNG_IMAGE_SIZE(png)};
    assert_true(png_image_finish_read(&png, NULL, pixels.data, 0, NULL));
    return pixels;
}

static void assert_picture_is_current(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/docs/images/%s", LIMN_SOURCE, name);
    bytes made = read_rgba(name), shown = read_rgba(path);
    assert_int_equal(made.count, shown.count);
    double difference = 0;
    for (size_t i = 0; i < made.count; i++)
        difference += abs((uint8_t)made.data[i] - (uint8_t)shown.data[i]);
    if (difference > 0.4 * made.count) fail_msg("%s is not what the guide shows", name);
    free(made.data);
    free(shown.data);
}

static void follow_guide(const char *path) {
    bytes page = read_file(path);
    save_shaders(page.data);
    bytes output = run_commands(page.data);
    assert_output_is_current(page.data, output.data);
    int pictures = 0;
    for (char *name = page.data; (name = strstr(name, "](images/")); pictures++) {
        name += strlen("](images/");
        assert_picture_is_current(strsep(&name, ")"));
    }
    assert_true(pictures > 0);
    free(output.data);
    free(page.data);
}

static void the_tutorial_makes_what_it_shows(void **state) {
    follow_guide(LIMN_SOURCE "/docs/tutorial.md");
}

static void the_probing_guide_prints_what_it_shows(void **state) {
    follow_guide(LIMN_SOURCE "/docs/probe.md");
}

static void the_text_guide_makes_what_it_shows(void **state) {
    if (run(WORDS("fc-list", "--quiet", "Noto Sans CJK SC"))->status != 0) skip();
    follow_guide(LIMN_SOURCE "/docs/text.md");
}

static void the_cutting_guide_makes_a_path_of_the_stated_length(void **state) {
    static const char reader[] =
        "import ezdxf, ezdxf.bbox\n"
        "doc = ezdxf.readfile('key.dxf')\n"
        "assert doc.units == ezdxf.units.MM and len(doc.modelspace()) == 2\n"
        "print(ezdxf.bbox.extents(doc.modelspace()).size.x)\n";
    assert_int_equal(symlink(LIMN_SOURCE "/examples", "examples"), 0);
    follow_guide(LIMN_SOURCE "/docs/cutting.md");
    bytes length = output_of(WORDS("/usr/bin/python3", "-c", reader));
    assert_float_equal(strtod(length.data, NULL), 80.2, 0.02);
    free(length.data);
}

static void the_distance_guide_makes_what_it_shows(void **state) {
    assert_int_equal(symlink(LIMN_SOURCE "/examples", "examples"), 0);
    follow_guide(LIMN_SOURCE "/docs/distance.md");
}

static void the_atlas_guide_makes_what_it_shows(void **state) {
    if (run(WORDS("fc-list", "--quiet", "Noto Sans CJK SC"))->status != 0) skip();
    assert_int_equal(symlink(LIMN_SOURCE "/examples", "examples"), 0);
    follow_guide(LIMN_SOURCE "/docs/atlas.md");
}

static void the_passes_guide_makes_what_it_shows(void **state) {
    assert_int_equal(symlink(LIMN_SOURCE "/examples", "examples"), 0);
    follow_guide(LIMN_SOURCE "/docs/passes.md");
}

static void the_readmes_name_sign_is_one_piece(void **state) {
    static const char reader[] =
        "import ezdxf, ezdxf.math, ezdxf.path\n"
        "loops = map(ezdxf.path.make_path, ezdxf.readfile('a.dxf').modelspace())\n"
        "print(sum(not ezdxf.math.has_clockwise_orientation(loop.flattening(0.01))\n"
        "          for loop in loops))\n";
    if (run(WORDS("fc-list", "--quiet", "Lobster Two"))->status != 0) skip();
    assert_int_equal(symlink(LIMN_SOURCE "/examples", "examples"), 0);
    bytes page = read_file(LIMN_SOURCE "/README.md");
    char *name = strstr(page.data, "name-sign.svg\n```");
    memcpy(name, "a.dxf\n```", sizeof "a.dxf\n```");
    free(run_commands(page.data).data);
    bytes pieces = output_of(WORDS("/usr/bin/python3", "-c", reader));
    assert_string_equal(pieces.data, "1\n");
    free(pieces.data);
    free(page.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_readmes_name_sign_is_one_piece),
        test_in_folder(the_tutorial_makes_what_it_shows),
        test_in_folder(the_probing_guide_prints_what_it_shows),
        test_in_folder(the_distance_guide_makes_what_it_shows),
        test_in_folder(the_atlas_guide_makes_what_it_shows),
        test_in_folder(the_passes_guide_makes_what_it_shows),
        test_in_folder(the_text_guide_makes_what_it_shows),
        test_in_folder(the_cutting_guide_makes_a_path_of_the_stated_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
