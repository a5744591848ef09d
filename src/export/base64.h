// Bytes as text that is safe anywhere in a page.
#pragma once

#include "base/listing.h"

#include <jansson.h>

void lm_write_base64(lm_listing *out, const void *data, size_t count);
// The same as a string, or NULL when memory runs out.
json_t *lm_base64_json(const void *data, size_t count);
