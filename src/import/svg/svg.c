// From a file to an artwork: reads its bytes, finds its page, and runs the other steps.
#include "import/svg/svg.h"

#include "import/svg/choice.h"
#include "import/svg/walk.h"
#include "path/path_limits.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { READ_SIZE = 1 << 16 };
// The viewport that CSS gives a picture with no size, of which percentages are then taken.
enum { DEFAULT_WIDTH = 300, DEFAULT_HEIGHT = 150 };

// ---- The page -----------------------------------------------------------------------------------

// In pixels, or 0 for none. A percentage would be of a window, which a file does not have.
static double side_of(lm_svg *svg, const char *name, const lm_svg_units *units) {
    double side = lm_svg_length_of(svg, svg->root, name, units, LM_SVG_ACROSS, 0);
    return side > 0 ? side : 0;
}

// The page's width and height are 0 where the file does not give them.
static lm_svg_units units_of_page(lm_svg *svg) {
    lm_svg_units units = {.inch = svg->dpi};
    lm_svg_style style = lm_svg_initial_style();
    units.root_em = style.of[LM_SVG_FONT_SIZE].length.number;
    lm_svg_inherit(&style, svg->root, &units);
    double width = side_of(svg, "width", &units), height = side_of(svg, "height", &units);
    lm_svg_box view;
    if (lm_svg_view_box(svg, svg->root, &view)) {
        if (width == 0) width = height > 0 ? height * view.width / view.height : view.width;
        if (height == 0) height = width * view.height / view.width;
    }
    units.width = width, units.height = height;
    return units;
}

// ---- The drawing --------------------------------------------------------------------------------

static bool fail_as_empty(const lm_svg_walk *walk, const char *id) {
    lm_svg *svg = walk->svg;
    char why[LM_SVG_LIST_SIZE + 100] = "it has no shapes", list[LM_SVG_LIST_SIZE];
    lm_svg_list_names(svg, list);
    if (walk->unsupported)
        snprintf(why, sizeof why, "the <%s> on line %u cannot be a shape", walk->unsupported->name,
                 walk->unsupported->line);
    else if (svg->artwork->warnings.count)
        snprintf(why, sizeof why, "%s", svg->artwork->warnings.items[0]);
    else if (walk->has_painted)
        snprintf(why, sizeof why, "its shapes have no area, or are clipped away");
    else if (walk->has_unpainted && !walk->has_hidden)
        snprintf(why, sizeof why, "its shapes have neither a fill nor a stroke");
    else if (!id && *list)
        snprintf(why, sizeof why, "its shapes are hidden or unused. To take one, add its name: %s",
                 list);
    else if (walk->has_hidden)
        snprintf(why, sizeof why, "its shapes are hidden");
    if (!id) return lm_svg_fail(svg, LIMN_ERROR_EMPTY, NULL, "paints nothing: %s", why);
    return lm_svg_fail(svg, LIMN_ERROR_EMPTY, NULL, "paints nothing in \"#%.*s\": %s",
                       lm_svg_quoted_length(id), id, why);
}

// With a side of the page missing, the drawing first stands with its top left corner at the origin.
static limn_path *draw(lm_svg_walk *walk, lm_svg_units units, bool is_seeking) {
    double scale = LM_MM_PER_INCH / units.inch, height = units.height * scale;
    limn_bounds page = {0, 0, (float)(units.width * scale), (float)height};
    if (units.width == 0) units.width = DEFAULT_WIDTH;
    if (units.height == 0) units.height = DEFAULT_HEIGHT;
    units.page_width = units.width, units.page_height = units.height;
    walk->svg->artwork->page = page;
    lm_svg_part *root = lm_svg_walk_root(walk, units, is_seeking);
    if (walk->svg->has_failed) return NULL;
    return lm_svg_weld(walk->svg, root, (limn_matrix){scale, 0, 0, -scale, 0, height}, page);
}

// An element that is chosen keeps its place in the whole drawing.
static bool make_page_of_bounds(lm_svg_walk *walk, lm_svg_units units, bool is_seeking) {
    lm_svg *svg = walk->svg;
    limn_artwork *artwork = svg->artwork;
    svg->is_muted = true;
    limn_path *whole = is_seeking ? draw(walk, units, false) : NULL;
    limn_bounds box = limn_path_bounds(whole && whole->edges.count ? whole : artwork->path);
    limn_path_destroy(whole);
    if (svg->has_failed) return false;
    if (units.width == 0) artwork->page.x1 = box.x1 - box.x0;
    if (units.height == 0) artwork->page.y1 = box.y1 - box.y0;
    limn_matrix shift =
        lm_svg_translation(units.width > 0 ? 0 : -box.x0, units.height > 0 ? 0 : -box.y0);
    limn_path *moved = limn_path_transform(artwork->path, &shift, svg->error);
    limn_path_destroy(artwork->path);
    return (artwork->path = moved) != NULL;
}

static bool read_drawing(lm_svg *svg, const char *id) {
    lm_svg_units units = units_of_page(svg);
    if (!((units.width + units.height) * LM_MM_PER_INCH / svg->dpi < LM_MAX_COORDINATE))
        return lm_svg_fail(svg, LIMN_ERROR_LIMIT, svg->root, "has a page past the limit of %g mm",
                           LM_MAX_COORDINATE);
    lm_svg_walk walk = {.svg = svg, .has_page = units.width > 0 && units.height > 0};
    limn_path *path = svg->artwork->path = draw(&walk, units, id != NULL);
    bool ok = path && (path->edges.count || fail_as_empty(&walk, id)) &&
              (walk.has_page || make_page_of_bounds(&walk, units, id != NULL));
    lm_svg_close_fonts(&walk.fonts);
    return ok && !svg->has_failed;
}

bool lm_read_svg_data(limn_artwork *artwork, const char *name, const char *data, size_t size,
                      const limn_importing *importing, limn_error *error) {
    const char *id = importing && importing->id && *importing->id ? importing->id : NULL;
    double dpi = importing && importing->dpi > 0 ? importing->dpi : LM_DEFAULT_DPI;
    lm_svg svg = {.file = name, .dpi = dpi, .artwork = artwork, .error = error};
    if (size > LM_SVG_MAX_BYTES)
        return lm_svg_fail(&svg, LIMN_ERROR_LIMIT, NULL, "is past the limit of %d MiB",
                           LM_SVG_MAX_BYTES >> 20);
    bool ok = lm_svg_parse(&svg, data, size) && (!id || lm_svg_choose(&svg, id)) &&
              lm_svg_cascade(&svg) && read_drawing(&svg, id);
    lm_svg_free(&svg);
    return ok;
}

bool lm_read_svg(limn_artwork *artwork, const char *path, const limn_importing *importing,
                 limn_error *error) {
    gzFile file = gzopen(path, "rbe"); // which reads a plain file as it is
    if (!file && errno == ENOMEM) return lm_fail_memory(error);
    if (!file) return lm_fail(error, LIMN_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    LM_ARRAY(char) data = {0};
    int count = 1, code = Z_OK;
    while (count > 0 && data.count <= LM_SVG_MAX_BYTES && LM_RESERVE(data, data.count + READ_SIZE))
        if ((count = gzread(file, data.items + data.count, READ_SIZE)) > 0)
            data.count += (size_t)count;
    const char *cause = gzerror(file, &code); // which starts with the path
    bool ok = false;
    if (code == Z_MEM_ERROR || (count > 0 && data.count <= LM_SVG_MAX_BYTES))
        lm_fail_memory(error);
    else if (code != Z_OK)
        lm_error_set(error, LIMN_ERROR_FILE, "cannot read %s", cause);
    else
        ok = lm_read_svg_data(artwork, path, data.items, data.count, importing, error);
    gzclose(file);
    free(data.items);
    return ok;
}
