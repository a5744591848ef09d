// Records that are found by a token's spelling.
#pragma once

#include "glsl_in/token.h"

// A record is a struct that starts with an lm_token. A zeroed map is empty.
typedef struct lm_token_map {
    void *root;
    size_t count;
} lm_token_map;

// The record, or NULL.
void *lm_token_map_find(const lm_token_map *map, const lm_token *token);
// The record, which is new and otherwise zero if there was none. NULL when memory runs out.
void *lm_token_map_add(lm_token_map *map, const lm_token *token, size_t record_size);
void lm_token_map_free(lm_token_map *map);
