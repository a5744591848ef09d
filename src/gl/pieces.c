// Drawing a pass piece by piece. Positions here count from the bottom left, as gl_FragCoord does.
#include "gl/pieces.h"

#include <stdlib.h>
#include <string.h>

// Every OpenGL 3 driver takes the first side. The second keeps an endless loop to a short wait.
// Both are even, so that each piece's quads are the picture's.
enum { PIECE_SIDE = 1024, COUNTED_PIECE_SIDE = 128 };

typedef struct box {
    int left, bottom, right, top;
} box;

static int smaller(int a, int b) { return a < b ? a : b; }
static int larger(int a, int b) { return a > b ? a : b; }

static void create_objects(lm_gl_target *target) {
    // One triangle that covers the viewport has no diagonal to cut quads in two.
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    GLuint framebuffer, array, buffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &target->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              target->renderbuffer);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glDisable(GL_DITHER);
}

static bool resize(lm_gl_target *target, int width, int height, limn_error *error) {
    if (!target->renderbuffer) create_objects(target);
    if (width == target->width && height == target->height) return true;
    uint32_t *pixels = malloc((size_t)width * (size_t)height * sizeof *pixels);
    if (!pixels) return lm_fail_memory(error);
    free(target->pixels);
    target->pixels = pixels;
    target->width = width;
    target->height = height;
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    return true;
}

// Draws `piece`, and reads the `wanted` part of it into the target's pixels.
static bool shade(lm_gl_target *target, box piece, box wanted, limn_error *error) {
    glViewport(0, 0, piece.right - piece.left, piece.top - piece.bottom);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(wanted.left - piece.left, wanted.bottom - piece.bottom, wanted.right - wanted.left,
                 wanted.top - wanted.bottom, GL_RGBA, GL_UNSIGNED_BYTE, target->pixels);
    GLenum code = glGetError();
    return code == GL_NO_ERROR ||
           lm_fail(error, LIMN_ERROR_DEVICE, "the OpenGL driver failed to draw (error %#x)", code);
}

static void copy_out(const lm_gl_target *target, box wanted, const lm_pass *pass) {
    size_t width = (size_t)(wanted.right - wanted.left);
    for (int y = wanted.bottom; y < wanted.top; y++) {
        ptrdiff_t row = pass->height - 1 - y - pass->region.y;
        memcpy(pass->pixels + row * pass->stride + (ptrdiff_t)(wanted.left - pass->region.x) * 4,
               target->pixels + (size_t)(y - wanted.bottom) * width, width * 4);
    }
}

// A pixel whose loop was stopped has a telltale colour. Drawing again asks for that loop's line.
static bool check_steps(lm_gl_target *target, const lm_gl_drawing *drawing, box piece, box wanted,
                        const lm_pass *pass, limn_error *error) {
    size_t count = (size_t)(wanted.right - wanted.left) * (size_t)(wanted.top - wanted.bottom);
    size_t i = 0;
    while (i < count && target->pixels[i] != LM_GL_STUCK) i++;
    if (i == count) return true;

    GLint report = glGetUniformLocation(drawing->linked, "limn_report");
    glUniform1i(report, GL_TRUE);
    bool shaded = shade(target, piece, wanted, error);
    glUniform1i(report, GL_FALSE);
    if (!shaded) return false;
    while (i < count && !target->pixels[i]) i++;
    if (i == count) return true;
    lm_place place = lm_source_map_find(&pass->program->source.map, target->pixels[i] & 0xffffff);
    if (target->pixels[i] >> 24 != 1)
        return lm_fail_at(error, LIMN_ERROR_STEPS, place,
                          "this loop took a pixel past the limit of %d steps",
                          drawing->limits.max_steps);
    return lm_fail_at(error, LIMN_ERROR_LIMIT, place,
                      "this loop took a pixel past this OpenGL driver's limit of %d steps; on the "
                      "CPU, --max-steps sets the limit",
                      drawing->limits.max_passes);
}

bool lm_gl_draw_pieces(lm_gl_target *target, const lm_gl_drawing *drawing, const lm_pass *pass,
                       limn_error *error) {
    limn_region region = pass->region;
    box asked = {region.x, pass->height - region.y - region.height, region.x + region.width,
                 pass->height - region.y};
    box whole = {asked.left & ~1, asked.bottom & ~1, (asked.right + 1) & ~1, (asked.top + 1) & ~1};
    int side = drawing->has_checked_loop ? COUNTED_PIECE_SIDE : PIECE_SIDE;
    if (!resize(target, smaller(side, whole.right - whole.left),
                smaller(side, whole.top - whole.bottom), error))
        return false;

    GLuint linked = drawing->linked;
    GLint origin = glGetUniformLocation(linked, "limn_origin");
    glUniform2f(glGetUniformLocation(linked, "limn_offset"), pass->offset_x, pass->offset_y);
    glUniform2f(glGetUniformLocation(linked, LM_SIZE_UNIFORM), (float)pass->width,
                (float)pass->height);

    // Most endless loops are so at every pixel, and one quad shows that at once.
    if (drawing->has_checked_loop) {
        box quad = {whole.left, whole.bottom, whole.left + 2, whole.bottom + 2};
        box pixel = {asked.left, asked.bottom, asked.left + 1, asked.bottom + 1};
        glUniform2f(origin, (float)quad.left, (float)quad.bottom);
        if (!shade(target, quad, pixel, error) ||
            !check_steps(target, drawing, quad, pixel, pass, error))
            return false;
    }

    double done = 0, area = (double)region.width * region.height;
    for (int y = whole.bottom; y < whole.top; y += side)
        for (int x = whole.left; x < whole.right; x += side) {
            box piece = {x, y, smaller(x + side, whole.right), smaller(y + side, whole.top)};
            box wanted = {larger(x, asked.left), larger(y, asked.bottom),
                          smaller(piece.right, asked.right), smaller(piece.top, asked.top)};
            glUniform2f(origin, (float)x, (float)y);
            if (!shade(target, piece, wanted, error)) return false;
            copy_out(target, wanted, pass);
            if (drawing->has_checked_loop &&
                !check_steps(target, drawing, piece, wanted, pass, error))
                return false;
            done += (double)(wanted.right - wanted.left) * (wanted.top - wanted.bottom);
            if (pass->progress && !pass->progress(pass->user, done / area))
                return lm_fail(error, LIMN_ERROR_CANCELLED, "cancelled");
        }
    return true;
}
