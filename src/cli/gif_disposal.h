// Correcting the frame disposal in the GIFs that ffmpeg writes.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// A GIF draws each frame over the last, unless the last says to clear itself. ffmpeg says so only
// of frames with transparency, so the first of those shows the opaque frame before it. This makes
// that frame clear itself too. Returns false if the file is not a whole GIF, or cannot be changed.
bool lm_clear_before_transparent_frames(FILE *gif);
