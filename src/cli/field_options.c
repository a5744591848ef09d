// Parsing --style, --max-steps and --level.
#include "cli/field_options.h"

#include "cli/messages.h"
#include "cli/numbers.h"

#include <float.h>
#include <math.h>

#define MAX_STEPS 1e15

bool lm_parse_style(const char *text, limn_style *style, bool *is_cost, limn_error *error) {
    static const limn_style styles[] = {LIMN_STYLE_FILL, LIMN_STYLE_BANDS, LIMN_STYLE_MASK,
                                        LIMN_STYLE_SLOPE};
    int index = 0;
    if (text && !lm_parse_choice(text, is_cost ? LM_STYLES_AND_COST : LM_STYLES, &index, error))
        return lm_blame(error, "--style '%s'", text);
    bool is_style = (size_t)index < LM_COUNT(styles);
    *style = is_style ? styles[index] : LIMN_STYLE_FILL;
    if (is_cost) *is_cost = !is_style;
    return true;
}

bool lm_parse_max_steps(const char *text, void *target, limn_error *error) {
    double steps;
    if (!lm_read_number(text, "", &steps) || !lm_is_whole(steps, 1, MAX_STEPS))
        return lm_fail_usage(error, "expected a whole number from 1 to %g", MAX_STEPS);
    *(uint64_t *)target = (uint64_t)steps;
    return true;
}

bool lm_parse_level(const char *text, void *target, limn_error *error) {
    return (lm_read_number(text, "", target) && fabs(*(double *)target) <= FLT_MAX) ||
           lm_fail_usage(error, "expected a value of the field, such as 0.5");
}
