// Passes that the commands add, to look at another pass's buffer.
#include "cli/buffer_view.h"

#include "cli/messages.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLER "texels"

// The formula is applied before interpolation. A buffer may hold positions, as in jump flooding,
// and the average of two positions has no meaning.
// Beyond the border the field is left unassigned, so that a search for the shape can end.
#define FIELD_TEXT                                                                              \
    "float formula(vec2 p, float r, float g, float b, float a) { return float(%s); }\n"         \
    "uniform sampler2D " SAMPLER ";\n"                                                          \
    "float at(vec2 corner) {\n"                                                                 \
    "    vec2 texel = clamp(corner, vec2(0), vec2(textureSize(" SAMPLER ", 0) - 1));\n"         \
    "    vec4 held = texelFetch(" SAMPLER ", ivec2(texel), 0);\n"                               \
    "    return formula(texel + .5, held.r, held.g, held.b, held.a);\n"                         \
    "}\n"                                                                                       \
    "void main() {\n"                                                                           \
    "    vec2 middle = .5 * vec2(textureSize(" SAMPLER ", 0));\n"                               \
    "    if (any(greaterThan(abs(gl_FragCoord.xy - middle), middle))) return;\n"                \
    "    vec2 corner = floor(gl_FragCoord.xy - .5), share = gl_FragCoord.xy - .5 - corner;\n"   \
    "    float value = mix(mix(at(corner), at(corner + vec2(1, 0)), share.x),\n"                \
    "                      mix(at(corner + vec2(0, 1)), at(corner + 1.), share.x), share.y);\n" \
    "}\n"

static const char copy_text[] =
    "uniform sampler2D " SAMPLER ";\n"
    "void main() { gl_FragColor = texelFetch(" SAMPLER ", ivec2(gl_FragCoord.xy), 0); }\n";

bool lm_is_formula(const char *field) {
    while (isalnum((unsigned char)*field) || *field == '_') field++;
    return *field && *field != '@';
}

bool lm_is_channel(const char *field) { return strlen(field) == 1 && strchr("rgba", *field); }

static bool add_reader(limn_pipeline *pipeline, const char *source, const limn_shader *shader,
                       limn_error *error) {
    limn_program *program = limn_compile_shader(shader, error);
    bool ok = program && limn_pipeline_add(pipeline, shader->path, program, NULL, error) &&
              limn_pipeline_connect(pipeline, shader->path, SAMPLER, source, NULL, error);
    limn_program_destroy(program);
    return ok;
}

// The user wrote only the formula, so the place and the line of an error would mislead.
static bool blame_formula(const char *formula, limn_error *error) {
    static const char lead[] = "error: ";
    limn_error cause = *error;
    const char *text = cause.line ? strstr(cause.message, lead) : NULL;
    if (!text) return false;
    text += strlen(lead);
    return lm_fail_usage(error,
                         "--field '%s': %.*s; a formula has a texel's channels r, g, b and a, and "
                         "its centre p",
                         formula, (int)strcspn(text, "\n"), text);
}

bool lm_add_channel_field(limn_pipeline *pipeline, const char *source, const char *formula,
                          limn_style style, limn_error *error) {
    char *text;
    if (asprintf(&text, FIELD_TEXT, formula) < 0) return lm_fail_memory(error);
    limn_shader shader = limn_default_shader("<field>");
    shader.text = text;
    shader.field = "value";
    shader.style = style;
    bool ok = add_reader(pipeline, source, &shader, error) || blame_formula(formula, error);
    free(text);
    return ok;
}

bool lm_add_buffer_copy(limn_pipeline *pipeline, const char *source, limn_error *error) {
    limn_shader shader = limn_default_shader("<copy>");
    shader.text = copy_text;
    return add_reader(pipeline, source, &shader, error);
}
