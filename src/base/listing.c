// Text under construction. For a shader, it remembers where each of its lines came from.
#include "base/listing.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void lm_listing_free(lm_listing *listing) {
    free(listing->text.items);
    free(listing->runs.items);
    *listing = (lm_listing){0};
}

char *lm_listing_take(lm_listing *listing) {
    char *text = listing->failed ? NULL : listing->text.items;
    if (text) listing->text.items = NULL;
    lm_listing_free(listing);
    return text;
}

void lm_listing_write(lm_listing *listing, const char *text, size_t length) {
    if (!LM_RESERVE(listing->text, listing->text.count + length + 1)) {
        listing->failed = true;
        return;
    }
    char *end = listing->text.items + listing->text.count;
    for (size_t i = 0; i < length; i++) {
        end[i] = text[i];
        listing->lines += text[i] == '\n';
    }
    end[length] = '\0';
    listing->text.count += length;
}

// Most texts are short, and are formatted only once.
void lm_listing_print(lm_listing *listing, const char *format, ...) {
    char short_text[256], *text = short_text;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof short_text && (text = malloc((size_t)length + 1))) {
        va_start(arguments, format);
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    if (text && length >= 0)
        lm_listing_write(listing, text, (size_t)length);
    else
        listing->failed = true;
    if (text != short_text) free(text);
}

void lm_listing_mark(lm_listing *listing, uint32_t file, uint32_t line) {
    if (!LM_PUSH(listing->runs, (lm_source_run){listing->lines + 1, file, line}))
        listing->failed = true;
}

void lm_listing_append(lm_listing *listing, const lm_listing *other) {
    for (size_t i = 0; i < other->runs.count; i++) {
        lm_source_run run = other->runs.items[i];
        run.first += listing->lines;
        if (!LM_PUSH(listing->runs, run)) listing->failed = true;
    }
    lm_listing_write(listing, other->text.items, other->text.count);
    listing->failed |= other->failed;
}

lm_place lm_listing_place(const lm_listing *listing, const lm_source_map *map, uint32_t line) {
    lm_source_map view = {.files = map->files};
    view.runs.items = listing->runs.items;
    view.runs.count = listing->runs.count;
    return lm_source_map_find(&view, line);
}
