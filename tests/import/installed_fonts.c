// The system's fonts, for the tests of text.
#include "import/installed_fonts.h"

#include "import/text_options.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *file_of(const char *pattern) {
    static char file[PATH_MAX];
    const char *found =
        run(WORDS("fc-match", "--format=%{family[0]}:%{file}", pattern))->output.data;
    size_t length = strcspn(pattern, ":");
    if (strncmp(found, pattern, length) != 0 || found[length] != ':') skip();
    snprintf(file, sizeof file, "%s", found + length + 1);
    return file;
}

limn_font *open_font(const char *name) {
    limn_error error;
    limn_font *font = limn_font_open(name, &error);
    if (!font) fail_msg("%s: %s", name, error.message);
    return font;
}

static limn_typesetting typesetting_of(const char *options) {
    limn_typesetting typesetting;
    assert_true(lm_parse_typesetting(options, &typesetting, NULL));
    return typesetting;
}

lm_text_layout lay_out(const char *font_name, const char *text, const char *options) {
    limn_error error;
    limn_font *font = open_font(font_name);
    limn_typesetting typesetting = typesetting_of(options);
    lm_text_layout layout = {0};
    if (!lm_lay_out_text(font, text, &typesetting, &layout, &error)) fail_msg("%s", error.message);
    limn_font_destroy(font);
    return layout;
}

limn_path *path_of(const char *font_name, const char *text, const char *options) {
    limn_error error;
    limn_font *font = open_font(font_name);
    limn_typesetting typesetting = typesetting_of(options);
    limn_path *path = limn_text_path(font, text, &typesetting, &error);
    if (!path) fail_msg("%s", error.message);
    limn_font_destroy(font);
    return path;
}

double advance_of(const char *font_name, const char *text, const char *options) {
    limn_error error;
    limn_font *font = open_font(font_name);
    limn_typesetting typesetting = typesetting_of(options);
    double advance;
    if (!limn_text_advance(font, text, &typesetting, &advance, &error))
        fail_msg("%s", error.message);
    limn_font_destroy(font);
    return advance;
}

void install_only(const char *const *patterns) {
    write_text("fonts/fonts.conf", "<fontconfig><dir prefix='cwd'>fonts</dir>"
                                   "<cachedir prefix='cwd'>cache</cachedir></fontconfig>");
    char path[PATH_MAX];
    for (; *patterns; patterns++) {
        const char *file = file_of(*patterns);
        snprintf(path, sizeof path, "fonts%s", strrchr(file, '/'));
        assert_int_equal(symlink(file, path), 0);
    }
    assert_non_null(realpath("fonts/fonts.conf", path));
    setenv("FONTCONFIG_FILE", path, true);
}

int forget_font_folder(void **state) {
    unsetenv("FONTCONFIG_FILE");
    return folder_leave(state);
}
