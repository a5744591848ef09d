// Reading a JPEG, turned upright as its Exif data says.
#pragma once

#include "format/image.h"

lm_image_reader lm_read_jpeg;
