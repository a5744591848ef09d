// A pipeline of two passes: three moons paint into a buffer that fades, and the picture shows that
// buffer. Writes trails.png in the working folder.
#include <limn/glsl.h>
#include <limn/pipeline.h>

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 240 };

static const char trail_text[] =
    "#include <limn/shapes.glsl>\n"
    "uniform vec2 u_resolution;\n"
    "uniform float u_time, fade;\n"
    "uniform sampler2D before;\n"
    "void main() {\n"
    "    vec2 p = (2. * gl_FragCoord.xy - u_resolution) / u_resolution.y;\n"
    "    vec3 ink = fade * texelFetch(before, ivec2(gl_FragCoord.xy), 0).rgb;\n"
    "    for (int i = 0; i < 3; i++) {\n"
    "        float t = u_time + 2.1 * float(i);\n"
    "        float d = sdCircle(p - vec2(1.4 * cos(t), .7 * sin(2. * t + float(i))), .1);\n"
    "        ink[i] += .3 * smoothstep(0., -.02, d);\n"
    "    }\n"
    "    gl_FragColor = vec4(ink, 1);\n"
    "}\n";

static const char image_text[] =
    "uniform sampler2D trail;\n"
    "void main() {\n"
    "    vec3 ink = texelFetch(trail, ivec2(gl_FragCoord.xy), 0).rgb;\n"
    "    mat3 colours = mat3(2, .6, .4, .3, 1.6, 1.4, 1, .7, 2);\n"
    "    gl_FragColor = vec4(1. - exp(-colours * ink - vec3(.06, .08, .16)), 1);\n"
    "}\n";

static limn_error error;

static void check(bool succeeded) {
    if (succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static void add_pass(limn_pipeline *pipeline, const char *name, const char *text) {
    limn_shader shader = limn_default_shader(name);
    shader.text = text;
    limn_program *program = limn_compile_shader(&shader, &error);
    check(program && limn_pipeline_add(pipeline, name, program, NULL, &error));
    limn_program_destroy(program); // the pipeline keeps it alive
}

int main(void) {
    limn_pipeline *pipeline = limn_pipeline_create(&error);
    limn_engine *engine = limn_engine_create(NULL, &error);
    check(pipeline && engine);
    add_pass(pipeline, "trail", trail_text);
    add_pass(pipeline, "image", image_text);
    check(limn_pipeline_connect(pipeline, "trail", "before", "trail", NULL, &error));
    check(limn_pipeline_connect(pipeline, "image", "trail", "trail", NULL, &error));
    check(limn_values_set_float(limn_pipeline_pass(pipeline, 0)->values, "fade", 0.98f, &error));

    // Seeking runs the frames before this one, and hands back the last pass, ready to be drawn.
    limn_frame frame = limn_default_frame(640, 360);
    frame.index = FRAMES - 1;
    frame.time = frame.index / frame.rate;
    const limn_pass_info *image = limn_pipeline_seek(pipeline, engine, &frame, NULL, &error);
    check(image);
    frame.values = image->values;
    check(limn_engine_save_png(engine, image->program, &frame, "trails.png", &error));

    limn_engine_destroy(engine);
    limn_pipeline_destroy(pipeline);
}
