// Building a scene: shapes, the operations on them, and paint.
//
// Coordinates have y up, and angles are in radians, anticlockwise. Each function that names a GLSL
// function in brackets is a call to that one, which docs/shapes.md describes with a picture.
//
// Nothing here reports an error on the spot. The first mistake, such as a NaN, a negative radius or
// a shape from another scene, sticks to the scene and comes out of limn_compile.
#ifndef LIMN_SCENE_H
#define LIMN_SCENE_H

#include <limn/program.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Scenes -------------------------------------------------------------------------------------

// Owns shapes, and a picture that starts out transparent. One thread uses a scene at a time.
typedef struct limn_scene limn_scene;

// A signed distance at each point of the plane, negative inside. This is a handle: it never
// changes, can be used any number of times, and lasts as long as its scene.
typedef struct limn_shape {
    limn_scene *scene;
    uint32_t id;
} limn_shape;

// Any other number at each point. The two types mix freely.
typedef limn_shape limn_number;

// Returns NULL when memory runs out. Every function accepts that, and limn_compile reports it.
LIMN_API limn_scene *limn_scene_create(void);
LIMN_API void limn_scene_destroy(limn_scene *scene);

// Empties the scene for the next frame, and keeps its memory. Its shapes and its mistake are gone.
// Programs that were compiled from it stay as they are.
LIMN_API void limn_scene_clear(limn_scene *scene);

// Makes y run down, as on a screen, so that angles are clockwise. A frame with no view then shows
// its own pixels, from 0,0 at the top left. Text and shapes that are given by sizes stay upright.
// Paths and shaders are not flipped. Call it before the first shape. limn_scene_clear keeps it.
LIMN_API void limn_scene_use_pixels(limn_scene *scene);

// The picture painted so far. The program needs nothing of the scene, which can go on growing.
LIMN_API limn_program *limn_compile(const limn_scene *scene, limn_error *error);
// One shape as a field: a limn_query can ask about it, and it draws itself in this style.
LIMN_API limn_program *limn_compile_shape(limn_shape shape, limn_style style, limn_error *error);

// ---- Combining shapes ---------------------------------------------------------------------------

LIMN_API limn_shape limn_union(limn_shape a, limn_shape b);     // [opUnion]
LIMN_API limn_shape limn_intersect(limn_shape a, limn_shape b); // [opIntersect]
LIMN_API limn_shape limn_subtract(limn_shape a, limn_shape b);  // [opSubtract] a without b
LIMN_API limn_shape limn_xor(limn_shape a, limn_shape b);       // [opXor]
// The union of no shapes is empty.
LIMN_API limn_shape limn_union_all(limn_scene *scene, const limn_shape *shapes, size_t count);

// [opSmoothUnion] Melts the shapes together where their distances differ by less than `reach`.
LIMN_API limn_shape limn_smooth_union(limn_shape a, limn_shape b, float reach);
// [opSmoothIntersect]
LIMN_API limn_shape limn_smooth_intersect(limn_shape a, limn_shape b, float reach);
// [opSmoothSubtract]
LIMN_API limn_shape limn_smooth_subtract(limn_shape a, limn_shape b, float reach);

// [opRoundUnion] Puts a fillet in each joint.
LIMN_API limn_shape limn_round_union(limn_shape a, limn_shape b, float radius);
// [opRoundIntersect]
LIMN_API limn_shape limn_round_intersect(limn_shape a, limn_shape b, float radius);
// [opRoundSubtract]
LIMN_API limn_shape limn_round_subtract(limn_shape a, limn_shape b, float radius);

// [opChamferUnion] Puts a straight bevel in each joint.
LIMN_API limn_shape limn_chamfer_union(limn_shape a, limn_shape b, float size);
// [opChamferIntersect]
LIMN_API limn_shape limn_chamfer_intersect(limn_shape a, limn_shape b, float size);
// [opChamferSubtract]
LIMN_API limn_shape limn_chamfer_subtract(limn_shape a, limn_shape b, float size);

// [opMorph] From `a`, at a share of 0, to `b`, at 1.
LIMN_API limn_shape limn_morph(limn_shape a, limn_shape b, float share);
// [opGroove] `a`, with a channel wherever the edge of `b` crosses its edge.
LIMN_API limn_shape limn_groove(limn_shape a, limn_shape b, float depth, float width);

// ---- Changing one shape -------------------------------------------------------------------------

// [opGrow] Moves the edge outward, or inward for a negative amount.
LIMN_API limn_shape limn_grow(limn_shape shape, float amount);
// [opShell] A band centred on the edge.
LIMN_API limn_shape limn_shell(limn_shape shape, float width);
// [opElongate] Cuts along both axes, and pulls the parts this far away on each side.
LIMN_API limn_shape limn_elongate(limn_shape shape, float x, float y);

// [opTranslate]
LIMN_API limn_shape limn_translate(limn_shape shape, float x, float y);
// [opRotate] About the origin.
LIMN_API limn_shape limn_rotate(limn_shape shape, float angle);
// [opScale] About the origin, by any factor but 0. Distances stay true.
LIMN_API limn_shape limn_scale(limn_shape shape, float factor);
// [opFlip] Turns the shape over the line through two points.
LIMN_API limn_shape limn_flip(limn_shape shape, float x0, float y0, float x1, float y1);
// [opMirror] Keeps the part to the right of that line, and adds its mirror image.
LIMN_API limn_shape limn_mirror(limn_shape shape, float x0, float y0, float x1, float y1);

// [OP_REPEAT] Copies without end. A spacing of 0 leaves that axis alone. The shape may reach one
// whole spacing from its origin.
LIMN_API limn_shape limn_repeat(limn_shape shape, float spacing_x, float spacing_y);
// [OP_REPEAT_GRID] A grid of copies, centred on the origin.
LIMN_API limn_shape limn_repeat_grid(limn_shape shape, float spacing_x, float spacing_y,
                                     int columns, int rows);
// [OP_REPEAT_POLAR] Copies around the origin of a shape that lies within one sector of the positive
// x axis.
LIMN_API limn_shape limn_repeat_polar(limn_shape shape, int count);

// ---- Parameters and arithmetic ------------------------------------------------------------------

// A number that limn_values_set changes from call to call, with no recompiling. The name is a C
// identifier of at most 63 characters. Asking for a name again gives the same parameter, and takes
// the same initial value. A shader's float uniform of that name is this parameter too.
LIMN_API limn_number limn_parameter(limn_scene *scene, const char *name, float initial);
// limn_frame.time, which is also the parameter "u_time".
LIMN_API limn_number limn_time(limn_scene *scene);

// The shape as if the function that made it had been given `value` for one of its float or int
// arguments, named as in these headers. The value is not checked, since it is not yet known.
//
//     limn_shape pulse = limn_with(limn_circle(scene, 0), "radius", limn_parameter(scene, "r", 1));
LIMN_API limn_shape limn_with(limn_shape shape, const char *argument, limn_number value);
// limn_translate by numbers that vary, such as parameters.
LIMN_API limn_shape limn_translate_by(limn_shape shape, limn_number x, limn_number y);

// Any formula in x and y is a shape, which can be moved, combined and painted like the others.
LIMN_API limn_number limn_x(limn_scene *scene);
LIMN_API limn_number limn_y(limn_scene *scene);
LIMN_API limn_number limn_constant(limn_scene *scene, float value);
LIMN_API limn_number limn_plus(limn_number a, limn_number b);
LIMN_API limn_number limn_minus(limn_number a, limn_number b);
LIMN_API limn_number limn_times(limn_number a, limn_number b);
LIMN_API limn_number limn_divide(limn_number a, limn_number b);
LIMN_API limn_number limn_mod(limn_number a, limn_number b); // with the sign of b
LIMN_API limn_number limn_min(limn_number a, limn_number b);
LIMN_API limn_number limn_max(limn_number a, limn_number b);
LIMN_API limn_number limn_hypot(limn_number a, limn_number b);
LIMN_API limn_number limn_atan2(limn_number y, limn_number x);
LIMN_API limn_number limn_negate(limn_number a); // of a shape: all that is outside it
LIMN_API limn_number limn_abs(limn_number a);
LIMN_API limn_number limn_floor(limn_number a);
LIMN_API limn_number limn_sqrt(limn_number a);
LIMN_API limn_number limn_sin(limn_number a);
LIMN_API limn_number limn_cos(limn_number a);
LIMN_API limn_number limn_exp2(limn_number a);
LIMN_API limn_number limn_log2(limn_number a);
// The shape as measured at another point, which bends or stretches it. It keeps the sign right.
LIMN_API limn_shape limn_warp(limn_shape shape, limn_number x, limn_number y);

// ---- Colours ------------------------------------------------------------------------------------

// Channels go from 0 to 1, with straight alpha. Where `varying` is set, it stands for all four.
typedef struct limn_color {
    float red, green, blue, alpha;
    limn_shape varying;
} limn_color;

LIMN_API limn_color limn_rgba(float red, float green, float blue, float alpha);
LIMN_API limn_color limn_rgb(float red, float green, float blue);
// An opaque colour from 0xRRGGBB.
LIMN_API limn_color limn_hex(uint32_t rgb);

// Transparency, and the colours of <limn/colors.glsl>.
#define LIMN_CLEAR limn_rgba(0, 0, 0, 0)
#define LIMN_BLACK limn_rgb(0, 0, 0)
#define LIMN_GRAY limn_rgb(0.5f, 0.5f, 0.5f)
#define LIMN_WHITE limn_rgb(1, 1, 1)
#define LIMN_RED limn_rgb(1, 0, 0)
#define LIMN_ORANGE limn_rgb(1, 0.5f, 0)
#define LIMN_YELLOW limn_rgb(1, 1, 0)
#define LIMN_LIME limn_rgb(0.5f, 1, 0)
#define LIMN_GREEN limn_rgb(0, 1, 0)
#define LIMN_SPRING limn_rgb(0, 1, 0.5f)
#define LIMN_CYAN limn_rgb(0, 1, 1)
#define LIMN_AZURE limn_rgb(0, 0.5f, 1)
#define LIMN_BLUE limn_rgb(0, 0, 1)
#define LIMN_PURPLE limn_rgb(0.5f, 0, 1)
#define LIMN_MAGENTA limn_rgb(1, 0, 1)
#define LIMN_ROSE limn_rgb(1, 0, 0.5f)

// [gradientLinear] `from` at the first point and `to` at the second.
LIMN_API limn_color limn_linear_gradient(limn_scene *scene, float x0, float y0, float x1, float y1,
                                         limn_color from, limn_color to);
// [gradientRadial] `from` on the inner circle about a point and `to` on the outer one.
LIMN_API limn_color limn_radial_gradient(limn_scene *scene, float x, float y, float inner_radius,
                                         float outer_radius, limn_color from, limn_color to);
// [gradientSpan] A share that goes from 0 where the value is `from` to 1 where it is `to`.
LIMN_API limn_number limn_span(limn_number value, float from, float to);
// [paintMix] `from` at a share of 0 and `to` at 1.
LIMN_API limn_color limn_mix(limn_color from, limn_color to, limn_number share);
// [paintOver] One colour laid on another. Start from LIMN_CLEAR to build a colour for limn_paint.
LIMN_API limn_color limn_over(limn_color under, limn_color ink, limn_number coverage);
// [paintBands] The picture of a field: warm outside and cool inside.
LIMN_API limn_color limn_bands(limn_shape shape, float spacing);
// A colour from four numbers, such as parameters.
LIMN_API limn_color limn_channels(limn_number red, limn_number green, limn_number blue,
                                  limn_number alpha);

// ---- Painting -----------------------------------------------------------------------------------

// Each of these adds a *paint layer* over what the scene's picture already holds.
LIMN_API void limn_background(limn_scene *scene, limn_color color); // everywhere, so it comes first
// [coverFill]
LIMN_API void limn_fill(limn_scene *scene, limn_shape shape, limn_color color);
// [coverStroke]
LIMN_API void limn_stroke(limn_scene *scene, limn_shape shape, float width, limn_color color);
// [paintOver] The general form: `coverage` says how much of each pixel to ink, from 0 to 1.
LIMN_API void limn_paint(limn_scene *scene, limn_number coverage, limn_color color);

// How a colour meets the one under it, as in CSS.
typedef enum limn_blend {
    LIMN_BLEND_NORMAL,
    LIMN_BLEND_ADD, // plus-lighter: colours and alphas add up, to white and to 1
    LIMN_BLEND_MULTIPLY,
    LIMN_BLEND_SCREEN,
} limn_blend;

// For the paint layers and groups that follow.
LIMN_API void limn_set_blend(limn_scene *scene, limn_blend blend);
// Sets what limn_engine_pick returns for the paint layers that follow. The id starts as 0, and
// picking ignores paint layers with that id.
LIMN_API void limn_set_id(limn_scene *scene, uint64_t id);

// Until the matching pop, paint layers show only inside this shape and the clips pushed before it.
LIMN_API void limn_push_clip(limn_scene *scene, limn_shape shape);
LIMN_API void limn_pop_clip(limn_scene *scene);

#define LIMN_MAX_GROUP_DEPTH 32

// The paint layers up to the matching pop form a picture of their own, which starts out transparent
// and with LIMN_BLEND_NORMAL. The pop lays it over the scene at an opacity from 0 to 1, with the
// blend that was set at the push.
LIMN_API void limn_push_group(limn_scene *scene);
LIMN_API void limn_pop_group(limn_scene *scene, float opacity);

// Coverages. Move and scale a shape before taking one, since they measure in the picture's pixels.
// [coverFill] The inside, with an edge one pixel wide.
LIMN_API limn_number limn_cover_fill(limn_shape shape);
// [coverStroke] A line centred on the edge. One that is 0.1 pixels wide covers 0.1.
LIMN_API limn_number limn_cover_stroke(limn_shape shape, float width);
// [coverShadow] The shape, blurred this far to each side of its edge.
LIMN_API limn_number limn_cover_shadow(limn_shape shape, float blur);
// [coverGlow] A halo that is gone at `reach`.
LIMN_API limn_number limn_cover_glow(limn_shape shape, float reach);
// [SOFT_SHADOW] The share of a round light at (x, y) that gets past the obstacles.
LIMN_API limn_number limn_cover_light(limn_shape obstacles, float x, float y, float radius);

#ifdef __cplusplus
}
#endif

#endif
