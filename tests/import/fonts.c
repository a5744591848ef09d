// Which font a name opens, and which supplies a character that it lacks.
#include "import/font.h"
#include "import/installed_fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *base_name(const char *path) { return strrchr(path, '/') + 1; }

static void assert_opens(const char *name, const char *file) {
    limn_font *font = open_font(name);
    assert_string_equal(base_name(font->face->file), file);
    limn_font_destroy(font);
}

static void assert_refused(const char *name, const char *cause) {
    limn_error error;
    if (limn_font_open(name, &error)) fail_msg("'%s' opens", name);
    assert_contains(error.message, cause);
}

static void assert_text_refused(const char *name, const char *text, const char *cause) {
    limn_error error;
    limn_font *font = open_font(name);
    assert_null(limn_text_path(font, text, NULL, &error));
    assert_contains(error.message, cause);
    limn_font_destroy(font);
}

static void a_style_has_many_spellings(void **state) {
    file_of("Roboto");
    static const char *const bold[] = {
        "Roboto:bold",       "roboto:Bold", "Roboto:style=Bold",       "Roboto-Bold",
        "Roboto:weight=200", "Roboto Bold", "No Such Font,Roboto:bold"};
    for (size_t i = 0; i < LM_COUNT(bold); i++) assert_opens(bold[i], "Roboto-Bold.ttf");
    assert_opens("Roboto", "Roboto-Regular.ttf");
    assert_opens("Roboto : width=normal : weight=light ", "Roboto-Light.ttf");
    assert_opens("Roboto:thin", "Roboto-Thin.ttf");
    assert_opens("Roboto:Bold Italic", "Roboto-BoldItalic.ttf");
    assert_opens("Roboto Light:italic", "Roboto-LightItalic.ttf");
}

static void a_generic_name_is_the_systems_choice(void **state) {
    file_of("DejaVu Sans");
    static const char *const names[] = {"serif", "monospace:bold", "sans", NULL};
    for (size_t i = 0; i < LM_COUNT(names); i++) {
        bytes file = output_of(WORDS("fc-match", "--format=%{file}", names[i] ? names[i] : "sans"));
        assert_opens(names[i], base_name(file.data));
        free(file.data);
    }
}

static void what_is_not_installed_is_named(void **state) {
    install_only(WORDS("Roboto", "Roboto:bold", "DejaVu Sans"));
    assert_refused("Robotto", "the font 'Robotto' is not installed; did you mean 'Roboto'?");
    assert_refused("dejavu", "did you mean 'DejaVu Sans'?");
    assert_refused("Arial:bold", "'Arial' is not installed; `fc-list : family`");
    assert_refused("Roboto-Italic", "'Roboto-Italic' is not installed");
    assert_refused("DejaVu Sans:bold", "'DejaVu Sans' has no style 'bold'; it has Book");
    assert_refused("Roboto:italic", "has no style 'italic'");
    assert_refused("Roboto:blod", "has no style 'blod'");
    assert_refused("Roboto:weight=700", "its bold 200");
    assert_refused("Roboto:wieght=200", "no property 'wieght'");
    assert_refused("Roboto:mono", "has no style 'mono'");
    assert_refused("Roboto:slant=bold", "'bold' is not a font's slant");
    assert_refused("Roboto:weight=fat", "'fat' is not a font's weight");
    assert_refused("Roboto:fontvariations=wght=650", "its axes are: none");
    assert_refused("Roboto:fontfeatures=swsh", "has no feature 'swsh'");
    assert_refused("Roboto:fontfeatures=smcp tnum", "is not a font feature");
}

static void what_is_no_part_of_a_name_is_refused(void **state) {
    install_only(WORDS("Roboto", "Roboto:bold", "DejaVu Sans"));
    assert_refused("Roboto, bold", "write \"Roboto:bold\"");
    assert_refused("Arial,Roboto,Light Italic", "write \"Roboto:Light Italic\"");
    assert_refused("italic", "write \"sans-serif:italic\"");
    assert_refused("center", "options come after the font, as in \"\", \"center\"");
    assert_refused("Roboto, top spacing=0.1", "as in \"Roboto\", \"top spacing=0.1\"");
    static const char *const sized[] = {"Roboto:size=50", "Roboto:pixelsize=9", "Roboto-12:bold",
                                        "Roboto 10.5pt", "Roboto, 12"};
    for (size_t i = 0; i < LM_COUNT(sized); i++) assert_refused(sized[i], "an em is always 1");
    assert_opens("Roboto, Arial Black, Source Sans 3", "Roboto-Regular.ttf");
}

static void the_system_does_not_fake_a_style(void **state) {
    file_of("Noto Sans CJK SC");
    assert_refused("Noto Sans CJK SC:italic", "has no style");
}

static char *locate_in_folder(void *user, const char *file) {
    char *path;
    return !strcmp(file, "sign.ttf") && asprintf(&path, "%s/%s", (char *)user, file) > 0 ? path
                                                                                         : NULL;
}

static void a_file_needs_no_installing(void **state) {
    bytes file = read_file(file_of("Roboto:bold"));
    write_bytes("a:b/sign.ttf", file.data, file.count);
    write_bytes("My-Sign 2.TTF", file.data, file.count);
    write_bytes("cut.ttf", file.data, 300);
    write_text("page.otf", "<html>Not found</html>");
    free(file.data);
    install_only((const char *[]){NULL});
    assert_opens("a:b/sign.ttf:bold", "sign.ttf");
    limn_font_destroy(open_font("My-Sign 2.TTF"));
    assert_refused("a:b/sign.ttf:italic", "it has Bold");
    assert_refused("a:b/sign.ttf:index=1", "has no index 1");
    assert_refused("sign.ttf", "cannot read the font 'sign.ttf': No such file");
    assert_refused("./a:b/", "not a plain file");
    assert_refused("cut.ttf", "not a whole TrueType or OpenType font");
    assert_refused("page.otf:bold", "not a whole TrueType or OpenType font");
    assert_refused(NULL, "'sans-serif' is not installed");
    assert_text_refused("My-Sign 2.TTF", "李", "no installed font has the character U+674E '李'");

    limn_font *located = lm_font_open_with("sign.ttf:bold", locate_in_folder, "a:b", NULL);
    assert_non_null(located);
    limn_font_destroy(located);
    assert_null(lm_font_open_with("My-Sign 2.TTF", locate_in_folder, "a:b", NULL));
}

static void a_collection_is_opened_by_family_or_index(void **state) {
    assert_int_equal(symlink(file_of("Noto Sans CJK SC"), "all.ttc"), 0);
    bytes index =
        output_of(WORDS("fc-match", "--format=all.ttc:index=%{index}", "Noto Sans CJK SC"));
    // Chinese and Japanese write this character in different ways.
    const char *names[] = {"Noto Sans CJK SC", index.data, "Noto Sans CJK JP"};
    hb_codepoint_t glyphs[3];
    for (int i = 0; i < 3; i++) {
        lm_text_layout layout = lay_out(names[i], "直", "");
        glyphs[i] = layout.glyphs.items[0].glyph;
        free(layout.glyphs.items);
    }
    assert_true(glyphs[0] == glyphs[1] && glyphs[0] != glyphs[2]);
    free(index.data);
}

static double stem_width(const char *font) {
    limn_path *path = path_of(font, "l", "");
    limn_bounds bounds = limn_path_bounds(path);
    limn_path_destroy(path);
    return bounds.x1 - bounds.x0;
}

static void a_variable_font_has_every_weight(void **state) {
    assert_int_equal(symlink(file_of("Inter"), "inter.ttf"), 0);
    double bold = stem_width("inter.ttf:fontvariations=wght=700");
    double between = stem_width("inter.ttf:fontvariations=wght=650");
    assert_true(stem_width("inter.ttf") < between && between < bold);
    assert_float_equal(stem_width("inter.ttf:bold"), bold, 1e-6);
    assert_float_equal(stem_width("Inter:style=Bold"), bold, 1e-6);
    assert_float_equal(stem_width("Inter Bold"), bold, 1e-6);
    assert_float_equal(stem_width("Inter-ExtraLight"),
                       stem_width("inter.ttf:fontvariations=wght=200"), 1e-6);
    // Fontconfig's 190 is halfway from its semibold, which is 600, to its bold.
    assert_float_equal(stem_width("Inter:weight=190"), between, 1e-6);
    assert_float_equal(stem_width("inter.ttf:weight=190"), between, 1e-6);
    assert_float_equal(stem_width("Inter:bold:fontvariations=wght=650"), between, 1e-6);
    assert_refused("inter.ttf:fontvariations=wght=2000", "wght from 100 to 900");
    assert_refused("inter.ttf:fontvariations=wdth=80", "cannot vary to 'wdth=80'");
}

static void assert_drawn_from(const char *name, const char *text, const char *file) {
    limn_font *font = open_font(name);
    lm_text_layout layout = {0};
    limn_error error;
    if (!lm_lay_out_text(font, text, NULL, &layout, &error)) fail_msg("%s", error.message);
    assert_true(layout.glyphs.count > 0);
    for (size_t i = 0; i < layout.glyphs.count; i++)
        assert_string_equal(base_name(layout.glyphs.items[i].face->file), file);
    free(layout.glyphs.items);
    limn_font_destroy(font);
}

static void a_missing_cluster_comes_whole_from_a_like_font(void **state) {
    install_only(WORDS("Roboto", "Roboto:bold", "DejaVu Sans", "DejaVu Sans:bold"));
    assert_drawn_from("Roboto", "שלום", "DejaVuSans.ttf");
    assert_drawn_from("Roboto:bold", "שלום", "DejaVuSans-Bold.ttf");
    assert_drawn_from("Roboto", "a\u20d7", "DejaVuSans.ttf"); // only the arrow is missing
    assert_drawn_from("Roboto", "\ufeffa\u200d\ufe0fb\u2060\U000e0100", "Roboto-Regular.ttf");
    assert_text_refused("Roboto", "a\u0e31", "U+0E31");
    assert_text_refused("Roboto", "a\x01", "U+0001");
}

static void a_bitmap_is_no_outline(void **state) {
    install_only(WORDS("Roboto", "DejaVu Sans", "Noto Color Emoji"));
    assert_text_refused("Roboto", "🦊", "U+1F98A '🦊' has no outline");
    assert_text_refused("Noto Color Emoji", "😀", "NotoColorEmoji.ttf' has it only as a bitmap");
    assert_drawn_from("Roboto,Noto Color Emoji", "😀", "DejaVuSans.ttf");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_fonts(a_style_has_many_spellings),
        test_with_fonts(a_generic_name_is_the_systems_choice),
        test_with_fonts(what_is_not_installed_is_named),
        test_with_fonts(what_is_no_part_of_a_name_is_refused),
        test_with_fonts(the_system_does_not_fake_a_style),
        test_with_fonts(a_file_needs_no_installing),
        test_with_fonts(a_collection_is_opened_by_family_or_index),
        test_with_fonts(a_variable_font_has_every_weight),
        test_with_fonts(a_missing_cluster_comes_whole_from_a_like_font),
        test_with_fonts(a_bitmap_is_no_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
