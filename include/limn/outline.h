// Outlines: a field's edge as lines and arcs, for cutting, and the true distance to it.
#ifndef LIMN_OUTLINE_H
#define LIMN_OUTLINE_H

#include <limn/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Closed loops that do not cross, except in noise. The inside is on their left, with y up: outer
// loops run anticlockwise, and holes clockwise. It never changes, so threads may share it.
typedef struct limn_outline limn_outline;

// What an offset does at corners.
typedef enum limn_corners {
    LIMN_CORNERS_ROUND, // the true offset
    LIMN_CORNERS_SHARP, // extends the edges until they meet
    // Round, and each inner corner is first relieved, so that a round bit reaches all of it. With a
    // negative offset the shape is a hole or a pocket, so these are the shape's outer corners.
    LIMN_CORNERS_DOGBONE,
} limn_corners;

// Keeps only the outermost loops, as for the border of a sticker.
#define LIMN_TRACE_FILL_HOLES 1u
// Gives lines alone, which stay within the tolerance.
#define LIMN_TRACE_NO_ARCS 2u

// Start from limn_default_tracing. Lengths are in the outline's units.
typedef struct limn_tracing {
    size_t struct_size; // as the caller was compiled
    int threads;        // 0 for one on each core
    double level;       // the field's value on the outline
    // Scales the shape about the origin to this width, before the offset. With 0, the outline is in
    // the field's own units.
    double width;
    // How far the outline may stray from the edge. Nothing wider than this is lost, and gaps and
    // slivers under 0.7 of it vanish. 0 is a ten-thousandth of the shape's size.
    double tolerance;
    double offset;      // moves the outline outward by this true distance, or inward if negative
    uint64_t max_steps; // loop steps for one point; 0 is LIMN_DEFAULT_MAX_STEPS
    // In place of `width`: the shape's height, or the outline's units for each unit of the field.
    double height, scale;
    limn_corners corners;
    // A corner stays round if its sharp tip would be longer than this many times the offset. It
    // gets no dogbone if that would be longer than this many times the bit's radius. 0 is 4.
    double miter_limit;
    double bit;              // the diameter for LIMN_CORNERS_DOGBONE; 0 is twice the offset
    limn_engine *engine;     // lends its threads, in place of `threads` new ones; or NULL
    limn_progress *progress; // or NULL
    void *user;              // passed to progress
    uint64_t flags;          // LIMN_TRACE_ bits
} limn_tracing;

static inline limn_tracing limn_default_tracing(void) {
    limn_tracing tracing = {sizeof(limn_tracing), 0, 0, 0,    0,    0,    0, 0, 0,
                            LIMN_CORNERS_ROUND,   4, 0, NULL, NULL, NULL, 0};
    return tracing;
}
LIMN_API void limn_init_tracing(limn_tracing *tracing, size_t size);

// Traces a program's field, of which only the sign need be right. `frame` and `tracing` may be
// NULL. If the frame has a view, the shape is cut off along it. A field in gl_FragCoord pixels is
// cut off along the picture. Otherwise limn finds the bounds, or fails with LIMN_ERROR_ENDLESS. An
// empty shape fails with LIMN_ERROR_EMPTY. Both messages name a NaN that may be the cause.
// A field that is only a path, at level 0 and within the view, keeps that path's lines and arcs
// however thin its parts are, except in parts that touch or have a gap under the tolerance.
LIMN_API limn_outline *limn_trace(const limn_program *program, const limn_frame *frame,
                                  const limn_tracing *tracing, limn_error *error);
LIMN_API void limn_outline_destroy(limn_outline *outline);

// NaN counts as outside. This tells whether the field was NaN along the outline or over an area
// near it, so that a part of the shape may be missing. If so, `place`, which may be NULL, gets one
// such point, in the field's coordinates whatever the width and the offset.
LIMN_API bool limn_outline_nan_place(const limn_outline *outline, limn_vec2 *place);

// A vertex of a loop, and the piece from it to the next. `bulge` is as in DXF: 0 for a line, and
// for an arc the tangent of a quarter of its angle, positive if it turns anticlockwise.
typedef struct limn_vertex {
    double x, y, bulge;
} limn_vertex;

// A loop's vertices, which live as long as the outline. Returns NULL past the last loop.
LIMN_API const limn_vertex *limn_outline_loop(const limn_outline *outline, size_t index,
                                              size_t *count);

// Gives each loop the index of the innermost loop around it, or SIZE_MAX. So a hole gets its part.
LIMN_API bool limn_outline_parents(const limn_outline *outline, size_t *parents, limn_error *error);

// A copy in which each arc is replaced by lines, which stray from it by less than the tolerance.
LIMN_API limn_outline *limn_outline_flatten(const limn_outline *outline, limn_error *error);

typedef struct limn_measures {
    size_t loops, lines, arcs;
    double area, length;
    double centroid_x, centroid_y;
    double x0, y0, x1, y1; // the bounds
    double scale;          // the outline's units for each unit of the field
    double tolerance;      // that it was traced to
    size_t parts, holes;   // the outer loops, and the others
} limn_measures;

// They live as long as the outline.
LIMN_API const limn_measures *limn_outline_measures(const limn_outline *outline);

typedef struct limn_nearest {
    double distance;           // negative inside
    double x, y;               // the nearest point of the outline
    double normal_x, normal_y; // the unit vector along which the distance grows
} limn_nearest;

// All NaN for a point that is not finite.
LIMN_API limn_nearest limn_outline_nearest(const limn_outline *outline, double x, double y);

// The outline's true distance as a shape, in the precision of floats. The scene needs nothing more
// of the outline.
LIMN_API limn_shape limn_outline_shape(limn_scene *scene, const limn_outline *outline);

// Start from limn_default_exact_options.
typedef struct limn_exact_options {
    size_t struct_size; // as the caller was compiled
    int threads;        // 0 for one on each core
    double level;       // the field's value on the edge
    // In pixels. Only distances up to this need be true, so less is traced outside the picture.
    // Larger ones stay larger than it. With 0, every distance that the result can show is true.
    double reach;
    limn_engine *engine;     // lends its threads, in place of `threads` new ones; or NULL
    limn_progress *progress; // or NULL
    void *user;              // passed to progress
    uint64_t max_steps;      // loop steps for one point; 0 is LIMN_DEFAULT_MAX_STEPS
} limn_exact_options;

static inline limn_exact_options limn_default_exact_options(void) {
    limn_exact_options options = {sizeof(limn_exact_options), 0, 0, 0, NULL, NULL, NULL, 0};
    return options;
}
LIMN_API void limn_init_exact_options(limn_exact_options *options, size_t size);

// An outline, in the field's units, whose distance is the shape's true one all over the frame's
// picture. Unlike limn_trace, it suits the tolerance to the pixels, follows cusps to their tips,
// and cuts the shape off only where that cannot show, so the shape may be endless. `options` may be
// NULL. It fails with LIMN_ERROR_EMPTY if no part of the shape is within reach.
LIMN_API limn_outline *limn_trace_exact(const limn_program *program, const limn_frame *frame,
                                        const limn_exact_options *options, limn_error *error);

// A program whose field is that distance, drawn in a style. With no part within reach, every point
// is outside.
LIMN_API limn_program *limn_compile_exact(const limn_program *program, const limn_frame *frame,
                                          limn_style style, const limn_exact_options *options,
                                          limn_error *error);

// The frame in which to bake or draw the result of those two. Pass what you passed to them.
static inline limn_frame limn_exact_frame(const limn_program *program, limn_frame frame) {
    limn_bounds pixels = {0, 0, (float)frame.width, (float)frame.height};
    if (!limn_program_has_view(program)) frame.view = pixels;
    frame.values = NULL;
    return frame;
}

typedef enum limn_bake_format {
    LIMN_BAKE_PNG8,  // grey: 0.5 is the edge, and inside is brighter
    LIMN_BAKE_PNG16, // likewise
    LIMN_BAKE_PFM,   // the distances themselves, as floats
    LIMN_BAKE_ALPHA, // white, with the values of LIMN_BAKE_PNG8 in alpha
    LIMN_BAKE_MSDF,  // the median of red, green and blue is such a value, and keeps corners sharp
    LIMN_BAKE_MTSDF, // likewise, with the true distance in alpha
} limn_bake_format;

// Start from limn_default_baking.
typedef struct limn_baking {
    size_t struct_size;      // as the caller was compiled
    limn_bake_format format; // of a file, or of pixels
    double range;            // of a PNG: the distance in pixels from black to white; 0 is 8
    int threads;             // 0 for one on each core
    limn_progress *progress; // or NULL
    void *user;              // passed to progress
    limn_engine *engine;     // lends its threads, in place of `threads` new ones; or NULL
} limn_baking;

static inline limn_baking limn_default_baking(void) {
    limn_baking baking = {sizeof(limn_baking), LIMN_BAKE_PNG8, 8, 0, NULL, NULL, NULL};
    return baking;
}
LIMN_API void limn_init_baking(limn_baking *baking, size_t size);

// Bakes the true distance, negative inside and in the outline's units, at the centres of the pixels
// of the frame's region. The frame's view is in the outline's units too: for an outline in the
// pixels of a W x H picture it is 0, 0, W, H. Rows are top first and `stride` bytes apart. `baking`
// may be NULL.
LIMN_API bool limn_outline_bake(const limn_outline *outline, const limn_frame *frame,
                                const limn_baking *baking, float *distances, ptrdiff_t stride,
                                limn_error *error);

// The same as RGBA8 pixels in the baking's format, which is neither LIMN_BAKE_PNG16 nor
// LIMN_BAKE_PFM. It works on the whole frame, which is at most LIMN_MAX_ATLAS_SIDE on a side, and
// on one thread.
LIMN_API bool limn_outline_bake_pixels(const limn_outline *outline, const limn_frame *frame,
                                       const limn_baking *baking, uint8_t *pixels, ptrdiff_t stride,
                                       limn_error *error);

// The same into a file, which appears whole or not at all. For the first three formats, the memory
// does not grow with its height.
LIMN_API bool limn_outline_save_bake(const limn_outline *outline, const limn_frame *frame,
                                     const limn_baking *baking, const char *path,
                                     limn_error *error);

typedef enum limn_unit { LIMN_UNIT_NONE, LIMN_UNIT_MM, LIMN_UNIT_INCH } limn_unit;

// `unit` is what one of the outline's units is in the file. Each file appears whole or not at all.
// The loops come in the order for cutting them. <limn/sheet.h> has layers and pages.
LIMN_API bool limn_outline_save_svg(const limn_outline *outline, limn_unit unit, const char *path,
                                    limn_error *error);
LIMN_API bool limn_outline_save_dxf(const limn_outline *outline, limn_unit unit, const char *path,
                                    limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
