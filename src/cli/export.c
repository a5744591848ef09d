// limn export: a shader as one page, or as one fragment shader for WebGL.
#include "cli/command.h"
#include "cli/destination.h"
#include "cli/embed_snippet.h"
#include "cli/frag_file.h"
#include "cli/messages.h"
#include "cli/page_start.h"
#include "cli/replay.h"
#include "export/description.h"
#include "pipeline/pipeline.h"

#include <stdlib.h>
#include <string.h>

enum { TRIAL_SIDE = 16 };

#define FORMATS "html|frag"

static const lm_formats formats = {FORMATS, "html", "frag", "frag", false};

typedef struct export_options {
    lm_output_options output;
    lm_page_options page;
    lm_frag_options frag;
} export_options;

static const lm_option option_table[] = {
    {"output", 'o', "FILE", lm_parse_word, offsetof(export_options, output.name),
     "write a page (.html) or a shader (.frag), or - for standard output (default: the input's "
     "name with .html, in the current folder)"},
    {"format", 0, FORMATS, lm_parse_word, offsetof(export_options, output.format),
     "the output's format (default: the output's extension, or frag for - or a pipe)"},
    LM_FRAG_OPTION_ROWS(export_options),
    LM_PAGE_OPTION_ROWS(export_options),
    {0},
};

// An endless loop can stall a GPU for many seconds. Drawing a few pixels on the CPU first turns it
// into an error that names the loop's line.
static bool try_middle(const lm_shared_options *shared, const lm_input *input, limn_frame frame,
                       limn_error *error) {
    int width = frame.width < TRIAL_SIDE ? frame.width : TRIAL_SIDE;
    int height = frame.height < TRIAL_SIDE ? frame.height : TRIAL_SIDE;
    frame.region =
        (limn_region){(frame.width - width) / 2, (frame.height - height) / 2, width, height};
    uint8_t pixels[TRIAL_SIDE][TRIAL_SIDE * 4];
    limn_engine *engine = lm_create_engine(shared, error);
    bool ok =
        engine && limn_pipeline_seek(input->pipeline, engine, &frame, input->pass, error) &&
        limn_engine_render(engine, input->program, &frame, pixels[0], sizeof pixels[0], error);
    limn_engine_destroy(engine);
    return ok;
}

static char *make_page(const lm_page_options *page, lm_input *input, limn_frame frame,
                       limn_error *error) {
    if (!lm_input_show_buffer(input, error)) return NULL;
    frame.values = input->values;
    if (!try_middle(&page->shared, input, frame, error)) return NULL;
    json_t *description =
        lm_describe(input->pipeline, input->label, &frame, page->shared.request != NULL, error);
    return description ? lm_page_for(page, description, error) : NULL;
}

static bool export(lm_page_options *page, lm_frag_options *frag, lm_destination *to,
                   limn_error *error) {
    bool is_page = lm_format_is(to->format, "html");
    if (!lm_frag_options_resolve(frag, &page->shared, is_page, error)) return false;
    lm_input input;
    limn_frame frame;
    char *text = NULL;
    bool ok = lm_page_load(page, &input, &frame, error) &&
              lm_destination_open(to, &input, 0, error) &&
              (text = is_page ? make_page(page, &input, frame, error)
                              : lm_make_frag(frag, &page->shared, &input, &frame, error)) &&
              lm_output_write(&to->file, text, strlen(text), error);
    if (ok && is_page) lm_print_embed_snippet(to->path, page->shared.size);
    free(text);
    lm_input_free(&input);
    return ok;
}

static bool run(const lm_invocation *invocation, limn_error *error) {
    export_options options = {0};
    lm_destination to = {0};
    bool ok =
        lm_parse_command_line(invocation, (lm_option_group){option_table, &options},
                              &options.page.shared, error) &&
        lm_destination_plan(&to, &formats, options.output, options.page.shared.input, error) &&
        export(&options.page, &options.frag, &to, error);
    ok = lm_destination_close(&to, ok, error);
    lm_shared_options_free(&options.page.shared);
    return ok;
}

static const lm_option_help shared_help[] = {
    {"size",
     "fix a page's picture at this size in pixels, or lengths such as 210x297mm with --dpi "
     "(default: the screen's own pixels); a .frag gets its size from its host",
     NULL},
    {"host",
     "the host whose conventions the exported shader follows: glslcanvas, shadertoy, three, p5, "
     "p5filter or plain (default: plain for a .frag, and the input's host for a page)",
     "The output"},
    {0},
};

const lm_command lm_export_command = {
    .name = "export",
    .summary = "write a shader as a page that runs offline, or as a .frag for WebGL",
    .heading = "Pictures and shaders",
    .common = "output size set style",
    .about = "Writes a shader or a field as one .html page that needs no other file, or as one "
             ".frag for WebGL that has its includes inside it.",
    .examples = "  limn export waves.frag\n"
                "  limn export toy.frag --set iChannel0=wood.png --size 960x540 -o toy.html\n"
                "  limn export logo.glsl --style bands --view fit -o logo.frag\n"
                "  limn export sign.frag --host shadertoy -o sign-toy.frag\n"
                "  limn export -e 'sdHeart(p)' -o -\n",
    .options = option_table,
    .shared_help = shared_help,
    .run = run,
};
