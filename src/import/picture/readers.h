// The readers of the picture formats that the core library lacks.
#pragma once

#include "format/image.h"

lm_image_reader lm_read_jpeg; // turned upright as its Exif data says
lm_image_reader lm_read_pfm;
lm_image_reader lm_read_exr; // the display window of its first part

struct jpeg_marker_struct;

// From 1 to 8, as Exif numbers them. `marker` is the first of those that libjpeg saved.
size_t lm_jpeg_orientation(const struct jpeg_marker_struct *marker);
