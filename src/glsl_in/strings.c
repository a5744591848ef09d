// Reading the characters of a string literal.
#include "glsl_in/strings.h"

#include <stdlib.h>
#include <string.h>

const lm_string *lm_string_of(const lm_string_literals *strings, const lm_token *token) {
    size_t prefix = strlen(LM_STRING_PREFIX);
    if (token->length <= prefix || memcmp(token->text, LM_STRING_PREFIX, prefix) != 0) return NULL;
    size_t number = strtoul(token->text + prefix, NULL, 10);
    return number < strings->count ? &strings->items[number] : NULL;
}

// Reads `count` hexadecimal digits as a character, and adds it as UTF-8.
static bool add_character(const char *digits, size_t count, lm_listing *out) {
    char copy[9] = "", bytes[4];
    if (strspn(digits, "0123456789abcdefABCDEF") < count) return false;
    unsigned long code = strtoul(memcpy(copy, digits, count), NULL, 16);
    if (code == 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) return false;
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length; i-- > 1; code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(length == 1 ? code : (0xf00u >> length & 0xff) | code);
    lm_listing_write(out, bytes, length);
    return true;
}

bool lm_read_string(const lm_string *string, lm_listing *out, limn_error *error) {
    static const char letters[] = "nt\"'\\", meanings[] = "\n\t\"'\\";
    if (memmem(string->text, string->length, "\xef\xbf\xbd", 3))
        return lm_fail(error, LIMN_ERROR_SOURCE,
                       "this string is not in UTF-8, so its letters are unknown; save the file as "
                       "UTF-8");
    for (const char *at = string->text, *end = at + string->length; at < end; at++) {
        if (*at != '\\') {
            lm_listing_write(out, at, 1);
            continue;
        }
        const char *letter = strchr(letters, *++at);
        size_t digits = *at == 'u' ? 4 : 8;
        if (letter)
            lm_listing_write(out, &meanings[letter - letters], 1);
        else if ((*at == 'u' || *at == 'U') && add_character(at + 1, digits, out))
            at += digits;
        else
            return lm_fail(error, LIMN_ERROR_SOURCE,
                           "a backslash in a string starts \\n, \\t, \\\" or a character such as "
                           "\\u00e9; for the backslash itself, write two");
    }
    return true;
}

void lm_read_file_name(const lm_string *string, lm_listing *out) {
    for (const char *at = string->text; at < string->text + string->length; at++)
        lm_listing_write(out, *at == '\\' ? "/" : at, 1);
}
