// limn render: a shader as a picture or a film.
#include "cli/command.h"
#include "cli/field_options.h"
#include "cli/film.h"
#include "cli/frame_options.h"
#include "cli/messages.h"
#include "cli/numbers.h"
#include "cli/progress.h"
#include "cli/replay.h"
#include "cli/stats.h"
#include "cli/timing.h"
#include "cli/view_hint.h"
#include "cli/view_option.h"

#include <limn/glsl.h>

enum { HINT_FRAMES = 8 };

typedef struct render_options {
    lm_output_options output;
    lm_encoding encoding;
    lm_timing timing;
    int samples;
    limn_region region;
    lm_view_option view;
    const char *style, *instruction_set;
    bool shows_cost, is_exact, uses_gl, no_prune, no_jit, wants_stats;
    lm_shared_options shared;
} render_options;

static bool parse_depth(const char *text, void *target, limn_error *error) {
    return lm_parse_depth(text, 32, target, error);
}

static bool parse_quality(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 1, 100, target, error);
}

static bool parse_samples(const char *text, void *target, limn_error *error) {
    return lm_parse_whole(text, 1, LIMN_MAX_SAMPLES, target, error);
}

static bool parse_region(const char *text, void *target, limn_error *error) {
    double n[4];
    bool ok = lm_read_numbers(text, ",", LM_PIXEL_UNITS, n, 4);
    for (int i = 0; ok && i < 4; i++) ok = lm_is_whole(n[i], i < 2 ? 0 : 1, LIMN_MAX_SIDE);
    if (!ok)
        return lm_fail_usage(error, "expected X,Y,WIDTH,HEIGHT in pixels, such as 0,0,400,300");
    *(limn_region *)target = (limn_region){(int)n[0], (int)n[1], (int)n[2], (int)n[3]};
    return true;
}

static bool parse_device(const char *text, void *target, limn_error *error) {
    int index;
    if (!lm_parse_choice(text, "cpu|gl", &index, error)) return false;
    *(bool *)target = index == 1;
    return true;
}

#define AT(member) offsetof(render_options, member)

static const lm_option option_table[] = {
    {"output", 'o', "FILE", lm_parse_word, AT(output.name),
     "write a picture (.png, .jpg, .exr), a picture for each frame (as in f-%04d.png), a video "
     "(.mp4, .webm, .gif) or raw pixels (.rgba), or - for standard output (default: the input's "
     "name with .png, in the current folder)"},
    {"format", 0, LM_FILM_FORMATS, lm_parse_word, AT(output.format),
     "the output's format; rgba is raw pixels, top row first (default: the output's extension, "
     "rgba for -, or png for a pipe)"},
    {"depth", 0, "8|16|32", parse_depth, AT(encoding.depth),
     "bits in each channel, where 32 means floats (default: 8, or 32 for .exr)"},
    {"quality", 0, "N", parse_quality, AT(encoding.quality),
     "the quality of a .jpg, from 1 to 100 (default: 90)"},
    {"straight-alpha", 0, NULL, lm_parse_flag, AT(encoding.has_straight_alpha),
     "do not multiply the colours of an .exr by alpha"},
    {"frames", 0, "N", lm_parse_frame_count, AT(timing.frame_count),
     "draw this many frames (default: 1)"},
    {"duration", 0, "SECONDS", lm_parse_duration, AT(timing.duration),
     "draw a film of this length, in place of --frames"},
    {"first-frame", 0, "N", lm_parse_frame_number, AT(timing.first_frame),
     "the number of the first frame to draw (default: 0)"},
    {"frame", 0, "N", lm_parse_frame_number, AT(timing.first_frame),
     "another name for --first-frame"},
    {"fps", 0, "RATE", lm_parse_rate, AT(timing.rate),
     "frames a second (default: 60, or 50 for a .gif)"},
    {"shutter", 0, "SHARE", lm_parse_shutter, AT(timing.shutter),
     "blur motion over this fraction of each frame, such as 0.5 or 180deg (default: 0)"},
    {"shutter-samples", 0, "N", lm_parse_shutter_samples, AT(timing.shutter_samples),
     "how many moments --shutter averages in each frame (default: 16)"},
    {"region", 0, "X,Y,W,H", parse_region, AT(region),
     "draw only this rectangle of the picture, in pixels from the top left"},
    {"samples", 0, "N", parse_samples, AT(samples),
     "average N x N samples in each pixel (default: 1)"},
    {"style", 0, LM_STYLES_AND_COST, lm_parse_word, AT(style),
     LM_STYLE_HELP " (default: fill); cost shows the work that each tile of any shader takes"},
    {"view", 0, "X0,Y0,X1,Y1|fit|page", lm_parse_view, AT(view), LM_VIEW_HELP},
    {"exact", 0, NULL, lm_parse_flag, AT(is_exact),
     "draw the true distance to a field's edge, in place of the field's own values"},
    {"device", 0, "cpu|gl", parse_device, AT(uses_gl),
     "draw with limn's own engine or with OpenGL (default: cpu)"},
    {"instruction-set", 0, "avx512|avx2|baseline", lm_parse_word, AT(instruction_set),
     "the SIMD instructions to use (default: the best that the processor has)"},
    {"max-steps", 0, "N", lm_parse_max_steps, AT(shared.max_steps), LM_MAX_STEPS_HELP},
    {"no-prune", 0, NULL, lm_parse_flag, AT(no_prune), "evaluate the whole shader at every pixel"},
    {"no-jit", 0, NULL, lm_parse_flag, AT(no_jit), "do not compile the shader to machine code"},
    {"stats", 0, NULL, lm_parse_flag, AT(wants_stats),
     "report the device, the time taken and the work done"},
    {0},
};

static bool choose_style(render_options *options, limn_error *error) {
    if (!lm_parse_style(options->style, &options->shared.style, &options->shows_cost, error))
        return false;
    return !options->shows_cost || !options->uses_gl ||
           lm_fail_usage(error, "--style cost shows the work of limn's own engine, so it "
                                "cannot be used with --device gl");
}

static bool check_region(const render_options *options, limn_error *error) {
    limn_region part = options->region;
    lm_size size = options->shared.size;
    return (part.x + part.width <= size.width && part.y + part.height <= size.height) ||
           lm_fail_usage(error, "--region %d,%d,%d,%d reaches outside the picture's --size %dx%d",
                         part.x, part.y, part.width, part.height, size.width, size.height);
}

static bool check_shutter(const render_options *options, limn_error *error) {
    return !options->is_exact || options->timing.shutter == 0 ||
           lm_fail_usage(
               error,
               "--exact traces one moment of each frame, so it cannot be used with --shutter");
}

static limn_engine *create_engine(const render_options *options, lm_progress_bar *bar,
                                  limn_error *error) {
    limn_engine_options engine = lm_engine_options(&options->shared, bar);
    engine.instruction_set = options->instruction_set;
    engine.no_prune = options->no_prune;
    engine.shows_cost = options->shows_cost;
    engine.flags = options->no_jit ? LIMN_ENGINE_NO_JIT : 0;
    return options->uses_gl ? limn_engine_create_gl(&engine, error)
                            : limn_engine_create(&engine, error);
}

static limn_frame frame_at(const render_options *options, const lm_input *input, int index) {
    limn_frame frame =
        lm_film_frame(lm_input_frame(input, &options->shared), index, options->timing.rate);
    frame.region = options->region;
    frame.samples = options->samples;
    frame.shutter = options->timing.shutter;
    frame.shutter_samples = options->timing.shutter_samples;
    frame.view = options->view.bounds;
    return frame;
}

// A shape may move into view, so frames from all through a film are tried.
static void suggest_fit(const render_options *options, const lm_input *input) {
    limn_frame frames[HINT_FRAMES];
    int count =
        options->timing.frame_count < HINT_FRAMES ? options->timing.frame_count : HINT_FRAMES;
    for (int i = 0; i < count; i++) {
        int64_t later = i ? (int64_t)i * (options->timing.frame_count - 1) / (count - 1) : 0;
        frames[i] = frame_at(options, input, options->timing.first_frame + (int)later);
    }
    lm_suggest_fit(input->program, &options->shared, frames, (size_t)count);
}

// A film keeps one view, which `fit` takes from frame 0, so that the parts of a split film agree.
static bool resolve_view(render_options *options, const lm_input *input, limn_error *error) {
    bool has_style = options->style && !options->shows_cost;
    if ((has_style || options->is_exact) &&
        !lm_input_require_field(input, has_style ? "--style" : "--exact", error))
        return false;
    limn_frame first = frame_at(options, input, 0);
    if ((options->view.fits && !lm_input_replay(input, &options->shared, &first, error)) ||
        !lm_view_resolve(&options->view, input, &first, options->shared.max_steps, error))
        return false;
    if (!options->view.is_given && !lm_input_reads_buffers(input)) suggest_fit(options, input);
    return true;
}

static bool add_exact_frame(const lm_shared_options *shared, const limn_program *program,
                            limn_frame frame, limn_engine *engine, lm_film *film,
                            lm_progress_bar *bar, limn_error *error) {
    limn_exact_options options = limn_default_exact_options();
    options.max_steps = shared->max_steps;
    options.engine = engine;
    options.progress = lm_progress_callback();
    options.user = bar;
    bar->step_count = 2;
    limn_program *exact = limn_compile_exact(program, &frame, shared->style, &options, error);
    bar->steps_done = 1;
    frame = limn_exact_frame(program, frame);
    bool ok = exact && lm_film_add(film, engine, exact, &frame, error);
    bar->steps_done = 0, bar->step_count = 1;
    limn_program_destroy(exact);
    return ok;
}

static void describe_pictures(const render_options *options, const lm_input *input, lm_film *film) {
    // A drawing's --dpi is for its own pixels, and for the picture only if that has a length.
    if (input->unit == LIMN_UNIT_NONE || options->shared.given_size.is_physical)
        film->saving.dpi = options->shared.dpi;
    if (lm_input_is_buffer(input)) film->saving.flags |= LIMN_SAVE_STRAIGHT_ALPHA;
}

static bool draw_film(const render_options *options, const lm_input *input, limn_engine *engine,
                      lm_film *film, lm_progress_bar *bar, limn_error *error) {
    limn_region part = options->region;
    lm_size size = part.width > 0 ? (lm_size){part.width, part.height} : options->shared.size;
    bool ok = lm_film_start(film, input, size, options->timing.rate, error);
    while (ok && bar->frames_done < options->timing.frame_count) {
        limn_frame frame = frame_at(options, input, options->timing.first_frame + bar->frames_done);
        ok = lm_input_seek(input, &options->shared, &frame, engine, bar, error) &&
             (options->is_exact ? add_exact_frame(&options->shared, input->program, frame, engine,
                                                  film, bar, error)
                                : lm_film_add(film, engine, input->program, &frame, error));
        bar->frames_done++;
        if (ok && lm_video_must_restart(&film->video)) {
            ok = lm_video_restart(&film->video, error);
            bar->frames_done = 0;
        }
    }
    ok = ok && lm_film_finish(film, error);
    lm_progress_erase(bar);
    return ok;
}

static bool plan_film(render_options *options, lm_film *film, limn_error *error) {
    if (!lm_film_plan(film, options->output, options->encoding, options->shared.input, error) ||
        !lm_timing_resolve(&options->timing, lm_film_default_rate(film), error))
        return false;
    options->shared.records_dpi = film->has_pictures;
    return lm_film_name_frames(film, options->timing.frame_count, error);
}

static bool render(render_options *options, lm_film *film, limn_error *error) {
    double started = lm_seconds();
    lm_input input;
    lm_progress_bar bar;
    limn_engine *engine = NULL;
    bool ok = lm_input_load(&input, &options->shared, error);
    if (ok) describe_pictures(options, &input, film);
    ok = ok && check_region(options, error) && resolve_view(options, &input, error) &&
         (options->shows_cost || lm_input_show_buffer(&input, error)) &&
         (engine = create_engine(options, &bar, error));
    bar = lm_progress_start(options->timing.frame_count);
    ok = ok && draw_film(options, &input, engine, film, &bar, error);
    if (ok && film->video_format && !options->timing.has_length)
        lm_warn("the film has only one frame; give its length, as in --duration 5 or --frames 300");
    if (ok && !film->video_format && !options->timing.has_length && !options->timing.has_start)
        lm_hint_at_feedback(&input, &options->shared, options->timing.rate, "--first-frame");
    if (ok && options->wants_stats)
        lm_print_stats(limn_engine_stats(engine), !options->uses_gl,
                       (lm_render_times){bar.started - started, lm_seconds() - bar.started,
                                         options->timing.frame_count, bar.replay_count,
                                         lm_input_pass_count(&input)});
    limn_engine_destroy(engine);
    lm_input_free(&input);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    render_options options = {.timing.first_frame = -1, .samples = 1};
    lm_film film = {0};
    bool ok = lm_parse_command_line(invocation, (lm_option_group){option_table, &options},
                                    &options.shared, error) &&
              check_shutter(&options, error) && choose_style(&options, error) &&
              plan_film(&options, &film, error) && render(&options, &film, error);
    ok = lm_film_close(&film, ok, error);
    lm_shared_options_free(&options.shared);
    return ok;
}

static const lm_option_help shared_help[] = {
    {"dpi",
     "pixels to the inch, for a --size in lengths, for recording in the picture, and for reading a "
     "drawing (default: a bitmap's own, or else 96)",
     NULL},
    {0},
};

const lm_command lm_render_command = {
    .name = "render",
    .summary = "draw a shader or a field as a picture or a film",
    .heading = "Pictures and shaders",
    .common = "output size set time duration style",
    .about = "Draws a GLSL fragment shader, a field or a drawing, as a picture or a film.",
    .examples = "  limn render shapes.frag --size 1920x1080 -o shapes.png\n"
                "  limn render shapes.frag --set radius=0.3 --set 'ink=#ff8000' --samples 4\n"
                "  limn render -e 'opSubtract(sdCircle(p, .7), sdBox(p, vec2(.3)))' --style bands\n"
                "  limn render shapes.frag --field distance@42 --style bands\n"
                "  limn render logo.svg --style bands\n"
                "  limn render toy.frag --common common.glsl --set iChannel0=wood.png,mipmap\n"
                "  limn render waves.frag --duration 5 --fps 30 --shutter 0.5 -o waves.mp4\n"
                "  limn render toy.json --first-frame 300 --pass A -o buffer.exr\n"
                "  limn render poster.frag --size 210x297mm --dpi 300 --depth 16 -o poster.png\n"
                "  limn render waves.frag --first-frame 100 --frames 50 -o wave-%04d.png\n"
                "  limn render shapes.frag --format png -o - | display\n"
                "  limn render poster.frag --size 20000x12000 --region 0,0,20000,3000 -o top.png\n",
    .options = option_table,
    .shared_help = shared_help,
    .run = run,
};
