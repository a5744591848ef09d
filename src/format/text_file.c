// Text is composed in memory, and then written whole.
#include "format/text_file.h"

#include "base/error.h"

#include <string.h>

// The locale's decimal point, which may be several bytes, follows the first digits.
static void use_full_stop(char *text) {
    char *point = text + strspn(text, "-0123456789"), *rest = point + strcspn(point, "0123456789");
    if (!*rest || *point == 'e') return;
    *point = '.';
    if (rest > point + 1) memmove(point + 1, rest, strlen(rest) + 1);
}

const char *lm_format_decimal(char text[LM_DECIMAL_SIZE], double value, int decimals) {
    bool fits = snprintf(text, LM_DECIMAL_SIZE, "%.*f", decimals, value) < LM_DECIMAL_SIZE;
    if (!fits) (void)snprintf(text, LM_DECIMAL_SIZE, "%.17g", value);
    use_full_stop(text);
    if (!fits) return text;
    size_t length = strlen(text);
    while (decimals > 0 && text[length - 1] == '0') length--;
    text[length - (text[length - 1] == '.')] = '\0';
    return strcmp(text, "-0") == 0 ? "0" : text;
}

bool lm_write_text(lm_text_writer *writer, void *context, lm_output_file *file, limn_error *error) {
    lm_listing to = {0};
    writer(context, &to);
    bool ok = to.failed ? lm_fail_memory(error)
                        : lm_output_write(file, to.text.items, to.text.count, error);
    lm_listing_free(&to);
    return ok;
}
