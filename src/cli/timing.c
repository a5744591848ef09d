// Parsing a film's length and its shutter, and counting its frames.
#include "cli/timing.h"

#include "cli/frame_options.h"
#include "cli/messages.h"
#include "cli/numbers.h"

#include <limits.h>
#include <math.h>

bool lm_parse_frame_count(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 1, INT_MAX, target, error);
}

bool lm_parse_shutter_samples(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 1, LIMN_MAX_SHUTTER_SAMPLES, target, error);
}

bool lm_parse_duration(const char *text, void *target, limn_error *error) {
    return lm_parse_time(text, target, error) &&
           (*(double *)target > 0 || lm_fail_usage(error, "expected more than 0"));
}

bool lm_parse_shutter(const char *text, void *target, limn_error *error) {
    static const struct {
        const char *words;
        double whole_frame;
    } units[] = {{"", 1}, {"%", 100}, {"deg|degree|degrees|\u00b0", 360}};
    for (size_t i = 0; i < LM_COUNT(units); i++) {
        double number;
        if (!lm_read_number(text, units[i].words, &number)) continue;
        if (number < 0 || number > units[i].whole_frame) break;
        *(double *)target = number / units[i].whole_frame;
        return true;
    }
    return lm_fail_usage(error, "expected a share of a frame from 0 to 1, such as 0.5 or 50%%, or "
                                "an angle such as 180deg");
}

bool lm_timing_resolve(lm_timing *timing, double default_rate, limn_error *error) {
    if (timing->frame_count && timing->duration > 0)
        return lm_fail_usage(error, "--frames and --duration both give the length; keep one");
    if (timing->shutter_samples && timing->shutter == 0)
        return lm_fail_usage(error, "--shutter-samples needs a --shutter above 0");
    if (timing->rate == 0) timing->rate = default_rate;
    timing->has_length = timing->frame_count || timing->duration > 0;
    timing->has_start = timing->first_frame >= 0;
    if (!timing->has_start) timing->first_frame = 0;
    double count =
        timing->frame_count ? timing->frame_count : fmax(1, round(timing->duration * timing->rate));
    if (count > INT_MAX || count - 1 > INT_MAX - timing->first_frame)
        return lm_fail_usage(error, "--first-frame and --%s go past frame %d",
                             timing->frame_count ? "frames" : "duration", INT_MAX);
    timing->frame_count = (int)count;
    return true;
}
