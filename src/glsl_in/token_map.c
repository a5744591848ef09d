// Records that are found by a token's spelling.
#include "glsl_in/token_map.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int by_spelling(const void *first, const void *second) {
    const lm_token *a = first, *b = second;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

void *lm_token_map_find(const lm_token_map *map, const lm_token *token) {
    void *const *slot = tfind(token, &map->root, by_spelling);
    return slot ? *slot : NULL;
}

void *lm_token_map_add(lm_token_map *map, const lm_token *token, size_t record_size) {
    lm_token *record = lm_token_map_find(map, token);
    if (record || !(record = calloc(1, record_size))) return record;
    *record = *token;
    if (!tsearch(record, &map->root, by_spelling)) {
        free(record);
        return NULL;
    }
    map->count++;
    return record;
}

void lm_token_map_free(lm_token_map *map) {
    tdestroy(map->root, free);
    *map = (lm_token_map){0};
}
