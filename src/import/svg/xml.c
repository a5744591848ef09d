// Builds a document's tree with Expat, which by itself opens no file or address.
#include "import/svg/document.h"

#include "base/utf8.h"
#include "import/svg/encoding.h"

#define XML_DTD // declares the limits on entities
#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTITIES = 5000, MAX_ATTRIBUTES = 256, MAX_GROWTH = 10, FREE_GROWTH = 8 << 20 };

typedef struct parsing {
    lm_svg *svg;
    XML_Parser parser;
    struct level {
        lm_element *element, *last, *last_element;
        bool keeps_characters;
    } levels[LM_SVG_MAX_DEPTH + 1];
    size_t depth;
    size_t foreign_depth; // within an element of another namespace, which is dropped
    size_t element_count, entity_count, size;
    LM_ARRAY(char) characters;
    const char *unknown_encoding; // that the file declares
} parsing;

static unsigned line_of(const parsing *p) { return (unsigned)XML_GetCurrentLineNumber(p->parser); }

static bool is_within(parsing *p, size_t amount, int limit, const char *what) {
    if (amount <= (size_t)limit) return true;
    return lm_svg_fail(p->svg, LIMN_ERROR_LIMIT, NULL, "is past the limit of %d %s, on line %u",
                       limit, what, line_of(p));
}

static bool count_bytes(parsing *p, size_t size) {
    p->size += size;
    return is_within(p, p->size >> 20, LM_SVG_MAX_BYTES >> 20, "MiB with its entities expanded");
}

static const char *keep(parsing *p, const char *text) {
    size_t length = strlen(text);
    return count_bytes(p, length) ? lm_svg_copy(p->svg, text, length) : NULL;
}

// ---- Names, which Expat gives as "NAMESPACE|NAME" -----------------------------------------------

// NULL for another namespace. Files cut from a web page have none.
static const char *svg_name(const char *name) {
    static const char prefix[] = "http://www.w3.org/2000/svg|";
    if (strncmp(name, prefix, sizeof prefix - 1) == 0) return name + sizeof prefix - 1;
    return strchr(name, '|') ? NULL : name;
}

static const char *attribute_name(const char *name) {
    static const char *const known[][2] = {
        {"http://www.w3.org/1999/xlink|href", "xlink:href"},
        {"http://www.w3.org/XML/1998/namespace|space", "xml:space"},
        {"http://www.inkscape.org/namespaces/inkscape|label", "inkscape:label"},
    };
    if (!strchr(name, '|')) return name;
    for (size_t i = 0; i < LM_COUNT(known); i++)
        if (strcmp(name, known[i][0]) == 0) return known[i][1];
    return NULL;
}

static lm_tag tag_of(const char *name) {
#define NAME_ROW(tag, text) [LM_TAG_##tag] = text,
    static const char *const names[] = {LM_SVG_TAGS(NAME_ROW)};
    for (size_t i = 0; i < LM_COUNT(names); i++)
        if (names[i] && strcmp(name, names[i]) == 0) return (lm_tag)i;
    return LM_TAG_OTHER;
}

// ---- Elements -----------------------------------------------------------------------------------

static lm_element *add_child(parsing *p, lm_tag tag) {
    if (!is_within(p, ++p->element_count, LM_SVG_MAX_ELEMENTS, "elements")) return NULL;
    lm_element *child = lm_svg_allocate(p->svg, sizeof *child);
    if (!child) return NULL;
    struct level *level = &p->levels[p->depth];
    *child = (lm_element){.tag = tag, .line = line_of(p), .name = "", .parent = level->element};
    if (level->last)
        level->last->next = child;
    else if (level->element)
        level->element->first = child;
    else
        p->svg->root = child;
    return level->last = child;
}

static bool end_characters(parsing *p) {
    if (!p->characters.count) return true;
    lm_element *child = add_child(p, LM_TAG_CHARACTERS);
    if (!child) return false;
    child->characters = lm_svg_copy(p->svg, p->characters.items, p->characters.count);
    child->size = p->characters.count;
    p->characters.count = 0;
    return child->characters != NULL;
}

static bool read_attributes(parsing *p, lm_element *element, const char **pairs) {
    size_t count = 0;
    while (pairs[2 * count]) count++;
    if (!is_within(p, count, MAX_ATTRIBUTES, "attributes in one element")) return false;
    lm_attribute *attributes = lm_svg_allocate(p->svg, count * sizeof *attributes);
    if (!attributes) return false;
    element->attributes = attributes;
    for (; *pairs; pairs += 2) {
        const char *name = attribute_name(pairs[0]);
        if (!name || (element->tag == LM_TAG_IMAGE && strstr(name, "href"))) continue;
        lm_attribute attribute = {keep(p, name), keep(p, pairs[1])};
        if (!attribute.name || !attribute.value) return false;
        attributes[element->attribute_count++] = attribute;
        if (strcmp(name, "style") != 0) element->size += strlen(name) + strlen(attribute.value);
    }
    return true;
}

static bool open_element(parsing *p, const char *name, const char **pairs) {
    lm_svg *svg = p->svg;
    if (!is_within(p, p->depth + 1, LM_SVG_MAX_DEPTH, "elements within each other")) return false;
    lm_element *element = end_characters(p) ? add_child(p, tag_of(name)) : NULL;
    if (!element || !(element->name = keep(p, name)) || !read_attributes(p, element, pairs))
        return false;

    struct level *level = &p->levels[p->depth];
    element->previous = level->last_element;
    element->position = element->parent ? ++element->parent->child_count : 1;
    level->last_element = element;
    p->levels[++p->depth] = (struct level){
        .element = element,
        .keeps_characters =
            level->keeps_characters || element->tag == LM_TAG_TEXT || element->tag == LM_TAG_STYLE,
    };
    lm_named_element named = {lm_svg_attribute(element, "id"), element, svg->ids.count};
    return (LM_PUSH(svg->elements, element) && (!named.id || LM_PUSH(svg->ids, named))) ||
           lm_svg_fail_memory(svg);
}

// ---- Expat's handlers, which may still be called after a failure --------------------------------

static void stop_on_failure(parsing *p) {
    if (p->svg->has_failed) XML_StopParser(p->parser, XML_FALSE);
}

static void on_start(void *user, const char *full_name, const char **pairs) {
    parsing *p = user;
    if (p->svg->has_failed) return;
    const char *name = svg_name(full_name);
    if (!p->svg->root && (!name || strcmp(name, "svg") != 0))
        lm_svg_fail(p->svg, LIMN_ERROR_FILE, NULL,
                    "is not an SVG file: its outermost element is \"%.*s\"",
                    lm_svg_quoted_length(full_name), full_name);
    else if (p->foreign_depth || !name)
        is_within(p, ++p->foreign_depth, LM_SVG_MAX_DEPTH, "elements within each other");
    else
        open_element(p, name, pairs);
    stop_on_failure(p);
}

static void on_end(void *user, const char *name) {
    (void)name;
    parsing *p = user;
    if (p->svg->has_failed) return;
    if (p->foreign_depth)
        p->foreign_depth--;
    else if (end_characters(p))
        p->depth--;
    stop_on_failure(p);
}

static void on_characters(void *user, const char *text, int length) {
    parsing *p = user;
    if (p->svg->has_failed || p->foreign_depth || !p->levels[p->depth].keeps_characters) return;
    size_t count = p->characters.count + (size_t)length;
    if (length && count_bytes(p, (size_t)length) &&
        (LM_RESERVE(p->characters, count) || lm_svg_fail_memory(p->svg))) {
        memcpy(p->characters.items + p->characters.count, text, (size_t)length);
        p->characters.count = count;
    }
    stop_on_failure(p);
}

// Expat may recurse once for each entity in a chain of them.
static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system, const char *public,
                      const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system, (void)public, (void)notation;
    parsing *p = user;
    is_within(p, ++p->entity_count, MAX_ENTITIES, "entities");
    stop_on_failure(p);
}

static int on_outside_entity(XML_Parser parser, const char *context, const char *base,
                             const char *system, const char *public) {
    (void)context, (void)base, (void)public;
    parsing *p = XML_GetUserData(parser);
    lm_svg_warn(p->svg, p->levels[p->depth].element,
                "refers to \"%.*s\", which is outside the file and is not loaded",
                lm_svg_quoted_length(system), system);
    return XML_STATUS_OK;
}

static void on_unknown_entity(void *user, const char *name, int is_parameter) {
    parsing *p = user;
    if (is_parameter) return;
    lm_svg_warn(p->svg, p->levels[p->depth].element,
                "has the entity &%.*s;, which the file does not define", lm_svg_quoted_length(name),
                name);
}

static void on_instruction(void *user, const char *target, const char *data) {
    parsing *p = user;
    if (strcmp(target, "xml-stylesheet") != 0) return;
    lm_svg_warn(p->svg, NULL, "has an outside style sheet on line %u, which is not loaded: %.*s",
                line_of(p), lm_svg_quoted_length(data), data);
}

// Expat knows only UTF-8, UTF-16, Latin-1 and ASCII. This stops it before it has read any element.
static int on_encoding(void *user, const char *name, XML_Encoding *encoding) {
    (void)encoding;
    parsing *p = user;
    p->unknown_encoding = keep(p, name);
    return XML_STATUS_ERROR;
}

// ---- The whole ----------------------------------------------------------------------------------

static bool is_bad_utf8(const char *data, size_t size, size_t at) {
    char bytes[5] = "";
    if (at >= size || memchr(data, 0, size < 4 ? size : 4)) return false; // UTF-16 has zeros
    memcpy(bytes, data + at, size - at < 4 ? size - at : 4);
    uint32_t character;
    return !lm_utf8_decode(bytes, &character);
}

// The mistakes that users make most often get plainer words than Expat's.
static const char *describe_mistake(const parsing *p, const char *data, size_t size) {
    enum XML_Error code = XML_GetErrorCode(p->parser);
    if (is_bad_utf8(data, size, (size_t)XML_GetCurrentByteIndex(p->parser)))
        return "the text there is not UTF-8; save the file as UTF-8";
    switch (code) {
    case XML_ERROR_NO_ELEMENTS: return size ? "it ends too soon" : "it is empty";
    case XML_ERROR_MISPLACED_XML_PI: return "nothing may come before <?xml, not even a blank line";
    case XML_ERROR_UNBOUND_PREFIX:
        return "a prefix such as xlink: is used, but no xmlns: attribute declares it";
    case XML_ERROR_UNDEFINED_ENTITY:
        return "an entity such as &nbsp; is not defined; write the character itself";
    default: return XML_ErrorString(code);
    }
}

static void report(parsing *p, const char *data, size_t size) {
    enum XML_Error code = XML_GetErrorCode(p->parser);
    if (code == XML_ERROR_NO_MEMORY)
        lm_svg_fail_memory(p->svg);
    else if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        lm_svg_fail(p->svg, LIMN_ERROR_LIMIT, NULL,
                    "has entities that expand past the limit of %d times its size, on line %u",
                    MAX_GROWTH, line_of(p));
    else
        lm_svg_fail(p->svg, LIMN_ERROR_FILE, NULL, "is not valid XML at line %u, column %lu: %s",
                    line_of(p), (unsigned long)XML_GetCurrentColumnNumber(p->parser) + 1,
                    describe_mistake(p, data, size));
}

static int compare_ids(const void *first, const void *second) {
    const lm_named_element *a = first, *b = second;
    int order = strcmp(a->id, b->id);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

// `encoding` overrides the file's own, and may be NULL. If the file declares an encoding that Expat
// does not know, this reads nothing and returns its name.
static const char *parse(lm_svg *svg, const char *data, size_t size, const char *encoding) {
    parsing p = {.svg = svg, .parser = XML_ParserCreateNS(encoding, '|')};
    if (!p.parser) return lm_svg_fail_memory(svg), NULL;
    XML_SetUserData(p.parser, &p);
    XML_SetElementHandler(p.parser, on_start, on_end);
    XML_SetCharacterDataHandler(p.parser, on_characters);
    XML_SetEntityDeclHandler(p.parser, on_entity);
    XML_SetExternalEntityRefHandler(p.parser, on_outside_entity);
    XML_SetSkippedEntityHandler(p.parser, on_unknown_entity);
    XML_SetProcessingInstructionHandler(p.parser, on_instruction);
    XML_SetUnknownEncodingHandler(p.parser, on_encoding, &p);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(p.parser, MAX_GROWTH);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(p.parser, FREE_GROWTH);
    // In one piece, since Expat would scan a long attribute again for each piece of it.
    if (XML_Parse(p.parser, data, (int)size, XML_TRUE) != XML_STATUS_OK && !p.unknown_encoding)
        report(&p, data, size);
    XML_ParserFree(p.parser);
    free(p.characters.items);
    return p.unknown_encoding;
}

bool lm_svg_parse(lm_svg *svg, const char *data, size_t size) {
    const char *encoding = parse(svg, data, size, NULL);
    lm_listing utf8 = {0};
    if (encoding && lm_svg_to_utf8(svg, encoding, data, size, &utf8))
        parse(svg, utf8.text.items, utf8.text.count, "UTF-8");
    lm_listing_free(&utf8);
    if (svg->ids.count) qsort(svg->ids.items, svg->ids.count, sizeof *svg->ids.items, compare_ids);
    return !svg->has_failed;
}
