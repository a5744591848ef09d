// A luggage tag with an engraved name, which shrinks to fit. Lengths are in millimetres.
// docs/cutting.md has the commands that cut it.
#include <limn/operations.glsl>
#include <limn/shapes.glsl>

#ifndef NAME
#define NAME "Ada"
#endif
#define LABEL NAME, "Roboto:bold"

uniform float width = 70.0, height = 30.0;
uniform float hole = 5.0; // its diameter
uniform float rim = 4.0;  // between the hole and the end
uniform float gap = 4.0;  // from the page's corner

vec2 middle() { return gap + 0.5 * vec2(width, height); }

float plate(vec2 p) {
    p -= middle();
    float eye = sdCircle(p + vec2(0.5 * (width - hole) - rim, 0.0), 0.5 * hole);
    return opSubtract(sdRoundedBox(p, 0.5 * vec2(width, height), 6.0), eye);
}

float name(vec2 p) {
    vec4 ink = textBounds(LABEL);
    vec2 room = vec2(width - rim - hole, height) - 12.0, fit = room / (ink.zw - ink.xy);
    float em = min(fit.x, fit.y);
    p -= middle() + vec2(0.5 * (rim + hole), 0.0);
    return em * sdText(p / em + 0.5 * (ink.xy + ink.zw), LABEL);
}
