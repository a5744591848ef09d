// Base 64, as RFC 4648 defines it.
#include "export/base64.h"

void lm_write_base64(lm_listing *out, const void *data, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = data;
    for (size_t at = 0; at < count; at += 3) {
        size_t taken = count - at < 3 ? count - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < taken; i++) bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= taken; i++) group[i] = digits[bits >> (18 - 6 * i) & 63];
        lm_listing_write(out, group, 4);
    }
}

json_t *lm_base64_json(const void *data, size_t count) {
    lm_listing text = {0};
    lm_write_base64(&text, data, count);
    json_t *string = text.failed ? NULL : json_string_nocheck(count ? text.text.items : "");
    lm_listing_free(&text);
    return string;
}
