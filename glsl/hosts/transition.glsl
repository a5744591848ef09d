// What a gl-transition needs around it. It goes from one picture to the other in the first second.

uniform sampler2D from;
uniform sampler2D to;

float progress = clamp(u_time, 0.0, 1.0);
float ratio = u_resolution.x / u_resolution.y;

vec4 getFromColor(vec2 at) { return texture2D(from, at); }
vec4 getToColor(vec2 at) { return texture2D(to, at); }

vec4 transition(vec2 at);
void main() { gl_FragColor = transition(gl_FragCoord.xy / u_resolution); }
