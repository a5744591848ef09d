// Reads style sheets and `style` attributes, and finds the declarations that win for each element.
#include "import/svg/selector.h"
#include "import/svg/style.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RULES = 1000000, MAX_STEPS = 50000000 };

typedef struct rule {
    lm_selector selector;
    size_t first, count; // of the cascade's declarations, which are in the file's order
} rule;

typedef struct cascade {
    lm_svg *svg;
    LM_ARRAY(rule) rules; // sorted by key, so that an element meets only those that may match it
    lm_svg_declarations declarations;
    long steps;
} cascade;

// ---- Syntax. The text is a copy, which is cut up in place ---------------------------------------

static char *skip_space(char *text) { return text + strspn(text, LM_SVG_SPACE); }

static char *trim(char *text) {
    char *end = strchr(text = skip_space(text), 0);
    while (end > text && strchr(LM_SVG_SPACE, end[-1])) *--end = 0;
    return text;
}

// Passes over a string, an escape or else one character.
static char *step(char *text) {
    if (*text == '\\' && text[1]) return text + 2;
    if (*text != '"' && *text != '\'') return text + 1;
    char quote = *text++;
    while (*text && *text != quote && *text != '\n') text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text != 0);
}

static void blank_comments(char *text) {
    while (*text) {
        size_t length = 0;
        if (strncmp(text, "/*", 2) == 0) {
            char *end = text + 2;
            while (*end && strncmp(end, "*/", 2) != 0) end++;
            length = (size_t)(end - text) + (*end ? 2 : 0);
        } else if (strncmp(text, "<!--", 4) == 0)
            length = 4;
        else if (strncmp(text, "-->", 3) == 0)
            length = 3;
        memset(text, ' ', length);
        text = step(text);
    }
}

// The first of `stops` that is outside strings and brackets, or else the end.
static char *find(char *text, const char *stops) {
    for (size_t depth = 0; *text && (depth || !strchr(stops, *text)); text = step(text))
        if (strchr("({[", *text))
            depth++;
        else if (depth && strchr(")}]", *text))
            depth--;
    return text;
}

// Ends the text at `stop`, and returns what comes after.
static char *cut(char *stop) {
    if (*stop) *stop++ = 0;
    return stop;
}

static void read_declarations(cascade *c, const lm_element *element, char *text) {
    while (*text && !c->svg->has_failed) {
        char *name = text;
        text = cut(find(text, ";"));
        char *value = cut(name + strcspn(name, ":")), *bang = find(value, "!");
        bool is_important = *bang && lm_svg_is_word(cut(bang), "important");
        for (char *at = name; *at; at++)
            if (*at >= 'A' && *at <= 'Z') *at = (char)(*at - 'A' + 'a');
        lm_svg_declare(c->svg, element, trim(name), trim(value), is_important, &c->declarations);
    }
}

static void read_rule(cascade *c, const lm_element *sheet, const char *selectors, char *block) {
    size_t first = c->declarations.count, rule_count = c->rules.count;
    read_declarations(c, sheet, block);
    rule found = {.first = first, .count = c->declarations.count - first};
    if (!found.count) return;
    const char *at = selectors;
    while ((at = lm_selector_scan(c->svg, at, &found.selector))) {
        if (c->rules.count == MAX_RULES)
            lm_svg_fail(c->svg, LIMN_ERROR_LIMIT, sheet, "is past the limit of %d selectors",
                        MAX_RULES);
        else if (!LM_PUSH(c->rules, found))
            lm_svg_fail_memory(c->svg);
        if (!*at++ || c->svg->has_failed) return;
    }
    c->rules.count = rule_count;
    lm_svg_warn_of_value(c->svg, sheet, "selector", selectors);
}

// A file is read as a still picture on a screen. Rules for other media or conditions do not apply.
static bool is_for_screen(const char *media) {
    return lm_svg_is_end(media) || lm_svg_is_word(media, "all") || lm_svg_is_word(media, "screen");
}

static void read_sheet(cascade *c, const lm_element *sheet, char *text) {
    blank_comments(text);
    while (*(text += strspn(text, "}" LM_SVG_SPACE)) && !c->svg->has_failed) {
        char *head = text, *stop = find(text, *head == '@' ? "{;" : "{");
        bool has_block = *stop == '{';
        text = cut(stop);
        const char *media = lm_svg_scan_word(head, "@media");
        if (lm_svg_scan_word(head, "@import"))
            lm_svg_warn(c->svg, sheet, "has \"%.*s\", which is outside the file and is not loaded",
                        lm_svg_quoted_length(head), head);
        // The rules in such a block are read next, and its closing brace is passed over.
        if (!has_block || (media && is_for_screen(media))) continue;
        char *block = text;
        text = cut(find(text, "}"));
        if (*head != '@') read_rule(c, sheet, trim(head), block);
    }
}

static void read_style_element(cascade *c, const lm_element *element) {
    const char *type = lm_svg_attribute(element, "type");
    const char *media = lm_svg_attribute(element, "media");
    if (type && *type && !lm_svg_scan_word(type, "text/css")) return;
    if (media && !is_for_screen(media)) return;
    for (const lm_element *child = element->first; child; child = child->next) {
        char *text = child->characters ? lm_svg_copy(c->svg, child->characters, child->size) : NULL;
        if (text) read_sheet(c, element, text);
    }
}

// ---- The cascade --------------------------------------------------------------------------------

// For each property, the declaration of the highest rank and, among equals, the last in the file.
typedef struct winners {
    uint32_t ranks[LM_SVG_PROPERTY_COUNT]; // 0 for none
    size_t indices[LM_SVG_PROPERTY_COUNT];
} winners;

// A sheet's rule adds its specificity.
enum { ATTRIBUTE_RANK = 1, SHEET_RANK = 2, INLINE_RANK = 1 << 24, IMPORTANT_RANK = 1 << 25 };

static void offer(cascade *c, winners *best, size_t first, size_t count, uint32_t base) {
    for (size_t i = first; i < first + count; i++) {
        const lm_svg_declaration *declaration = &c->declarations.items[i];
        uint32_t rank = base + (declaration->is_important ? IMPORTANT_RANK : 0);
        lm_svg_property p = declaration->property;
        if (rank > best->ranks[p] || (rank == best->ranks[p] && i > best->indices[p]))
            best->ranks[p] = rank, best->indices[p] = i;
    }
}

static int compare_key(const lm_selector *selector, char kind, const char *key, size_t length) {
    if (selector->key_kind != kind) return selector->key_kind - kind;
    int order = strncmp(selector->key, key, length);
    return order ? order : selector->key[length] != 0;
}

static int compare_rules(const void *first, const void *second) {
    const lm_selector *a = &((const rule *)first)->selector, *b = &((const rule *)second)->selector;
    return a->key_kind != b->key_kind ? a->key_kind - b->key_kind : strcmp(a->key, b->key);
}

static void offer_keyed(cascade *c, winners *best, const lm_element *element, char kind,
                        const char *key, size_t length) {
    const rule *rules = c->rules.items;
    size_t low = 0, high = c->rules.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_key(&rules[middle].selector, kind, key, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < c->rules.count && c->steps >= 0; low++) {
        const rule *r = &rules[low];
        if (compare_key(&r->selector, kind, key, length) != 0) break;
        if (!lm_selector_matches(&r->selector, element, &c->steps)) continue;
        offer(c, best, r->first, r->count, SHEET_RANK + r->selector.specificity);
        c->steps -= (long)r->count;
    }
}

static void offer_rules(cascade *c, winners *best, const lm_element *element) {
    const char *id = lm_svg_attribute(element, "id"), *classes = lm_svg_attribute(element, "class");
    offer_keyed(c, best, element, '*', "", 0);
    offer_keyed(c, best, element, 'e', element->name, strlen(element->name));
    if (id) offer_keyed(c, best, element, '#', id, strlen(id));
    while (classes && *(classes = lm_svg_skip_space(classes))) {
        size_t length = strcspn(classes, LM_SVG_SPACE);
        offer_keyed(c, best, element, '.', classes, length);
        classes += length;
    }
    if (c->steps < 0)
        lm_svg_fail(c->svg, LIMN_ERROR_LIMIT, NULL,
                    "has style sheets that take more than the limit of %d steps to match",
                    MAX_STEPS);
}

static void offer_own(cascade *c, winners *best, const lm_element *element) {
    size_t first = c->declarations.count;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const lm_attribute *a = &element->attributes[i];
        if (strcmp(a->name, "xml:space") == 0)
            lm_svg_declare(c->svg, element, "white-space",
                           strcmp(a->value, "preserve") == 0 ? "preserve-spaces" : "normal", false,
                           &c->declarations);
        else if (strcmp(a->name, "marker") != 0 &&
                 strcmp(a->name, "font") != 0) // only CSS has these
            lm_svg_declare(c->svg, element, a->name, a->value, false, &c->declarations);
    }
    offer(c, best, first, c->declarations.count - first, ATTRIBUTE_RANK);

    const char *style = lm_svg_attribute(element, "style");
    char *text = style ? lm_svg_copy(c->svg, style, strlen(style)) : NULL;
    if (!text) return;
    first = c->declarations.count;
    blank_comments(text);
    read_declarations(c, element, text);
    offer(c, best, first, c->declarations.count - first, INLINE_RANK);
}

static void settle(cascade *c, lm_element *element) {
    size_t sheet_count = c->declarations.count, count = 0;
    winners best = {0};
    offer_rules(c, &best, element);
    offer_own(c, &best, element);
    for (size_t p = 0; p < LM_SVG_PROPERTY_COUNT; p++) count += best.ranks[p] != 0;
    lm_svg_declaration *kept = lm_svg_allocate(c->svg, count * sizeof *kept);
    element->declarations = kept;
    for (size_t p = 0; kept && p < LM_SVG_PROPERTY_COUNT; p++)
        if (best.ranks[p])
            kept[element->declaration_count++] = c->declarations.items[best.indices[p]];
    c->declarations.count = sheet_count;
}

bool lm_svg_cascade(lm_svg *svg) {
    cascade c = {.svg = svg, .steps = MAX_STEPS};
    for (size_t i = 0; i < svg->elements.count; i++)
        if (svg->elements.items[i]->tag == LM_TAG_STYLE)
            read_style_element(&c, svg->elements.items[i]);
    if (c.rules.count) qsort(c.rules.items, c.rules.count, sizeof(rule), compare_rules);
    for (size_t i = 0; i < svg->elements.count && !svg->has_failed; i++)
        settle(&c, svg->elements.items[i]);
    free(c.rules.items);
    free(c.declarations.items);
    return !svg->has_failed;
}
