// Streaming an engine's bands into the PNG writer.
#include "format/png_picture.h"

#include "format/png_writer.h"
#include "render/device.h"

typedef struct picture {
    const limn_frame *frame;
    lm_png_options options;
    lm_output_file *file;
    lm_pool *pool;
    lm_png_writer *writer;
} picture;

static bool start_writer(picture *png, limn_error *error) {
    const limn_frame *frame = png->frame;
    bool is_whole = frame->region.width == 0;
    png->writer =
        lm_png_writer_create(png->file, is_whole ? frame->width : frame->region.width,
                             is_whole ? frame->height : frame->region.height,
                             png->options.is_deep ? LM_PNG_RGBA16 : LM_PNG_RGBA8, png->pool, error);
    return png->writer &&
           (png->options.dpi == 0 || lm_png_write_dpi(png->writer, png->options.dpi, error));
}

// The writer starts with the first band, by when the engine has found the frame valid.
static bool take_band(void *user, const uint8_t *rows, int count, limn_error *error) {
    picture *png = user;
    return (png->writer || start_writer(png, error)) &&
           lm_png_write_rows(png->writer, rows, count, error);
}

bool lm_png_write_picture(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                          lm_png_options options, lm_output_file *file, limn_error *error) {
    picture png = {frame, options, file, lm_engine_pool(engine), NULL};
    limn_format format = options.is_deep ? LIMN_FORMAT_RGBA16 : LIMN_FORMAT_RGBA8;
    bool ok = limn_engine_stream_as(engine, program, frame, format, take_band, &png, error);
    lm_png_writer_destroy(png.writer);
    return ok;
}

bool limn_engine_save_png(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                          const char *path, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) &&
              lm_png_write_picture(engine, program, frame, (lm_png_options){0}, &file, error);
    return lm_output_finish(&file, ok, error);
}

bool limn_save_png(const limn_program *program, const limn_frame *frame, const char *path,
                   limn_error *error) {
    limn_engine *engine = limn_engine_create(NULL, error);
    bool ok = engine && limn_engine_save_png(engine, program, frame, path, error);
    limn_engine_destroy(engine);
    return ok;
}
