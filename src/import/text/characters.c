// Decoding and composing a text.
#include "import/text/characters.h"

#include "base/error.h"

#include <hb.h>

enum { NOT_A_CHARACTER = 0x110000, MAX_BYTES = 1 << 24 };

bool lm_add_characters_of(lm_characters *list, const char *text, size_t length, limn_error *error) {
    if (length > MAX_BYTES)
        return lm_fail(error, LIMN_ERROR_LIMIT, "the text is past the limit of %d MiB",
                       MAX_BYTES >> 20);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_set_replacement_codepoint(buffer, NOT_A_CHARACTER);
    hb_buffer_add_utf8(buffer, text, (int)length, 0, (int)length);
    unsigned count;
    const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(buffer, &count);
    bool ok = (hb_buffer_allocation_successful(buffer) && LM_RESERVE(*list, list->count + count)) ||
              lm_fail_memory(error);
    for (unsigned i = 0; ok && i < count; i++) {
        hb_codepoint_t character = found[i].codepoint, composed;
        if (character == NOT_A_CHARACTER || character == 0)
            ok = lm_fail(error, LIMN_ERROR_ARGUMENT, "the text is not UTF-8: its byte %u is 0x%02X",
                         found[i].cluster + 1, (unsigned char)text[found[i].cluster]);
        else if (i > 0 && hb_unicode_compose(hb_unicode_funcs_get_default(),
                                             list->items[list->count - 1], character, &composed))
            list->items[list->count - 1] = composed;
        else
            list->items[list->count++] = character;
    }
    hb_buffer_destroy(buffer);
    return ok;
}
