// Telling a cut-out shape from a picture on a background that has a little transparency.
#include "import/bitmap/transparency.h"

enum { CARD_CONTRAST = 64 }; // in any one channel

#define CARD_SHARE 0.9    // of its bounding box, that a card covers at least
#define STRAY_SHARE 0.001 // of the page, that stray pixels cover at most

typedef struct range {
    int least, most;
} range;

static const range empty = {INT32_MAX, -1};

static void widen(range *r, int value) {
    r->least = value < r->least ? value : r->least;
    r->most = value > r->most ? value : r->most;
}

static size_t byte_count(const lm_image *image) {
    return 4 * (size_t)image->width * (size_t)image->height;
}

lm_transparency lm_find_transparency(const lm_image *image) {
    range alpha = empty, across = empty, down = empty, channels[3] = {empty, empty, empty};
    for (size_t i = 3, end = byte_count(image); i < end; i += 4) widen(&alpha, image->pixels[i]);
    if (2 * alpha.least > alpha.most) return LM_TRANSPARENCY_NONE;

    double opaque = 0;
    const uint8_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++, pixel += 4) {
            if (2 * pixel[3] <= alpha.most) continue;
            opaque++;
            widen(&across, x);
            widen(&down, y);
            // A soft edge may hold the colour of a background that was cut away.
            for (int i = 0; i < 3 && 16 * pixel[3] > 15 * alpha.most; i++)
                widen(&channels[i], pixel[i]);
        }
    bool has_contrast = false;
    for (int i = 0; i < 3; i++)
        has_contrast |= channels[i].most - CARD_CONTRAST >= channels[i].least;
    double box = (1.0 + across.most - across.least) * (1.0 + down.most - down.least);
    if (!has_contrast || opaque < CARD_SHARE * box) return LM_TRANSPARENCY_AROUND_SHAPE;
    return opaque < (1 - STRAY_SHARE) * image->width * image->height ? LM_TRANSPARENCY_AROUND_CARD
                                                                     : LM_TRANSPARENCY_STRAY;
}

void lm_flatten_on_white(lm_image *image) {
    for (uint8_t *pixel = image->pixels, *end = pixel + byte_count(image); pixel < end; pixel += 4)
        for (int i = 0; i < 4; i++)
            pixel[i] = (uint8_t)(i < 3 ? 255 - (255 - pixel[i]) * pixel[3] / 255 : 255);
}
