// The options --style and --max-steps.
#include "cli/drawing_options.h"

#include "cli/messages.h"
#include "cli/numbers.h"

#include <string.h>

#define MAX_STEPS 1e15

bool lm_find_style(const char *name, limn_style *style) {
    static const char *const names[] = {[LIMN_STYLE_FILL] = "fill",
                                        [LIMN_STYLE_BANDS] = "bands",
                                        [LIMN_STYLE_MASK] = "mask",
                                        [LIMN_STYLE_SLOPE] = "slope"};
    for (size_t i = 0; i < LM_COUNT(names); i++) {
        *style = (limn_style)i;
        if (!name || strcmp(name, names[i]) == 0) return true;
    }
    return false;
}

bool lm_parse_max_steps(const char *text, void *target, limn_error *error) {
    double steps;
    if (!lm_read_number(text, "", &steps) || !lm_is_whole(steps, 1, MAX_STEPS))
        return lm_fail_usage(error, "expected a whole number from 1 to %g", MAX_STEPS);
    *(uint64_t *)target = (uint64_t)steps;
    return true;
}
