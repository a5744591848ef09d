// What liblimn-glsl would put before the file GOLDEN, one of tests/render/golden.
#define gl_FragColor color
out vec4 color;

// Each call is given the next of the paths that no_glsl.c makes.
float limn_measure(const in vec2 p, const in int number) { return 0.0; }
#define sdPath(p, data, option) limn_measure(p, __COUNTER__)

#include GOLDEN
