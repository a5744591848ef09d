// Parsing --size, and turning lengths into pixels.
#include "cli/size_option.h"

#include "cli/length.h"
#include "cli/messages.h"
#include "cli/numbers.h"

#include <math.h>

static bool read_lengths(const char *text, lm_size_option *size) {
    lm_length width, height;
    if (!lm_read_sides(text, &width, &height) || !height.unit) return false;
    *size = (lm_size_option){lm_length_in(width, LIMN_UNIT_INCH),
                             lm_length_in(height, LIMN_UNIT_INCH), true};
    return true;
}

bool lm_parse_size(const char *text, void *target, limn_error *error) {
    if (read_lengths(text, target)) return true;
    double sides[2];
    if (!lm_read_numbers(text, LM_TIMES "|,", LM_PIXEL_UNITS, sides, 2) ||
        !lm_is_whole(sides[0], 1, LIMN_MAX_SIDE) || !lm_is_whole(sides[1], 1, LIMN_MAX_SIDE))
        return lm_fail_usage(error,
                             "expected WIDTHxHEIGHT such as 1920x1080, each from 1 to %d, or "
                             "lengths such as 210x297mm",
                             LIMN_MAX_SIDE);
    *(lm_size_option *)target = (lm_size_option){sides[0], sides[1], false};
    return true;
}

bool lm_size_in_pixels(lm_size_option given, double dpi, lm_size *size, limn_error *error) {
    if (given.is_physical && dpi == 0)
        return lm_fail_usage(error, "a --size in lengths needs the pixels to the inch; add --dpi, "
                                    "such as --dpi 300 for print");
    double scale = given.is_physical ? dpi : 1;
    double width = round(given.width * scale), height = round(given.height * scale);
    if (given.is_physical && (fmin(width, height) < 1 || fmax(width, height) > LIMN_MAX_SIDE))
        return lm_fail_usage(
            error,
            "at --dpi %g, the --size is %.9gx%.9g pixels; each side must be from 1 "
            "to %d",
            dpi, width, height, LIMN_MAX_SIDE);
    *size = (lm_size){(int)width, (int)height};
    return true;
}
