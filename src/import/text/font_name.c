// Reading and comparing the names of fonts.
#include "import/text/font_name.h"

#include "base/array.h"
#include "base/error.h"
#include "base/listing.h"
#include "import/ascii.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMPARED = 64 };

// ---- Comparing ----

// Returns the next letter in lower case, and 0 at the end.
static int next_letter(const char **name) {
    *name += strspn(*name, " -");
    char letter = **name;
    *name += letter != 0;
    return (unsigned char)lm_ascii_lower(letter);
}

bool lm_same_font_name(const char *a, const char *b) {
    for (int letter; (letter = next_letter(&a)) == next_letter(&b);)
        if (!letter) return true;
    return false;
}

// Levenshtein's distance, one row at a time.
int lm_font_name_distance(const char *a, const char *b) {
    int letters[MAX_COMPARED], row[MAX_COMPARED + 1] = {0}, count = 0;
    for (; count < MAX_COMPARED && (letters[count] = next_letter(&b)); count++)
        row[count + 1] = count + 1;
    for (int letter; row[0] < MAX_COMPARED && (letter = next_letter(&a));) {
        int diagonal = row[0]++;
        for (int i = 0; i < count; i++) {
            int changed = diagonal + (letters[i] != letter);
            diagonal = row[i + 1];
            int moved = 1 + (row[i] < diagonal ? row[i] : diagonal);
            row[i + 1] = changed < moved ? changed : moved;
        }
    }
    return row[count];
}

// ---- Files ----

// The first four are OpenType's.
static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb"};

static size_t find_extension(const char *name, size_t length) {
    const char *dot = memrchr(name, '.', length);
    char extension[8] = "";
    if (dot && (size_t)(name + length - dot) < sizeof extension)
        memcpy(extension, dot, (size_t)(name + length - dot));
    size_t i = 0;
    while (i < LM_COUNT(extensions) && !lm_same_font_name(extension, extensions[i])) i++;
    return i;
}

bool lm_is_opentype_file(const char *path) { return find_extension(path, strlen(path)) < 4; }

size_t lm_font_file_length(const char *name) {
    const char *slash = strrchr(name, '/');
    size_t length = (size_t)(strchrnul(slash ? slash : name, ':') - name);
    return slash || find_extension(name, length) < LM_COUNT(extensions) ? length : 0;
}

// ---- Patterns ----

// The length up to the next colon that has no backslash before it.
static size_t part_length(const char *part) {
    size_t length = 0;
    for (; part[length] && part[length] != ':'; length++)
        length += part[length] == '\\' && part[length + 1];
    return length;
}

const char *lm_font_properties(const char *pattern) {
    pattern += part_length(pattern);
    return pattern + (*pattern == ':');
}

// To Fontconfig a hyphen starts a size, so it would read "Roboto-Bold" as plain Roboto.
static void write_families(lm_listing *to, const char *families, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (families[i] == '\\' && i + 1 < length)
            lm_listing_write(to, families + i++, 1);
        else if (families[i] == '-')
            lm_listing_write(to, "\\", 1);
        lm_listing_write(to, families + i, 1);
    }
}

static bool is_scale(const char *name) {
    return !strcmp(name, FC_WEIGHT) || !strcmp(name, FC_SLANT) || !strcmp(name, FC_WIDTH);
}

// The property of which a word such as "bold" is a value, or "".
static const char *scale_of(const char *word) {
    const FcConstant *constant = FcNameGetConstant((const FcChar8 *)word);
    return constant && is_scale(constant->object) ? constant->object : "";
}

bool lm_is_style_words(const char *name) {
    char word[32];
    int count = 0;
    for (int length; sscanf(name, "%31s%n", word, &length) == 1; name += length, count++)
        if (!*scale_of(word)) return false;
    return count > 0;
}

bool lm_ends_in_size(const char *name) {
    size_t end = strlen(name);
    if (end > 2 && (!strcmp(name + end - 2, "pt") || !strcmp(name + end - 2, "px"))) end -= 2;
    size_t start = end;
    while (start && strchr("0123456789.", name[start - 1])) start--;
    return start < end && (!start || strchr(" -", name[start - 1]));
}

static bool check_property(const char *name, const char *value, limn_error *error) {
    static const char *const known[] = {FC_FAMILY, FC_STYLE,           FC_WEIGHT,
                                        FC_SLANT,  FC_WIDTH,           FC_LANG,
                                        FC_INDEX,  FC_FONT_VARIATIONS, FC_FONT_FEATURES};
    if (!strcmp(name, FC_SIZE) || !strcmp(name, FC_PIXEL_SIZE))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "a font has no '%s': " LM_NO_FONT_SIZE, name);
    size_t i = 0;
    while (i < LM_COUNT(known) && strcmp(name, known[i]) != 0) i++;
    if (i == LM_COUNT(known))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "a font has no property '%s'; it has style, weight, slant, width, index, "
                       "lang, fontvariations and fontfeatures",
                       name);
    bool is_number = *value && strlen(value) < 10 && !value[strspn(value, "0123456789.")];
    if (is_scale(name) || !strcmp(name, FC_INDEX) ? is_number || !strcmp(scale_of(value), name)
                                                  : *value)
        return true;
    return lm_fail(error, LIMN_ERROR_ARGUMENT, "'%s' is not a font's %s", value, name);
}

// `part` is "bold", "Bold Italic" or "weight=180".
static bool write_property(lm_listing *to, char *part, limn_error *error) {
    part += strspn(part, " ");
    for (size_t end = strlen(part); end && part[end - 1] == ' ';) part[--end] = '\0';
    char *equals = strchr(part, '=');
    if (equals) {
        *equals = '\0';
        if (!strcmp(part, FC_WIDTH) && !strcmp(equals + 1, "normal")) // also a weight's name
            return lm_listing_print(to, ":width=%d", FC_WIDTH_NORMAL), true;
        lm_listing_print(to, ":%s=%s", part, equals + 1);
        return check_property(part, equals + 1, error);
    }
    if (*part) lm_listing_print(to, *scale_of(part) ? ":%s" : ":style=%s", part);
    return true;
}

FcPattern *lm_parse_font_pattern(const char *pattern, limn_error *error) {
    lm_listing plain = {0};
    lm_listing_write(&plain, "", 0);
    const char *at = pattern + part_length(pattern);
    write_families(&plain, pattern, (size_t)(at - pattern));
    bool ok = true;
    for (; ok && *at++; at += part_length(at)) {
        char *part = strndup(at, part_length(at));
        ok = part ? write_property(&plain, part, error) : lm_fail_memory(error);
        free(part);
    }
    char *text = lm_listing_take(&plain);
    FcPattern *parsed = ok && text ? FcNameParse((FcChar8 *)text) : NULL;
    if (ok && !parsed && text)
        lm_error_set(error, LIMN_ERROR_ARGUMENT, "'%s' is not a Fontconfig pattern", pattern);
    if (ok && !text) lm_fail_memory(error);
    free(text);
    return parsed;
}
