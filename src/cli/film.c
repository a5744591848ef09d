// Writing frames: as pictures or raw bytes, in one file or in numbered ones, or as a video.
#include "cli/film.h"

#include "cli/frame_options.h"
#include "cli/messages.h"
#include "import/picture/save.h"
#include "render/format.h"

#include <math.h>
#include <string.h>

static const lm_formats formats = {LM_FILM_FORMATS, "png", "rgba", "png", true};

static bool names_an_outline(const char *path) {
    const char *extension = lm_extension(path);
    return (strcasecmp(extension, ".svg") == 0 || strcasecmp(extension, ".dxf") == 0) &&
           !lm_is_stream(path);
}

static bool check_depth(lm_format format, int depth, limn_error *error) {
    bool is_exr = lm_format_is(format, "exr"), is_raw = lm_format_is(format, "rgba");
    if (depth == 8 && is_exr)
        return lm_fail_usage(error, "--depth 8 does not suit .exr, which has 16 or 32 bits");
    if (depth == 16 && !is_exr && !is_raw && !lm_format_is(format, "png"))
        return lm_fail_usage(error, "--depth 16 is for .png, .exr or .rgba, and not for .%s",
                             format.name);
    return depth != 32 || is_exr || is_raw ||
           lm_fail_usage(error, "--depth 32 is for .exr or .rgba, and not for .%s", format.name);
}

static bool choose_saving(lm_film *film, lm_encoding encoding, limn_error *error) {
    static const char *const names[] = {
        [LIMN_PICTURE_PNG] = "png", [LIMN_PICTURE_JPEG] = "jpg", [LIMN_PICTURE_EXR] = "exr"};
    lm_format format = film->to.format;
    film->saving = limn_default_saving();
    for (size_t i = LIMN_PICTURE_PNG; i < LM_COUNT(names); i++)
        if (lm_format_is(format, names[i])) film->saving.format = (limn_picture_format)i;
    film->has_pictures = film->saving.format != LIMN_PICTURE_BY_NAME;
    film->saving.depth = encoding.depth;
    film->saving.quality = encoding.quality;
    film->saving.flags = encoding.has_straight_alpha ? LIMN_SAVE_STRAIGHT_ALPHA : 0;
    if (encoding.quality && !lm_format_is(format, "jpg"))
        return lm_fail_usage(error, "--quality is for .jpg, and not for .%s", format.name);
    if (encoding.has_straight_alpha && !lm_format_is(format, "exr"))
        return lm_fail_usage(error, "--straight-alpha is for .exr, and not for .%s", format.name);
    return check_depth(format, encoding.depth, error);
}

bool lm_film_plan(lm_film *film, lm_output_options output, lm_encoding encoding, const char *input,
                  limn_error *error) {
    if (output.name && names_an_outline(output.name))
        return lm_fail_usage(error,
                             "render draws pixels; for an outline such as '%s', use 'limn trace'",
                             output.name);
    if (!lm_destination_plan(&film->to, &formats, output, input, error)) return false;
    film->video_format = lm_video_format_of(film->to.format.name);
    return choose_saving(film, encoding, error);
}

double lm_film_default_rate(const lm_film *film) {
    return film->video_format ? fmin(LM_DEFAULT_RATE, lm_video_max_rate(film->video_format))
                              : LM_DEFAULT_RATE;
}

bool lm_film_name_frames(lm_film *film, int frame_count, limn_error *error) {
    lm_destination *to = &film->to;
    if (film->video_format) return true;
    if (!to->is_chosen && !lm_output_name_find_number(&to->name, error)) return false;
    // Raw frames can follow one another in any file, and pictures only in a pipe or a device.
    if (frame_count == 1 || to->name.number_length || !film->has_pictures) return true;
    if (to->is_chosen) return lm_output_name_add_number(&to->name, error);
    const char *path = to->name.path;
    return lm_is_stream(path) ||
           lm_fail_usage(error,
                         "'%s' holds one frame, not %d; number them as in '%.*s-%%04d.%s', or "
                         "write a video",
                         path, frame_count, (int)(lm_extension(path) - path), path,
                         to->format.name);
}

bool lm_film_start(lm_film *film, const lm_input *input, lm_size size, double rate,
                   limn_error *error) {
    film->input = input;
    film->size = size;
    if (film->to.name.number_length) return true;
    if (!lm_destination_open(&film->to, input, 0, error)) return false;
    lm_widen_pipe(film->to.file.descriptor);
    return !film->video_format ||
           lm_video_start(&film->video, film->video_format, &film->to.file, size, rate, error);
}

static limn_format raw_format(const lm_film *film) {
    int depth = film->saving.depth;
    return depth == 32 ? LIMN_FORMAT_RGBA32F : depth == 16 ? LIMN_FORMAT_RGBA16 : LIMN_FORMAT_RGBA8;
}

static bool pass_rows(void *user, const uint8_t *rows, int count, limn_error *error) {
    lm_film *film = user;
    size_t bytes = (size_t)count * (size_t)film->size.width * lm_pixel_bytes(raw_format(film));
    return film->video_format ? lm_video_write(&film->video, rows, bytes, error)
                              : lm_output_write(&film->to.file, rows, bytes, error);
}

bool lm_film_add(lm_film *film, limn_engine *engine, const limn_program *program,
                 const limn_frame *frame, limn_error *error) {
    lm_destination *to = &film->to;
    bool is_numbered = to->name.number_length > 0;
    if (is_numbered && !lm_destination_open(to, film->input, frame->index, error)) return false;
    bool ok = film->has_pictures
                  ? lm_write_picture(engine, program, frame, &film->saving, &to->file, error)
                  : limn_engine_stream_as(engine, program, frame, raw_format(film), pass_rows, film,
                                          error);
    return is_numbered ? lm_output_finish(&to->file, ok, error) : ok;
}

bool lm_film_finish(lm_film *film, limn_error *error) {
    return !film->video_format || lm_video_finish(&film->video, error);
}

bool lm_film_close(lm_film *film, bool is_complete, limn_error *error) {
    lm_video_abandon(&film->video);
    return lm_destination_close(&film->to, is_complete, error);
}
