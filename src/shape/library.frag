// scripts/generate-spirv.py compiles this into library.inc, keeping every function.
#include <limn/paint.glsl>
#include <limn/parts.glsl>
#include <limn/shapes.glsl>
#include <limn/style.glsl>

int limnShadowSteps() { return LIMN_SHADOW_STEPS; }

// A layer's colour, and how much of it is laid on the pixel.
vec4 limnLayer(vec4 ink, float coverage) { return vec4(ink.rgb, clamp(ink.a * coverage, 0.0, 1.0)); }

// For picking: how far a pixel is from a coverage of which nothing more is known.
float limnHit(float coverage) { return coverage > 0.0 ? 0.0 : 1e30; }

// The blend modes of the W3C's "Compositing and Blending". eval/kernel/blend.h has them for tiles.
vec4 limnBlend(vec4 under, vec4 ink, float coverage, vec3 blended) {
    return paintOver(under, vec4(mix(ink.rgb, blended, under.a), ink.a), coverage);
}

// Its "plus-lighter", in which the alphas add up too.
vec4 limnBlendAdd(vec4 under, vec4 ink, float coverage) {
    float laid = clamp(ink.a * coverage, 0.0, 1.0), alpha = min(under.a + laid, 1.0);
    vec3 sum = (under.rgb * under.a + ink.rgb * laid) * (1.0 / max(alpha, 1e-20));
    return laid > 0.0 ? vec4(min(sum, max(under.rgb, 1.0)), alpha) : under;
}

vec4 limnBlendMultiply(vec4 under, vec4 ink, float coverage) {
    return limnBlend(under, ink, coverage, under.rgb * ink.rgb);
}

vec4 limnBlendScreen(vec4 under, vec4 ink, float coverage) {
    return limnBlend(under, ink, coverage, under.rgb + ink.rgb - under.rgb * ink.rgb);
}

void main() {}
