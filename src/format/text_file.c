// Text is composed in memory, and then written whole.
#include "format/text_file.h"

#include "base/error.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

const char *lm_format_decimal(char text[LM_DECIMAL_SIZE], double value, int decimals) {
    int length = snprintf(text, LM_DECIMAL_SIZE, "%.*f", decimals, value);
    if (length >= LM_DECIMAL_SIZE) {
        (void)snprintf(text, LM_DECIMAL_SIZE, "%.17g", value);
        return text;
    }
    while (decimals > 0 && text[length - 1] == '0') length--;
    text[length - (text[length - 1] == '.')] = '\0';
    return strcmp(text, "-0") == 0 ? "0" : text;
}

// The caller frees `*bytes`, whatever the result.
static bool compose(lm_text_writer *writer, void *context, char **bytes, size_t *count) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) return false;
    FILE *to = open_memstream(bytes, count);
    bool ok = to != NULL;
    if (ok) {
        locale_t callers = uselocale(plain);
        writer(context, to);
        uselocale(callers);
        ok = !ferror(to);
        ok = fclose(to) == 0 && ok && *bytes;
    }
    freelocale(plain);
    return ok;
}

bool lm_write_text(lm_text_writer *writer, void *context, lm_output_file *file, limn_error *error) {
    char *bytes = NULL;
    size_t count = 0;
    bool ok = (compose(writer, context, &bytes, &count) || lm_fail_memory(error)) &&
              lm_output_write(file, bytes, count, error);
    free(bytes);
    return ok;
}
