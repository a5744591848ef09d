// Reading SVG text in a test, and checking the area, bounds and messages that come of it.
#pragma once

#include "import/artwork.h"
#include "support/test.h"

// A page on which a unit is a millimetre.
#define PAGE(content)                                                                     \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' " \
    "width='100mm' height='100mm' viewBox='0 0 100 100'>" content "</svg>"

// The file's name is "a.svg". `id` may be NULL. NULL after an error.
limn_artwork *try_svg(const char *text, const char *id, limn_error *error);
limn_artwork *read_svg(const char *text, const char *id);
double area_of(const limn_artwork *artwork);

typedef struct svg_case {
    const char *text;
    double area;
    double box[4];       // left, top, right and bottom, with y down; all 0 to leave it unchecked
    const char *warning; // a part of the only one, or NULL for none
    const char *id;
} svg_case;

#define CHECK_CASES(...)                        \
    do {                                        \
        const svg_case cases[] = {__VA_ARGS__}; \
        check_cases(cases, LM_COUNT(cases));    \
    } while (0)

void check_cases(const svg_case *cases, size_t count);
void expect_refusal(const char *text, const char *id, limn_status status, const char *cause);
