// The files of a baked atlas. Each function writes to an open file, and leaves committing it to the
// caller.
#pragma once

#include "atlas/atlas.h"
#include "format/output_file.h"

bool lm_write_atlas_png(const limn_atlas *atlas, lm_output_file *file, limn_error *error);
bool lm_write_atlas_json(const limn_atlas *atlas, lm_output_file *file, limn_error *error);
bool lm_write_atlas_fnt(const limn_atlas *atlas, const char *picture, bool is_xml,
                        lm_output_file *file, limn_error *error);

// As msdf-atlas-gen calls it.
static inline const char *lm_field_type(limn_bake_format format) {
    return format == LIMN_BAKE_MSDF ? "msdf" : format == LIMN_BAKE_MTSDF ? "mtsdf" : "sdf";
}
