// liblimn-glsl: programs to and from GLSL fragment shaders, and drawing through OpenGL.
#ifndef LIMN_GLSL_H
#define LIMN_GLSL_H

#include <limn/limn.h>

#ifdef __cplusplus
extern "C" {
#endif

// Keeps the alpha that mainImage gives, as a Shadertoy buffer does. Without this flag, the picture
// from mainImage is opaque.
#define LIMN_SHADER_BUFFER 1u

// Start from limn_default_shader. Each list ends with NULL, or is NULL.
typedef struct limn_shader {
    size_t struct_size; // as the caller was compiled
    limn_style style;   // of a field
    const char *path; // the file to read; with `text`, only its name and the place of its includes
    const char *text; // the source, or NULL to read `path`
    size_t length;    // of `text`; 0 if a NUL ends it
    const char *const *defines;         // "NAME" or "NAME=VALUE"
    const char *const *include_folders; // searched after the including file's folder
    const char *const *common_files;    // placed before the source, like Shadertoy's Common tab
    // In place of a source: a distance in terms of vec2 p, with <limn/shapes.glsl> in scope.
    const char *expression;
    // The field to take out of the shader; NULL takes its entry point. "NAME" is a function
    // float NAME(vec2), or the last value of a float variable in the entry point. "NAME@LINE" is
    // the variable's value after that line, which may assign it in any function: the last call
    // counts. "NAME@FILE:LINE" is a line in an include. Add "#2" for the line's second assignment
    // at each pixel. Where a pixel never reaches the variable, the field is 1e18.
    const char *field;
    // The host that the shader was written for: "shadertoy", "glslviewer", "glslcanvas", "p5",
    // "p5filter", "three" or "plain". With NULL, limn detects it from the source.
    const char *host;
    size_t flags; // LIMN_SHADER_ bits
    // For limn_compile_pipeline: the pass that `field` is taken from, or NULL for the picture.
    const char *pass;
} limn_shader;

static inline limn_shader limn_default_shader(const char *path) {
    limn_shader shader = {sizeof(limn_shader),
                          LIMN_STYLE_FILL,
                          path,
                          NULL,
                          0,
                          NULL,
                          NULL,
                          NULL,
                          NULL,
                          NULL,
                          NULL,
                          0,
                          NULL};
    return shader;
}
LIMN_API void limn_init_shader(limn_shader *shader, size_t size);

// Compiles a shader of one pass.
LIMN_API limn_program *limn_compile_shader(const limn_shader *shader, limn_error *error);

// Compiles any shader, or Shadertoy's JSON, with all its passes: see docs/pass-formats.md. The
// pictures that it names are loaded, and its defaults are set. A single pass is named "Image".
// The files and the warnings are those of the passes' programs.
//
// The pass that gives a field keeps its name. If its buffer is read, an added pass writes it.
LIMN_API limn_pipeline *limn_compile_pipeline(const limn_shader *shader, limn_error *error);

// Sets a sampler of a pass, or of the picture for NULL. `value` is "SOURCE[,WORD...]". The source
// is a picture file, a shader file such as "trail.glsl", or else "self" or the name of a pass. The
// words are linear, nearest, mipmap, repeat, clamp, mirror, flip, noflip and, for a picture, srgb.
// Without them, the sampling is what the shader's file says, or else its host's.
//
// A shader file becomes a pass before this one, with the defines, folders, common files and host
// of `like`, which may be NULL. A picture that is read as a buffer gets a last pass to show it.
// The files and warnings of the pass's program change, so no other thread may be reading them.
LIMN_API bool limn_pipeline_set_sampler(limn_pipeline *pipeline, const char *pass,
                                        const char *sampler, const char *value,
                                        const limn_shader *like, limn_error *error);

// A shader's field as a shape of the scene. Its uniforms become the scene's parameters, and those
// with the same name are one. An error sticks to the scene.
LIMN_API limn_shape limn_load_shape(limn_scene *scene, const limn_shader *shader);
// The same for a shader that is compiled already. The scene keeps the program alive.
LIMN_API limn_shape limn_program_shape(limn_scene *scene, const limn_program *program);

// The paths of the files that a program's source was read from, and then of the drawings, fonts
// and pictures that it names. Returns NULL past the last one.
LIMN_API const char *limn_program_file(const limn_program *program, size_t index);
// Warnings about what sdFile left out of a drawing, and about inputs that a pass lacks.
// Returns NULL past the last one.
LIMN_API const char *limn_program_warning(const limn_program *program, size_t index);

// The name of the host that a shader is run as, or NULL for a scene.
LIMN_API const char *limn_program_host(const limn_program *program);
// How that host samples a picture that it loads with no options.
LIMN_API limn_texture_options limn_program_texture_options(const limn_program *program);

// Writes a program's picture as a GLSL ES 3.00 fragment shader, for WebGL 2, OpenGL or limn itself.
// Release it with limn_free. `frame` gives the view and the parameters' values, and may be NULL.
//
// The shader takes `vec2 u_resolution` and `float u_time`, and keeps the view at any resolution. A
// parameter NAME is the constant p_NAME, or a uniform if the macro LIMN_UNIFORMS is defined. A
// texture is the sampler p_NAME. docs/compatibility.md has the details.
LIMN_API char *limn_program_glsl(const limn_program *program, const limn_frame *frame,
                                 limn_error *error);

// An engine that draws through EGL with no display. OpenGL is loaded by this call and no sooner.
// Of the options, which may be NULL, it uses `max_steps`, the progress callback, and `threads` for
// work other than drawing. Each call leaves the thread with the EGL context that it had, and the
// callback must do the same.
LIMN_API limn_engine *limn_engine_create_gl(const limn_engine_options *options, limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
