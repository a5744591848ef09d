// A texture as a page carries it: the PictureData of web/description.js.
#pragma once

#include <limn/limn.h>

#include <jansson.h>

// It holds the very texels that limn samples, and nothing else of the file that they came from.
// NULL when memory runs out.
json_t *lm_describe_picture(const limn_texture *texture);
