// What glslCanvas 0.2.6, Shadertoy, three.js and p5.js ask of a fragment shader.
#include "export/host.h"

#include "base/array.h"
#include "glsl_in/host_table.h"

#include <string.h>

#define GLSL_CANVAS_INPUTS                                              \
    .inputs = {[LIMN_ROLE_RESOLUTION] = {"vec2", "u_resolution", true}, \
               [LIMN_ROLE_TIME] = {"float", "u_time", true},            \
               [LIMN_ROLE_TIME_STEP] = {"float", "u_delta", true},      \
               [LIMN_ROLE_MOUSE] = {"vec2", "u_mouse", true},           \
               [LIMN_ROLE_DATE] = {"vec4", "u_date", true}},            \
    .texture_size = "$nResolution"

#define P5_INPUTS \
    [LIMN_ROLE_TIME] = {"float", "u_time", false}, [LIMN_ROLE_MOUSE] = {"vec2", "u_mouse", false}

#define P5_USAGE(version) \
    "// For p5.js: give it to createShader, with a vertex shader in GLSL ES " version ".\n"
#define P5_FILTER_USAGE "// For p5.js: give it to createFilterShader, and call filter().\n"

static const lm_frag_host hosts[] = {
    {"plain", "glslCanvas", 1, 2, .guard = "PLATFORM_WEBGL", GLSL_CANVAS_INPUTS,
     .usage = {"// For WebGL 1. Any vertex shader that covers the picture serves.\n",
               "// For WebGL 2. Any vertex shader that covers the picture serves.\n"}},
    {"glslcanvas", "glslCanvas", 1, 1, .premultiplies = true, GLSL_CANVAS_INPUTS,
     .sampler_stem = "u_tex", .sampler_count = 16, .taken = "PLATFORM_WEBGL",
     .usage = {"// For glslCanvas.\n"}},
    {"shadertoy", "Shadertoy", 2, 2, .premultiplies = true, .is_closed = true,
     .inputs = {[LIMN_ROLE_RESOLUTION] = {"vec3", "iResolution", true},
                [LIMN_ROLE_TIME] = {"float", "iTime", true},
                [LIMN_ROLE_TIME_STEP] = {"float", "iTimeDelta", true},
                [LIMN_ROLE_FRAME] = {"int", "iFrame", true},
                [LIMN_ROLE_FRAME_RATE] = {"float", "iFrameRate", true},
                [LIMN_ROLE_MOUSE] = {"vec4", "iMouse", true},
                [LIMN_ROLE_DATE] = {"vec4", "iDate", true}},
     .sampler_stem = "iChannel", .sampler_count = 4, .texture_size = "vec2(textureSize($n, 0))",
     .pixel = "limn_fragCoord",
     .entry = "void mainImage(out vec4 limn_fragColor, in vec2 limn_fragCoord)",
     .output = "limn_fragColor",
     .preamble = "uniform vec3 iResolution, iChannelResolution[4];\n"
                 "uniform float iTime, iTimeDelta, iFrameRate, iChannelTime[4];\n"
                 "uniform int iFrame;\n"
                 "uniform vec4 iMouse, iDate;\n"
                 "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;\n"
                 "void mainImage(out vec4 color, in vec2 at);\n",
     .supplied = "iChannelResolution iChannelTime",
     .taken = "mainImage st_assert iSampleRate HW_PERFORMANCE iCh0 iCh1 iCh2 iCh3 "
              "shadertoy_out_color outColor",
     .usage = {NULL, "// For Shadertoy: paste it in place of all of a tab's text.\n"}},
    {"three", "three.js", 2, 2,
     .inputs = {[LIMN_ROLE_RESOLUTION] = {"vec2", "resolution", false},
                [LIMN_ROLE_TIME] = {"float", "time", false},
                [LIMN_ROLE_MOUSE] = {"vec2", "mousePosition", false}},
     .texture_size = "vec2(textureSize($n, 0))", .varying = "vUv", .pixel = "vUv * $s",
     .entry = "void main()", .output = "gl_FragColor",
     .preamble = "out vec4 pc_fragColor;\n"
                 "#define gl_FragColor pc_fragColor\n"
                 "uniform mat4 viewMatrix;\n"
                 "uniform vec3 cameraPosition;\n"
                 "uniform bool isOrthographic;\n",
     .supplied = "viewMatrix cameraPosition isOrthographic",
     .taken = "luminance linearToOutputTexel LinearTransferOETF sRGBTransferEOTF sRGBTransferOETF "
              "saturate toneMapping toneMappingExposure LinearToneMapping ReinhardToneMapping "
              "CineonToneMapping RRTAndODTFit ACESFilmicToneMapping agxDefaultContrastApprox "
              "AgXToneMapping NeutralToneMapping CustomToneMapping LINEAR_REC2020_TO_LINEAR_SRGB "
              "LINEAR_SRGB_TO_LINEAR_REC2020 TONE_MAPPING OPAQUE HIGH_PRECISION MEDIUM_PRECISION "
              "LOW_PRECISION SHADER_TYPE SHADER_NAME DOUBLE_SIDED FLIP_SIDED FLAT_SHADED DITHERING "
              "USE_FOG USE_COLOR USE_SHADOWMAP PREMULTIPLIED_ALPHA NUM_DIR_LIGHTS NUM_SPOT_LIGHTS "
              "NUM_POINT_LIGHTS NUM_HEMI_LIGHTS NUM_RECT_AREA_LIGHTS NUM_CLIPPING_PLANES "
              "texture2D texture2DProj textureCube texture2DLodEXT texture2DGradEXT",
     .usage = {NULL,
               "// For three.js: the fragmentShader of a ShaderMaterial, with this vertexShader.\n"
               "//     varying vec2 vUv;\n"
               "//     void main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * "
               "vec4(position, 1.0); }\n"}},
    {"p5", "p5.js", 1, 2, .lacks_extensions = true, .cuts_at_main = true, .premultiplies = true,
     .inputs = {[LIMN_ROLE_RESOLUTION] = {"vec2", "u_resolution", false}, P5_INPUTS},
     .usage = {P5_USAGE("1.00"), P5_USAGE("3.00")}},
    {"p5filter", "p5.js", 1, 2, .lacks_extensions = true, .cuts_at_main = true,
     .premultiplies = true,
     .inputs = {[LIMN_ROLE_TEXEL_SIZE] = {"vec2", "texelSize", true}, P5_INPUTS}, .canvas = "tex0",
     .varying = "vTexCoord", .pixel = "vec2(vTexCoord.x, 1.0 - vTexCoord.y) * $s",
     .taken = "canvasSize uModelViewMatrix uProjectionMatrix",
     .usage = {P5_FILTER_USAGE, P5_FILTER_USAGE}},
};

const lm_frag_host *lm_frag_host_named(const char *name, limn_error *error) {
    const lm_shader_host *named = lm_host_named(name ? name : hosts->name);
    for (size_t i = 0; named && i < LM_COUNT(hosts); i++)
        if (!strcmp(hosts[i].name, named->name)) return &hosts[i];
    lm_error_set(error, LIMN_ERROR_ARGUMENT,
                 "a .frag is written for glslcanvas, shadertoy, three, p5, p5filter or plain, and "
                 "not for '%.60s'; --input-host names the host that the input was written for",
                 name);
    return NULL;
}
