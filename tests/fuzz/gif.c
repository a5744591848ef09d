// Mending any bytes as a GIF stays within them, and keeps a whole GIF whole.
#include "target.h"

#include "cli/gif_disposal.h"

#include <string.h>

static bool mend(uint8_t *bytes, size_t size) {
    FILE *gif = fmemopen(bytes, size, "r+b");
    bool ok = lm_clear_before_transparent_frames(gif);
    require(fclose(gif) == 0, "it wrote past the end");
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    uint8_t *copy = memcpy(malloc(size), data, size);
    require(!mend(copy, size) || mend(copy, size), "a mended GIF is no longer whole");
    free(copy);
    return 0;
}
