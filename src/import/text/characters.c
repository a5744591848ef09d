// Decoding and composing a text.
#include "import/text/characters.h"

#include "base/error.h"
#include "base/utf8.h"

#include <hb.h>

#include <string.h>

enum { MAX_BYTES = 1 << 24, MAX_SEQUENCE = 4 };

bool lm_decode_text(lm_characters *list, const char *text, size_t length, limn_error *error) {
    for (size_t at = 0, size; at < length; at += size) {
        char bytes[MAX_SEQUENCE + 1] = ""; // since no NUL need follow the text
        memcpy(bytes, text + at, length - at < MAX_SEQUENCE ? length - at : MAX_SEQUENCE);
        uint32_t character;
        if (!(size = lm_utf8_decode(bytes, &character)) || !character)
            return lm_fail(error, LIMN_ERROR_ARGUMENT,
                           "the text is not UTF-8: its byte %zu is 0x%02X", at + 1,
                           (unsigned char)text[at]);
        if (!LM_PUSH(*list, character)) return lm_fail_memory(error);
    }
    return true;
}

bool lm_add_characters_of(lm_characters *list, const char *text, size_t length, limn_error *error) {
    if (length > MAX_BYTES)
        return lm_fail(error, LIMN_ERROR_LIMIT, "the text is past the limit of %d MiB",
                       MAX_BYTES >> 20);
    size_t first = list->count, end = first;
    if (!lm_decode_text(list, text, length, error)) return false;
    for (size_t i = first; i < list->count; i++) {
        hb_codepoint_t composed;
        if (i > first && hb_unicode_compose(hb_unicode_funcs_get_default(), list->items[end - 1],
                                            list->items[i], &composed))
            list->items[end - 1] = composed;
        else
            list->items[end++] = list->items[i];
    }
    list->count = end;
    return true;
}

bool lm_is_blank_character(uint32_t character) {
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR ||
           category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}
