// Light that bounces. Each pixel sends a few rays in each frame, and a buffer averages what they
// find. A ray that meets a wall takes the light that the buffer has gathered there, so each frame
// adds one more bounce. It needs some frames to settle:
//
//     limn render bounce.frag --size 960x540 --first-frame 150
#include "stage.glsl"

uniform sampler2D u_doubleBuffer0; // the light so far; in alpha, the number of frames

const int RAYS = 3;
const float TAU = 6.2831853, GOLDEN = 0.618034, TOUCH = 0.002;
const vec2 WARM = vec2(-1.22, 0.42), COOL = vec2(1.4, -0.6);

float lamps(vec2 p) { return opUnion(sdCircle(p - WARM, 0.1), sdCircle(p - COOL, 0.075)); }

float glass(vec2 p) {
    return opUnion(sdCircle(p - vec2(-0.14, 0.04), 0.27), sdCircle(p - vec2(0.98, 0.2), 0.15));
}

float shade(vec2 p) { return sdArc(opRotate(p - WARM, 1.12), bearing(2.0), 0.3, 0.035); }

float coral(vec2 p) { return sdSegment(p, vec2(-1.05, -0.42), vec2(-0.3, -0.66)) - 0.07; }

float teal(vec2 p) { return sdRoundedBox(opRotate(p - vec2(0.42, 0.6), 0.6), vec2(0.13), 0.04); }

float room(vec2 p) { return -sdRoundedBox(p, vec2(1.74, 0.965), 0.12); }

float walls(vec2 p) { return min(min(room(p), shade(p)), min(coral(p), teal(p))); }

float scene(vec2 p) { return min(min(walls(p), lamps(p)), abs(glass(p))); }

// The share of light that the nearest wall gives back.
vec3 albedo(vec2 p) {
    float d = walls(p);
    if (d == coral(p)) return CORAL * CORAL * CORAL;
    return d == teal(p) ? TEAL * TEAL * 1.5 : vec3(0.3, 0.26, 0.36);
}

#define NORMAL(field, p) \
    normalize(vec2(field(p + vec2(1e-3, 0.0)), field(p + vec2(0.0, 1e-3))) - field(p) + 1e-12)

vec4 gathered(vec2 p) { return texture2D(u_doubleBuffer0, 0.5 + p / pixel() / u_resolution); }

#ifdef DOUBLE_BUFFER_0

vec2 march(vec2 p, vec2 way) {
    for (int i = 0; i < 48; i++) {
        float d = scene(p);
        if (d < TOUCH) break;
        p += d * way;
    }
    return p;
}

// The light that comes to p from one direction, through any glass on the way.
vec3 follow(vec2 p, vec2 way) {
    for (int i = 0; i < 5; i++) {
        p = march(p, way);
        if (abs(glass(p)) >= TOUCH) break;
        vec2 normal = NORMAL(glass, p);
        float side = dot(normal, way) < 0.0 ? 1.0 : -1.0;
        vec2 bent = refract(way, side * normal, side > 0.0 ? 1.0 / 1.5 : 1.5);
        way = bent == vec2(0.0) ? reflect(way, normal) : bent;
        p += normal * (2.0 * TOUCH * sign(dot(normal, way)) - glass(p));
    }
    if (lamps(p) < TOUCH) return p.x < 0.0 ? vec3(15.0, 6.5, 2.0) : vec3(0.7, 3.2, 8.5);
    if (glass(p) < 3.0 * TOUCH) return vec3(0.0); // the ray is trapped
    return albedo(p) * gathered(p - NORMAL(walls, p) * (walls(p) + 1.5 * pixel())).rgb;
}

void main() {
    vec2 p = position();
    vec4 before = gathered(p);

    // A pixel in a wall looks out from the nearest point of its face, by Lambert's law.
    float d = walls(p);
    vec2 normal = NORMAL(walls, p);
    p += normal * max(2.0 * TOUCH - d, 0.0);

    // Steps of the golden ratio spread the rays evenly, and neighbours fill each other's gaps.
    vec2 cell = mod(floor(gl_FragCoord.xy), 3.0);
    float start = before.a * GOLDEN + (cell.x + 3.0 * cell.y) / 9.0;
    vec3 light = vec3(0.0);
    for (int i = 0; i < RAYS; i++) {
        float share = (fract(start) + float(i)) / float(RAYS);
        vec2 way = d > 0.0 ? bearing(TAU * share) : opRotate(normal, asin(2.0 * share - 1.0));
        light += follow(p, way) / float(RAYS);
    }

    // Later frames count for more, since they hold more bounces.
    gl_FragColor = vec4(mix(before.rgb, light, 2.0 / (before.a + 2.0)), before.a + 1.0);
}

#else

vec3 smoothed(vec2 p) {
    vec3 sum = vec3(0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) sum += gathered(p + vec2(x, y) * pixel()).rgb;
    return sum / 9.0;
}

// Light rolls off toward white, as it does on film.
vec3 develop(vec3 light) { return pow(1.0 - exp(-light), vec3(0.75)); }

void main() {
    vec2 p = position(), normal = NORMAL(walls, p);
    float d = walls(p), margin = 2.5 * pixel();
    vec3 air = smoothed(p + normal * max(margin - d, 0.0));
    vec3 face = albedo(p) * smoothed(p - normal * max(margin + d, 0.0));

    vec3 colour = develop(air);
    colour = stroke(colour, develop(2.5 * air), glass(p), 0.006);
    colour = fill(colour, develop(0.16 * albedo(p) + 2.5 * face * exp(d / 0.012)), d);
    gl_FragColor = vec4(fill(colour, vec3(1.0), lamps(p)), 1.0);
}

#endif
