// Any comment gives no range, or one that a slider can have.
#include "target.h"

#include "export/range_comment.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *comment = strndup(size ? (const char *)data : "", size);
    if (!comment) return 0;
    lm_parameter_range range = lm_read_range_comment(comment);
    require(!range.is_given || (range.low[0] < range.high[0] && range.step[0] >= 0 &&
                                isfinite(range.low[0]) && isfinite(range.high[0])),
            comment);
    free(comment);
    return 0;
}
