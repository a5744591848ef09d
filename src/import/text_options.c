// Reading the words that say how text is set.
#include "import/text_options.h"

#include "base/array.h"
#include "base/error.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTED = 80 };

static const char separators[] = " \t\r\n,";

typedef enum option { ALIGN, ANCHOR, SPACING, LINE_HEIGHT, OPTION_COUNT } option;

// A name that ends in '=' takes a number.
static const struct {
    const char *name;
    option option;
    int value;
} known[] = {
    {"left", ALIGN, LIMN_ALIGN_LEFT},
    {"center", ALIGN, LIMN_ALIGN_CENTER},
    {"centre", ALIGN, LIMN_ALIGN_CENTER},
    {"right", ALIGN, LIMN_ALIGN_RIGHT},
    {"top", ANCHOR, LIMN_ANCHOR_TOP},
    {"baseline", ANCHOR, LIMN_ANCHOR_BASELINE},
    {"middle", ANCHOR, LIMN_ANCHOR_MIDDLE},
    {"bottom", ANCHOR, LIMN_ANCHOR_BOTTOM},
    {"spacing=", SPACING, 0},
    {"line-height=", LINE_HEIGHT, 0},
};

typedef struct word {
    const char *start;
    size_t length;
} word;

#define QUOTED(word) (int)((word).length < MAX_QUOTED ? (word).length : MAX_QUOTED), (word).start

static bool read_number(word w, size_t name_length, double *number, limn_error *error) {
    locale_t plain = newlocale(LC_NUMERIC_MASK, "C", NULL);
    if (!plain) return lm_fail_memory(error);
    char *end;
    *number = strtod_l(w.start + name_length, &end, plain);
    freelocale(plain);
    if (w.length > name_length && end == w.start + w.length && isfinite(*number)) return true;
    return lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "the text option '%.*s' needs a number of ems, with no unit", QUOTED(w));
}

// `given` holds the word that has set each option so far.
static bool read_word(word w, word *given, limn_typesetting *typesetting, limn_error *error) {
    for (size_t i = 0; i < LM_COUNT(known); i++) {
        option which = known[i].option;
        size_t length = strlen(known[i].name);
        if (strncmp(w.start, known[i].name, length) != 0) continue;
        if (which < SPACING && length != w.length) continue;
        if (given[which].start)
            return lm_fail(error, LIMN_ERROR_ARGUMENT,
                           "the text options '%.*s' and '%.*s' set the same thing",
                           QUOTED(given[which]), QUOTED(w));
        given[which] = w;
        if (which == SPACING) return read_number(w, length, &typesetting->letter_spacing, error);
        if (which == LINE_HEIGHT) return read_number(w, length, &typesetting->line_height, error);
        if (which == ALIGN) typesetting->align = (limn_align)known[i].value;
        if (which == ANCHOR) typesetting->anchor = (limn_anchor)known[i].value;
        return true;
    }
    return lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "'%.*s' is not a text option; they are left, center, right, baseline, top, "
                   "middle, bottom, spacing=EMS and line-height=EMS",
                   QUOTED(w));
}

bool lm_parse_typesetting(const char *words, limn_typesetting *typesetting, limn_error *error) {
    *typesetting = limn_default_typesetting();
    word given[OPTION_COUNT] = {0};
    for (words += strspn(words, separators); *words; words += strspn(words, separators)) {
        word w = {words, strcspn(words, separators)};
        if (!read_word(w, given, typesetting, error)) return false;
        words += w.length;
    }
    return true;
}
