// Where a shader starts, and the `main` that limn writes for one that has none.
#include "glsl_in/entry.h"

#include "glsl_in/files.h"
#include "shape/shader.h"
#include "shape/style.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A whole number from 1. Returns what follows it, or NULL.
static const char *scan_count(const char *text, uint32_t *count) {
    char *end = NULL;
    unsigned long number = isdigit((unsigned char)*text) ? strtoul(text, &end, 10) : 0;
    *count = (uint32_t)number;
    return number > 0 && number <= INT32_MAX ? end : NULL;
}

// [FILE:]LINE[#TURN]
static bool read_place(lm_field_request *request, const char *text) {
    const char *colon = strrchr(text, ':');
    if (colon == text || (colon && colon - text >= PATH_MAX)) return false;
    if (colon) memcpy(request->file, text, (size_t)(colon - text));
    const char *rest = scan_count(colon ? colon + 1 : text, &request->line);
    if (rest && *rest == '#') rest = scan_count(rest + 1, &request->turn);
    return rest && !*rest;
}

bool lm_field_request_read(lm_field_request *request, const char *field, limn_style style,
                           limn_error *error) {
    *request = (lm_field_request){.style = style};
    if (!lm_style_function(style))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "there is no style %d", (int)style);
    if (!field) return true;
    size_t length = 0;
    while (lm_is_word_character(field[length])) length++;
    if (length == 0 || length > LM_MAX_NAME ||
        (field[length] && (field[length] != '@' || !read_place(request, field + length + 1))))
        return lm_fail(error, LIMN_ERROR_ARGUMENT,
                       "the field '%.100s' is neither NAME nor NAME@LINE, NAME@FILE:LINE or "
                       "NAME@LINE#TURN",
                       field);
    memcpy(request->field, field, length);
    return true;
}

bool lm_is_field_function(const lm_declaration *global) {
    if (global->kind != LM_DECLARES_FUNCTION || !lm_token_is(global->type, "float")) return false;
    const lm_token *token = global->name + 2;
    while (lm_token_in(token, "const in highp mediump lowp")) token++;
    if (!lm_token_is(token++, "vec2")) return false;
    return lm_token_is(token + (token->kind == LM_TOKEN_NAME), ")");
}

static const lm_declaration *find_field_function(const lm_declarations *declarations,
                                                 const char *name) {
    LM_EACH_DECLARATION(one, declarations) {
        if (lm_is_field_function(one) && lm_token_is(one->name, name)) return one;
    }
    return NULL;
}

lm_entry lm_entry_find(const lm_declarations *declarations, const lm_field_request *request) {
    lm_entry entry = {.output = lm_find_output(declarations), .request = request};
    if ((entry.function = lm_find_declaration(declarations, LM_DECLARES_FUNCTION, "main")))
        entry.own_kind = LM_ENTRY_MAIN;
    else if ((entry.function =
                  lm_find_declaration(declarations, LM_DECLARES_FUNCTION, "mainImage")))
        entry.own_kind = LM_ENTRY_IMAGE;
    else if ((entry.function = find_field_function(declarations, "sdf")))
        entry.own_kind = LM_ENTRY_FIELD;
    const lm_declaration *requested =
        request->line ? NULL : find_field_function(declarations, request->field);
    if (requested) entry.function = requested;
    entry.kind = requested ? LM_ENTRY_FIELD : entry.own_kind;
    entry.is_variable = !requested && *request->field;
    return entry;
}

bool lm_entry_is_wrapped(const lm_entry *entry) {
    return entry->kind == LM_ENTRY_IMAGE || entry->kind == LM_ENTRY_FIELD;
}

bool lm_entry_needs_color(const lm_entry *entry) {
    return lm_entry_is_wrapped(entry) && !entry->output;
}

const char *lm_entry_signature(const lm_entry *entry) {
    return entry->kind == LM_ENTRY_IMAGE ? "void mainImage(out vec4 fragColor, in vec2 fragCoord)"
                                         : "float NAME(vec2 p)";
}

// An exported .frag calls the styles, which must come before the shader's macros. The shader's own
// `main` is renamed.
void lm_entry_write_head(const lm_entry *entry, lm_listing *listing) {
    if (entry->kind != LM_ENTRY_FIELD) return;
    lm_listing_print(listing,
                     "%s%suniform vec3 " LM_VIEW_UNIFORM "[2];\n#define main limn_unused_main\n",
                     lm_built_in_text("limn/paint_core.glsl"), lm_built_in_text("limn/style.glsl"));
}

// Shadertoy's own call comes before the shader, so a macro named mainImage does not change it.
static void write_image_main(const char *color, const char *shown, lm_listing *listing) {
    lm_listing_print(listing,
                     "#undef mainImage\n"
                     "void main() {\n"
                     "    vec4 " LM_IMAGE_VARIABLE " = vec4(0.0);\n"
                     "    mainImage(" LM_IMAGE_VARIABLE ", vec2(gl_FragCoord));\n"
                     "    %s = %s;\n"
                     "}\n",
                     color, shown);
}

// The program styles the field, so this `main` gives no colour.
static void write_field_main(const lm_entry *entry, lm_listing *listing) {
    lm_listing_print(
        listing,
        "#undef main\n"
        "void main() {\n"
        "    // The view is a centre and a pixel's size, then half the picture and its span.\n"
        "    vec2 limn_offset = vec2(gl_FragCoord) - vec2(" LM_VIEW_UNIFORM "[1]);\n"
        "    vec2 limn_point = vec2(" LM_VIEW_UNIFORM "[0]) + limn_offset * " LM_VIEW_UNIFORM
        "[0][2];\n"
        "    float " LM_FIELD_VARIABLE " = %.*s(limn_point);\n"
        "}\n",
        LM_SPELLING(entry->function->name));
}

void lm_entry_write(const lm_entry *entry, const char *shown, lm_listing *listing) {
    char color[LM_MAX_NAME + sizeof "[0]"] = "gl_FragColor";
    if (entry->output)
        (void)snprintf(color, sizeof color, "%.*s%s", LM_SPELLING(entry->output->name),
                       entry->output->is_array ? "[0]" : "");
    if (entry->kind == LM_ENTRY_NONE) lm_listing_print(listing, "void main() {}\n");
    if (entry->kind == LM_ENTRY_IMAGE) write_image_main(color, shown, listing);
    if (entry->kind == LM_ENTRY_FIELD) write_field_main(entry, listing);
}

lm_watch lm_entry_watch(const lm_entry *entry) {
    static const char *const functions[] = {
        [LM_ENTRY_MAIN] = "main", [LM_ENTRY_IMAGE] = "mainImage", [LM_ENTRY_FIELD] = "sdf"};
    const char *own = functions[entry->own_kind];
    const lm_field_request *asked = entry->request;
    if (entry->is_variable)
        return (lm_watch){
            own, asked->field, asked->line, own, *asked->file ? asked->file : NULL, asked->turn};
    bool runs_own =
        entry->kind == entry->own_kind && own && lm_token_is(entry->function->name, own);
    if (entry->kind == LM_ENTRY_FIELD)
        return (lm_watch){"main", LM_FIELD_VARIABLE, .entry = runs_own ? own : NULL};
    return (lm_watch){own, .entry = own};
}

bool lm_entry_fail_missing(const lm_entry *entry, const lm_declarations *declarations,
                           const char *fields, const lm_source_file *file, limn_error *error) {
    static const struct {
        const char *function, *output;
    } others[] = {{"mainSound", "sound"}, {"mainCubemap", "a cube map"}, {"mainVR", "a VR view"}};
    lm_place place = {file, 0};
    for (size_t i = 0; i < LM_COUNT(others); i++)
        if (lm_find_declaration(declarations, LM_DECLARES_FUNCTION, others[i].function))
            return lm_fail_at(error, LIMN_ERROR_UNSUPPORTED, place,
                              "%s makes %s, and limn draws only main or mainImage",
                              others[i].function, others[i].output);
    // web/live.js reads the names after these words.
    const char *hint = *fields ? "; the fields are " : "";
    if (entry->is_variable)
        return lm_fail_at(error, LIMN_ERROR_ARGUMENT, place,
                          "there is no function 'float %s(vec2)'%s%s", entry->request->field, hint,
                          fields);
    return lm_fail_at(error, LIMN_ERROR_SOURCE, place,
                      "there is nothing to draw: it defines neither main nor mainImage nor float "
                      "sdf(vec2 p)%s%s%s",
                      *fields ? ", so name the field to use" : "", hint, fields);
}
