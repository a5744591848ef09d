// Reading Shadertoy's JSON.
#include "passes/shadertoy_json.h"

#include "base/source_map.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

typedef struct reader {
    lm_toy *toy;
    const char *name;
    limn_error *error;
    const json_t *objects[LIMN_MAX_PASSES]; // of the toy's passes
    int letters[LIMN_MAX_PASSES];
} reader;

enum { NO_LETTER = 26 };

// The string under a key or its older name, or "".
static const char *string_of(const json_t *object, const char *key, const char *other_key) {
    const char *string = json_string_value(json_object_get(object, key));
    if (!string && other_key) string = json_string_value(json_object_get(object, other_key));
    return string ? string : "";
}

// Whether a value is this text. Booleans and numbers come both bare and in quotes.
static bool reads_as(const json_t *value, const char *text) {
    char number[32];
    if (json_is_string(value)) return !strcmp(json_string_value(value), text);
    if (json_is_boolean(value)) return !strcmp(json_is_true(value) ? "true" : "false", text);
    (void)snprintf(number, sizeof number, "%.10g", json_number_value(value));
    return json_is_number(value) && !strcmp(number, text);
}

static bool ids_match(const json_t *a, const json_t *b) {
    if (json_is_string(a)) return reads_as(b, json_string_value(a));
    return json_is_string(b) ? reads_as(a, json_string_value(b)) : json_equal(a, b);
}

static const json_t *output_id(const json_t *pass) {
    return json_object_get(json_array_get(json_object_get(pass, "outputs"), 0), "id");
}

// Each of Shadertoy's four buffers has one id in all exports, and another in the API.
static int letter_of_id(const json_t *id) {
    static const char *const ids[][2] = {
        {"4dXGR8", "257"}, {"XsXGR8", "258"}, {"4sXGR8", "259"}, {"XdfGR8", "260"}};
    for (size_t i = 0; i < LM_COUNT(ids); i++)
        if (reads_as(id, ids[i][0]) || reads_as(id, ids[i][1])) return (int)i;
    return NO_LETTER;
}

// The tab is "Buffer A", or "Buf A" in older exports. In the oldest it has no name.
static int letter_of_pass(const json_t *pass) {
    const char *name = string_of(pass, "name", NULL), *last = strrchr(name, ' ');
    bool is_lettered =
        !strncmp(name, "Buf", 3) && last && last[1] >= 'A' && last[1] <= 'Z' && !last[2];
    return is_lettered ? last[1] - 'A' : letter_of_id(output_id(pass));
}

static int letter_of_input(const json_t *input) {
    const char *stem = strstr(string_of(input, "filepath", "src"), "/buffer0");
    const char *digit = stem ? stem + strlen("/buffer0") : "";
    return *digit >= '0' && *digit <= '3' ? *digit - '0'
                                          : letter_of_id(json_object_get(input, "id"));
}

static int find_buffer(const reader *r, const json_t *input) {
    int buffers = (int)r->toy->count - 1, letter = letter_of_input(input);
    for (int i = 0; i < buffers; i++)
        if (ids_match(json_object_get(input, "id"), output_id(r->objects[i]))) return i;
    for (int i = 0; i < buffers && letter != NO_LETTER; i++)
        if (r->letters[i] == letter) return i;
    return -1;
}

// A setting that the file leaves out has the default of Shadertoy's editor.
static limn_texture_options read_sampler(const json_t *sampler, bool is_picture) {
    limn_texture_options options = limn_default_texture_options();
    const char *filter = string_of(sampler, "filter", NULL);
    const char *wrap = string_of(sampler, "wrap", NULL);
    if (!strcmp(filter, "nearest") || !strcmp(filter, "none")) options.filter = LIMN_FILTER_NEAREST;
    if (*filter ? !strcmp(filter, "mipmap") : is_picture) options.filter = LIMN_FILTER_MIPMAP;
    if (*wrap ? strcmp(wrap, "repeat") != 0 : !is_picture) options.wrap = LIMN_WRAP_CLAMP;
    if (reads_as(json_object_get(sampler, "vflip"), "false")) options.flags |= LIMN_TEXTURE_NO_FLIP;
    if (reads_as(json_object_get(sampler, "srgb"), "true")) options.flags |= LIMN_TEXTURE_SRGB;
    return options;
}

static bool read_input(const reader *r, lm_toy_pass *pass, const json_t *object) {
    int channel = 0;
    while (channel < LM_TOY_CHANNELS &&
           !reads_as(json_object_get(object, "channel"), (char[]){(char)('0' + channel), 0}))
        channel++;
    const char *type = string_of(object, "type", "ctype");
    if (channel == LM_TOY_CHANNELS || !*type)
        return lm_fail(r->error, LIMN_ERROR_SOURCE, "%s: an input of %s has no %s", r->name,
                       pass->name, *type ? "\"channel\" from 0 to 3" : "\"type\" or \"ctype\"");
    bool is_buffer = !strcmp(type, "buffer");
    lm_toy_input *input = &pass->inputs[channel];
    *input = (lm_toy_input){
        type, string_of(object, "filepath", "src"), is_buffer ? find_buffer(r, object) : -1,
        read_sampler(json_object_get(object, "sampler"), !strcmp(type, "texture"))};
    if (is_buffer) input->options.flags = 0; // Shadertoy applies them only as it uploads a file
    return true;
}

// A tab that Shadertoy did not name keeps its name, if that is plain enough for a message.
static void name_buffer(const reader *r, size_t index, char name[LM_TOY_NAME_BYTES]) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 _-";
    const char *own = string_of(r->objects[index], "name", NULL);
    if (r->letters[index] != NO_LETTER)
        (void)snprintf(name, LM_TOY_NAME_BYTES, "Buffer %c", 'A' + r->letters[index]);
    else if (*own && !own[strspn(own, plain)] && strcmp(own, "Image") != 0)
        (void)snprintf(name, LM_TOY_NAME_BYTES, "%s", own);
    else
        (void)snprintf(name, LM_TOY_NAME_BYTES, "Buffer %zu", index + 1);
}

static bool read_pass(const reader *r, size_t index) {
    lm_toy_pass *pass = &r->toy->passes[index];
    if (index + 1 < r->toy->count)
        name_buffer(r, index, pass->name);
    else
        memcpy(pass->name, "Image", sizeof "Image");
    if (!(pass->code = json_string_value(json_object_get(r->objects[index], "code"))))
        return lm_fail(r->error, LIMN_ERROR_SOURCE, "%s: %s has no \"code\"", r->name, pass->name);
    const json_t *inputs = json_object_get(r->objects[index], "inputs");
    if (inputs && !json_is_array(inputs) && !json_is_null(inputs))
        return lm_fail(r->error, LIMN_ERROR_SOURCE, "%s: the \"inputs\" of %s are not a list",
                       r->name, pass->name);
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (!read_input(r, pass, json_array_get(inputs, i))) return false;
    return true;
}

// Buffers run by their letters, and those with none in the file's order.
static bool add_buffer(reader *r, const json_t *pass) {
    if (r->toy->count + 1 == LIMN_MAX_PASSES)
        return lm_fail(r->error, LIMN_ERROR_LIMIT, "%s has more than the limit of %d passes",
                       r->name, LIMN_MAX_PASSES);
    int letter = letter_of_pass(pass);
    size_t at = r->toy->count++;
    for (; at > 0 && r->letters[at - 1] > letter; at--) {
        r->letters[at] = r->letters[at - 1];
        r->objects[at] = r->objects[at - 1];
    }
    r->letters[at] = letter;
    r->objects[at] = pass;
    return true;
}

static bool classify_pass(reader *r, const json_t *pass, const json_t **image,
                          const json_t **common) {
    const char *type = string_of(pass, "type", "ctype");
    if (!strcmp(type, "buffer")) return add_buffer(r, pass);
    bool is_sound = !strcmp(type, "sound"), is_cube_map = !strcmp(type, "cubemap");
    r->toy->has_sound |= is_sound;
    r->toy->has_cube_map |= is_cube_map;
    if (is_sound || is_cube_map) return true;
    const json_t **only = !strcmp(type, "image") ? image : !strcmp(type, "common") ? common : NULL;
    if (!only)
        return lm_fail(r->error, LIMN_ERROR_SOURCE,
                       "%s: a pass has the \"type\" '%.40s', which is not image, buffer, common, "
                       "sound or cubemap",
                       r->name, type);
    if (*only) return lm_fail(r->error, LIMN_ERROR_SOURCE, "%s has two %s passes", r->name, type);
    *only = pass;
    return true;
}

static bool read_passes(reader *r, const json_t *passes) {
    const json_t *image = NULL, *common = NULL;
    for (size_t i = 0; i < json_array_size(passes); i++)
        if (!classify_pass(r, json_array_get(passes, i), &image, &common)) return false;
    if (!image)
        return lm_fail(r->error, LIMN_ERROR_SOURCE, "%s has no image pass to draw%s", r->name,
                       r->toy->has_sound ? ", and limn does not play a sound pass" : "");
    r->objects[r->toy->count++] = image;
    r->toy->common = json_string_value(json_object_get(common, "code"));
    for (size_t i = 0; i < r->toy->count; i++)
        if (!read_pass(r, i)) return false;
    return true;
}

// The API wraps a shader in "Shader". The site sends a list, and an account's export has "shaders".
static const json_t *first_shader(lm_toy *toy) {
    const json_t *list = json_object_get(toy->document, "shaders");
    if (!list) list = toy->document;
    toy->shader_count = json_is_array(list) ? json_array_size(list) : 1;
    const json_t *shader = json_is_array(list) ? json_array_get(list, 0) : list;
    const json_t *wrapped = json_object_get(shader, "Shader");
    return wrapped ? wrapped : shader;
}

static bool fail_broken(const json_error_t *cause, const char *name, const char *text,
                        limn_error *error) {
    if (cause->line < 1 || json_error_code(cause) == json_error_out_of_memory)
        return lm_fail_memory(error);
    lm_source_file file = {(char *)name, (char *)text, false};
    lm_place place = {&file, (uint32_t)cause->line};
    // The text's last line always ends, so a string that is cut off seems to hold a newline.
    const char *rest = text + cause->position;
    if (json_error_code(cause) == json_error_premature_end_of_input ||
        (!rest[strspn(rest, " \t\n")] && strstr(cause->text, "unexpected newline"))) {
        if (cause->column == 0 && place.line > 1) place.line--;
        return lm_fail_at(error, LIMN_ERROR_SOURCE, place, "the JSON is cut short");
    }
    return lm_fail_at(error, LIMN_ERROR_SOURCE, place, "the JSON is broken at column %d: %s",
                      cause->column, cause->text);
}

bool lm_toy_read(lm_toy *toy, const char *name, const char *text, limn_error *error) {
    json_error_t cause;
    *toy = (lm_toy){.document = json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &cause)};
    if (!toy->document) return fail_broken(&cause, name, text, error);
    const json_t *shader = first_shader(toy), *passes = json_object_get(shader, "renderpass");
    const char *refusal = string_of(shader, "Error", NULL);
    if (*refusal)
        return lm_fail(error, LIMN_ERROR_SOURCE,
                       "%s holds no shader, but an error from Shadertoy: %.200s", name, refusal);
    if (!json_is_array(passes))
        return lm_fail(error, LIMN_ERROR_SOURCE,
                       "%s is JSON, but not a Shadertoy export: it has no \"renderpass\" list",
                       name);
    toy->title = string_of(json_object_get(shader, "info"), "name", NULL);
    return read_passes(&(reader){.toy = toy, .name = name, .error = error}, passes);
}

void lm_toy_free(lm_toy *toy) { json_decref(toy->document); }
