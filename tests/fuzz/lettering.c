// The three strings of sdText, as lines of the input: options, a font's name, and then the text.
// The name is only parsed, and the text is set in the system's sans-serif.
#include "target.h"

#include "import/text/font_name.h"
#include "import/text/layout.h"
#include "import/text_options.h"

#include <math.h>
#include <string.h>

static void parse_name(const char *name) {
    size_t file_length = lm_font_file_length(name);
    require(file_length <= strlen(name), name);
    limn_error error = {0};
    FcPattern *pattern = lm_parse_font_pattern(name + file_length, &error);
    require(pattern || *error.message, name);
    if (pattern) FcPatternDestroy(pattern);
    require(lm_same_font_name(name, name) && lm_font_name_distance(name, name) == 0, name);
}

static limn_font *font;

// Fontconfig keeps offsets in place of pointers, so LeakSanitizer takes an open font for a leak.
static void close_font(void) { limn_font_destroy(font); }

static void set_text(const char *text, const limn_typesetting *typesetting) {
    if (!font && (font = limn_font_open(NULL, NULL))) atexit(close_font);
    limn_error error = {0};
    lm_text_layout layout = {0};
    bool is_set = lm_lay_out_text(font, text, typesetting, &layout, &error);
    require(is_set || *error.message, text);
    for (size_t i = 0; is_set && i < layout.glyphs.count; i++) {
        const lm_placed_glyph *placed = &layout.glyphs.items[i];
        require(placed->glyph && isfinite(placed->x) && isfinite(placed->y), text);
    }
    free(layout.glyphs.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *copy = strndup((const char *)data, size), *text = copy;
    const char *options = strsep(&text, "\n"), *name = strsep(&text, "\n");
    limn_error error = {0};
    limn_typesetting typesetting;
    bool is_read = lm_parse_typesetting(options, &typesetting, &error);
    require(is_read ? isfinite(typesetting.letter_spacing) && isfinite(typesetting.line_height)
                    : *error.message != 0,
            options);
    if (name) parse_name(name);
    if (text) set_text(text, is_read ? &typesetting : NULL);
    free(copy);
    return 0;
}
