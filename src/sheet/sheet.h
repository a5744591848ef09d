// What a limn_sheet holds.
#pragma once

#include "outline/outline.h"

#include <limn/sheet.h>

enum { LM_MAX_NAME_BYTES = 200 };

typedef struct lm_polyline_role {
    bool ends_part;    // it is not a hole, so it is the last polyline of its part
    bool holds_others; // it is a hole with a part in it
} lm_polyline_role;

// In the order of work.
typedef struct lm_polylines {
    lm_loops loops; // which for a hatch are open
    LM_ARRAY(lm_polyline_role) roles;
} lm_polylines;

typedef LM_ARRAY(limn_finding) lm_findings_list;

typedef struct lm_sheet_layer {
    limn_layer_info info;
    limn_outline *own_outline; // or NULL if it is borrowed
    char name[LM_MAX_NAME_BYTES + 1];
    uint32_t codes[LM_MAX_NAME_BYTES + 1]; // the name's Unicode code points
    lm_polylines polylines;
    lm_findings_list findings;
} lm_sheet_layer;

struct limn_sheet {
    limn_unit unit;
    lm_box page; // all zero if it has none
    lm_box bounds;
    lm_vector end; // of the last polyline
    size_t count;
    lm_sheet_layer *layers[LIMN_MAX_LAYERS];
};

static inline bool lm_sheet_has_page(const limn_sheet *sheet) { return sheet->page.x1 > 0; }

static inline lm_box lm_sheet_box(const limn_sheet *sheet) {
    return lm_sheet_has_page(sheet) ? sheet->page : sheet->bounds;
}

// Fails for NULL, and for a sheet with no layer.
bool lm_sheet_check(const limn_sheet *sheet, limn_error *error);

// A sheet of one filled layer with no name. The outline must outlive it.
limn_sheet *lm_sheet_of_outline(const limn_outline *outline, limn_unit unit, limn_error *error);
