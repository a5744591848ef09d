// Checking a label.
#include "base/label.h"

#include "base/error.h"
#include "base/utf8.h"

#include <string.h>

bool lm_check_label(const char *what, const char *text, size_t most, limn_error *error) {
    size_t length = text ? strnlen(text, most + 1) : 0;
    if (length == 0 || length > most)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s must have from 1 to %zu bytes", what, most);
    uint32_t code;
    for (size_t size; *text; text += size) {
        if (!(size = lm_utf8_decode(text, &code)))
            return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s must be UTF-8", what);
        if (code < ' ' || (code >= 0x7f && code < 0xa0))
            return lm_fail(error, LIMN_ERROR_ARGUMENT,
                           "%s must not have a line break or another control character", what);
        if (code == 0xfffe || code == 0xffff) // which XML cannot hold
            return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s has U+%X, which is not a character",
                           what, code);
    }
    return true;
}
