// Building JSON values with one check at the end. Each function takes over both of its values, and
// gives NULL if either is NULL or memory runs out.
#pragma once

#include <jansson.h>

static inline json_t *lm_json_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

static inline json_t *lm_json_append(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0) return array;
    json_decref(array);
    return NULL;
}
