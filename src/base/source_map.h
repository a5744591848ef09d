// Which file and line each line of an assembled shader came from.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/platform/compiler.h"

typedef struct lm_source_file {
    char *name;
    char *text;   // ends with a NUL; each line ends with '\n' alone
    bool on_disk; // `name` is a path that was read
} lm_source_file;

// From assembled line `first` on, lines follow those of `file` from `line` on. Lines count from 1.
// A run whose `line` is 0 is text that limn generated for that file.
typedef struct lm_source_run {
    uint32_t first, file, line;
} lm_source_run;

// A zeroed map is empty. It owns the names and texts.
typedef struct lm_source_map {
    LM_ARRAY(lm_source_file) files;
    LM_ARRAY(lm_source_run) runs; // by rising `first`
} lm_source_map;

typedef struct lm_place {
    const lm_source_file *file; // NULL if unknown
    uint32_t line;              // 0 in generated text
} lm_place;

LM_EXPORTED void lm_source_map_free(lm_source_map *map);

// `map` may be NULL.
LM_EXPORTED lm_place lm_source_map_find(const lm_source_map *map, uint32_t assembled_line);

// An error that reads "file:line: error: cause", with the line shown below it.
LM_PRINTF(4)
LM_EXPORTED void lm_error_set_at(limn_error *error, limn_status status, lm_place place,
                                 const char *format, ...);
#define lm_fail_at(...) (lm_error_set_at(__VA_ARGS__), lm_false())
