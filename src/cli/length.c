// Parsing lengths, and converting them to millimetres or inches.
#include "cli/length.h"

#include "cli/messages.h"
#include "cli/numbers.h"
#include "import/artwork.h"

#include <ctype.h>

#define SYMBOLS "mm, cm, dm, m, um, in, ft, yd, thou, pt or pc"
#define METRES(prefix) prefix "metre|" prefix "metres|" prefix "meter|" prefix "meters"

static const lm_unit units[] = {
    {"mm", LIMN_UNIT_MM, 1, "mm|" METRES("milli")},
    {"cm", LIMN_UNIT_MM, 10, "cm|" METRES("centi")},
    {"dm", LIMN_UNIT_MM, 100, "dm|" METRES("deci")},
    {"m", LIMN_UNIT_MM, 1000, "m|" METRES("")},
    {"um", LIMN_UNIT_MM, 0.001, "um|\u00b5m|\u03bcm|micron|microns|" METRES("micro")},
    {"in", LIMN_UNIT_INCH, 1, "in|in.|inch|inches|\"|''|\u2033|\u201d"},
    {"ft", LIMN_UNIT_INCH, 12, "ft|foot|feet|'|\u2032|\u2019"},
    {"yd", LIMN_UNIT_INCH, 36, "yd|yard|yards"},
    {"thou", LIMN_UNIT_INCH, 0.001, "thou"},
    {"pt", LIMN_UNIT_INCH, 1.0 / 72, "pt|point|points"},
    {"pc", LIMN_UNIT_INCH, 1.0 / 6, "pc|pica|picas"},
};

const lm_unit *lm_unit_at(size_t index) { return index < LM_COUNT(units) ? &units[index] : NULL; }

const lm_unit *lm_base_unit(limn_unit unit) {
    for (size_t i = 0; i < LM_COUNT(units); i++)
        if (units[i].base == unit && units[i].size == 1) return &units[i];
    return NULL;
}

const char *lm_unit_name(limn_unit unit) {
    return unit == LIMN_UNIT_MM ? "mm" : unit == LIMN_UNIT_INCH ? "in" : NULL;
}

static bool parse_unit(const char *text, const lm_unit **unit, limn_error *error) {
    for (size_t i = 0; i < LM_COUNT(units); i++) {
        if (!lm_is_word(text, units[i].words)) continue;
        *unit = &units[i];
        return true;
    }
    if (lm_is_word(text, "mil|mils"))
        return lm_fail_usage(
            error, "'%s' can mean a millimetre or a thousandth of an inch; write mm or thou", text);
    if (lm_is_word(text, LM_PIXEL_UNITS))
        return lm_fail_usage(error, "a pixel has no fixed length; give a unit such as mm, or a "
                                    "bare number for the field's own units");
    return lm_fail_usage(error, "'%s' is not a unit; expected " SYMBOLS, text);
}

// A decimal, a fraction such as 3/8, or a whole number and a fraction, as in 1 3/8.
static const char *scan_amount(const char *text, double *value) {
    const char *rest = lm_scan_number(text, value);
    bool is_mixed = rest && isdigit((unsigned char)*rest) && lm_is_whole(*value, 0, INT32_MAX);
    double above = *value, below;
    const char *slash = lm_scan_word(is_mixed ? lm_scan_number(rest, &above) : rest, "/");
    const char *end = lm_scan_number(slash, &below);
    if (!end || below < 1) return rest;
    *value = (is_mixed ? *value : 0) + above / below;
    return end;
}

const char *lm_scan_length(const char *text, lm_length *length) {
    *length = (lm_length){0};
    const char *suffix = scan_amount(text, &length->value), *end = suffix;
    for (size_t i = 0; i < LM_COUNT(units); i++) {
        const char *rest = lm_scan_word(suffix, units[i].words);
        if (!rest || rest <= end) continue;
        length->unit = &units[i];
        end = rest;
    }
    return end;
}

bool lm_parse_length(const char *text, void *target, limn_error *error) {
    lm_length *length = target;
    *length = (lm_length){0};
    const char *suffix = scan_amount(text, &length->value);
    if (!suffix || isdigit((unsigned char)*suffix) || lm_scan_word(suffix, ",|.|/|-"))
        return lm_fail_usage(error, "expected a length such as 2.5, 2.5mm or 2.5in");
    return !*suffix || parse_unit(suffix, &length->unit, error);
}

bool lm_parse_positive_length(const char *text, void *target, limn_error *error) {
    return lm_parse_length(text, target, error) &&
           (((lm_length *)target)->value > 0 || lm_fail_usage(error, "expected more than 0"));
}

bool lm_parse_unit(const char *text, void *target, limn_error *error) {
    lm_length *length = target;
    if (lm_scan_length(text, length) && length->unit)
        return lm_parse_positive_length(text, length, error);
    length->value = 1;
    return parse_unit(text, &length->unit, error);
}

bool lm_read_sides(const char *text, lm_length *width, lm_length *height) {
    *height = (lm_length){0};
    const char *rest = lm_scan_length(lm_scan_word(lm_scan_length(text, width), LM_TIMES), height);
    if (!width->unit) width->unit = height->unit;
    return rest && !*rest && width->value > 0 && height->value > 0 &&
           (height->unit || !width->unit);
}

double lm_length_in(lm_length length, limn_unit unit) {
    if (!length.unit) return length.value;
    double value = length.value * length.unit->size;
    if (length.unit->base == unit) return value;
    return unit == LIMN_UNIT_MM ? value * LM_MM_PER_INCH : value / LM_MM_PER_INCH;
}
