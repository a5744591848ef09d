// Where a shader starts, and the `main` that limn writes for one that has none.
#pragma once

#include "base/listing.h"
#include "glsl_in/declarations.h"
#include "spirv/spirv.h"

#include <limits.h>

enum { LM_MAX_NAME = 1024 }; // characters, as glslang allows

// Which field the caller asked for, and in which style.
typedef struct lm_field_request {
    char field[LM_MAX_NAME + 1]; // empty for the shader's own entry
    char file[PATH_MAX];         // of the line; empty for the shader's own
    uint32_t line, turn;         // or 0; a turn is one of that line's assignments, counted from 1
    limn_style style;
} lm_field_request;

// Reads NAME or NAME@[FILE:]LINE[#TURN]. `field` may be NULL.
bool lm_field_request_read(lm_field_request *request, const char *field, limn_style style,
                           limn_error *error);

typedef enum lm_entry_kind {
    LM_ENTRY_NONE,
    LM_ENTRY_MAIN,
    LM_ENTRY_IMAGE, // mainImage
    LM_ENTRY_FIELD, // a function float NAME(vec2)
} lm_entry_kind;

typedef struct lm_entry {
    lm_entry_kind kind;
    lm_entry_kind own_kind; // what it would be if no function were requested
    const lm_declaration *function;
    const lm_declaration *output; // the shader's own, or NULL for gl_FragColor
    const lm_field_request *request;
    bool is_variable; // the field is a variable of `function`
} lm_entry;

lm_entry lm_entry_find(const lm_declarations *declarations, const lm_field_request *request);

// Whether limn writes the `main`, and whether that stores to gl_FragColor.
bool lm_entry_is_wrapped(const lm_entry *entry);
bool lm_entry_needs_color(const lm_entry *entry);
// How a wrapped entry must be declared.
const char *lm_entry_signature(const lm_entry *entry);

// The vec4 that mainImage fills in.
#define LM_IMAGE_VARIABLE "limn_image"

// What goes before and after the body. With no entry there is an empty `main`, so that a mistake
// which hid the entry is still found. `shown` is the colour of a mainImage, in terms of
// LM_IMAGE_VARIABLE.
void lm_entry_write_head(const lm_entry *entry, lm_listing *listing);
void lm_entry_write(const lm_entry *entry, const char *shown, lm_listing *listing);

// The variable that holds the field. Its `variable` is NULL for a picture.
lm_watch lm_entry_watch(const lm_entry *entry);

// Whether it is a function float NAME(vec2).
bool lm_is_field_function(const lm_declaration *global);

// Says why the shader in `file` has no entry, and returns false. `fields` lists its field
// functions.
bool lm_entry_fail_missing(const lm_entry *entry, const lm_declarations *declarations,
                           const char *fields, const lm_source_file *file, limn_error *error);
