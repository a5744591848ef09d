// Checking a label.
#include "base/label.h"

#include "base/error.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

bool lm_check_label(const char *what, const char *text, size_t most, limn_error *error) {
    size_t length = text ? strnlen(text, most + 1) : 0;
    if (length == 0 || length > most)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s must have from 1 to %zu bytes", what, most);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ')
            return lm_fail(error, LIMN_ERROR_ARGUMENT,
                           "%s must not have a line break or another control character", what);
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    if ((intptr_t)converter == -1) return lm_fail_memory(error);
    char *from = (char *)text, units[256];
    while (iconv(converter, &from, &length, &(char *){units}, &(size_t){sizeof units}) != 0 &&
           errno == E2BIG)
        continue;
    (void)iconv_close(converter);
    return length == 0 || lm_fail(error, LIMN_ERROR_ARGUMENT, "%s must be UTF-8", what);
}
