// Colours that are the same at every point.
#include <limn/scene.h>

limn_color limn_rgba(float red, float green, float blue, float alpha) {
    return (limn_color){red, green, blue, alpha, {NULL, 0}};
}

limn_color limn_rgb(float red, float green, float blue) { return limn_rgba(red, green, blue, 1); }

limn_color limn_hex(uint32_t rgb) {
    return limn_rgb((float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255,
                    (float)(rgb & 255) / 255);
}
