// Finds elements by their id or label, and lists the names that a file has.
#include "import/svg/choice.h"

#include "import/svg/walk.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LISTED = 12 };

static const char *label_of(const lm_element *element) {
    const char *label = lm_svg_attribute(element, "inkscape:label");
    return label ? label : lm_svg_attribute(element, "data-name");
}

static const char *id_of(const lm_element *element) { return lm_svg_attribute(element, "id"); }

static bool is_layer(const lm_element *element) {
    return element->tag == LM_TAG_G || element->tag == LM_TAG_SYMBOL;
}

void lm_svg_list_names(const lm_svg *svg, char list[LM_SVG_LIST_SIZE]) {
    size_t count = 0, length = 0;
    *list = 0;
    for (int layers = 1; layers >= 0; layers--)
        for (size_t i = 1; i < svg->elements.count && count <= MAX_LISTED; i++) {
            const lm_element *element = svg->elements.items[i];
            const char *name = label_of(element) ? label_of(element) : id_of(element);
            bool is_drawn = lm_svg_is_graphic(element->tag) || is_layer(element);
            if (!name || !is_drawn || is_layer(element) != layers) continue;
            if (count++ == MAX_LISTED)
                snprintf(list + length, LM_SVG_LIST_SIZE - length, " and more");
            else
                snprintf(list + length, LM_SVG_LIST_SIZE - length, "%s#%.*s", length ? ", " : "",
                         lm_svg_quoted_length(name), name);
            length = strlen(list);
        }
}

static bool choose_by(lm_svg *svg, const char *(*name_of)(const lm_element *), const char *wanted) {
    bool is_found = false;
    for (size_t i = 0; i < svg->elements.count; i++) {
        lm_element *element = svg->elements.items[i];
        const char *name = name_of(element);
        if (!name || strcmp(name, wanted) != 0) continue;
        // Text is laid out as a whole, so a span of it stands for all of it.
        for (lm_element *up = element->parent; up; up = up->parent)
            if (up->tag == LM_TAG_TEXT) element = up;
        element->is_chosen = is_found = true;
        while ((element = element->parent)) element->holds_chosen = true;
    }
    return is_found;
}

bool lm_svg_choose(lm_svg *svg, const char *name) {
    if (choose_by(svg, id_of, name) || choose_by(svg, label_of, name)) return true;
    char list[LM_SVG_LIST_SIZE];
    lm_svg_list_names(svg, list);
    return lm_svg_fail(svg, LIMN_ERROR_ARGUMENT, NULL, "has no element or layer \"#%.*s\". %s%s",
                       lm_svg_quoted_length(name), name, *list ? "It has " : "None has an id",
                       list);
}
