// Reading UTF-8.
#include "base/utf8.h"

size_t lm_utf8_decode(const char *text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text[0];
    *code = lead;
    if (lead < 0x80) return 1;
    if (lead < 0xc0 || lead >= 0xf8) return 0;
    size_t length = 2 + (size_t)(lead >= 0xe0) + (size_t)(lead >= 0xf0);
    uint32_t value = lead & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | (uint32_t)(text[i] & 0x3f);
    }
    if (value < smallest[length] || value > 0x10ffff || (value & ~0x7ffu) == 0xd800) return 0;
    *code = value;
    return length;
}
