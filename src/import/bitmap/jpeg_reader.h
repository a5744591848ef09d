// Reading a JPEG, turned upright as its Exif data says.
#pragma once

#include "format/png_reader.h"

// Whatever the result, free the image's `pixels`.
bool lm_read_jpeg(const char *path, lm_image *image, limn_error *error);
