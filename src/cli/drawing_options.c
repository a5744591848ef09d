// The options --style, --max-steps, a frame's number and --fps.
#include "cli/drawing_options.h"

#include "cli/messages.h"
#include "cli/numbers.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define MAX_STEPS 1e15
#define MIN_RATE 0.001
#define MAX_RATE 1e6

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

bool lm_parse_level(const char *text, void *target, limn_error *error) {
    return (lm_read_number(text, "", target) && fabs(*(double *)target) <= FLT_MAX) ||
           lm_fail_usage(error, "expected a value of the field, such as 0.5");
}

bool lm_parse_frame_number(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 0, INT_MAX, target, error);
}

bool lm_parse_time(const char *text, void *target, limn_error *error) {
    static const struct {
        const char *words;
        double seconds, per;
    } units[] = {
        {"s|sec|secs|second|seconds", 1, 1}, {"ms", 1, 1000}, {"min|minute|minutes", 60, 1}};
    for (size_t i = 0; i < LM_COUNT(units); i++) {
        double number, *time = target;
        if (!lm_read_number(text, units[i].words, &number)) continue;
        *time = number * units[i].seconds / units[i].per;
        if (isfinite(*time)) return true;
    }
    return lm_fail_usage(
        error, "expected a number of seconds such as 2.5, or one that ends with ms or min");
}

bool lm_parse_rate(const char *text, void *target, limn_error *error) {
    double ratio[2] = {0, 1};
    bool is_read = lm_read_numbers(text, "/", "fps|hz", ratio, strchr(text, '/') ? 2 : 1);
    double rate = is_read && ratio[1] > 0 ? ratio[0] / ratio[1] : 0;
    if (rate < MIN_RATE || rate > MAX_RATE)
        return lm_fail_usage(error,
                             "expected frames a second from %g to %.0f, such as 30 or 30000/1001",
                             MIN_RATE, MAX_RATE);
    *(double *)target = rate;
    return true;
}

limn_frame lm_film_frame(limn_frame start, int index, double rate) {
    start.index = index;
    start.time += index / rate;
    start.rate = rate;
    return start;
}
