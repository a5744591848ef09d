// Writing frames: as PNGs or raw bytes, in one file or in numbered ones, or as a video.
#include "cli/film.h"

#include "cli/messages.h"
#include "format/png_picture.h"

#include <string.h>

static const lm_formats formats = {LM_FILM_FORMATS, "png", "rgba", "png", true};

static bool names_an_outline(const char *path) {
    const char *extension = lm_extension(path);
    return (strcasecmp(extension, ".svg") == 0 || strcasecmp(extension, ".dxf") == 0) &&
           !lm_output_is_stream(path);
}

bool lm_film_plan(lm_film *film, lm_output_options output, const char *input, int frame_count,
                  limn_error *error) {
    if (output.name && names_an_outline(output.name))
        return lm_fail_usage(error,
                             "render draws pixels; for an outline such as '%s', use 'limn trace'",
                             output.name);
    lm_destination *to = &film->to;
    if (!lm_destination_plan(to, &formats, output, input, error)) return false;
    if ((film->video_format = lm_video_format_of(to->format.name))) return true;
    if (!to->is_chosen && !lm_output_name_find_number(&to->name, error)) return false;
    // Raw frames can follow one another in any file, and PNGs only in a pipe or a device.
    if (frame_count == 1 || to->name.number_length || !lm_format_is(to->format, "png")) return true;
    if (to->is_chosen) return lm_output_name_add_number(&to->name, error);
    const char *path = to->name.path;
    return lm_output_is_stream(path) ||
           lm_fail_usage(error,
                         "'%s' holds one frame, not %d; number them as in '%.*s-%%04d.png', or "
                         "write a video",
                         path, frame_count, (int)(lm_extension(path) - path), path);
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

static bool pass_rows(void *user, const uint8_t *rows, int count, limn_error *error) {
    lm_film *film = user;
    size_t bytes = (size_t)count * (size_t)film->size.width * 4;
    return film->video_format ? lm_video_write(&film->video, rows, bytes, error)
                              : lm_output_write(&film->to.file, rows, bytes, error);
}

bool lm_film_add(lm_film *film, limn_engine *engine, const limn_program *program,
                 const limn_frame *frame, limn_error *error) {
    lm_destination *to = &film->to;
    bool is_numbered = to->name.number_length > 0;
    if (is_numbered && !lm_destination_open(to, film->input, frame->index, error)) return false;
    bool ok = lm_format_is(to->format, "png")
                  ? lm_png_write_picture(engine, program, frame, &to->file, error)
                  : limn_engine_stream(engine, program, frame, pass_rows, film, error);
    return is_numbered ? lm_output_finish(&to->file, ok, error) : ok;
}

bool lm_film_finish(lm_film *film, limn_error *error) {
    return !film->video_format || lm_video_finish(&film->video, error);
}

bool lm_film_close(lm_film *film, bool is_complete, limn_error *error) {
    lm_video_abandon(&film->video);
    return lm_destination_close(&film->to, is_complete, error);
}
