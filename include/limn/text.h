// Fonts and text as paths. Link liblimn-import.
#ifndef LIMN_TEXT_H
#define LIMN_TEXT_H

#include <limn/limn.h>

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
