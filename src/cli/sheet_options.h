// The options that describe a sheet. limn trace parses them, and limn view hands them on to it.
#pragma once

#include "cli/field_options.h"
#include "cli/layer_option.h"

#define LM_CORNERS "round|sharp|dogbone"
#define LM_SHEET_UNIT_HELP                                                                     \
    "the length of one unit of the field, which gives the sheet its real size and lets --set " \
    "take lengths; a drawing keeps its size, and this is then only the sheet's unit"

// OPTION(name, what help calls its value, parser, member of lm_trace_options, help)
// clang-format off
#define LM_SHEET_OPTIONS(OPTION) \
    OPTION("layer", "FIELD[,KEY=V]...", lm_add_word, layer_texts, \
           "add a field to the sheet as a layer; repeat it in the order of work. The keys are " \
           "mode=" LM_LAYER_MODES " (default: cut), color=#rrggbb, offset=LENGTH, name=TEXT, " \
           "spacing=LENGTH (default: 1mm) and angle=DEGREES (default: 45)") \
    OPTION("width", "LENGTH", lm_parse_positive_length, width, \
           "scale the shape to this width, such as 80mm or 3in") \
    OPTION("height", "LENGTH", lm_parse_positive_length, height, "scale the shape to this height") \
    OPTION("scale", "FACTOR", parse_scale, scale, \
           "scale the shape by a factor such as 2, 50% or 1:10; a length such as 40mm makes one " \
           "unit of the field that long") \
    OPTION("page", "WxH", parse_page, page, \
           "use a page such as 600x400mm or a4, with the field's origin at its lower left corner " \
           "(default: a page that fits the shape)") \
    OPTION("tolerance", "LENGTH", lm_parse_positive_length, tolerance, \
           "how far the outline may be from the true edge; thinner gaps and slivers can vanish " \
           "(default: 1/10,000 of the shape's size)") \
    OPTION("offset", "LENGTH", lm_parse_length, offset, \
           "move the outline outward by this distance, such as half a kerf, or inward if it is " \
           "negative (default: 0)") \
    OPTION("corners", LM_CORNERS, parse_corners, corners, \
           "the shape of the corners that --offset makes; dogbone cuts into inner corners so " \
           "that a round bit clears them (default: round)") \
    OPTION("miter-limit", "N", parse_miter_limit, miter_limit, \
           "with --corners sharp, leave a corner round if its tip would reach more than N times " \
           "the offset (default: 4)") \
    OPTION("bit", "LENGTH", lm_parse_positive_length, bit, \
           "the diameter of the bit, for --corners dogbone (default: twice the offset)") \
    OPTION("fill-holes", NULL, lm_parse_flag, fills_holes, "keep only the outermost loops") \
    OPTION("no-arcs", NULL, lm_parse_flag, has_no_arcs, \
           "write only straight lines, as OpenSCAD needs in a DXF") \
    OPTION("min-width", "LENGTH", lm_parse_positive_length, min_width, \
           "warn of material and gaps that are thinner than this") \
    OPTION("level", "VALUE", lm_parse_level, level, LM_LEVEL_HELP)
// clang-format on
