// Parsing a uniform's value. Nested lists are flattened, as GLSL's constructors do.
#include "cli/uniform_value.h"

#include "cli/messages.h"
#include "cli/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 8 };

#define ITEM_ENDS ",)]};"

typedef struct parser {
    const char *at;
    const limn_parameter_info *param;
    lm_length unit;
    lm_numbers *numbers;
    limn_error *error;
} parser;

static bool add(parser *p, double number) {
    return LM_PUSH(*p->numbers, number) || lm_fail_memory(p->error);
}

// Moves on to `rest`, unless that is NULL.
static bool advance(parser *p, const char *rest) {
    if (rest) p->at = rest;
    return rest != NULL;
}

// The same, if an item can end there.
static bool end_item(parser *p, const char *rest) {
    return rest && strchr(ITEM_ENDS, *rest) && advance(p, rest);
}

// A vec4 is opaque unless the digits give alpha.
static bool parse_color(parser *p) {
    const char *digits = p->at;
    uint8_t channels[4];
    size_t length = strcspn(digits, ITEM_ENDS " "),
           count = lm_read_hex_color(digits, length, channels);
    if (!count || !end_item(p, digits + length + strspn(digits + length, " ")))
        return lm_fail_usage(p->error, "'#%.*s' is not a colour such as #ff8000",
                             (int)strcspn(digits, ITEM_ENDS), digits);
    for (size_t i = 0; i < count; i++)
        if (!add(p, channels[i] / 255.0)) return false;
    return count == 4 || p->param->rows != 4 || add(p, 1);
}

// Does to the numbers from `first` on what GLSL's constructor does. It converts them to its type,
// and one number fills a vector, or the diagonal of a matrix.
static bool construct(parser *p, const char *type, size_t first) {
    for (size_t i = first; i < p->numbers->count; i++) {
        double *number = &p->numbers->items[i];
        if (lm_scan_word(type, "int|uint|ivec|uvec")) *number = trunc(*number);
        if (lm_scan_word(type, "bool|bvec")) *number = *number != 0;
    }
    const char *matrix = lm_scan_word(type, "mat|dmat");
    const char *size = matrix ? matrix : lm_scan_word(type, "vec|ivec|uvec|bvec|dvec");
    if (!size || *size < '2' || *size > '4' || p->numbers->count != first + 1) return true;
    int columns = matrix ? *size - '0' : 1, rows = *size - '0';
    if (matrix && size[1] == 'x' && size[2] >= '2' && size[2] <= '4') rows = size[2] - '0';
    double number = p->numbers->items[first];
    for (int i = 1; i < rows * columns; i++)
        if (!add(p, !matrix || i / rows == i % rows ? number : 0)) return false;
    return true;
}

static bool add_length(parser *p, lm_length length) {
    if (!p->unit.unit)
        return lm_fail_usage(p->error,
                             "a length needs the field's own unit; give --unit, such as --unit %s, "
                             "and no --width or --height",
                             length.unit->symbol);
    limn_unit base = p->unit.unit->base;
    return add(p, lm_length_in(length, base) / lm_length_in(p->unit, base));
}

static bool parse_list(parser *p, int depth);

static bool parse_item(parser *p, int depth) {
    const char *start = p->at, *closer;
    size_t first = p->numbers->count;
    double number;
    if (advance(p, lm_scan_word(start, "#"))) return parse_color(p);
    if (end_item(p, lm_scan_word(start, "true|yes|on"))) return add(p, 1);
    if (end_item(p, lm_scan_word(start, "false|no|off"))) return add(p, 0);
    if (end_item(p, lm_scan_number(start, &number))) return add(p, number);
    lm_length length;
    const char *rest = lm_scan_length(start, &length);
    if (length.unit && end_item(p, rest)) return add_length(p, length);
    if (!advance(p, lm_scan_opening(start, &closer))) {
        start += strspn(start, " ");
        return lm_fail_usage(
            p->error, "'%.*s' is not a number, true, false or #rrggbb%s",
            (int)strcspn(start, ITEM_ENDS), start,
            lm_scan_number(start, &number)
                ? "; a uniform takes no arithmetic, its only units are lengths, and "
                  "commas separate its numbers"
                : "");
    }
    if (depth == MAX_DEPTH)
        return lm_fail_usage(p->error, "brackets can be at most %d deep", MAX_DEPTH);
    if (!parse_list(p, depth + 1)) return false;
    return advance(p, lm_scan_word(p->at, closer))
               ? construct(p, start, first)
               : lm_fail_usage(p->error, "a '%s' is missing", closer);
}

static bool parse_list(parser *p, int depth) {
    do {
        if (!parse_item(p, depth)) return false;
    } while (advance(p, lm_scan_word(p->at, ",")));
    return true;
}

bool lm_parse_uniform_value(const char *text, const limn_parameter_info *param, lm_length unit,
                            lm_numbers *numbers, limn_error *error) {
    parser p = {text, param, unit, numbers, error};
    if (!parse_list(&p, 0)) return false;
    advance(&p, lm_scan_word(p.at, ";"));
    return !*p.at || lm_fail_usage(error, "unexpected '%s' after the value", p.at);
}
