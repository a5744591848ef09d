// The functions that hosts put before a shader. It gets those that it calls and does not define.
#include "glsl_in/hosts.h"

#define TO_SRGB                                                                       \
    "(vec4 c) {\n"                                                                    \
    "    vec3 curve = 1.055 * pow(max(c.rgb, 0.0031308), vec3(1.0 / 2.4)) - 0.055;\n" \
    "    return vec4(mix(12.92 * c.rgb, curve, step(0.0031308, c.rgb)), c.a);\n}"
#define FROM_SRGB                                                               \
    "(vec4 c) {\n"                                                              \
    "    vec3 curve = pow((max(c.rgb, 0.04045) + 0.055) / 1.055, vec3(2.4));\n" \
    "    return vec4(mix(c.rgb / 12.92, curve, step(0.04045, c.rgb)), c.a);\n}"
#define DEPTH(formula) "(float z, float near, float far) { return " formula "; }"

// None calls another. three.js has renamed its transfer functions twice.
static const struct {
    const char *type, *name, *rest;
} three_functions[] = {
    // Before every ShaderMaterial
    {"float", "luminance", "(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }"},
    {"vec4", "linearToOutputTexel", TO_SRGB},
    {"vec4", "sRGBTransferOETF", TO_SRGB},
    {"vec4", "LinearTosRGB", TO_SRGB},
    {"vec4", "sRGBTransferEOTF", FROM_SRGB},
    {"vec4", "sRGBToLinear", FROM_SRGB},
    {"vec4", "LinearTransferOETF", "(vec4 c) { return c; }"},
    {"vec4", "LinearToLinear", "(vec4 c) { return c; }"},
    // <common>, beside what glsl/three/common.glsl has
    {"vec2", "equirectUv",
     "(vec3 d) {\n"
     "    return vec2(0.5 * atan(d.z, d.x), asin(clamp(d.y, -1.0, 1.0))) / 3.14159265 + 0.5;\n}"},
    // <packing>
    {"vec3", "packNormalToRGB", "(vec3 n) { return 0.5 + 0.5 * normalize(n); }"},
    {"vec3", "unpackRGBToNormal", "(vec3 c) { return c + c - 1.0; }"},
    {"float", "unpackRGBAToDepth",
     "(vec4 c) { return (255.0 * (c.r + (c.g + c.b / 256.0) / 256.0) + c.a / 65536.0) / 256.0; }"},
    {"float", "viewZToOrthographicDepth", DEPTH("(-z - near) / (far - near)")},
    {"float", "orthographicDepthToViewZ", DEPTH("-mix(near, far, z)")},
    {"float", "viewZToPerspectiveDepth", DEPTH("(1.0 + near / z) * far / (far - near)")},
    {"float", "perspectiveDepthToViewZ", DEPTH("-near * far / mix(far, near, z)")},
};

// A failure paints the pixel red, or for the numbers 1, 2 and any other, green, blue and yellow.
// Where several fail, the colour that comes later in that list wins.
static const char assertions[] =
    "float limn_failure = 0.0;\n"
    "void st_assert(bool holds, int number) {\n"
    "    float rank = number >= 0 && number < 3 ? float(number + 1) : 4.0;\n"
    "    if (!holds) limn_failure = max(limn_failure, rank);\n"
    "}\n"
    "void st_assert(bool holds) { st_assert(holds, 0); }\n"
    "vec3 " LM_ASSERTED_FUNCTION "(vec3 color) {\n"
    "    if (limn_failure == 4.0) return vec3(1.0, 1.0, 0.0);\n"
    "    return limn_failure == 0.0 ? color : vec3(equal(vec3(limn_failure), vec3(1, 2, 3)));\n"
    "}\n";

bool lm_hosts_has_assertions(const lm_declarations *all) { return lm_relies_on(all, "st_assert"); }

void lm_hosts_define_functions(const lm_declarations *all, lm_listing *listing) {
    if (lm_hosts_has_assertions(all)) lm_listing_print(listing, "%s", assertions);
    // three.js has it before a shader whenever the renderer maps tones.
    if (lm_relies_on(all, "saturate"))
        lm_listing_print(listing, "#define saturate(x) clamp(x, 0.0, 1.0)\n");
    for (size_t i = 0; i < LM_COUNT(three_functions); i++)
        if (lm_relies_on(all, three_functions[i].name))
            lm_listing_print(listing, "%s %s%s\n", three_functions[i].type, three_functions[i].name,
                             three_functions[i].rest);
}
