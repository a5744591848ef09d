// Sheets: what goes to a laser cutter, a plotter or a mill. A sheet has layers of outlines in the
// order of work, and *findings*, which are places where the cut may go wrong.
#ifndef LIMN_SHEET_H
#define LIMN_SHEET_H

#include <limn/outline.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIMN_MAX_LAYERS 250
#define LIMN_MAX_RINGS 2000

// All its layers share one origin. One thread adds to a sheet at a time.
typedef struct limn_sheet limn_sheet;

// `unit` is what one of its outlines' units is in a file. The page reaches from the origin to
// (page_width, page_height). If both are 0, a file is as large as what the sheet holds.
LIMN_API limn_sheet *limn_sheet_create(limn_unit unit, double page_width, double page_height,
                                       limn_error *error);
LIMN_API void limn_sheet_destroy(limn_sheet *sheet);

typedef enum limn_layer_mode {
    LIMN_LAYER_CUT,   // the outline, as a hairline
    LIMN_LAYER_FILL,  // the outline, filled
    LIMN_LAYER_HATCH, // open lines across the inside
    LIMN_LAYER_RINGS, // the outline, and its insets by one spacing after another
} limn_layer_mode;

// The next of the colours that laser software tells apart, starting with black, blue and red.
#define LIMN_NEXT_COLOR (-1)

// Start from limn_default_layer.
typedef struct limn_layer {
    size_t struct_size; // as the caller was compiled
    // UTF-8, of up to 200 bytes. With NULL, an SVG has the paths alone, and a DXF has them in its
    // layer 0.
    const char *name;
    limn_layer_mode mode;
    int32_t color;    // 0xRRGGBB, or LIMN_NEXT_COLOR
    double spacing;   // of a hatch or rings
    double angle;     // of a hatch, in radians
    double min_width; // bridges and gaps thinner than this become findings; 0 looks for none
} limn_layer;

static inline limn_layer limn_default_layer(const char *name) {
    limn_layer layer = {sizeof(limn_layer), name, LIMN_LAYER_CUT, LIMN_NEXT_COLOR, 0, 0, 0};
    return layer;
}
LIMN_API void limn_init_layer(limn_layer *layer, size_t size);

// Traces a field as limn_trace does, and adds it as the next layer. Give all layers one `scale`,
// and not a width each. The tracing's progress covers all of the layer's work. After a failure or
// a cancel, the sheet is as it was.
LIMN_API bool limn_sheet_add(limn_sheet *sheet, const limn_program *program,
                             const limn_frame *frame, const limn_tracing *tracing,
                             const limn_layer *layer, limn_error *error);

typedef struct limn_layer_info {
    const char *name;
    limn_layer_mode mode;
    int32_t color;
    const limn_outline *outline; // after the offset, and before a hatch or rings
    size_t polylines, findings;
    double length; // of the polylines
    double travel; // from the end of each to the start of the next
} limn_layer_info;

// What these three return lives as long as the sheet. Each returns NULL past the last one.
LIMN_API const limn_layer_info *limn_sheet_layer(const limn_sheet *sheet, size_t index);

// A layer's polylines in the order of work. What lies inside comes before what holds it, and each
// is near the one before. `count` and `is_closed` may be NULL.
LIMN_API const limn_vertex *limn_sheet_polyline(const limn_sheet *sheet, size_t layer, size_t index,
                                                size_t *count, bool *is_closed);

typedef enum limn_finding_kind {
    LIMN_FINDING_OUTSIDE_PAGE, // at the layer's furthest point
    // What the offset did.
    LIMN_FINDING_HOLE_CLOSED,
    LIMN_FINDING_HOLE_OPENED, // to another, or to the outside
    LIMN_FINDING_PART_LOST,
    LIMN_FINDING_PART_SPLIT,
    LIMN_FINDING_PARTS_JOINED,
    // Before the offset, and at the narrowest point. A wedge counts if it is sharper than 30
    // degrees.
    LIMN_FINDING_THIN_BRIDGE,
    LIMN_FINDING_THIN_GAP,
} limn_finding_kind;

typedef struct limn_finding {
    limn_finding_kind kind;
    double x, y;
    double width; // of a bridge or a gap, or how far outside the page; else 0
} limn_finding;

LIMN_API const limn_finding *limn_sheet_finding(const limn_sheet *sheet, size_t layer,
                                                size_t index);

// Each file appears whole or not at all.
LIMN_API bool limn_sheet_save_svg(const limn_sheet *sheet, const char *path, limn_error *error);
LIMN_API bool limn_sheet_save_dxf(const limn_sheet *sheet, const char *path, limn_error *error);

// A picture of the sheet, with each loose part in a tint of its own and a ring around each finding.
// It sets the frame's view to show all of it, and suits the lines to the frame's size.
LIMN_API limn_program *limn_sheet_preview(const limn_sheet *sheet, limn_frame *frame,
                                          limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
