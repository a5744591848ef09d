// Any bytes as an SVG file give a path or an error. Bytes that do not start with '<' are put in
// each place of a small file where one of limn's own parsers reads: CSS, transforms, lengths and so
// on.
#include "target.h"

#include "import/svg/svg.h"
#include "path/path.h"

#include <math.h>
#include <string.h>

static const char *const frames[][2] = {
    {"<svg><style><![CDATA[",
     "]]></style><g id='a'><rect class='b' width='1' height='1'/></g></svg>"},
    {"<svg><circle r='1' style='", "'/></svg>"},
    {"<svg><circle r='1' transform='", "'/></svg>"},
    {"<svg><rect width='1' height='", "'/></svg>"},
    {"<svg><polygon points='", "'/></svg>"},
    {"<svg viewBox='", "'><circle r='1'/></svg>"},
};

static void read_file(const char *text, size_t size, const char *id) {
    limn_artwork *artwork = calloc(1, sizeof *artwork);
    limn_importing importing = limn_default_importing();
    importing.id = id;
    limn_error error = {0};
    if (lm_read_svg_data(artwork, "a.svg", text, size, &importing, &error)) {
        limn_bounds page = limn_artwork_page(artwork);
        require(limn_artwork_path(artwork)->edges.count > 0, "a drawing is not empty");
        require(isfinite(page.x1) && isfinite(page.y1), "a page has a size");
    } else {
        require(error.status != LIMN_OK && error.status != LIMN_ERROR_MEMORY, error.message);
        require(strstr(error.message, "a.svg"), error.message);
    }
    limn_artwork_destroy(artwork);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size && *data == '<') {
        read_file((const char *)data, size, NULL);
        read_file((const char *)data, size, "a");
        return 0;
    }
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        char *text;
        int length = asprintf(&text, "%s%.*s%s", frames[i][0], (int)size, data, frames[i][1]);
        require(length > 0, "there is memory");
        read_file(text, (size_t)length, NULL);
        free(text);
    }
    return 0;
}
