// Scanning numbers, words and lists in the values of options.
#include "cli/numbers.h"

#include "cli/messages.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Text from a document may hold a typeset minus or dash, and no-break or thin spaces.
#define MINUS_SIGNS "-|\u2212|\u2013"
#define SPACES " |\t|\r|\n|\u00a0|\u2009|\u202f"

#define GLSL_SUFFIXES "f|lf|u"
#define GLSL_TYPES "float|double|int|uint|bool|vec|ivec|uvec|bvec|dvec|mat|dmat"

static size_t longest_match(const char *text, const char *words) {
    size_t longest = 0;
    for (size_t length; *words; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        if (length > longest && strncasecmp(text, words, length) == 0) longest = length;
    }
    return longest;
}

static const char *skip_spaces(const char *text) {
    for (size_t length; (length = longest_match(text, SPACES));) text += length;
    return text;
}

const char *lm_scan_word(const char *text, const char *words) {
    if (!text) return NULL;
    text = skip_spaces(text);
    size_t length = longest_match(text, words);
    return length ? skip_spaces(text + length) : NULL;
}

const char *lm_scan_number(const char *text, double *number) {
    if (!text) return NULL;
    const char *after_minus = lm_scan_word(text, MINUS_SIGNS);
    text = after_minus ? after_minus : skip_spaces(text);
    if (after_minus && !isdigit((unsigned char)*text) && *text != '.') return NULL;
    char *end;
    *number = strtod(text, &end);
    if (end == text || !isfinite(*number)) return NULL;
    if (after_minus) *number = -*number;
    size_t suffix = longest_match(end, GLSL_SUFFIXES);
    return skip_spaces(isalpha((unsigned char)end[suffix]) ? end : end + suffix); // not in "8ft"
}

const char *lm_scan_opening(const char *text, const char **closer) {
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"{", "}"}};
    const char *type = lm_scan_word(text, GLSL_TYPES);
    if (type) text = type + strspn(type, "0123456789x[] ");
    for (size_t i = 0; i < sizeof brackets / sizeof *brackets; i++) {
        const char *rest = lm_scan_word(text, brackets[i][0]);
        *closer = brackets[i][1];
        if (rest) return rest;
    }
    return NULL;
}

static const char *skip_word(const char *text, const char *words) {
    const char *rest = lm_scan_word(text, words);
    return rest ? rest : text;
}

bool lm_read_numbers(const char *text, const char *separators, const char *units, double *numbers,
                     size_t count) {
    const char *closer, *inside = lm_scan_opening(text, &closer);
    if (inside) text = inside;
    for (size_t i = 0; i < count; i++) {
        if (i > 0) text = lm_scan_word(text, separators);
        text = skip_word(lm_scan_number(text, &numbers[i]), units);
    }
    text = skip_word(inside ? lm_scan_word(text, closer) : text, ";");
    return text && !*text;
}

bool lm_read_number(const char *text, const char *units, double *number) {
    return lm_read_numbers(text, "", units, number, 1);
}

bool lm_is_whole(double number, double low, double high) {
    return number >= low && number <= high && number == floor(number);
}

bool lm_parse_whole(const char *text, int low, int high, int *result, limn_error *error) {
    double number;
    if (!lm_read_number(text, "", &number) || !lm_is_whole(number, low, high))
        return lm_fail_usage(error, "expected a whole number from %d to %d", low, high);
    *result = (int)number;
    return true;
}

bool lm_is_word(const char *text, const char *words) {
    const char *rest = lm_scan_word(text, words);
    return rest && !*rest;
}

bool lm_parse_choice(const char *text, const char *words, int *index, limn_error *error) {
    char buffer[LM_WORD_LIST_BYTES];
    (void)snprintf(buffer, sizeof buffer, "%s", words);
    char *rest = buffer;
    for (*index = 0; rest; ++*index)
        if (lm_is_word(text, strsep(&rest, "|"))) return true;
    return lm_fail_usage(error, "expected %s", lm_list_words(words, "", buffer));
}

const char *lm_list_words(const char *words, const char *prefix, char text[LM_WORD_LIST_BYTES]) {
    char *end = stpcpy(text, prefix);
    for (const char *at = words; *at; at++) {
        if (*at == '|')
            end = stpcpy(stpcpy(end, strchr(at + 1, '|') ? ", " : " or "), prefix);
        else
            *end++ = *at;
    }
    *end = '\0';
    return text;
}

size_t lm_read_hex_color(const char *digits, size_t length, uint8_t channels[4]) {
    size_t width = length > 4 ? 2 : 1, count = length / width;
    if (length % width || count < 3 || count > 4 ||
        strspn(digits, "0123456789abcdefABCDEF") < length)
        return 0;
    for (size_t i = 0; i < count; i++) {
        char pair[] = {digits[i * width], digits[i * width + width - 1], '\0'};
        channels[i] = (uint8_t)strtol(pair, NULL, 16);
    }
    return count;
}
