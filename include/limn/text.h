// Fonts and text as paths and shapes. Link liblimn-import.
#ifndef LIMN_TEXT_H
#define LIMN_TEXT_H

#include <limn/limn.h>

#ifdef __cplusplus
extern "C" {
#endif

// A font, with the installed fonts that supply the characters which it lacks. It keeps the glyphs
// that it has used, up to about 25 MB, so one thread uses it at a time.
typedef struct limn_font limn_font;

// `name` is a Fontconfig pattern, such as "Roboto:bold", or a file, such as "fonts/Sign.ttf" or
// "Sign.ttc:index=1". NULL is the system's sans-serif. A family or a style that is not installed is
// an error.
LIMN_API limn_font *limn_font_open(const char *name, limn_error *error);
LIMN_API void limn_font_destroy(limn_font *font);

// In ems. Each is measured from the baseline, and is positive: `descent` is the depth below it.
typedef struct limn_font_metrics {
    double ascent, descent, line_height, cap_height, x_height;
} limn_font_metrics;

// Lives as long as the font.
LIMN_API const limn_font_metrics *limn_font_measures(const limn_font *font);

// Where x = 0 is in each line.
typedef enum limn_align { LIMN_ALIGN_LEFT, LIMN_ALIGN_CENTER, LIMN_ALIGN_RIGHT } limn_align;

// Where y = 0 is. It depends on the font and the count of lines, and never on the letters.
typedef enum limn_anchor {
    LIMN_ANCHOR_BASELINE, // of the first line
    LIMN_ANCHOR_TOP,      // the first line's ascent
    LIMN_ANCHOR_MIDDLE,   // halfway from the top of the first line's capitals to the last baseline
    LIMN_ANCHOR_BOTTOM,   // the last line's descent
} limn_anchor;

// Start from limn_default_typesetting.
typedef struct limn_typesetting {
    size_t struct_size; // as the caller was compiled
    limn_align align;
    limn_anchor anchor;
    double letter_spacing; // ems
    double line_height;    // ems; 0 is the font's own
} limn_typesetting;

static inline limn_typesetting limn_default_typesetting(void) {
    limn_typesetting typesetting = {sizeof(limn_typesetting), LIMN_ALIGN_LEFT, LIMN_ANCHOR_BASELINE,
                                    0, 0};
    return typesetting;
}
LIMN_API void limn_init_typesetting(limn_typesetting *typesetting, size_t size);

// `text` is UTF-8, with '\n' between lines. An em is 1 and y is up. `typesetting` may be NULL,
// which puts the origin at the left end of the first baseline. A character that no font has is an
// error. The path does not need the font to stay open.
LIMN_API limn_path *limn_text_path(limn_font *font, const char *text,
                                   const limn_typesetting *typesetting, limn_error *error);

// The same text as a shape whose em is `size`, with its origin at (x, y). It is upright whichever
// way the scene's y runs. It is made of paths that the font keeps, so this is the call for text
// that changes on every frame. Glyphs that touch are welded here too, so a fill or a stroke has no
// seam. A failure sticks to the scene. The scene does not need the font to stay open.
LIMN_API limn_shape limn_text_shape(limn_scene *scene, limn_font *font, const char *text,
                                    float size, float x, float y,
                                    const limn_typesetting *typesetting);

// Adds characters to an atlas, each shaped by itself, with the kerning between each two of them.
// Add all of one font's in one call. A character that the font lacks is not taken from another: it
// is listed as missing, unless a later call adds it. Control characters, and those that the atlas
// has already, are skipped. The first font gives the atlas its name and its line metrics.
LIMN_API bool limn_atlas_add_characters(limn_atlas *atlas, limn_font *font,
                                        const uint32_t *characters, size_t count,
                                        limn_error *error);
// The same for the characters of a UTF-8 string. A letter and its accents become one character,
// where Unicode has one.
LIMN_API bool limn_atlas_add_text(limn_atlas *atlas, limn_font *font, const char *text,
                                  limn_error *error);

// The width of the longest line in ems, with its spaces and side bearings. limn_path_bounds gives
// the extent of the ink instead.
LIMN_API bool limn_text_advance(limn_font *font, const char *text,
                                const limn_typesetting *typesetting, double *advance,
                                limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
