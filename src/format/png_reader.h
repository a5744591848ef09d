// Reading a PNG of any colour type and depth.
#pragma once

#include "format/image.h"

lm_image_reader lm_read_png;
