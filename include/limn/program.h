// Programs, and what can be done with one: drawing it, and asking about its field.
#ifndef LIMN_PROGRAM_H
#define LIMN_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIMN_API __attribute__((visibility("default")))

// The version of the library in use, such as "0.2.0".
LIMN_API const char *limn_version(void);

// Releases memory that limn hands over and that has no destroy function. It accepts NULL.
LIMN_API void limn_free(void *memory);

typedef struct limn_vec2 {
    float x, y;
} limn_vec2;

// A rectangle in a field's own coordinates, with y up.
typedef struct limn_bounds {
    float x0, y0, x1, y1;
} limn_bounds;

// ---- Errors -------------------------------------------------------------------------------------

typedef enum limn_status {
    LIMN_OK,
    LIMN_ERROR_ARGUMENT,    // a value that the caller passed
    LIMN_ERROR_SOURCE,      // a mistake in a shader
    LIMN_ERROR_UNSUPPORTED, // valid, but outside what limn does
    LIMN_ERROR_LIMIT,       // past a stated limit
    LIMN_ERROR_STEPS,       // loops ran past limn_engine_options.max_steps
    LIMN_ERROR_MEMORY,
    LIMN_ERROR_FILE,
    LIMN_ERROR_DEVICE,    // OpenGL is missing or failed
    LIMN_ERROR_EMPTY,     // a shape has no inside, and so no bounds
    LIMN_ERROR_ENDLESS,   // a shape goes on for ever
    LIMN_ERROR_CANCELLED, // a callback returned false
} limn_status;

typedef struct limn_error {
    limn_status status;
    // The line in a shader, or 0. With a line, the message reads "file:line: error: cause" and
    // then shows that line. Without one, it is the bare cause.
    int line;
    char message[2048];
} limn_error;

// ---- Programs and their parameters --------------------------------------------------------------

// A compiled picture. It never changes, so any number of threads may use it at once.
typedef struct limn_program limn_program;

LIMN_API void limn_program_destroy(limn_program *program);

// Whether it draws a field, which a limn_query can then ask about.
LIMN_API bool limn_program_has_field(const limn_program *program);
// Whether it has coordinates of its own, so that limn_frame.view applies. Otherwise its coordinates
// are the picture's gl_FragCoord pixels.
LIMN_API bool limn_program_has_view(const limn_program *program);

// How a bare field is drawn.
typedef enum limn_style {
    LIMN_STYLE_FILL,  // white on black, with an edge one pixel wide
    LIMN_STYLE_BANDS, // its values as bands, warm outside and cool inside
    LIMN_STYLE_MASK,  // hard white on black
    LIMN_STYLE_SLOPE, // its slope: grey where that is 1, blue where less and red where more
} limn_style;

typedef enum limn_parameter_type {
    LIMN_PARAMETER_FLOAT,
    LIMN_PARAMETER_INT,
    LIMN_PARAMETER_UINT,
    LIMN_PARAMETER_BOOL,
    LIMN_PARAMETER_TEXTURE,
} limn_parameter_type;

// What a parameter holds until it is set.
typedef enum limn_role {
    LIMN_ROLE_NONE,         // its initial value, or zero
    LIMN_ROLE_RESOLUTION,   // width, height, 1
    LIMN_ROLE_TIME,         // limn_frame.time
    LIMN_ROLE_TIME_STEP,    // 1 / limn_frame.rate
    LIMN_ROLE_FRAME,        // limn_frame.index
    LIMN_ROLE_FRAME_RATE,   // limn_frame.rate
    LIMN_ROLE_MOUSE,        // zero
    LIMN_ROLE_DATE,         // 2000, 0, 1, limn_frame.time: a clock that starts at midnight
    LIMN_ROLE_TEXTURE_SIZE, // width, height, 1 of a texture; of several in turn for an array
    LIMN_ROLE_TEXEL_SIZE,   // 1 / width, 1 / height
} limn_role;

// A named input of a program: a limn_parameter, or a shader's uniform. Each member of a struct is
// one, as in "lights[1].color".
typedef struct limn_parameter_info {
    const char *name;
    limn_parameter_type type;
    limn_role role;
    int rows, columns; // 3 and 1 for a vec3
    int length;        // of an array, or 0
    bool is_read;      // by the program's code
    bool has_initial_value;
} limn_parameter_info;

// A program's parameters, which live as long as it does. Returns NULL past the last one.
LIMN_API const limn_parameter_info *limn_program_parameter(const limn_program *program,
                                                           size_t index);

// How a pixel lies in memory. Its alpha is straight unless the name says otherwise.
typedef enum limn_format {
    LIMN_FORMAT_RGBA8,   // four bytes, in that order
    LIMN_FORMAT_RGBA16,  // uint16_t, in the processor's byte order
    LIMN_FORMAT_RGBA32F, // float, not clamped
    LIMN_FORMAT_BGRA8,
    LIMN_FORMAT_RGBA8_PREMULTIPLIED,
    LIMN_FORMAT_BGRA8_PREMULTIPLIED, // the ARGB32 of Cairo on a little-endian processor
    LIMN_FORMAT_A8,                  // one byte of alpha; the colour is black
} limn_format;

typedef enum limn_filter {
    LIMN_FILTER_LINEAR,
    LIMN_FILTER_NEAREST,
    LIMN_FILTER_MIPMAP
} limn_filter;
typedef enum limn_wrap { LIMN_WRAP_REPEAT, LIMN_WRAP_CLAMP, LIMN_WRAP_MIRROR } limn_wrap;

// A picture for a shader to sample. It never changes. Its bottom row is at coordinate 0.
typedef struct limn_texture limn_texture;

#define LIMN_MAX_TEXTURE_SIDE 16384

// Copies RGBA8 rows, top first and `stride` bytes apart. The stride may be negative, and must span
// a row.
LIMN_API limn_texture *limn_texture_create(const uint8_t *pixels, int width, int height,
                                           ptrdiff_t stride, limn_filter filter, limn_wrap wrap,
                                           limn_error *error);

// Puts the top row at coordinate 0, as WebGL does unless it is told to flip.
#define LIMN_TEXTURE_NO_FLIP 1u
// Decodes the colours from sRGB, so that the shader filters and sees linear light.
#define LIMN_TEXTURE_SRGB 2u

// Start from limn_default_texture_options.
typedef struct limn_texture_options {
    size_t struct_size; // as the caller was compiled
    limn_filter filter;
    limn_wrap wrap;
    uint64_t flags; // LIMN_TEXTURE_ bits
} limn_texture_options;

static inline limn_texture_options limn_default_texture_options(void) {
    limn_texture_options options = {sizeof(limn_texture_options), LIMN_FILTER_LINEAR,
                                    LIMN_WRAP_REPEAT, 0};
    return options;
}
LIMN_API void limn_init_texture_options(limn_texture_options *options, size_t size);

// As limn_texture_create, for rows of any format. `options` may be NULL. A texture takes 4 bytes
// for each texel if it is RGBA8 and not sRGB, and otherwise 16.
LIMN_API limn_texture *limn_texture_create_from(const void *pixels, limn_format format, int width,
                                                int height, ptrdiff_t stride,
                                                const limn_texture_options *options,
                                                limn_error *error);
LIMN_API limn_texture *limn_texture_load_png(const char *path, limn_filter filter, limn_wrap wrap,
                                             limn_error *error);
LIMN_API void limn_texture_destroy(limn_texture *texture);

// Values for one program's parameters. Threads may share them while nobody sets one.
typedef struct limn_values limn_values;

LIMN_API limn_values *limn_values_create(const limn_program *program, limn_error *error);
LIMN_API void limn_values_destroy(limn_values *values);

// Sets every number of a parameter, matrices by column, or of one element, as in "weights[2]".
LIMN_API bool limn_values_set(limn_values *values, const char *name, const double *numbers,
                              size_t count, limn_error *error);
LIMN_API bool limn_values_set_float(limn_values *values, const char *name, float number,
                                    limn_error *error);
// The values keep the texture alive for as long as they need it.
LIMN_API bool limn_values_set_texture(limn_values *values, const char *name,
                                      const limn_texture *texture, limn_error *error);

// ---- Frames: what a picture shows ---------------------------------------------------------------

#define LIMN_MAX_SIDE 1000000
#define LIMN_MAX_SAMPLES 16
#define LIMN_MAX_SHUTTER_SAMPLES 1024

// Pixels, counted from the picture's top left.
typedef struct limn_region {
    int x, y, width, height;
} limn_region;

// Start from limn_default_frame.
typedef struct limn_frame {
    size_t struct_size; // as the caller was compiled
    int width, height;
    limn_region region;        // the part to draw; all zero for the whole picture
    int samples;               // N for N x N samples in a pixel; 0 is 1
    int index;                 // the frame's number in a film
    double time;               // seconds
    double rate;               // frames a second; 0 is 60
    const limn_values *values; // or NULL
    // What to look at, widened about its centre to keep pixels square. All zero is -1..1 both ways,
    // or the picture's pixels after limn_scene_use_pixels.
    limn_bounds view;
    // Motion blur. The shutter opens at `time`, and stays open for this share of the time to the
    // next frame. The picture is the average of at least `shutter_samples` moments; 0 is 16.
    int shutter_samples;
    double shutter;
} limn_frame;

static inline limn_frame limn_default_frame(int width, int height) {
    limn_frame frame = {sizeof(limn_frame), width, height, {0, 0, 0, 0}, 1, 0, 0.0, 60.0, NULL,
                        {0, 0, 0, 0},       0,     0.0};
    return frame;
}
LIMN_API void limn_init_frame(limn_frame *frame, size_t size);

// ---- Engines: how it is computed ----------------------------------------------------------------

// Threads and scratch memory, kept from call to call. One thread uses an engine at a time.
typedef struct limn_engine limn_engine;

#define LIMN_MAX_THREADS 1024
#define LIMN_DEFAULT_MAX_STEPS 250000

// Gets the share of a call's work that is done, from 0 to 1, on the calling thread. Return false to
// cancel. It must not use the engine that is doing the work.
typedef bool limn_progress(void *user, double done);

// Never compile machine code while drawing, and so never ask the system for executable memory.
#define LIMN_ENGINE_NO_JIT 1u

// Start from limn_default_engine_options. `shows_cost` is the only member that changes the bytes of
// a picture.
typedef struct limn_engine_options {
    size_t struct_size; // as the caller was compiled
    int threads;        // 0 for one on each core
    bool no_prune;      // evaluate everything at every pixel
    // In place of the picture, the CPU colours each tile by how many operations a pixel takes after
    // pruning: black for none, then blue at 4, red at 32, yellow at 256 and white from 2048.
    bool shows_cost;
    const char *instruction_set; // "avx512", "avx2" or "baseline"; NULL for the best at hand
    uint64_t max_steps;          // loop steps for one pixel; 0 is LIMN_DEFAULT_MAX_STEPS
    limn_progress *progress;     // or NULL
    void *user;                  // passed to progress
    uint64_t flags;              // LIMN_ENGINE_ bits
} limn_engine_options;

static inline limn_engine_options limn_default_engine_options(void) {
    limn_engine_options options = {
        sizeof(limn_engine_options), 0, false, false, NULL, 0, NULL, NULL, 0};
    return options;
}
LIMN_API void limn_init_engine_options(limn_engine_options *options, size_t size);

// An engine that runs on the CPU. `options` may be NULL.
LIMN_API limn_engine *limn_engine_create(const limn_engine_options *options, limn_error *error);
LIMN_API void limn_engine_destroy(limn_engine *engine);

// Draws the frame's region as RGBA8 rows with straight alpha, top first and `stride` bytes apart.
LIMN_API bool limn_engine_render(limn_engine *engine, const limn_program *program,
                                 const limn_frame *frame, uint8_t *pixels, ptrdiff_t stride,
                                 limn_error *error);

// Draws over what the pixels hold, which a scene's blend modes then see. With one sample for each
// pixel and a byte for each channel, tiles that no paint layer reaches are neither read nor
// written. Only the CPU can do this.
#define LIMN_TARGET_OVER 1u

// Memory to draw in. Start from limn_default_target.
typedef struct limn_target {
    size_t struct_size; // as the caller was compiled
    limn_format format;
    void *pixels;     // the region's top left
    ptrdiff_t stride; // bytes from one row to the next one down
    uint64_t flags;   // LIMN_TARGET_ bits
} limn_target;

static inline limn_target limn_default_target(void *pixels, ptrdiff_t stride, limn_format format) {
    limn_target target = {sizeof(limn_target), format, pixels, stride, 0};
    return target;
}
LIMN_API void limn_init_target(limn_target *target, size_t size);

// As limn_engine_render, in any format.
LIMN_API bool limn_engine_draw(limn_engine *engine, const limn_program *program,
                               const limn_frame *frame, const limn_target *target,
                               limn_error *error);

// Finds the topmost paint layer with an id at a point, given in pixels from the frame's top left.
// `id` gets its id from limn_set_id, or else 0. A paint layer within `reach` pixels counts too, if
// no other is nearer, or if it lies on the nearer one as a button lies on a panel. Clips limit what
// is found, and colours do not.
LIMN_API bool limn_engine_pick(limn_engine *engine, const limn_program *program,
                               const limn_frame *frame, float x, float y, float reach, uint64_t *id,
                               limn_error *error);

// Takes the next `count` rows, tightly packed. To stop, it fills in `error` and returns false.
typedef bool limn_row_sink(void *user, const uint8_t *rows, int count, limn_error *error);

// Draws the frame's region band by band from the top, in memory that does not grow with its height.
LIMN_API bool limn_engine_stream(limn_engine *engine, const limn_program *program,
                                 const limn_frame *frame, limn_row_sink *sink, void *user,
                                 limn_error *error);

// The same, in any format. The rows are aligned for their type.
LIMN_API bool limn_engine_stream_as(limn_engine *engine, const limn_program *program,
                                    const limn_frame *frame, limn_format format,
                                    limn_row_sink *sink, void *user, limn_error *error);

// The file appears whole or not at all.
LIMN_API bool limn_engine_save_png(limn_engine *engine, const limn_program *program,
                                   const limn_frame *frame, const char *path, limn_error *error);

// The work that an engine has done so far. The counts are zero for OpenGL. With several threads
// they vary a little between runs, since each thread learns for itself where pruning pays.
typedef struct limn_stats {
    const char *device; // the instruction set, or OpenGL's renderer
    int threads;
    uint64_t operations;          // for each pixel before pruning, in the last program drawn
    uint64_t samples;             // pixels drawn, times the samples in each
    uint64_t filled_samples;      // of those, copied from one colour, row or column
    uint64_t point_operations;    // summed over the samples
    uint64_t interval_operations; // summed over the tiles
} limn_stats;

// Valid until the engine is next used.
LIMN_API const limn_stats *limn_engine_stats(const limn_engine *engine);

// The same as their limn_engine forms, on an engine that lasts for the call.
LIMN_API bool limn_render(const limn_program *program, const limn_frame *frame, uint8_t *pixels,
                          ptrdiff_t stride, limn_error *error);
LIMN_API bool limn_save_png(const limn_program *program, const limn_frame *frame, const char *path,
                            limn_error *error);

// ---- Queries: a field's values ------------------------------------------------------------------

// Scratch memory for asking about a program's field. It remembers which shapes matter where, so
// keep it from call to call. One thread uses a query at a time; each thread can have its own.
typedef struct limn_query limn_query;

// `frame` gives the time and the parameters' values, which are copied. It may be NULL.
LIMN_API limn_query *limn_query_create(const limn_program *program, const limn_frame *frame,
                                       limn_error *error);
LIMN_API void limn_query_destroy(limn_query *query);
LIMN_API bool limn_query_set_frame(limn_query *query, const limn_frame *frame, limn_error *error);
// The limit on loop steps for one point. It starts as 0, which is LIMN_DEFAULT_MAX_STEPS.
LIMN_API void limn_query_set_max_steps(limn_query *query, uint64_t max_steps);

// The field's value: negative inside. Booleans keep the sign right, but may understate a distance.
LIMN_API bool limn_query_distances(limn_query *query, const limn_vec2 *points, size_t count,
                                   float *distances, limn_error *error);
// A gradient points outward, and has length 1 where the field is a true distance. It is zero where
// there is no direction, as at a circle's centre. `distances` may be NULL.
LIMN_API bool limn_query_gradients(limn_query *query, const limn_vec2 *points, size_t count,
                                   float *distances, limn_vec2 *gradients, limn_error *error);
// The edge counts as inside.
LIMN_API bool limn_query_insides(limn_query *query, const limn_vec2 *points, size_t count,
                                 bool *insides, limn_error *error);

// The same for one point. A failure gives NaN or false; the forms above tell its cause.
LIMN_API float limn_query_distance(limn_query *query, float x, float y);
LIMN_API limn_vec2 limn_query_gradient(limn_query *query, float x, float y);
LIMN_API bool limn_query_inside(limn_query *query, float x, float y);

// A shape that reaches further than this from the origin counts as endless.
#define LIMN_MAX_EXTENT 1e6f

// A rectangle around the inside, with a margin of about a thousandth of its size.
LIMN_API bool limn_query_bounds(limn_query *query, limn_bounds *bounds, limn_error *error);
// Whether the last limn_query_bounds met NaN that may have hidden a part of the shape, or caused
// its failure. If so, `place`, which may be NULL, gets one such point.
LIMN_API bool limn_query_nan_place(const limn_query *query, limn_vec2 *place);

#ifdef __cplusplus
}
#endif

#endif
