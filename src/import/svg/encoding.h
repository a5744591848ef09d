// Files in an encoding that Expat does not know.
#pragma once

#include "base/listing.h"
#include "import/svg/document.h"

// Writes a file that declares `encoding` to an empty listing, as UTF-8.
bool lm_svg_to_utf8(lm_svg *svg, const char *encoding, const char *data, size_t size,
                    lm_listing *utf8);
