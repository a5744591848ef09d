// A probe as JSON. Each function gives NULL when memory runs out, and accepts NULL from another.
#include "cli/probe_json.h"

#include "cli/float_text.h"
#include "export/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The bytes in the UTF-8 character that starts here, or 0. Jansson decides what is valid.
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= 4 && text[length - 1]; length++) {
        json_t *character = json_stringn(text, length);
        json_decref(character);
        if (character) return length;
    }
    return 0;
}

// A path can hold any bytes, and JSON only UTF-8.
static json_t *path_json(const char *path) {
    static const char replacement[3] = {'\xef', '\xbf', '\xbd'};
    json_t *json = json_string(path);
    char *mended = json ? NULL : malloc(sizeof replacement * strlen(path) + 1);
    if (!mended) return json;
    char *end = mended;
    while (*path) {
        size_t length = character_length(path);
        end = length ? mempcpy(end, path, length) : mempcpy(end, replacement, sizeof replacement);
        path += length ? length : 1;
    }
    json = json_stringn(mended, (size_t)(end - mended));
    free(mended);
    return json;
}

static json_t *float_json(float value) {
    return isfinite(value) ? json_real(lm_shortest_decimal(value))
                           : json_string(lm_unusual_float_name(value));
}

static json_t *value_json(limn_probe_value value) {
    switch (value.type->form) {
    case LIMN_PROBE_FLOAT: return float_json(value.scalars->f);
    case LIMN_PROBE_INT: return json_integer(value.scalars->i);
    case LIMN_PROBE_UINT: return json_integer(value.scalars->u);
    case LIMN_PROBE_BOOL: return json_boolean(value.scalars->u);
    case LIMN_PROBE_SAMPLER: return json_string(limn_probe_sampler(value));
    default: break;
    }
    json_t *json = value.type->form == LIMN_PROBE_STRUCT ? json_object() : json_array();
    for (size_t i = 0; i < value.type->part_count; i++) {
        limn_probe_value part = limn_probe_part(value, i);
        json = part.name ? lm_json_with(json, part.name, value_json(part))
                         : lm_json_append(json, value_json(part));
    }
    return json;
}

static json_t *with_value(json_t *json, limn_probe_value value) {
    if (value.name) json = lm_json_with(json, "name", json_string(value.name));
    if (value.type) json = lm_json_with(json, "type", json_string(value.type->name));
    return value.scalars ? lm_json_with(json, "value", value_json(value)) : json;
}

static json_t *with_place(json_t *json, limn_probe_place place) {
    json = lm_json_with(json, "file", path_json(place.file));
    json = lm_json_with(json, "line", json_integer(place.line));
    return lm_json_with(json, "function", json_string(place.function));
}

static json_t *arguments_json(const limn_probe_entry *call) {
    json_t *json = json_array();
    for (size_t i = 0; i < call->argument_count; i++)
        json = lm_json_append(json, with_value(json_object(), call->arguments[i]));
    return json;
}

static json_t *entries_json(const limn_probe *probe, const limn_probe_entry *parent);

static json_t *entry_json(const limn_probe *probe, const limn_probe_entry *entry) {
    static const struct {
        const char *name, *number; // what it calls the entry's `number`
        bool has_entries;
    } kinds[] = {[LIMN_PROBE_ASSIGNMENT] = {"assignment", NULL, false},
                 [LIMN_PROBE_CALL] = {"call", NULL, true},
                 [LIMN_PROBE_RETURN] = {"return", NULL, false},
                 [LIMN_PROBE_LOOP] = {"loop", "steps", true},
                 [LIMN_PROBE_STEP] = {"step", "number", true},
                 [LIMN_PROBE_FOLD] = {"fold", "steps", false},
                 [LIMN_PROBE_DISCARD] = {"discard", NULL, false},
                 [LIMN_PROBE_NAN] = {"nan", NULL, false}};
    limn_probe_kind kind = entry->kind;
    json_t *json = with_place(json_pack("{ss}", "kind", kinds[kind].name), entry->place);
    if (entry->name) json = lm_json_with(json, "name", json_string(entry->name));
    if (kind == LIMN_PROBE_CALL) json = lm_json_with(json, "arguments", arguments_json(entry));
    json = with_value(json, entry->value);
    if (entry->field) json = lm_json_with(json, "field", path_json(entry->field));
    if (kinds[kind].number)
        json = lm_json_with(json, kinds[kind].number, json_integer(entry->number));
    if (kind == LIMN_PROBE_NAN)
        json = lm_json_with(json, "operation", json_string(probe->nan->operation));
    return kinds[kind].has_entries ? lm_json_with(json, "entries", entries_json(probe, entry))
                                   : json;
}

static json_t *entries_json(const limn_probe *probe, const limn_probe_entry *parent) {
    json_t *json = json_array();
    const limn_probe_entry *entry;
    for (size_t i = 0; json && (entry = limn_probe_child(parent, i)); i++)
        json = lm_json_append(json, entry_json(probe, entry));
    return json;
}

static json_t *nan_json(limn_nan_birth nan) {
    json_t *json =
        lm_json_with(with_place(json_object(), nan.place), "operation", json_string(nan.operation));
    return lm_json_with(json, "pixel", json_pack("[ii]", nan.x, nan.y));
}

static json_t *with_label(json_t *json, const lm_probe_label *label) {
    if (!label->pass) return json;
    json = lm_json_with(lm_json_with(json, "pass", path_json(label->pass)), "frame",
                        json_integer(label->frame));
    if (!label->is_buffer) return json;
    json_t *texel = json_array();
    for (int i = 0; i < 4; i++) texel = lm_json_append(texel, float_json(label->texel[i]));
    return lm_json_with(json, "buffer", texel);
}

json_t *lm_probe_json(const limn_probe *probe, const lm_probe_label *label) {
    json_t *color = json_array(), *bytes = json_array();
    for (int i = 0; i < 4; i++) {
        color = lm_json_append(color, float_json(probe->color[i]));
        bytes = lm_json_append(bytes, json_integer(probe->bytes[i]));
    }
    json_t *json = with_label(json_pack("{s[ii]}", "pixel", probe->x, probe->y), label);
    json = lm_json_with(json, "entries", entries_json(probe, probe->top));
    json = lm_json_with(lm_json_with(json, "color", color), "bytes", bytes);
    if (probe->has_field) json = lm_json_with(json, "field", float_json(probe->field));
    return probe->nan ? lm_json_with(json, "nan", nan_json(*probe->nan)) : json;
}
