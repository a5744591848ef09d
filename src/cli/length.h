// Lengths and units as they are typed in options.
#pragma once

#include "cli/options.h"

#include <limn/outline.h>

// Files are written in millimetres or inches, so every other unit is a multiple of one of those.
typedef struct lm_unit {
    const char *symbol;
    limn_unit base;
    double size;       // in the base unit
    const char *words; // every spelling, as lm_scan_word takes them
} lm_unit;

typedef struct lm_length {
    double value;
    const lm_unit *unit; // NULL for a bare number
} lm_length;

lm_option_parser lm_parse_length, lm_parse_positive_length; // to an lm_length
lm_option_parser lm_parse_unit;                             // likewise, of "mm" or "10mm"

#define LM_TIMES "x|\u00d7|\u2715|*|by"

// Two positive lengths, as in 210x297mm or 4inx6in. Either both get a unit or neither does.
bool lm_read_sides(const char *text, lm_length *width, lm_length *height);

// An amount, and its unit if one follows. It scans as the functions of numbers.h do.
const char *lm_scan_length(const char *text, lm_length *length);

// NULL past the last.
const lm_unit *lm_unit_at(size_t index);

// The millimetre, the inch, or NULL for none.
const lm_unit *lm_base_unit(limn_unit unit);

// "mm", "in", or NULL for none.
const char *lm_unit_name(limn_unit unit);

// A bare number is taken to be in `unit` already.
double lm_length_in(lm_length length, limn_unit unit);
