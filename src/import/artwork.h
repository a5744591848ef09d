// What a limn_artwork holds, for the readers that fill one in.
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <limn/artwork.h>

#define LM_DEFAULT_DPI 96
#define LM_MIN_DPI 0.01
#define LM_MAX_DPI 1e6
#define LM_MM_PER_INCH 25.4

struct limn_artwork {
    limn_path *path;
    limn_bounds page;
    LM_ARRAY(char *) warnings;
};

// A repeat is dropped, as is any after the first hundred. False when memory runs out.
LM_PRINTF(2) bool lm_artwork_warn(limn_artwork *artwork, const char *format, ...);

// The length of the file's part of a name such as "logo.svg#id". A '#' that does not follow the
// extension of an artwork, or that is in the name of a file that exists, is part of the file's.
size_t lm_artwork_file_length(const char *name);

// Whether a file is a drawing or a picture by its extension or its first bytes, even if limn cannot
// read its format.
bool lm_is_artwork(const char *name);
// No shader starts as one of those does.
bool lm_is_artwork_start(const char *bytes, size_t count);

// As limn_artwork_load, for a name that may end with "#id".
limn_artwork *lm_artwork_load_named(const char *name, double dpi, limn_error *error);

// What a file is, such as "a GIF", if it is of a known format that cannot be a texture; or NULL.
const char *lm_foreign_format_name(const char *path, const char *start, size_t count);

// 0 passes too.
bool lm_check_dpi(double dpi, limn_error *error);
