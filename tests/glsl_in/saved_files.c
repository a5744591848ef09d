// A shader gives the same picture however an editor saved it.
#include "glsl_in/green.h"
#include "support/folder.h"

#include <iconv.h>

// In Shift JIS the second byte of U+8868 is a backslash, and in Big5 that of U+529F. If one joined
// two lines, the shader would be black.
static const char shader_text[] = "#version 300 es\n"
                                  "#define GREEN \\\n"
                                  "    vec4(0, 1, 0, 1)\n"
                                  "/* \u5186 */ out vec4 color;\n"
                                  "void main() {\n"
                                  "    // \u8868\n"
                                  "    vec4 green; // \u529f\n"
                                  "    green = GREEN;\n"
                                  "    color = green;\n"
                                  "}";

static void save(const char *text, const char *line_end, const char *encoding, bool marked) {
    char plain[1024], bytes[4096], *end = stpcpy(plain, marked ? "\ufeff" : "");
    for (; *text; text++) end = *text == '\n' ? stpcpy(end, line_end) : mempcpy(end, text, 1);
    char *in = plain, *out = bytes;
    size_t left = (size_t)(end - plain), room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_not_equal((intptr_t)converter, -1);
    assert_int_not_equal(iconv(converter, &in, &left, &out, &room), (size_t)-1);
    iconv_close(converter);
    write_bytes("a folder/my shader.frag", bytes, (size_t)(out - bytes));
}

static const limn_shader *saved(void) {
    static limn_shader shader;
    shader = limn_default_shader("a folder/my shader.frag");
    return &shader;
}

static void any_line_end_and_encoding_will_do(void **state) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    static const char *const encodings[] = {"UTF-8", "UTF-16LE",  "UTF-16BE",
                                            "GBK",   "SHIFT_JIS", "BIG5//TRANSLIT"};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++)
        for (size_t n = 0; n < sizeof ends / sizeof *ends; n++) {
            save(shader_text, ends[n], encodings[i], n == 1 && i < 3);
            assert_shader_green(saved());
        }
    save(shader_text, "\n", "UTF-32LE", true);
    assert_shader_green(saved());
}

static void lines_are_counted_as_the_editor_does(void **state) {
    save("// \u00e9\n\nfloat x = oops;\n", "\r", "ISO-8859-1", false);
    assert_error(compile_error(saved()), LIMN_ERROR_SOURCE, "a folder/my shader.frag:3:", "oops");
    save("// \u00e9\n\nfloat x = oops;\n", "\r\n", "UTF-16BE", true);
    assert_error(compile_error(saved()), LIMN_ERROR_SOURCE, "a folder/my shader.frag:3:", "oops");
}

static void spaces_from_web_pages_are_spaces(void **state) {
    assert_green("const\302\240float\u3000one\u200b =\u2003 1.;\f\n" MAIN("one == 1."));
    save("const\302\240float one = 1.;\n" MAIN("one == 1."), "\n", "ISO-8859-1", false);
    assert_shader_green(saved());
    assert_green("#define ONE \\  \n 1.\n" MAIN("ONE == 1."));
}

static void a_drawing_in_a_comment_may_end_in_a_backslash(void **state) {
    assert_green("/* /\\\n  /__\\\n*/\n// /\\\n" MAIN("true"));
}

static void a_line_may_be_continued_anywhere(void **state) {
    static const char *const uses[] = {"ONE\\\n", "ONE\\ \n", "ONE\\\n\\\n", "O\\\nNE\\\n",
                                       "SAME\\\n(1.)"};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        char text[300];
        (void)snprintf(text, sizeof text,
                       "#version 300 es\n#define ONE 1.\n#define SAME\\\n(x) x\nout vec4 color;\n"
                       "void main() { color = vec4(0,\n%s, 0, 1); }",
                       uses[i]);
        assert_green(text);
    }
}

static void other_characters_in_code_are_named(void **state) {
    assert_error(compile_text_error("\nfloat x = \u22121.;" MAIN("true")), LIMN_ERROR_SOURCE,
                 "test.frag:2:", "(U+2212) is a dash");
    assert_error(compile_text_error("#define END \uff1b\nfloat x END\n" MAIN("true")),
                 LIMN_ERROR_SOURCE, "test.frag:1:", "full-width");
    assert_error(compile_text_error("#include \u201clib/shape.glsl\u201d\n" MAIN("true")),
                 LIMN_ERROR_SOURCE, "test.frag:1:", "curly");
    assert_error(compile_text_error("float caf\xe9;" MAIN("true")), LIMN_ERROR_SOURCE,
                 "test.frag:1:", "non-ASCII");
    assert_green("#if 0\n\u5186 isn't code\n#endif\n" MAIN("true"));
}

static void what_is_not_text_is_refused(void **state) {
    write_bytes("a folder/my shader.frag", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    assert_error(compile_error(saved()), LIMN_ERROR_SOURCE, "a folder/my", "not a text file");
    limn_shader folder = limn_default_shader("a folder");
    assert_error(compile_error(&folder), LIMN_ERROR_FILE, "cannot read a folder", "directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_line_end_and_encoding_will_do),
        cmocka_unit_test(lines_are_counted_as_the_editor_does),
        cmocka_unit_test(spaces_from_web_pages_are_spaces),
        cmocka_unit_test(a_drawing_in_a_comment_may_end_in_a_backslash),
        cmocka_unit_test(a_line_may_be_continued_anywhere),
        cmocka_unit_test(other_characters_in_code_are_named),
        cmocka_unit_test(what_is_not_text_is_refused),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
