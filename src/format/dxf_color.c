// Finding the nearest colour in AutoCAD's palette.
// Indices 10 to 249 are 24 hues, each in five shades, each of those full and then pale.
#include "format/dxf_color.h"

#include <math.h>

enum { FOREGROUND = 7, FIRST_HUE = 10, FIRST_GRAY = 250 };

// `channel` is 0 for red, 1 for green and 2 for blue.
static double channel_of(int index, int channel) {
    static const int32_t named[FIRST_HUE] = {0,        0xff0000, 0xffff00, 0x00ff00, 0x00ffff,
                                             0x0000ff, 0xff00ff, 0x000000, 0x808080, 0xc0c0c0};
    static const double shades[] = {255, 165, 127, 76, 38}, grays[] = {51, 91, 132, 173, 214, 255};
    if (index < FIRST_HUE) return named[index] >> 8 * (2 - channel) & 255;
    if (index >= FIRST_GRAY) return grays[index - FIRST_GRAY];
    int hue = index / 10 - 1, away = (hue + 24 - 8 * channel) % 24; // in steps of 15 degrees
    double share = fmin(fmax(2 - fmin(away, 24 - away) / 4, 0), 1);
    return shades[index % 10 / 2] * (index % 2 ? (1 + share) / 2 : share);
}

int lm_dxf_color(int32_t rgb) {
    int best = FOREGROUND;
    double least = INFINITY;
    for (int index = 1; index <= 255 && rgb != 0xffffff; index++) {
        double square = 0;
        for (int channel = 0; channel < 3; channel++) {
            double difference = channel_of(index, channel) - (rgb >> 8 * (2 - channel) & 255);
            square += difference * difference;
        }
        if (square < least) least = square, best = index;
    }
    return best;
}
