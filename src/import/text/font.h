// What a limn_font holds.
#pragma once

#include "base/array.h"
#include "import/text/face.h"

struct limn_font {
    lm_face *face;
    limn_font_metrics metrics;
    FcPattern *request;
    hb_language_t language;
    LM_ARRAY(hb_feature_t) features;
    hb_buffer_t *buffer;           // scratch
    struct lm_cached_weld **welds; // the buckets of welds.c, or NULL
    size_t welded_edge_count;

    // These are NULL until they are needed: a file that has every character needs none of them.
    FcConfig *config;
    FcPattern *fallback_request;
    FcFontSet *fallbacks;     // every installed font, the most alike first
    lm_face **fallback_faces; // for each of those, once it is opened
};

bool lm_font_load_config(limn_font *font, limn_error *error);

// fallback.c: the first face that has outlines for all of a cluster, which is a character with its
// marks. If there is none, `face` becomes NULL; for a single character that is an error.
bool lm_font_find_face(limn_font *font, const uint32_t *cluster, size_t count, lm_face **face,
                       limn_error *error);
