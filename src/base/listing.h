// Text under construction. For a shader, it remembers where each of its lines came from.
#pragma once

#include "base/platform/compiler.h"
#include "base/source_map.h"

// A zeroed listing is empty. Running out of memory sets `failed`, so a writer checks once.
typedef struct lm_listing {
    LM_ARRAY(char) text; // a NUL follows it, once anything is written
    LM_ARRAY(lm_source_run) runs;
    uint32_t lines; // how many line breaks it has
    bool failed;
} lm_listing;

LM_EXPORTED void lm_listing_free(lm_listing *listing);
// Frees the listing but for its text, which is from malloc, or NULL if it is not whole.
LM_EXPORTED char *lm_listing_take(lm_listing *listing);

LM_EXPORTED void lm_listing_write(lm_listing *listing, const char *text, size_t length);
LM_EXPORTED LM_PRINTF(2) void lm_listing_print(lm_listing *listing, const char *format, ...);

// The lines from here on are those of a file from `line` on, or are generated if that is 0.
LM_EXPORTED void lm_listing_mark(lm_listing *listing, uint32_t file, uint32_t line);

LM_EXPORTED void lm_listing_append(lm_listing *listing, const lm_listing *other);

// The origin of one of the listing's lines, among the files of `map`.
LM_EXPORTED lm_place lm_listing_place(const lm_listing *listing, const lm_source_map *map,
                                      uint32_t line);
