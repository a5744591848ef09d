// A gilded shop sign: lettering, a plate that fits it, and bevels lit by the slope of the distance.
// Try -D 'NAME="Your Name"', or --frames 377 -o sign.mp4 to see the light move.
#include "stage.glsl"

#ifndef NAME
#define NAME "Marigold"
#endif
#define TITLE NAME, "Lobster Two:bold:italic", "center middle"

const vec3 GREEN = vec3(0.04, 0.25, 0.22), GOLD = vec3(0.93, 0.68, 0.25);
const vec3 RUST = vec3(0.66, 0.16, 0.12);

// The size of an em at which the title fills the sign, whatever the name.
float title_size() {
    vec4 bounds = textBounds(TITLE);
    return min(2.55 / (bounds.z - bounds.x), 0.85);
}

// Bends a line of text over the top of a circle.
vec2 arch(vec2 p, float radius) {
    p.y += radius;
    return vec2(radius * atan(p.x, p.y), length(p) - radius);
}

float title(vec2 p) {
    p = opRotate(p - vec2(0.0, 0.04), 0.05);
    return title_size() * sdText(p / title_size(), TITLE);
}

#define ABOVE "TEA ROOM & BAKERY", "Roboto:medium", "center middle spacing=0.24"
#define BELOW "SINCE 1926", "Roboto:bold", "center middle spacing=0.2"
const vec2 TAG = vec2(0.0, -0.62);

float heading(vec2 p) { return 0.125 * sdText(arch(p - vec2(0.0, 0.63), 2.9) / 0.125, ABOVE); }
float date(vec2 p) { return 0.09 * sdText((p - TAG) / 0.09, BELOW); }
float tag(vec2 p) { return 0.09 * sdBounds((p - TAG) / 0.09, textBounds(BELOW)) - 0.05; }

// A sprig on each side of the tag.
float sprigs(vec2 p) {
    vec2 q = opRotate(vec2(abs(p.x), p.y) - TAG - vec2(0.42, 0.0), 0.07) / 0.0105;
    return 0.0105 * sdPath(q, "M0 0C14 4 26 3 38 1S62 0 66 8C69 15 60 20 56 15C54 12 57 9 60 11"
                              "C62 13 60 15 58 14C61 18 67 14 64 8C60 2 48 3 38 4S14 5 0 0z"
                              "M6 2C14 2 24-2 28-8C18-9 10-4 6 2z"
                              "M22 3C26 10 34 14 42 13C38 6 30 3 22 3z");
}

float board(vec2 p) {
    return 0.01 * sdPath(100.0 * p, "M-162 30A20 20 0 0 1-143 52A290 290 0 0 0 143 52"
                                    "A20 20 0 0 1 162 30V-30A20 20 0 0 1 143-55"
                                    "A340 340 0 0 0-143-55A20 20 0 0 1-162-30z");
}

float border(vec2 p) { return opShell(board(p) + 0.02, 0.05); }
float gilding(vec2 p) { return opUnion(opUnion(title(p), sprigs(p)), border(p)); }

// The distance falls by the same slope from every edge, so it is the surface of a chiselled letter.
vec3 gold(vec2 p) {
    vec2 nudge = vec2(0.6 * pixel(), 0.0);
    vec2 slope = vec2(gilding(p + nudge.xy) - gilding(p - nudge.xy),
                      gilding(p + nudge.yx) - gilding(p - nudge.yx)) / (2.0 * nudge.x);
    vec2 lamp = vec2(-0.7 + 1.4 * sin(u_time), 1.5) - 0.45 * p;
    float lit = 0.5 + 0.5 * dot(slope, normalize(lamp));
    vec3 colour = mix(vec3(0.36, 0.17, 0.04), GOLD, gradientSpan(lit, -0.05, 0.6));
    return mix(colour, vec3(1.0, 0.96, 0.74), smoothstep(0.6, 1.05, lit));
}

vec3 wall(vec2 p) {
    vec3 colour = mix(vec3(0.62, 0.2, 0.15), vec3(0.25, 0.06, 0.08),
                      gradientRadial(p, vec2(-0.4, 0.8), 0.4, 2.8));
    float gap = abs(opRepeat(p, vec2(0.222, 0.0)).x);
    colour *= 1.0 - 0.45 * coverShadow(gap - 0.004, 0.006);
    return colour * (1.0 - 0.7 * coverShadow(board(p - vec2(0.03, -0.06)), 0.07));
}

void main() {
    vec2 p = position();
    vec3 paint = mix(1.35 * GREEN, 0.55 * GREEN, gradientRadial(p, vec2(-0.3, 0.4), 0.1, 1.9));
    paint = stroke(paint, 0.75 * GOLD, board(p) + 0.085, 0.006);
    paint = fill(paint, PAPER, heading(p));
    paint = fill(paint, RUST, tag(p));
    paint = stroke(paint, GOLD, tag(p), 0.008);
    paint = fill(paint, PAPER, date(p));

    // A sign painter's shade and keyline are offsets of the same letters.
    paint *= 1.0 - 0.6 * coverShadow(title(p - vec2(0.035, -0.05)) - 0.025, 0.035);
    float shade = 1.0;
    for (int i = 1; i <= 4; i++) shade = opUnion(shade, title(p - float(i) * vec2(0.005, -0.007)));
    paint = fill(paint, RUST, shade - 0.014);
    paint = fill(paint, 0.25 * GREEN, title(p) - 0.014);

    vec3 colour = fill(wall(p), paint, board(p));
    gl_FragColor = vec4(fill(colour, gold(p), gilding(p)), 1.0);
}
