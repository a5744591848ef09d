// The options that say which channels of a texture hold the distance.
#pragma once

#include "cli/options.h"

// A zeroed one was not given.
typedef struct lm_kind_option {
    const char *name; // of the option
    limn_bake_format format;
} lm_kind_option;

lm_option_parser lm_parse_sdf, lm_parse_alpha, lm_parse_msdf, lm_parse_mtsdf;

// clang-format off
#define LM_KIND_OPTION_ROWS(offset)                                                     \
    {"sdf", 0, NULL, lm_parse_sdf, offset, "store the distance as grey"},               \
    {"alpha", 0, NULL, lm_parse_alpha, offset,                                          \
     "store the distance in the alpha of a white picture, for TextMeshPro and libGDX"}, \
    {"msdf", 0, NULL, lm_parse_msdf, offset,                                            \
     "store three channels whose median is the distance, which keeps corners sharp"},   \
    {"mtsdf", 0, NULL, lm_parse_mtsdf, offset,                                          \
     "store the three channels of an MSDF, and the true distance in alpha"}
// clang-format on
