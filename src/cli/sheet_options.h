// The options that describe a sheet. limn trace parses them, and limn view hands them on to it.
#pragma once

#include "cli/layer_option.h"

// OPTION(name, what help calls its value, parser, member of lm_trace_options, help)
// clang-format off
#define LM_SHEET_OPTIONS(OPTION) \
    OPTION("layer", "FIELD[,KEY=V]...", lm_add_word, layer_texts, \
           "add a layer, in the order of work. The keys are\n" \
           "mode=" LM_LAYER_MODES " (cut), color=#rrggbb,\n" \
           "offset=LENGTH, spacing=LENGTH (1mm),\n" \
           "angle=DEGREES (45) and name=TEXT (the field's)") \
    OPTION("width", "LENGTH", lm_parse_positive_length, width, \
           "scale the shape to a width such as 80mm, 8cm or 3in") \
    OPTION("height", "LENGTH", lm_parse_positive_length, height, "or to a height") \
    OPTION("scale", "FACTOR", parse_scale, scale, \
           "or by a factor such as 2, 50% or 1:10, or so that\n" \
           "one unit of the field is a length such as 40mm") \
    OPTION("page", "WxH", parse_page, page, \
           "keep the field's origin at the lower left of a page\n" \
           "such as 600x400mm or a4 (as large as the shape)") \
    OPTION("tolerance", "LENGTH", lm_parse_positive_length, tolerance, \
           "how far the outline may stray; thinner gaps and\n" \
           "slivers vanish (1/10,000 of the shape's size)") \
    OPTION("offset", "LENGTH", lm_parse_length, offset, \
           "move the outline outward by a true distance, such\n" \
           "as half a kerf, or inward if negative (0)") \
    OPTION("corners", "round|sharp|dogbone", parse_corners, corners, \
           "of an offset; dogbone relieves inner corners so that\n" \
           "a round bit clears them (round)") \
    OPTION("miter-limit", "N", parse_miter_limit, miter_limit, \
           "leave round a corner whose sharp tip would reach\n" \
           "more than N offsets from it (4)") \
    OPTION("bit", "LENGTH", lm_parse_positive_length, bit, \
           "the bit's diameter, for dogbones (twice the offset)") \
    OPTION("fill-holes", NULL, lm_parse_flag, fills_holes, "keep only the outermost loops") \
    OPTION("no-arcs", NULL, lm_parse_flag, has_no_arcs, \
           "write lines alone, as OpenSCAD needs in a DXF") \
    OPTION("min-width", "LENGTH", lm_parse_positive_length, min_width, \
           "report each bridge and gap that is thinner") \
    OPTION("level", "VALUE", lm_parse_level, level, "the field's value on the outline (0)")
// clang-format on
