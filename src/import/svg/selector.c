// Reads a selector into a chain of tests, and runs that on elements.
#include "import/svg/selector.h"

#include "import/svg/values.h"

#include <math.h>
#include <string.h>

enum { MAX_TESTS = 64, BYTES_IN_A_STEP = 16 };
enum { NAME_WEIGHT = 1, CLASS_WEIGHT = 1 << 8, ID_WEIGHT = 1 << 16 };

typedef enum test_kind {
    ANY,
    NEVER,
    NAME,
    ATTRIBUTE,
    ROOT,
    POSITION,
    POSITION_FROM_END,
    // Combinators, which go on to the test before them at another element.
    PARENT,
    ANCESTOR,
    PREVIOUS,
    EARLIER,
} test_kind;

typedef struct lm_selector_test {
    const struct lm_selector_test *before;
    test_kind kind;
    bool is_negated;
    char comparison; // the first sign of "=", "~=" and the like, or 0 for an attribute's presence
    const char *name, *value;
    double period, offset; // of "an+b"
} test;

typedef struct scanning {
    lm_svg *svg;
    lm_selector *selector;
    int count;
    bool is_negated;
} scanning;

// ---- Reading. Each function returns where it ended, or NULL -------------------------------------

static bool add(scanning *s, test new_test, uint32_t weight) {
    test *kept = ++s->count <= MAX_TESTS ? lm_svg_allocate(s->svg, sizeof *kept) : NULL;
    if (!kept) return false;
    *kept = new_test;
    kept->before = s->selector->last;
    kept->is_negated = s->is_negated;
    s->selector->last = kept;
    s->selector->specificity += weight;
    return true;
}

static void offer_key(scanning *s, char kind, const char *key) {
    if (s->is_negated || s->selector->key_kind == '#') return;
    s->selector->key_kind = kind;
    s->selector->key = key;
}

static bool is_in_name(char c) {
    return (c & 0x80) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') ||
           c == '-' || c == '_';
}

static const char *scan_name(scanning *s, const char *text, const char **name) {
    size_t length = 0;
    while (is_in_name(text[length]) || (text[length] == '\\' && text[length + 1]))
        length += text[length] == '\\' ? 2 : 1;
    char *out = length ? lm_svg_allocate(s->svg, length + 1) : NULL;
    if (!(*name = out)) return NULL;
    for (size_t i = 0; i < length; i++) *out++ = text[i += text[i] == '\\'];
    return text + length;
}

static const char *scan_string(scanning *s, const char *text, const char **value) {
    if (*text != '"' && *text != '\'') return scan_name(s, text, value);
    const char *end = strchr(text + 1, *text);
    if (!end || !(*value = lm_svg_copy(s->svg, text + 1, (size_t)(end - text - 1)))) return NULL;
    return end + 1;
}

static const char *scan_attribute(scanning *s, const char *text) {
    test found = {.kind = ATTRIBUTE};
    if (!(text = scan_name(s, lm_svg_skip_space(text), &found.name))) return NULL;
    text = lm_svg_skip_space(text);
    if (*text != ']') {
        found.comparison = *text;
        if (*text && strchr("~|^$*", *text)) text++;
        if (*text != '=' || !(text = scan_string(s, lm_svg_skip_space(text + 1), &found.value)))
            return NULL;
        text = lm_svg_skip_space(text);
    }
    return *text == ']' && add(s, found, CLASS_WEIGHT) ? text + 1 : NULL;
}

// "odd", "3", "2n + 1", "-n+4" and so on.
static const char *scan_positions(const char *text, test *found) {
    int index;
    const char *end = lm_svg_scan_choice(text, "even odd", &index);
    if (end) {
        found->period = 2, found->offset = index;
        return end;
    }
    double number;
    text = lm_svg_skip_space(text);
    if (!(end = lm_svg_scan_number(text, &number))) {
        number = *text == '-' ? -1 : 1;
        end = text + (*text == '-' || *text == '+');
        if (*end != 'n') return NULL;
    }
    if (*end != 'n') {
        found->offset = number;
        return end;
    }
    found->period = number;
    text = lm_svg_skip_space(end + 1);
    if (*text != '+' && *text != '-') return text;
    if (!(end = lm_svg_scan_number(text + 1, &number))) return NULL;
    found->offset = *text == '-' ? -number : number;
    return end;
}

static const char *scan_simple(scanning *s, const char *text);

static const char *scan_bracket(const char *text) {
    return text && *(text = lm_svg_skip_space(text)) == ')' ? text + 1 : NULL;
}

static const char *scan_pseudo_class(scanning *s, const char *text) {
    test found = {.kind = POSITION};
    int index;
    const char *end;
    if ((end = lm_svg_scan_call(text, "not")) && !s->is_negated) {
        s->is_negated = true;
        end = scan_simple(s, lm_svg_skip_space(end));
        s->is_negated = false;
        return scan_bracket(end);
    }
    if ((end = lm_svg_scan_choice(text, "nth-child nth-last-child", &index)) && *end == '(') {
        if (index) found.kind = POSITION_FROM_END;
        end = scan_bracket(scan_positions(end + 1, &found));
    } else if ((end = lm_svg_scan_choice(text, "first-child last-child", &index))) {
        found = (test){.kind = index ? POSITION_FROM_END : POSITION, .offset = 1};
    } else if ((end = lm_svg_scan_word(text, "root"))) {
        found.kind = ROOT;
    } else {
        end = lm_svg_scan_choice(text, "hover active focus focus-visible visited target", &index);
        found.kind = NEVER;
    }
    return end && add(s, found, CLASS_WEIGHT) ? end : NULL;
}

static const char *scan_simple(scanning *s, const char *text) {
    char sign = *text;
    if (sign == '[') return scan_attribute(s, text + 1);
    if (sign == ':') return scan_pseudo_class(s, text + 1);
    if (sign == '*') return add(s, (test){.kind = ANY}, 0) ? text + 1 : NULL;
    const char *name;
    if (!(text = scan_name(s, text + (sign == '#' || sign == '.'), &name))) return NULL;
    test found = {.kind = NAME, .name = name};
    uint32_t weight = NAME_WEIGHT;
    if (sign == '#') {
        found = (test){.kind = ATTRIBUTE, .comparison = '=', .name = "id", name};
        weight = ID_WEIGHT;
    } else if (sign == '.') {
        found = (test){.kind = ATTRIBUTE, .comparison = '~', .name = "class", name};
        weight = CLASS_WEIGHT;
    } else {
        sign = 'e';
    }
    offer_key(s, sign, name);
    return add(s, found, weight) ? text : NULL;
}

const char *lm_selector_scan(lm_svg *svg, const char *text, lm_selector *selector) {
    *selector = (lm_selector){.key_kind = '*', .key = ""};
    scanning s = {.svg = svg, .selector = selector};
    while ((text = scan_simple(&s, lm_svg_skip_space(text)))) {
        const char *next = lm_svg_skip_space(text);
        if (!*next || *next == ',') return next;
        test_kind kind = *next == '>'   ? PARENT
                         : *next == '+' ? PREVIOUS
                         : *next == '~' ? EARLIER
                                        : ANCESTOR;
        if (kind == ANCESTOR && next == text) continue;
        if (!add(&s, (test){.kind = kind}, 0)) return NULL;
        selector->key_kind = '*', selector->key = "";
        text = next + (kind != ANCESTOR);
    }
    return NULL;
}

// ---- Matching -----------------------------------------------------------------------------------

static bool has_word(const char *list, const char *word, size_t length) {
    while (*(list = lm_svg_skip_space(list))) {
        size_t found = strcspn(list, LM_SVG_SPACE);
        if (found == length && memcmp(list, word, length) == 0) return true;
        list += found;
    }
    return false;
}

static bool has_attribute(const test *t, const lm_element *element, long *steps) {
    const char *value = lm_svg_attribute(element, t->name);
    *steps -= (long)element->attribute_count / 4;
    if (!value || !t->comparison) return value != NULL;
    size_t length = strlen(value), wanted = strlen(t->value);
    *steps -= (long)((length + wanted) / BYTES_IN_A_STEP);
    bool starts = strncmp(value, t->value, wanted) == 0;
    switch (t->comparison) {
    case '~': return has_word(value, t->value, wanted);
    case '|': return starts && (length == wanted || value[wanted] == '-');
    case '^': return wanted && starts;
    case '$': return wanted && length >= wanted && strcmp(value + length - wanted, t->value) == 0;
    case '*': return wanted && strstr(value, t->value);
    default: return starts && length == wanted;
    }
}

static bool is_at(const test *t, size_t position) {
    double beyond = (double)position - t->offset;
    return t->period == 0 ? beyond == 0 : beyond / t->period >= 0 && fmod(beyond, t->period) == 0;
}

static bool passes(const test *t, const lm_element *element, long *steps) {
    size_t siblings = element->parent ? element->parent->child_count : 1;
    switch (t->kind) {
    case NAME: return strcmp(element->name, t->name) == 0;
    case ATTRIBUTE: return has_attribute(t, element, steps);
    case ROOT: return !element->parent;
    case POSITION: return is_at(t, element->position);
    case POSITION_FROM_END: return is_at(t, siblings + 1 - element->position);
    default: return t->kind == ANY;
    }
}

static bool matches(const test *t, const lm_element *element, long *steps) {
    for (; t && t->kind < PARENT; t = t->before)
        if (--*steps < 0 || passes(t, element, steps) == t->is_negated) return false;
    if (!t) return true;
    while (*steps >= 0 && (element = t->kind <= ANCESTOR ? element->parent : element->previous)) {
        if (matches(t->before, element, steps)) return true;
        if (t->kind == PARENT || t->kind == PREVIOUS) break;
    }
    return false;
}

bool lm_selector_matches(const lm_selector *selector, const lm_element *element, long *steps) {
    return matches(selector->last, element, steps);
}
