// Reads an SVG file as one path: all that it paints, welded.
#pragma once

#include "import/artwork.h"

// Both fill in a zeroed artwork. The file may be compressed with gzip.
bool lm_read_svg(limn_artwork *artwork, const char *path, const limn_importing *importing,
                 limn_error *error);
// `name` is for messages.
bool lm_read_svg_data(limn_artwork *artwork, const char *name, const char *data, size_t size,
                      const limn_importing *importing, limn_error *error);
