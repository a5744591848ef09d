// Reading and printing sets of characters.
#include "cli/character_set.h"

#include "atlas/atlas.h"
#include "cli/messages.h"
#include "cli/numbers.h"

#include <fontconfig/fontconfig.h>

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CHARACTERS = 1 << 24, MAX_FILE_BYTES = 1 << 24 };

bool lm_add_text_characters(lm_characters *list, const char *text, limn_error *error) {
    return (*text || lm_fail_usage(error, "the text is empty")) &&
           lm_add_characters_of(list, text, strlen(text), error);
}

// A number with no prefix is in `*base`, which a prefix sets to 16. So "U+41-5A" is as in CSS.
static const char *scan_character(const char *text, int *base, unsigned long *character) {
    const char *digits = lm_scan_word(text, "U+|0x");
    if (digits)
        *base = 16;
    else if (text)
        digits = text + strspn(text, " ");
    if (!digits || !isxdigit((unsigned char)*digits)) return NULL;
    char *end;
    *character = strtoul(digits, &end, *base);
    return end > digits && !isalnum((unsigned char)*end) && *character < LM_CHARACTER_COUNT
               ? end + strspn(end, " ")
               : NULL;
}

bool lm_add_character_ranges(lm_characters *list, const char *text, limn_error *error) {
    do {
        int base = 10;
        unsigned long first = 0;
        text = scan_character(text, &base, &first);
        unsigned long last = first;
        const char *after_dash = lm_scan_word(text, "-|–|..");
        if (after_dash) text = scan_character(after_dash, &base, &last);
        if (!text)
            return lm_fail_usage(
                error,
                "expected characters up to U+10FFFF, or ranges of them, such as U+20-7E,0x20AC,65");
        if (last < first)
            return lm_fail_usage(error, "the range U+%04lX-%04lX runs backwards", first, last);
        if (list->count + (last - first) >= MAX_CHARACTERS)
            return lm_fail_usage(error, "the ranges are past the limit of %d characters",
                                 MAX_CHARACTERS);
        for (; first <= last; first++)
            if (!LM_PUSH(*list, (uint32_t)first)) return lm_fail_memory(error);
        text += strspn(text, ",; ");
    } while (*text);
    return true;
}

bool lm_add_file_characters(lm_characters *list, const char *path, limn_error *error) {
    FILE *file = strcmp(path, "-") ? fopen(path, "rbe") : stdin;
    char *text = file ? malloc(MAX_FILE_BYTES + 1) : NULL;
    size_t length = text ? fread(text, 1, MAX_FILE_BYTES + 1, file) : 0;
    bool ok = (text && !ferror(file)) ||
              lm_fail(error, LIMN_ERROR_FILE, "cannot read '%s': %s", path, strerror(errno));
    ok = ok && (length > 0 || lm_fail(error, LIMN_ERROR_FILE, "'%s' is empty", path));
    ok = ok && (lm_add_characters_of(list, text, length, error) ||
                lm_blame(error, "--text-file %s", path));
    if (file && file != stdin) (void)fclose(file);
    free(text);
    return ok;
}

// Three or more in a row are one range.
void lm_warn_of_missing_characters(const limn_atlas *atlas) {
    const uint32_t *missing = atlas->missing.items;
    size_t count = atlas->missing.count;
    if (count == 0) return;
    lm_warn("%zu %s left out, since no font has their outlines; add another --font for these:",
            count, count == 1 ? "character is" : "characters are");
    for (size_t i = 0, last; i < count; i = last + 1) {
        for (last = i; last + 1 < count && missing[last + 1] == missing[last] + 1;) last++;
        if (last == i + 1) last = i;
        char shown[FC_UTF8_MAX_LEN + 1] = "";
        FcUcs4ToUtf8(missing[i], (FcChar8 *)shown);
        if (last > i)
            fprintf(stderr, "  U+%04X-%04X\n", missing[i], missing[last]);
        else
            fprintf(stderr, "  U+%04X %s\n", missing[i], shown);
    }
}
