// The build compiles this to SPIR-V, keeping every function, and embeds it in liblimn.
#include <limn/paint.glsl>
#include <limn/parts.glsl>
#include <limn/shapes.glsl>
#include <limn/style.glsl>

int limnShadowSteps() { return LIMN_SHADOW_STEPS; }

void main() {}
