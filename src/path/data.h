// SVG's numbers and path data, read in the same way in every locale.
#pragma once

#include "base/platform/compiler.h"

#include <limn/path.h>

// Reads the number that `text` starts with, and returns its end. NULL if there is none, or if it is
// too large for a double. The "e" of "1em" is not part of the number.
LM_EXPORTED const char *lm_scan_decimal(const char *text, double *value);

// As limn_path_data, but a mistake in the text does not stick, and what came before it is kept.
// It also fails if the pen is NULL or has a mistake of its own, such as a lack of memory.
LM_EXPORTED bool lm_pen_read_data(limn_pen *pen, const char *data, limn_error *error);
