// What a limn_artwork holds, for the readers that fill one in.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "import/file_format.h"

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

// As limn_artwork_load, for a name that may end with "#id".
limn_artwork *lm_artwork_load_named(const char *name, double dpi, limn_error *error);

// A `dpi` of 0, which stands for none, is valid.
bool lm_check_dpi(double dpi, limn_error *error);
