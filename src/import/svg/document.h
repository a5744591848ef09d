// An SVG file as a tree of elements, with the memory, warnings and error of reading it.
#pragma once

#include "base/error.h"
#include "import/artwork.h"

enum {
    LM_SVG_MAX_BYTES = 128 << 20, // of the file, and again once its entities are expanded
    LM_SVG_MAX_ELEMENTS = 500000, // in the file, and again with each use of one counted
    LM_SVG_MAX_DEPTH = 256,
};

// The elements that matter to a shape.
// clang-format off
#define LM_SVG_TAGS(X) \
    X(A, "a") X(CIRCLE, "circle") X(CLIP_PATH, "clipPath") X(DEFS, "defs") X(ELLIPSE, "ellipse") \
    X(FLOW_ROOT, "flowRoot") X(FOREIGN_OBJECT, "foreignObject") X(G, "g") X(IMAGE, "image") \
    X(LINE, "line") X(LINEAR_GRADIENT, "linearGradient") X(MARKER, "marker") X(PATH, "path") \
    X(PATTERN, "pattern") X(POLYGON, "polygon") X(POLYLINE, "polyline") \
    X(RADIAL_GRADIENT, "radialGradient") X(RECT, "rect") X(STOP, "stop") X(STYLE, "style") \
    X(SVG, "svg") X(SWITCH, "switch") X(SYMBOL, "symbol") X(TEXT, "text") \
    X(TEXT_PATH, "textPath") X(TREF, "tref") X(TSPAN, "tspan") X(USE, "use")
// clang-format on

typedef enum lm_tag {
    LM_TAG_OTHER,
    LM_TAG_CHARACTERS, // what stands between tags
#define LM_TAG_ROW(tag, name) LM_TAG_##tag,
    LM_SVG_TAGS(LM_TAG_ROW)
} lm_tag;

// Those of other namespaces are dropped, but for "xlink:href", "xml:space" and "inkscape:label".
typedef struct lm_attribute {
    const char *name, *value;
} lm_attribute;

typedef struct lm_element lm_element;
struct lm_element {
    lm_tag tag;
    unsigned line;
    const char *name;       // without its prefix
    const char *characters; // of LM_TAG_CHARACTERS, which are kept only in text and style sheets
    lm_element *parent, *first, *next;
    lm_element *previous;         // this and the two counts pass over characters
    size_t position, child_count; // the first child's position is 1
    const lm_attribute *attributes;
    size_t attribute_count;
    size_t size; // of what is read again each time that it is drawn, in bytes

    const struct lm_svg_declaration *declarations; // the winners of the cascade
    size_t declaration_count;
    const struct lm_svg_style *style; // what lm_svg_style_in_place found

    bool is_chosen, holds_chosen; // by "#id"
    bool is_open;                 // it is being drawn, so a reference to it is a cycle
    bool has_known_stops, has_visible_stop;
};

typedef struct lm_named_element {
    const char *id;
    lm_element *element;
    size_t order;
} lm_named_element;

// The first failure sticks, so a caller checks `has_failed` only where it would go on working.
typedef struct lm_svg {
    const char *file;
    double dpi;
    limn_artwork *artwork;
    limn_error *error;
    bool has_failed, is_muted;

    lm_element *root;
    LM_ARRAY(lm_element *) elements; // in the file's order, without characters
    LM_ARRAY(lm_named_element) ids;  // sorted
    LM_ARRAY(void *) blocks;
    char *spare;
    size_t spare_size, allocated;
} lm_svg;

bool lm_svg_parse(lm_svg *svg, const char *data, size_t size);
void lm_svg_free(lm_svg *svg);

// Zeroed memory, and a copy of text, that last as long as the document. NULL on failure.
void *lm_svg_allocate(lm_svg *svg, size_t size);
char *lm_svg_copy(lm_svg *svg, const char *text, size_t length);

// NULL where there is none.
const char *lm_svg_attribute(const lm_element *element, const char *name);
const char *lm_svg_href(const lm_element *element);
// The element that "#id" names. A reference to another file gets a warning about `from`.
lm_element *lm_svg_follow(lm_svg *svg, const lm_element *from, const char *reference);

// Messages start with the element's line and name, as in `logo.svg:7: <rect id="a"> `. Without an
// element they start with the file's name and a space. The two failures return false.
LM_PRINTF(3) void lm_svg_warn(lm_svg *svg, const lm_element *element, const char *format, ...);
LM_PRINTF(4)
bool lm_svg_fail(lm_svg *svg, limn_status status, const lm_element *element, const char *format,
                 ...);
bool lm_svg_fail_memory(lm_svg *svg);
// How many bytes of `text` a message quotes. It ends between characters.
int lm_svg_quoted_length(const char *text);
