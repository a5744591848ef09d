// Reads a PNG or a JPEG as one path.
#pragma once

#include "format/image.h"
#include "import/artwork.h"

// Fills in a zeroed artwork. `read` is the reader of the file's format.
bool lm_read_bitmap(limn_artwork *artwork, const char *path, lm_image_reader *read,
                    const limn_importing *importing, limn_error *error);
