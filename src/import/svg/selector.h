// CSS selectors.
#pragma once

#include "import/svg/document.h"

#include <stdint.h>

typedef struct lm_selector {
    const struct lm_selector_test *last; // matching goes from right to left
    uint32_t specificity;
    // What an element must have to match: '#' an id, '.' a class, 'e' its name, or '*' nothing.
    char key_kind;
    const char *key;
} lm_selector;

// Reads up to a comma or the end of the text, and returns where that is. NULL for a selector that
// is not understood, and on failure.
const char *lm_selector_scan(lm_svg *svg, const char *text, lm_selector *selector);

// Combinators make it backtrack, so each step comes out of `steps`. With none left, it is false.
bool lm_selector_matches(const lm_selector *selector, const lm_element *element, long *steps);
