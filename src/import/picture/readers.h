// The readers of the picture formats that the core library lacks.
#pragma once

#include "format/image.h"

lm_image_reader lm_read_jpeg; // turned upright as its Exif data says
lm_image_reader lm_read_pfm;
lm_image_reader lm_read_exr; // the display window of its first part

struct jpeg_marker_struct;

// These read the Exif data. `first` is the first of the markers that libjpeg saved, or NULL.
// The orientation is from 1 to 8, as Exif numbers them.
size_t lm_jpeg_orientation(const struct jpeg_marker_struct *first);
// Both become 0 if there is no usable resolution.
void lm_jpeg_exif_dpi(const struct jpeg_marker_struct *first, double *dpi_x, double *dpi_y);
