// Finds the declarations that win for each element, among its attributes, `style` and the rules.
#include "import/svg/css.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 50000000 };

typedef struct cascade {
    lm_svg *svg;
    lm_css css; // its rules are sorted by key, so an element meets only those that may match it
    long steps;
} cascade;

// For each property, the declaration of the highest rank and, among equals, the last in the file.
typedef struct winners {
    uint32_t ranks[LM_SVG_PROPERTY_COUNT]; // 0 for none
    size_t indices[LM_SVG_PROPERTY_COUNT];
} winners;

// A style sheet's rule adds its specificity.
enum { ATTRIBUTE_RANK = 1, SHEET_RANK = 2, INLINE_RANK = 1 << 24, IMPORTANT_RANK = 1 << 25 };

static void offer(cascade *c, winners *best, size_t first, size_t count, uint32_t base) {
    for (size_t i = first; i < first + count; i++) {
        const lm_svg_declaration *declaration = &c->css.declarations.items[i];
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
    const lm_selector *a = &((const lm_css_rule *)first)->selector,
                      *b = &((const lm_css_rule *)second)->selector;
    return a->key_kind != b->key_kind ? a->key_kind - b->key_kind : strcmp(a->key, b->key);
}

static void offer_keyed(cascade *c, winners *best, const lm_element *element, char kind,
                        const char *key, size_t length) {
    const lm_css_rule *rules = c->css.rules.items;
    size_t low = 0, high = c->css.rules.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_key(&rules[middle].selector, kind, key, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < c->css.rules.count && c->steps >= 0; low++) {
        const lm_css_rule *r = &rules[low];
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
    size_t first = c->css.declarations.count;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const lm_attribute *a = &element->attributes[i];
        if (strcmp(a->name, "xml:space") == 0)
            lm_svg_declare(c->svg, element, "white-space",
                           strcmp(a->value, "preserve") == 0 ? "preserve-spaces" : "normal", false,
                           &c->css.declarations);
        else if (strcmp(a->name, "marker") != 0 &&
                 strcmp(a->name, "font") != 0) // only CSS has these
            lm_svg_declare(c->svg, element, a->name, a->value, false, &c->css.declarations);
    }
    offer(c, best, first, c->css.declarations.count - first, ATTRIBUTE_RANK);

    const char *style = lm_svg_attribute(element, "style");
    if (!style) return;
    first = c->css.declarations.count;
    lm_css_read_style_attribute(&c->css, element, style);
    offer(c, best, first, c->css.declarations.count - first, INLINE_RANK);
}

static void cascade_element(cascade *c, lm_element *element) {
    size_t sheet_count = c->css.declarations.count, count = 0;
    winners best = {0};
    offer_rules(c, &best, element);
    offer_own(c, &best, element);
    for (size_t p = 0; p < LM_SVG_PROPERTY_COUNT; p++) count += best.ranks[p] != 0;
    lm_svg_declaration *kept = lm_svg_allocate(c->svg, count * sizeof *kept);
    element->declarations = kept;
    for (size_t p = 0; kept && p < LM_SVG_PROPERTY_COUNT; p++)
        if (best.ranks[p])
            kept[element->declaration_count++] = c->css.declarations.items[best.indices[p]];
    c->css.declarations.count = sheet_count;
}

bool lm_svg_cascade(lm_svg *svg) {
    cascade c = {.svg = svg, .css = {.svg = svg}, .steps = MAX_STEPS};
    for (size_t i = 0; i < svg->elements.count; i++)
        if (svg->elements.items[i]->tag == LM_TAG_STYLE)
            lm_css_read_style_element(&c.css, svg->elements.items[i]);
    if (c.css.rules.count)
        qsort(c.css.rules.items, c.css.rules.count, sizeof(lm_css_rule), compare_rules);
    for (size_t i = 0; i < svg->elements.count && !svg->has_failed; i++)
        cascade_element(&c, svg->elements.items[i]);
    free(c.css.rules.items);
    free(c.css.declarations.items);
    return !svg->has_failed;
}
