// Turning a file as an editor saved it into UTF-8 whose lines all end with '\n'.
#include "glsl_in/text.h"

#include "base/array.h"
#include "base/utf8.h"
#include "glsl_in/source_limits.h"
#include "glsl_in/token.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A shader starts with a byte-order mark or with ASCII, and either shows a wide encoding.
static const char *wide_encoding(const char *bytes, size_t length) {
    if (length < 4) return NULL;
    if (!memcmp(bytes, "\xff\xfe\0\0", 4) || !memcmp(bytes, "\0\0\xfe\xff", 4)) return "UTF-32";
    if (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2)) return "UTF-16";
    if (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) return "UTF-16LE";
    if (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]) return "UTF-16BE";
    return NULL;
}

// `narrow` has room for twice `*length` bytes.
static bool to_utf8(const char *encoding, const char *bytes, size_t *length, char *narrow) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    char *in = (char *)bytes, *out = narrow;
    size_t left = *length, room = 2 * *length;
    bool converted = iconv(converter, &in, &left, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *length = (size_t)(out - narrow);
    return converted;
}

static bool is_utf8(const char *text) {
    uint32_t code;
    for (size_t length; *text; text += length)
        if (!(length = lm_utf8_decode(text, &code))) return false;
    return true;
}

static bool is_space(uint32_t code) {
    return code == '\f' || code == '\v' || code == 0x1a || code == 0xa0 || code == 0x3000 ||
           (code >= 0x2000 && code <= 0x200a) || code == 0x2028 || code == 0x2029 ||
           code == 0x202f || code == 0x205f;
}

static bool is_invisible(uint32_t code) {
    return code == 0xfeff || code == 0x2060 || (code >= 0x200b && code <= 0x200f);
}

// Code is ASCII, so the characters of a legacy encoding need no translation, and become U+FFFD.
// In GBK, Big5 and Shift JIS the second byte of one can be a backslash, which must not join lines.
// In a string, special spaces and joiners are part of the text.
static void normalise(const char *in, char *out) {
    const char *start = in;
    bool legacy = !is_utf8(in), after_high_byte = false;
    for (const char *string_end = in; *in;) {
        // Only escaped quotes follow an unclosed one on its line. Skipping them keeps this linear.
        if (in >= string_end && (in == start || in[-1] != '\\'))
            string_end = in + lm_string_length(in);
        bool is_code = in >= string_end;
        uint32_t code;
        size_t length = lm_utf8_decode(in, &code);
        if (code == '\r') {
            if (in[1] != '\n') *out++ = '\n';
        } else if (is_code && is_space(code)) {
            *out++ = ' ';
        } else if (!length || (legacy && after_high_byte && code == '\\')) {
            out = stpcpy(out, "\xef\xbf\xbd");
        } else if (!is_code || !is_invisible(code)) {
            out = mempcpy(out, in, length);
        }
        after_high_byte = code >= 0x80;
        in += length ? length : 1;
    }
    *out = '\0';
}

// Leaves `narrow` as a string.
static bool narrow_text(const char *bytes, size_t length, char *narrow, const char *name,
                        limn_error *error) {
    const char *encoding = wide_encoding(bytes, length);
    if (!encoding)
        memcpy(narrow, bytes, length);
    else if (!to_utf8(encoding, bytes, &length, narrow))
        return lm_fail(error, LIMN_ERROR_SOURCE, "%s starts as %s text but is not valid %s", name,
                       encoding, encoding);
    while (length && !narrow[length - 1]) length--;
    narrow[length] = '\0';
    if (strlen(narrow) < length)
        return lm_fail(error, LIMN_ERROR_SOURCE, "%s is not a text file, so it is not a shader",
                       name);
    return true;
}

char *lm_text_decode(const char *bytes, size_t length, const char *name, limn_error *error) {
    if (length > LM_MAX_SOURCE_BYTES) {
        lm_error_set(error, LIMN_ERROR_LIMIT, "%s is larger than a shader's limit of %d MiB", name,
                     LM_MAX_SOURCE_MIB);
        return NULL;
    }
    char *narrow = malloc(2 * length + 1), *text = NULL;
    if (!narrow) {
        lm_fail_memory(error);
    } else if (narrow_text(bytes, length, narrow, name, error)) {
        text = malloc(3 * strlen(narrow) + 2);
        if (text)
            normalise(narrow, text);
        else
            lm_fail_memory(error);
    }
    free(narrow);
    size_t end = text ? strlen(text) : 0;
    if (end && text[end - 1] != '\n') memcpy(text + end, "\n", 2);
    return text;
}

char *lm_text_read(const char *path, limn_error *error) {
    // Only the pages that the file fills are ever touched.
    char *bytes = malloc(LM_MAX_SOURCE_BYTES + 1), *text = NULL;
    if (!bytes) {
        lm_fail_memory(error);
        return NULL;
    }
    FILE *file = fopen(path, "rbe");
    size_t length = file ? fread(bytes, 1, LM_MAX_SOURCE_BYTES + 1, file) : 0;
    if (!file || ferror(file))
        lm_error_set(error, LIMN_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    else
        text = lm_text_decode(bytes, length, path, error);
    if (file) (void)fclose(file);
    free(bytes);
    return text;
}

bool lm_text_is_json(const char *text) {
    char first = text[strspn(text, " \t\n")];
    return first == '{' || first == '[';
}
