// The syntax of style sheets and `style` attributes. The text is copied, and then cut up in place.
#include "import/svg/css.h"

#include "import/ascii.h"

#include <string.h>

enum { MAX_RULES = 1000000 };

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

static void read_declarations(lm_css *css, const lm_element *element, char *text) {
    while (*text && !css->svg->has_failed) {
        char *name = text;
        text = cut(find(text, ";"));
        char *value = cut(name + strcspn(name, ":")), *bang = find(value, "!");
        bool is_important = *bang && lm_svg_is_word(cut(bang), "important");
        for (char *at = name; *at; at++) *at = lm_ascii_lower(*at);
        lm_svg_declare(css->svg, element, trim(name), trim(value), is_important,
                       &css->declarations);
    }
}

static void read_rule(lm_css *css, const lm_element *element, const char *selectors, char *block) {
    size_t first = css->declarations.count, rule_count = css->rules.count;
    read_declarations(css, element, block);
    lm_css_rule found = {.first = first, .count = css->declarations.count - first};
    if (!found.count) return;
    const char *at = selectors;
    while ((at = lm_selector_scan(css->svg, at, &found.selector))) {
        if (css->rules.count == MAX_RULES)
            lm_svg_fail(css->svg, LIMN_ERROR_LIMIT, element, "is past the limit of %d selectors",
                        MAX_RULES);
        else if (!LM_PUSH(css->rules, found))
            lm_svg_fail_memory(css->svg);
        if (!*at++ || css->svg->has_failed) return;
    }
    css->rules.count = rule_count;
    lm_svg_warn_of_value(css->svg, element, "selector", selectors);
}

// A file is read as a still picture on a screen. Rules for other media or conditions do not apply.
static bool is_for_screen(const char *media) {
    return lm_svg_is_end(media) || lm_svg_is_word(media, "all") || lm_svg_is_word(media, "screen");
}

static void read_style_sheet(lm_css *css, const lm_element *element, char *text) {
    blank_comments(text);
    while (*(text += strspn(text, "}" LM_SVG_SPACE)) && !css->svg->has_failed) {
        char *head = text, *stop = find(text, *head == '@' ? "{;" : "{");
        bool has_block = *stop == '{';
        text = cut(stop);
        const char *media = lm_svg_scan_word(head, "@media");
        if (lm_svg_scan_word(head, "@import"))
            lm_svg_warn(css->svg, element,
                        "has \"%.*s\", which is outside the file and is not loaded",
                        lm_svg_quoted_length(head), head);
        // The rules in such a block are read next, and its closing brace is passed over.
        if (!has_block || (media && is_for_screen(media))) continue;
        char *block = text;
        text = cut(find(text, "}"));
        if (*head != '@') read_rule(css, element, trim(head), block);
    }
}

void lm_css_read_style_element(lm_css *css, const lm_element *element) {
    const char *type = lm_svg_attribute(element, "type");
    const char *media = lm_svg_attribute(element, "media");
    if (type && *type && !lm_svg_scan_word(type, "text/css")) return;
    if (media && !is_for_screen(media)) return;
    for (const lm_element *child = element->first; child; child = child->next) {
        char *text =
            child->characters ? lm_svg_copy(css->svg, child->characters, child->size) : NULL;
        if (text) read_style_sheet(css, element, text);
    }
}

void lm_css_read_style_attribute(lm_css *css, const lm_element *element, const char *style) {
    char *text = lm_svg_copy(css->svg, style, strlen(style));
    if (!text) return;
    blank_comments(text);
    read_declarations(css, element, text);
}
