// Bytes as text that is safe anywhere in a page.
#pragma once

#include "base/listing.h"

void lm_write_base64(lm_listing *out, const void *data, size_t count);
