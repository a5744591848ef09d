// AutoCAD's colour index, which is the only kind of colour that every DXF reader takes.
#pragma once

#include <stdint.h>

// The index, from 1 to 255, of the colour nearest to 0xRRGGBB. Black and white are both 7, which a
// reader shows as whichever stands out.
int lm_dxf_color(int32_t rgb);
