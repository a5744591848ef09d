// Bitmaps as artwork. Each function fills in a zeroed one.
#pragma once

#include "import/artwork.h"

bool lm_read_png_bitmap(limn_artwork *artwork, const char *path, const limn_importing *importing,
                        limn_error *error);
bool lm_read_jpeg_bitmap(limn_artwork *artwork, const char *path, const limn_importing *importing,
                         limn_error *error);
