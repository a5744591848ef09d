// Parsing a frame's number, a time and a frame rate.
#include "cli/frame_options.h"

#include "cli/messages.h"
#include "cli/numbers.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define MIN_RATE 0.001
#define MAX_RATE 1e6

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
