// Checking how a picture is to be saved, and handing it to its format's writer.
#include "import/picture/save.h"

#include "base/array.h"
#include "base/sized.h"
#include "format/png_picture.h"
#include "import/artwork.h"
#include "render/frame.h"

#include <strings.h>

enum { DEFAULT_QUALITY = 90 };

static bool write_png(const lm_picture_job *job, limn_error *error) {
    lm_png_options options = {job->saving.depth == 16, job->saving.dpi};
    return lm_png_write_picture(job->engine, job->program, &job->frame, options, job->file, error);
}

static const struct {
    const char *extensions[2];
    int depths[2]; // the first is the default
    const char *depth_rule;
    bool (*write)(const lm_picture_job *job, limn_error *error);
} formats[] = {
    [LIMN_PICTURE_PNG] = {{".png", ".png"}, {8, 16}, "a PNG has 8 or 16", write_png},
    [LIMN_PICTURE_JPEG] = {{".jpg", ".jpeg"}, {8, 8}, "a JPEG has 8", lm_write_jpeg},
    [LIMN_PICTURE_EXR] = {{".exr", ".exr"}, {32, 16}, "OpenEXR has 16 or 32", lm_write_exr},
};

static bool find_format(const char *path, limn_picture_format *format, limn_error *error) {
    const char *dot = strrchr(path, '.');
    for (size_t i = LIMN_PICTURE_PNG; dot && i < LM_COUNT(formats); i++) {
        *format = (limn_picture_format)i;
        if (!strcasecmp(dot, formats[i].extensions[0]) ||
            !strcasecmp(dot, formats[i].extensions[1]))
            return true;
    }
    return lm_fail(error, LIMN_ERROR_ARGUMENT,
                   "cannot tell a format from the name '%s'; end it with .png, .jpg or .exr", path);
}

static bool read_saving(limn_saving *ours, const limn_saving *theirs, const char *path,
                        limn_error *error) {
    if (!lm_read_sized(ours, sizeof *ours, theirs, "limn_default_saving", error) ||
        (ours->format == LIMN_PICTURE_BY_NAME && !find_format(path, &ours->format, error)))
        return false;
    if ((unsigned)ours->format >= LM_COUNT(formats))
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the picture format is not one that limn knows");
    const int *depths = formats[ours->format].depths;
    if (!ours->depth) ours->depth = depths[0];
    if (!ours->quality) ours->quality = DEFAULT_QUALITY;
    if (ours->depth != depths[0] && ours->depth != depths[1])
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "%s bits in a channel, and not %d",
                       formats[ours->format].depth_rule, ours->depth);
    if (ours->quality < 1 || ours->quality > 100)
        return lm_fail(error, LIMN_ERROR_ARGUMENT, "the quality must be from 1 to 100, not %d",
                       ours->quality);
    return lm_check_dpi(ours->dpi, error);
}

bool lm_write_picture(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                      const limn_saving *saving, lm_output_file *file, limn_error *error) {
    lm_picture_job job = {.engine = engine, .program = program, .file = file};
    return read_saving(&job.saving, saving, file->path, error) &&
           lm_frame_read_for(program, &job.frame, frame, false, error) &&
           formats[job.saving.format].write(&job, error);
}

bool limn_engine_save(limn_engine *engine, const limn_program *program, const limn_frame *frame,
                      const limn_saving *saving, const char *path, limn_error *error) {
    lm_output_file file;
    bool ok = lm_output_open(&file, path, error) &&
              lm_write_picture(engine, program, frame, saving, &file, error);
    return lm_output_finish(&file, ok, error);
}
