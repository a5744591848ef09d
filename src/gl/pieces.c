// Drawing a request piece by piece. Positions here count from the bottom left, as gl_FragCoord
// does.
#include "gl/pieces.h"

#include <stdlib.h>
#include <string.h>

// Every OpenGL 3 driver can draw PIECE_SIDE pixels on a side. A shader whose steps are counted gets
// smaller pieces, so that an endless loop is found soon. Both are even, so no 2x2 quad is split.
enum { PIECE_SIDE = 1024, COUNTED_PIECE_SIDE = 128 };

typedef struct box {
    int left, bottom, right, top;
} box;

// The arguments of lm_gl_draw_pieces.
typedef struct draw_call {
    lm_gl_target *target;
    const lm_gl_program *program;
    const lm_draw_request *request;
} draw_call;

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }

static void create_objects(void) {
    // One triangle that covers the viewport has no diagonal to cut quads in two.
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    GLuint framebuffer, array, buffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glDisable(GL_DITHER);
}

static bool reserve(const draw_call *call, int width, int height, limn_error *error) {
    lm_gl_target *target = call->target;
    if (!target->has_objects) create_objects();
    target->has_objects = true;
    size_t size =
        (size_t)width * (size_t)height * (call->request->plane_stride ? sizeof(float[4]) : 4);
    if (size <= target->size) return true;
    free(target->pixels);
    target->pixels = malloc(size);
    target->size = target->pixels ? size : 0;
    return target->pixels || lm_fail_memory(error);
}

static void bind_scratch(const draw_call *call, box piece) {
    bool is_float = call->request->plane_stride;
    lm_gl_scratch *scratch = &call->target->scratch[is_float];
    int width = piece.right - piece.left, height = piece.top - piece.bottom;
    if (!scratch->renderbuffer) glGenRenderbuffers(1, &scratch->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, scratch->renderbuffer);
    if (width > scratch->width || height > scratch->height) {
        scratch->width = larger(width, scratch->width);
        scratch->height = larger(height, scratch->height);
        glRenderbufferStorage(GL_RENDERBUFFER, is_float ? GL_RGBA32F : GL_RGBA8, scratch->width,
                              scratch->height);
    }
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              scratch->renderbuffer);
    glClear(GL_COLOR_BUFFER_BIT);
}

// Draws `piece`, and reads the `wanted` part of it into the target's pixels. Drawn into a buffer's
// own texture, it leaves discarded pixels as they are, and is there for the next pass to sample.
static bool shade(const draw_call *call, GLuint texture, box piece, box wanted, limn_error *error) {
    int x = texture ? 0 : piece.left, y = texture ? 0 : piece.bottom;
    if (texture)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    else
        bind_scratch(call, piece);
    glUniform2f(glGetUniformLocation(call->program->linked, "limn_origin"), (float)x, (float)y);
    glViewport(piece.left - x, piece.bottom - y, piece.right - piece.left,
               piece.top - piece.bottom);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(wanted.left - x, wanted.bottom - y, wanted.right - wanted.left,
                 wanted.top - wanted.bottom, GL_RGBA,
                 call->request->plane_stride ? GL_FLOAT : GL_UNSIGNED_BYTE, call->target->pixels);
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return lm_fail(error, LIMN_ERROR_DEVICE, "the OpenGL driver has run out of memory");
    return code == GL_NO_ERROR ||
           lm_fail(error, LIMN_ERROR_DEVICE, "the OpenGL driver failed to draw (error %#x)", code);
}

static void copy_out(const draw_call *call, box wanted) {
    const lm_draw_request *request = call->request;
    size_t width = (size_t)(wanted.right - wanted.left),
           channels = request->plane_stride ? LM_PLANES : 1;
    const lm_word *from = call->target->pixels;
    for (int y = wanted.bottom; y < wanted.top; y++, from += channels * width) {
        ptrdiff_t row = request->height - 1 - y - request->region.y;
        uint8_t *to = request->pixels + row * request->stride +
                      (ptrdiff_t)(wanted.left - request->region.x) * 4;
        if (!request->plane_stride) memcpy(to, from, width * 4);
        for (size_t plane = 0; request->plane_stride && plane < LM_PLANES;
             plane++, to += request->plane_stride)
            for (size_t x = 0; x < width; x++) memcpy(to + 4 * x, &from[LM_PLANES * x + plane], 4);
    }
}

// As RGBA8, with red in the low byte.
static uint32_t pixel_at(const draw_call *call, size_t index) {
    const lm_word *pixels = call->target->pixels;
    if (!call->request->plane_stride) return pixels[index].u;
    uint32_t bytes = 0;
    for (size_t i = 0; i < LM_PLANES; i++) {
        float value = pixels[LM_PLANES * index + i].f;
        if (value > 0 && value <= 1) bytes |= (uint32_t)(value * 255 + 0.5f) << 8 * i;
    }
    return bytes;
}

// A pixel whose loop was stopped has the colour LM_GL_STUCK. A second draw reports the line.
static bool check_steps(const draw_call *call, box piece, box wanted, limn_error *error) {
    const lm_gl_program *program = call->program;
    size_t count = (size_t)(wanted.right - wanted.left) * (size_t)(wanted.top - wanted.bottom);
    size_t i = 0;
    while (i < count && pixel_at(call, i) != LM_GL_STUCK) i++;
    if (i == count) return true;

    GLint report = glGetUniformLocation(program->linked, "limn_report");
    glUniform1i(report, GL_TRUE);
    bool shaded = shade(call, 0, piece, wanted, error);
    glUniform1i(report, GL_FALSE);
    if (!shaded) return false;
    while (i < count && !pixel_at(call, i)) i++;
    if (i == count) return true;
    lm_place place = lm_source_map_find(&call->request->program->source.map,
                                        pixel_at(call, i) & LM_GL_LINE_BITS);
    if (!(pixel_at(call, i) & LM_GL_PAST_ITERATIONS))
        return lm_fail_at(error, LIMN_ERROR_STEPS, place,
                          "this loop took a pixel past the limit of %d steps",
                          program->limits.max_steps);
    return lm_fail_at(error, LIMN_ERROR_LIMIT, place,
                      "this loop took a pixel past this OpenGL driver's limit of %d steps; on the "
                      "CPU, --max-steps sets the limit",
                      program->limits.max_iterations);
}

bool lm_gl_draw_pieces(lm_gl_target *target, const lm_gl_program *program,
                       const lm_draw_request *request, GLuint buffer, limn_error *error) {
    const draw_call call = {target, program, request};
    limn_region region = request->region;
    box asked = {region.x, request->height - region.y - region.height, region.x + region.width,
                 request->height - region.y};
    box whole = {asked.left & ~1, asked.bottom & ~1, (asked.right + 1) & ~1, (asked.top + 1) & ~1};
    int side = program->has_checked_loop ? COUNTED_PIECE_SIDE : PIECE_SIDE;
    if (!reserve(&call, smaller(side, whole.right - whole.left),
                 smaller(side, whole.top - whole.bottom), error))
        return false;

    GLuint linked = program->linked;
    glUniform2f(glGetUniformLocation(linked, "limn_offset"), request->offset_x, request->offset_y);
    glUniform2f(glGetUniformLocation(linked, LM_SIZE_UNIFORM), (float)request->width,
                (float)request->height);

    // Most endless loops are endless at every pixel, so drawing one quad first finds them quickly.
    if (program->has_checked_loop) {
        box quad = {whole.left, whole.bottom, whole.left + 2, whole.bottom + 2};
        box pixel = {asked.left, asked.bottom, asked.left + 1, asked.bottom + 1};
        if (!shade(&call, 0, quad, pixel, error) || !check_steps(&call, quad, pixel, error))
            return false;
    }

    double done = 0, area = (double)region.width * region.height;
    for (int y = whole.bottom; y < whole.top; y += side)
        for (int x = whole.left; x < whole.right; x += side) {
            box piece = {x, y, smaller(x + side, whole.right), smaller(y + side, whole.top)};
            box wanted = {larger(x, asked.left), larger(y, asked.bottom),
                          smaller(piece.right, asked.right), smaller(piece.top, asked.top)};
            if (!shade(&call, buffer, piece, wanted, error)) return false;
            copy_out(&call, wanted);
            if (program->has_checked_loop && !check_steps(&call, piece, wanted, error))
                return false;
            done += (double)(wanted.right - wanted.left) * (wanted.top - wanted.bottom);
            if (request->progress && !request->progress(request->user, done / area))
                return lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled");
        }
    return true;
}
