// Reading and writing single pixels.
#include "render/format.h"

#include "eval/pixels.h"
#include "graph/op.h"

#include <string.h>

enum { ALPHA = 3 };

static int place_of(int channel, limn_format format) {
    return lm_has_blue_first(format) && channel != ALPHA ? 2 - channel : channel;
}

void lm_read_pixel(const uint8_t *from, limn_format format, float color[4]) {
    uint16_t deep[4];
    switch (format) {
    case LIMN_FORMAT_RGBA32F: memcpy(color, from, 4 * sizeof *color); break;
    case LIMN_FORMAT_RGBA16:
        memcpy(deep, from, sizeof deep);
        for (int i = 0; i < 4; i++) color[i] = (float)deep[i] / UINT16_MAX;
        break;
    case LIMN_FORMAT_A8:
        for (int i = 0; i < 4; i++) color[i] = i == ALPHA ? (float)*from / UINT8_MAX : 0;
        break;
    default:
        for (int i = 0; i < 4; i++) {
            float full = lm_is_premultiplied(format) && i != ALPHA ? (float)from[ALPHA] : UINT8_MAX;
            color[i] = full > 0 ? (float)from[place_of(i, format)] / full : 0;
        }
    }
}

static uint8_t byte_of(float value) { return (uint8_t)(lm_saturate(value) * UINT8_MAX + 0.5f); }

// Which NaN or zero a sample has may depend on pruning, so each is written in one way.
void lm_write_pixel(const float color[4], limn_format format, uint8_t *to) {
    float weight = lm_is_premultiplied(format) ? lm_saturate(color[ALPHA]) : 1;
    switch (format) {
    case LIMN_FORMAT_RGBA32F:
        for (size_t i = 0; i < 4; i++)
            memcpy(to + i * sizeof(lm_word), &(uint32_t){lm_float_word(color[i]).u},
                   sizeof(lm_word));
        break;
    case LIMN_FORMAT_RGBA16:
        for (size_t i = 0; i < 4; i++) {
            uint16_t deep = (uint16_t)(lm_saturate(color[i]) * UINT16_MAX + 0.5f);
            memcpy(to + i * sizeof deep, &deep, sizeof deep);
        }
        break;
    case LIMN_FORMAT_A8: *to = byte_of(color[ALPHA]); break;
    default:
        for (int i = 0; i < ALPHA; i++)
            to[place_of(i, format)] = byte_of(lm_saturate(color[i]) * weight);
        to[ALPHA] = byte_of(color[ALPHA]);
    }
}
