// Two gears, and a plate that holds their axles at the distance where they mesh. Lengths are in
// millimetres. docs/cutting.md has the commands that cut them.
#include <limn/operations.glsl>
#include <limn/parts.glsl>

uniform float module = 2.0, backlash = 0.15;
uniform float pressure_angle = 20.0; // in degrees
uniform int pinion_teeth = 18, wheel_teeth = 30;
uniform float axle = 5.0; // its diameter
uniform float gap = 4.0;  // around each part on the page

float pitchRadius(int teeth) { return 0.5 * module * float(teeth); }
float tipRadius(int teeth) { return pitchRadius(teeth) + module; }
float axleDistance() { return pitchRadius(pinion_teeth) + pitchRadius(wheel_teeth); }

float gear(vec2 p, int teeth) {
    float d = sdSpurGear(p, module, teeth, radians(pressure_angle), backlash);
    return opSubtract(d, sdCircle(p, 0.5 * axle));
}

// The pinion's axle is at the origin, and the wheel's to its right.
float plate(vec2 p) {
    vec2 other = vec2(axleDistance(), 0.0);
    float holes = min(sdCircle(p, 0.5 * axle), sdCircle(p - other, 0.5 * axle));
    return opSubtract(sdSegment(p, vec2(0.0), other) - 2.0 * axle, holes);
}

float parts(vec2 p) {
    p -= gap;
    float small = tipRadius(pinion_teeth), large = tipRadius(wheel_teeth);
    float y = 4.0 * axle + gap + max(small, large);
    float pinion = gear(p - vec2(small, y), pinion_teeth);
    float wheel = gear(p - vec2(2.0 * small + gap + large, y), wheel_teeth);
    return min(min(pinion, wheel), plate(p - 2.0 * axle));
}
