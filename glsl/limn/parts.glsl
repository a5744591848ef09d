// Parts to cut from a sheet. <limn/shapes.glsl> leaves them out, so that a shader which includes it
// may have a gear of its own.
#ifndef LIMN_PARTS
#define LIMN_PARTS

#include <limn/shapes/basic.glsl>

// How far the involute of a unit circle has gone around it, once this much string is unwound.
float limnInvolute(float unwound) { return unwound - atan(unwound); }

// The length of a tangent to a circle, from a point at `reach` from its centre.
float limnTangent(float reach, float radius) {
    return sqrt(max((reach - radius) * (reach + radius), 0.0));
}

vec2 limnPolar(float radius, float angle) { return radius * vec2(cos(angle), sin(angle)); }

// The distances to the nearest finger and the nearest notch of one edge of a panel, or 0 within
// them. p is how far the point lies along the edge from its nearer end, and how far into the panel.
vec2 limnFingers(vec2 p, float span, float thickness, float fingers) {
    float most = floor(0.5 * (span / max(1.5 * thickness, 1e-20) + 1.0));
    float count = max(min(floor(abs(fingers)), most), 1.0);
    float width = max(span / (2.0 * count - 1.0), 1e-20);
    // Fingers and notches take turns, and each is numbered from the end.
    vec2 first = fingers <= -1.0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 index = first + 2.0 * max(floor(0.5 * (p.x / width - first + 0.5)), 0.0);
    // The corner's square also belongs to the next edge, so no finger includes it.
    vec2 start = max(index * width, vec2(thickness, 0.0));
    vec2 along = max(max(start - p.x, p.x - (index + 1.0) * width), 0.0);
    float across = max(max(-p.y, p.y - thickness), 0.0);
    return sqrt(along * along + across * across) + (count > 1.0 ? vec2(0.0) : 1e30 * first);
}

// ---- Parts to cut ----

// An involute spur gear with a tooth on the x axis, from `<limn/parts.glsl>`. Its pitch circle is
// `module` times `teeth` across. Teeth reach one module beyond that, and 1.25 within. Two gears of
// one module and pressure angle mesh where their pitch circles touch, with `backlash` as the play
// along those circles. There are at least 6 teeth, and the angle is in radians, up to 30 degrees.
//
// Flanks are radial below the base circle, with no undercut. So a gear that is to mesh with any
// other needs 18 teeth at 20 degrees, 12 at 25, or 8 at 30. At 20 degrees, 13 teeth mesh with up to
// 16, 14 with 26, 15 with 45, and 16 with 101.
// Example: sdSpurGear(p, 0.09, 18, radians(20.0), 0.0)
float sdSpurGear(vec2 p, float module, int teeth, float pressure_angle, float backlash) {
    float count = max(float(teeth), 6.0), slope = tan(clamp(pressure_angle, 0.0, 0.52359878));
    // Radii in modules, and the string unwound at the flank's ends, in radii of the base circle.
    float pitch = 0.5 * count, base = pitch * inversesqrt(1.0 + slope * slope);
    float root = pitch - 1.25, tip = pitch + 1.0;
    float low = limnTangent(root, base) / base, high = limnTangent(tip, base) / base;
    // The flank leaves the base circle at this angle. Backlash stops where the tooth is pointed.
    float thinning = 0.5 * max(backlash, 0.0) / max(module, 1e-20);
    float start = max((1.57079633 - thinning) / count + limnInvolute(slope), limnInvolute(high));
    float root_angle = start - limnInvolute(low), tip_angle = start - limnInvolute(high);
    base = max(base * module, 1e-20);
    root *= module;
    tip *= module;

    vec2 q = limnHalfSector(p.yx, 6.28318531 / count).yx;
    float reach = length(p), angle = atan(q.y, max(q.x, 1e-30));
    float d = sdSegment(q, limnPolar(root, root_angle), limnPolar(max(root, base), root_angle));
    d = min(d, angle > root_angle ? abs(reach - root) : d);
    d = min(d, angle < tip_angle ? abs(reach - tip) : distance(q, limnPolar(tip, tip_angle)));
    // An involute's normals are the base circle's tangents, so the distance is a difference of two
    // lengths of string.
    float tangent = limnTangent(reach, base), unwound = start - angle + atan(tangent, base);
    float flank = tangent - base * unwound;
    if (reach > base && unwound > low && unwound < high) d = min(d, abs(flank));
    return limnBetweenCircles(flank < 0.0 && reach < tip || reach < root ? -d : d, p, root, tip);
}

// A panel of a finger-jointed box, from `<limn/parts.glsl>`. It fits within -half_size to
// half_size, and its notches are `thickness` deep. `fingers` is for the top, right, bottom and left
// edges. An edge with n has n fingers, one at each end, and mates with an edge of the same length
// with -n, which has notches there. 0 is flat. A count is lowered until fingers are 1.5 times as
// wide as the thickness. A corner's square is there unless one of its edges is negative.
// Example: sdFingerPanel(p, vec2(0.9, 0.65), 0.12, vec4(0.0, 3.0, -4.0, -3.0))
float sdFingerPanel(vec2 p, vec2 half_size, float thickness, vec4 fingers) {
    thickness = min(thickness, min(half_size.x, half_size.y));
    vec2 inset = half_size - abs(p), size = 2.0 * half_size;
    vec4 depth = half_size.yxyx - vec4(p.yx, -p.yx);
    vec2 edges = min(min(limnFingers(vec2(inset.x, depth.x), size.x, thickness, fingers.x),
                         limnFingers(vec2(inset.y, depth.y), size.y, thickness, fingers.y)),
                     min(limnFingers(vec2(inset.x, depth.z), size.x, thickness, fingers.z),
                         limnFingers(vec2(inset.y, depth.w), size.y, thickness, fingers.w)));
    // The squares of the four corners, clockwise from the top right.
    vec4 beyond = max(max(-depth, depth - thickness), 0.0);
    vec4 corners = sqrt(beyond * beyond + beyond.yzwx * beyond.yzwx) +
                   1e30 * step(min(fingers, fingers.yzwx), vec4(-1.0));
    float corner = min(min(corners.x, corners.y), min(corners.z, corners.w));
    // One of these is always 0.
    float to_material = min(min(edges.x, corner), length(max(thickness - inset, 0.0)));
    float to_air = min(edges.y, max(min(inset.x, inset.y), 0.0));
    return to_material - to_air;
}

#endif
