// A font's name as the user wrote it, such as "Roboto:bold" or "fonts/Sign.ttc:index=1".
#pragma once

#include <limn/text.h>

#include <fontconfig/fontconfig.h>

// The length of the part that names a file, or 0 if the name is that of an installed font.
size_t lm_font_file_length(const char *name);

// Whether HarfBuzz reads such a file, to judge by its extension.
bool lm_is_opentype_file(const char *path);

// As FcNameParse, which ignores what it does not know. Here an unknown word is taken as a style,
// and an unknown property is an error.
FcPattern *lm_parse_font_pattern(const char *pattern, limn_error *error);

// What follows the families and their colon, as it was written.
const char *lm_font_properties(const char *pattern);

// Whether each word names a weight, a slant or a width, as in "bold" and "Light Italic".
bool lm_is_style_words(const char *name);

// True of "Roboto-12", "Roboto 12pt" and "12".
bool lm_ends_in_size(const char *name);
#define LM_NO_FONT_SIZE "an em is always 1, so scale the text instead"

// Names of families and styles are the same whatever their case, spaces and hyphens.
bool lm_same_font_name(const char *a, const char *b);

// The count of letters to change, add or drop to make one name of the other.
int lm_font_name_distance(const char *a, const char *b);

// The pattern's `index`th value for a property, or NULL.
static inline const char *lm_pattern_string(const FcPattern *pattern, const char *property,
                                            int index) {
    FcChar8 *value;
    return FcPatternGetString(pattern, property, index, &value) == FcResultMatch
               ? (const char *)value
               : NULL;
}
