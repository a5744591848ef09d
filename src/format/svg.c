// A sheet as an SVG, with layers as Inkscape and vpype know them. SVG's y runs down, so each y is
// mirrored: cutters' importers cope with that better than with a transform.
#include "format/sheet_text.h"

#include <math.h>
#include <string.h>

#define SHOWN_PIXELS 800.0 // the page's longer side when the sheet has no unit

// SVG finds an arc's centre from its ends and radius, which is ill-conditioned near half a turn.
// This is the bulge of a third of a turn.
#define MAX_BULGE 0.5774

// libxml2, and so librsvg, refuses an attribute of 10 MB. So a <path> ends after the part that
// takes it past LONG_PATH bytes, or within a part that takes it past LONGEST_PATH.
enum { LONG_PATH = 1 << 20, LONGEST_PATH = 6 << 20 };

#define LENGTH(value) LM_DECIMAL(value, text->decimals)
#define DOWN(y) LENGTH(text->sheet->page.y1 - (y))

// Halving twice brings any arc under MAX_BULGE.
static void write_piece(const lm_sheet_text *text, limn_vertex from, limn_vertex to) {
    double chord = hypot(to.x - from.x, to.y - from.y), bulge = fabs(from.bulge);
    if (bulge > MAX_BULGE) {
        limn_vertex middle = lm_halve_arc(&from, to);
        write_piece(text, from, middle);
        write_piece(text, middle, to);
    } else if (bulge * chord < pow(10, -text->decimals)) {
        lm_listing_print(text->to, "L%s %s\n", LENGTH(to.x), DOWN(to.y));
    } else {
        const char *radius = LENGTH(chord * (1 + bulge * bulge) / (4 * bulge));
        lm_listing_print(text->to, "A%s %s 0 0 %d %s %s\n", radius, radius, from.bulge < 0,
                         LENGTH(to.x), DOWN(to.y));
    }
}

static void write_polyline(const lm_sheet_text *text, const lm_sheet_layer *layer, size_t index) {
    const lm_loops *loops = &layer->polylines.loops;
    const limn_vertex *v = loops->vertices.items + lm_loop_start(loops, index);
    size_t count = lm_loop_size(loops, index);
    lm_listing_print(text->to, "M%s %s\n", LENGTH(v->x), DOWN(v->y));
    for (size_t i = 0; i + 1 < count; i++) write_piece(text, v[i], v[i + 1]);
    if (layer->info.mode == LIMN_LAYER_HATCH) return;
    if (v[count - 1].bulge != 0) write_piece(text, v[count - 1], v[0]);
    lm_listing_print(text->to, "Z\n");
}

// Laser drivers cut only lines of up to a thousandth of an inch, and engrave wider ones.
static double hairline(const lm_sheet_text *text) {
    if (text->sheet->unit != LIMN_UNIT_NONE)
        return text->sheet->unit == LIMN_UNIT_MM ? 0.025 : 0.001;
    return fmax(text->box.x1 - text->box.x0, text->box.y1 - text->box.y0) / SHOWN_PIXELS;
}

static ptrdiff_t written(const lm_sheet_text *text) { return (ptrdiff_t)text->to->text.count; }

// Returns where the path's data starts. Each path has its own style, since not all importers
// inherit.
static ptrdiff_t start_path(const lm_sheet_text *text, const lm_sheet_layer *layer, int32_t color) {
    if (layer->info.mode != LIMN_LAYER_FILL)
        lm_listing_print(text->to, "<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"%s\" d=\"",
                         (unsigned)color, LENGTH(hairline(text)));
    else if (color == 0 && !layer->info.name)
        lm_listing_print(text->to, "<path fill=\"black\" fill-rule=\"evenodd\" d=\"");
    else
        lm_listing_print(text->to, "<path fill=\"#%06x\" fill-rule=\"evenodd\" d=\"",
                         (unsigned)color);
    return written(text);
}

static ptrdiff_t next_path(const lm_sheet_text *text, const lm_sheet_layer *layer, int32_t color) {
    lm_listing_print(text->to, "\"/>\n");
    return start_path(text, layer, color);
}

// Holes that do not fit in the path of their filled part are painted over it, in white.
static void cover_holes(const lm_sheet_text *text, const lm_sheet_layer *layer, size_t first,
                        size_t end) {
    ptrdiff_t start = -LONG_PATH;
    for (size_t i = first; i < end; i++) {
        if (layer->polylines.roles.items[i].holds_others) continue;
        if (written(text) - start >= LONG_PATH) start = next_path(text, layer, 0xffffff);
        write_polyline(text, layer, i);
    }
}

// A layer to cut has a <path> for each part, which editors can then move on its own.
static void write_paths(const lm_sheet_text *text, const lm_sheet_layer *layer) {
    bool is_filled = layer->info.mode == LIMN_LAYER_FILL;
    ptrdiff_t start = start_path(text, layer, layer->info.color),
              most = layer->info.mode == LIMN_LAYER_CUT ? 0 : LONG_PATH;
    size_t count = layer->info.polylines, first_left_out = count;
    for (size_t i = 0; i < count; i++) {
        lm_polyline_role role = layer->polylines.roles.items[i];
        bool is_full = written(text) - start > LONGEST_PATH;
        if (is_full && !is_filled) start = next_path(text, layer, layer->info.color);
        if (is_full && is_filled && !role.ends_part && !role.holds_others) {
            if (first_left_out == count) first_left_out = i;
            continue;
        }
        write_polyline(text, layer, i);
        if (!role.ends_part) continue;
        cover_holes(text, layer, first_left_out, i);
        first_left_out = count;
        if (i + 1 < count && written(text) - start > most)
            start = next_path(text, layer, layer->info.color);
    }
    lm_listing_print(text->to, "\"/>\n");
}

// What XML cannot hold, even as a reference, becomes the replacement character.
static void write_name(lm_listing *to, const uint32_t *codes) {
    for (; *codes; codes++) {
        unsigned c = *codes;
        if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xfffe || c == 0xffff)
            c = 0xfffd;
        bool is_plain = c >= ' ' && c <= '~' && !strchr("<>&\"", (int)c);
        lm_listing_print(to, is_plain ? "%c" : "&#%u;", c);
    }
}

static void write_layer(const lm_sheet_text *text, size_t index) {
    const lm_sheet_layer *layer = text->sheet->layers[index];
    if (layer->info.name) {
        lm_listing_print(text->to,
                         "<g id=\"layer%zu\" inkscape:groupmode=\"layer\" inkscape:label=\"",
                         index + 1);
        write_name(text->to, layer->codes);
        lm_listing_print(text->to, "\">\n");
    }
    write_paths(text, layer);
    if (layer->info.name) lm_listing_print(text->to, "</g>\n");
}

static bool has_names(const limn_sheet *sheet) {
    for (size_t i = 0; i < sheet->count; i++)
        if (sheet->layers[i]->info.name) return true;
    return false;
}

static void write_svg(const lm_sheet_text *text) {
    static const char *const suffixes[] = {
        [LIMN_UNIT_NONE] = "", [LIMN_UNIT_MM] = "mm", [LIMN_UNIT_INCH] = "in"};
    const limn_sheet *sheet = text->sheet;
    const char *suffix = suffixes[sheet->unit];
    double width = text->box.x1 - text->box.x0, height = text->box.y1 - text->box.y0;
    double zoom = sheet->unit == LIMN_UNIT_NONE ? SHOWN_PIXELS / fmax(width, height) : 1;
    lm_listing_print(
        text->to,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\"%s width=\"%s%s\" height=\"%s%s\" "
        "viewBox=\"%s %s %s %s\">\n",
        has_names(sheet) ? " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"" : "",
        LENGTH(width * zoom), suffix, LENGTH(height * zoom), suffix, LENGTH(text->box.x0),
        DOWN(text->box.y1), LENGTH(width), LENGTH(height));
    for (size_t i = 0; i < sheet->count; i++) write_layer(text, i);
    lm_listing_print(text->to, "</svg>\n");
}

bool lm_write_svg(const limn_sheet *sheet, lm_output_file *file, limn_error *error) {
    return lm_write_sheet_text(sheet, write_svg, file, error);
}

bool limn_sheet_save_svg(const limn_sheet *sheet, const char *path, limn_error *error) {
    return lm_save_sheet_text(sheet, write_svg, path, error);
}

bool limn_outline_save_svg(const limn_outline *outline, limn_unit unit, const char *path,
                           limn_error *error) {
    return lm_save_outline_text(outline, unit, write_svg, path, error);
}
