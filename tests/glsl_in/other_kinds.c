// Files that are not plain GLSL are named as what they are, and their adapters work.
#include "glsl_in/green.h"

#define ISF_HEADER "/*\n{ \"INPUTS\": [{ \"NAME\": \"level\", \"TYPE\": \"float\" }] }\n*/\n"
#define ISF_SHADER                                                            \
    ISF_HEADER MAIN("level + TIME == 0. && IMG_THIS_PIXEL(image).a == 1. && " \
                    "distance(isf_FragNormCoord * vec2(33, 17), gl_FragCoord.xy) < 1e-4")
#define TRANSITION                                                                                \
    "// Author: A\nvec4 transition (vec2 uv) {\n  return " VERDICT("progress == 0. && abs(ratio " \
                                                                   "* 17. - 33.) < 1e-4 && "      \
                                                                   "getFromColor(uv) == "         \
                                                                   "getToColor(uv)") ";\n}\n"

static void each_kind_is_named(void **state) {
    static const char *const cases[][3] = {
        {ISF_SHADER, "test.frag: ", "an ISF shader"},
        {TRANSITION, "test.frag:2:", "a gl-transition"},
        {"\n#pragma glslify: noise = require('glsl-noise/simplex/2d')\n" MAIN(
             "noise(vec2(0)) < 1."),
         "test.frag:2:", "npx glslify"},
        {"@fragment\nfn main() -> @location(0) vec4f { return vec4f(1); }", "test.frag:1:", "WGSL"},
        {"float4 main(float2 uv : TEXCOORD0) : SV_Target { return 1; }", "test.frag:1:", "HLSL"},
        {"Shader \"A\" { SubShader { Pass {\nCGPROGRAM\n#include \"UnityCG.cginc\"\nENDCG } } }",
         "test.frag:2:", "ShaderLab"},
        {"#include <metal_stdlib>\nusing namespace metal;", "test.frag:1:", "Metal"},
        {"shader_type canvas_item;\nvoid fragment() { COLOR.r = 1.0; }", "test.frag:1:", "Godot"},
        {"export const frag = /* glsl */ `\n#ifdef GL_ES\n`;", "test.frag:1:", "JavaScript"},
        {"<!DOCTYPE html>\n<html><script>", "test.frag:2:", "a web page"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_error(compile_text_error(cases[i][0]), LIMN_ERROR_UNSUPPORTED, cases[i][1],
                     cases[i][2]);
}

static void what_compiles_is_not_refused(void **state) {
    assert_green(ISF_HEADER "#pragma glslify: export(main)\n" MAIN("true"));
}

static void an_ordinary_mistake_keeps_its_message(void **state) {
    static const char *const texts[] = {
        "#define float4 vec4\n// As in HLSL's : SV_Target, and ISF's \"INPUTS\"\n" MAIN("gone"),
        "vec4 transition(vec2 uv) { return vec4(0); }\n\n" MAIN("gone"),
        "#pragma glslify: export(f)\n\n" MAIN("gone"),
        "#include <hosts/isf.glsl>\n/*{\"INPUTS\": []}*/\n" MAIN("gone"),
        "#include <hosts/transition.glsl>\n\nvec4 transition(vec2 uv) { return gone; }",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_error(compile_text_error(texts[i]), LIMN_ERROR_SOURCE,
                     "test.frag:3:", "'gone' is not declared");
}

static void the_adapters_make_them_run(void **state) {
    assert_green(
        "#include <hosts/isf.glsl>\nuniform float level; uniform sampler2D image;\n" ISF_SHADER);
    assert_green("#include <hosts/transition.glsl>\n" TRANSITION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_named),
        cmocka_unit_test(what_compiles_is_not_refused),
        cmocka_unit_test(an_ordinary_mistake_keeps_its_message),
        cmocka_unit_test(the_adapters_make_them_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
