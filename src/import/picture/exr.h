// What the reader and the writer of OpenEXR agree on.
#pragma once

#include <openexr.h>

// An int attribute that marks a file whose colours are not multiplied by alpha.
#define LM_EXR_STRAIGHT_ALPHA "limn:straightAlpha"
