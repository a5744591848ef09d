// Reading a PNG of any colour type and depth.
#pragma once

#include "base/platform/compiler.h"
#include "format/image.h"

LM_EXPORTED lm_image_reader lm_read_png;
