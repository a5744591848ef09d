// An atlas's texture as a PNG.
#include "format/atlas_files.h"
#include "format/png_writer.h"
#include "render/device.h"

bool lm_write_atlas_png(const limn_atlas *atlas, lm_output_file *file, limn_error *error) {
    if (!lm_atlas_check_baked(atlas, error)) return false;
    const limn_atlas_texture *t = &atlas->texture;
    lm_png_writer *png = lm_png_writer_create(file, t->width, t->height, LM_PNG_RGBA8,
                                              lm_engine_pool(atlas->options.engine), error);
    bool ok = png && lm_png_write_rows(png, t->pixels, t->height, error);
    lm_png_writer_destroy(png);
    return ok;
}

bool limn_atlas_save_png(const limn_atlas *atlas, const char *path, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) && lm_write_atlas_png(atlas, &file, error);
    return lm_output_finish(&file, ok, error);
}
