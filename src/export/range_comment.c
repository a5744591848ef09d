// Reading the forms in which shader editors and customizers write a range.
#include "export/range_comment.h"

#include "glsl_in/token.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct range {
    double low, high, step;
} range;

// The scanning functions return what follows, or NULL. They pass a NULL on.
static const char *scan(const char *text, const char *word) {
    if (text) text += strspn(text, " \t");
    return text && strncasecmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

static const char *scan_number(const char *text, double *number) {
    char *end = NULL;
    double value = text ? strtod(text, &end) : 0;
    if (end == text || !isfinite(value)) return NULL;
    *number = value;
    if (end[-1] == '.' && *end == '.') return end - 1; // as in 0..1
    return end + (*end == 'f');
}

// What follows the first whole word, with any quote, colon or equals sign after it.
static const char *after_word(const char *text, const char *word) {
    for (const char *at = text; (at = strcasestr(at, word)); at++) {
        const char *end = at + strlen(word);
        if ((at == text || !isalpha((unsigned char)at[-1])) && !lm_is_word_character(*end))
            return end + strspn(end, " \t\"':=");
    }
    return NULL;
}

static bool read_key(const char *text, const char *key, double *number) {
    const char *value = after_word(text, key);
    return value && scan_number(value + (*value == '('), number);
}

// Two or three numbers in brackets. Returns how many, or 0.
static int read_list(const char *text, const char *separator, double numbers[3]) {
    text = scan(text, "");
    if (!text || !*text || !strchr("([{", *text)) return 0;
    text = scan_number(text + 1, numbers);
    int count = 1;
    for (const char *next; count < 3 && (next = scan(text, separator)); count++)
        text = scan_number(next, &numbers[count]);
    return count > 1 && (scan(text, ")") || scan(text, "]") || scan(text, "}")) ? count : 0;
}

// LOW..HIGH, LOW to HIGH or LOW - HIGH
static bool read_span(const char *text, range *r) {
    static const char *const joints[] = {"...", "..", "to", "-"};
    text = scan_number(text, &r->low);
    for (size_t i = 0; i < LM_COUNT(joints); i++)
        if (scan_number(scan(text, joints[i]), &r->high)) return true;
    return false;
}

static bool read_bounds(const char *text, range *r) {
    double n[3] = {0};
    int count;
    if (read_list(text, ",", n))
        *r = (range){n[0], n[1], n[2]};
    else if ((count = read_list(text, ":", n))) // OpenSCAD has the step in the middle
        *r = (range){n[0], n[count - 1], count == 3 ? n[1] : 0};
    else
        return read_span(text, r);
    return true;
}

static bool read_range(const char *text, range *r) {
    double n[3] = {0};
    int count = read_list(after_word(text, "slider"), ",", n);
    if (count) *r = (range){n[0], n[count - 1], 0}; // Synthclipse's default is between
    return count || (read_key(text, "min", &r->low) && read_key(text, "max", &r->high)) ||
           read_bounds(after_word(text, "range"), r) || read_bounds(text, r) ||
           read_bounds(strchr(text, '['), r) ||
           (scan(after_word(text, "in"), "{") && read_bounds(after_word(text, "in"), r));
}

lm_parameter_range lm_read_range_comment(const char *comment) {
    range r = {0};
    lm_parameter_range all = {0};
    if (!read_range(comment, &r) || r.low >= r.high) return all;
    read_key(comment, "step", &r.step);
    all.is_given = true;
    for (size_t i = 0; i < LM_COUNT(all.low); i++)
        all.low[i] = r.low, all.high[i] = r.high, all.step[i] = fmax(r.step, 0);
    return all;
}
