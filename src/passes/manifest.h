// A manifest: a shader's passes in their order, and what each reads, before any is compiled. Each
// host's format is read into one, so that limits are checked early and pipelines are built once.
#pragma once

#include "glsl_in/body.h"
#include "passes/compiled.h"

#define LM_PICTURE_PASS "Image"
// The pass that limn adds to show a last pass that is also read as a buffer.
#define LM_SCREEN_PASS "Screen"
// The one sampler of a pass that copies a buffer.
#define LM_COPY_SAMPLER "limn_buffer"
// A pass that gives a field has no colour. If its buffer is read too, it is compiled twice: the
// field pass has its name, and the buffer pass has that name with this suffix.
#define LM_BUFFER_SUFFIX " buffer"
// Follows the name of an export's file, in the name of its Common tab.
#define LM_COMMON_SUFFIX " (Common)"
// A sampler that is set to a file with one of these reads a shader, and not a picture.
#define LM_SHADER_EXTENSIONS "glsl frag fs fsh fp shader json"

enum { LM_PASS_NAME_BYTES = 128, LM_SAMPLER_NAME_BYTES = 32 };

typedef enum lm_channel_kind {
    LM_CHANNEL_BUFFER,
    LM_CHANNEL_PICTURE,
    LM_CHANNEL_KEYBOARD,
    // The rest read a placeholder texture, and get a warning.
    LM_CHANNEL_ABSENT,
    LM_CHANNEL_SOUND,
    LM_CHANNEL_3D, // a cube map or a volume, which a shader cannot even sample
} lm_channel_kind;

// What one sampler reads.
typedef struct lm_channel {
    char sampler[LM_SAMPLER_NAME_BYTES];
    lm_channel_kind kind;
    limn_texture_options options;
    // For a buffer, the `name` member of its pass. For a picture, its path. For a placeholder, a
    // description of the input that is missing.
    const char *text;
} lm_channel;

static inline limn_texture_options lm_nearest_clamped(void) {
    limn_texture_options options = limn_default_texture_options();
    options.filter = LIMN_FILTER_NEAREST;
    options.wrap = LIMN_WRAP_CLAMP;
    return options;
}

// Where a pass's text is. The strings must last as long as the manifest.
typedef struct lm_pass_source {
    const char *path, *text; // with no text, it is the manifest's expression
    bool is_on_disk;
    const char *common_name, *common_text;
    const char *define; // or NULL
    const char *host;   // unless the caller names one; or NULL
    bool is_built_in;   // limn wrote it, so the caller's defines and common files are not for it
} lm_pass_source;

typedef struct lm_listed_pass {
    char name[LM_PASS_NAME_BYTES];
    lm_pass_source source;
    lm_body body;
    LM_ARRAY(lm_channel) channels;
    bool is_whole_file; // it is a file's only pass, so another file can read it by that name
    bool gives_field;
    limn_program *program;
} lm_listed_pass;

// Set `shader` and `error`, and leave the rest zero.
typedef struct lm_manifest {
    limn_shader shader;
    limn_error *error;
    limn_pipeline *pipeline; // that the passes are to join, or NULL
    lm_listed_pass *passes[LIMN_MAX_PASSES];
    size_t count;
    const char *container;           // the JSON file that holds the passes, or NULL
    LM_ARRAY(const char *) warnings; // that concern no single pass
    LM_ARRAY(char *) strings;        // that last as long as the manifest
} lm_manifest;

void lm_manifest_free(lm_manifest *manifest);

// Both return a string that lasts as long as the manifest, or fail with NULL. The first takes over
// one from malloc. A function that is given such a NULL fails too.
const char *lm_manifest_keep(lm_manifest *manifest, char *string);
LM_PRINTF(2) const char *lm_manifest_print(lm_manifest *manifest, const char *format, ...);

LM_PRINTF(2) bool lm_manifest_warn(lm_manifest *manifest, const char *format, ...);

// Reads a pass's text, and adds it before another or, for NULL, last. A number follows a name that
// is taken.
lm_listed_pass *lm_manifest_add(lm_manifest *manifest, const char *name, lm_pass_source source,
                                const lm_listed_pass *before);
lm_listed_pass *lm_manifest_find(const lm_manifest *manifest, const char *name);

// Gives a pass a channel, in place of any that the sampler has.
bool lm_manifest_connect(lm_manifest *manifest, lm_listed_pass *pass, lm_channel channel);

// The caller's shader, as it applies to one pass.
limn_shader lm_manifest_shader(const lm_manifest *manifest, const lm_listed_pass *pass);

// ---- The formats --------------------------------------------------------------------------------

// Adds the passes of the manifest's shader, whatever its format.
bool lm_list_own_passes(lm_manifest *manifest);

// Adds the passes of Shadertoy's JSON.
bool lm_list_shadertoy(lm_manifest *manifest, const char *path, const char *text);

// Gives a pass the channels that its directives name, and adds the shader files among them.
bool lm_list_directives(lm_manifest *manifest, lm_listed_pass *pass);
// `extensions` are separated by spaces, and match in either case.
bool lm_has_extension(const char *path, const char *extensions);
// The name of the pass that draws a shader file. If there is none yet, it goes before `before`.
const char *lm_list_file(lm_manifest *manifest, const char *path, const lm_listed_pass *before);

// Adds the passes that glslViewer's macros make of the one pass that the manifest has.
bool lm_list_macro_passes(lm_manifest *manifest);
// Gives the buffers glsl-canvas's filter and wrap, if the compiled passes show that it is the host.
void lm_manifest_detect_canvas(lm_manifest *manifest);

// ---- Building -----------------------------------------------------------------------------------

// Compiles the passes that have no program yet.
bool lm_manifest_compile(lm_manifest *manifest);
// Adds the compiled passes to the manifest's pipeline, before the one named `before` or last.
bool lm_manifest_build(lm_manifest *manifest, const char *before);

// The files and warnings of a pass's program, which only this folder adds to.
lm_imports *lm_pass_imports(const lm_pipeline_pass *pass);
