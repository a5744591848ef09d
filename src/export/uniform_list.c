// Listing the uniforms that a .frag reads, each with its type and what it holds.
#include "export/uniform_list.h"

#include "glsl_in/host_table.h"
#include "glsl_out/spelling.h"
#include "render/texture.h"

#include <string.h>

static const char *const meanings[LM_ROLE_COUNT] = {
    [LIMN_ROLE_RESOLUTION] = "the picture's width and height in pixels",
    [LIMN_ROLE_TIME] = "the time in seconds",
    [LIMN_ROLE_TIME_STEP] = "the seconds since the last frame",
    [LIMN_ROLE_FRAME] = "the frame's number, from 0",
    [LIMN_ROLE_FRAME_RATE] = "frames in a second",
    [LIMN_ROLE_MOUSE] = "the mouse in pixels, from the lower left corner",
    [LIMN_ROLE_DATE] = "the year, the month from 0, the day, and the seconds since midnight",
    [LIMN_ROLE_TEXTURE_SIZE] = "a texture's width and height in pixels",
    [LIMN_ROLE_TEXEL_SIZE] = "1 over the picture's width and height",
};

// A list of those that the user sets, or of those that the host does.
typedef struct list {
    const lm_host_bindings *bindings;
    bool is_automatic;
    lm_listing lines;
} list;

static void describe_sampler(list *l, const lm_host_binding *one) {
    const lm_shader_inputs *inputs = l->bindings->inputs;
    const limn_texture *texture = inputs->values.textures.items[one->param->info.texture];
    const char *written_for = inputs->program->source.host;
    const lm_shader_host *input_host = lm_host_named(written_for ? written_for : "plain");
    lm_listing_print(&l->lines, ": a picture (%s, %s)",
                     lm_filter_name(texture ? texture->filter : input_host->filter),
                     lm_wrap_name(texture ? texture->wrap : input_host->wrap));
}

static void add_binding(list *l, const lm_host_binding *one) {
    const limn_parameter_info *info = &one->param->info.param;
    lm_listing_print(&l->lines, "//     ");
    lm_write_type(&l->lines, info);
    lm_listing_print(&l->lines, " %s", lm_bound_name(one));
    if (info->type == LIMN_PARAMETER_TEXTURE && one->kind == LM_BIND_USER)
        describe_sampler(l, one);
    else if (one->param->quantities[0] == LM_QUANTITY_MOUSE_U)
        lm_listing_print(&l->lines, ": the mouse from 0 to 1, from the lower left corner");
    else if (meanings[info->role])
        lm_listing_print(&l->lines, ": %s", meanings[info->role]);
    if (*info->name && strcmp(lm_bound_name(one), info->name) != 0)
        lm_listing_print(&l->lines, ", which was %s", info->name);
    if (l->bindings->host->guard && one->kind != LM_BIND_USER)
        lm_listing_print(&l->lines, " (automatic in %s)", l->bindings->host->title);
    lm_listing_print(&l->lines, "\n");
}

static bool is_input(const lm_frag_host *host, const lm_host_binding *one) {
    const char *name = host->inputs[one->param->info.param.role].name;
    return one->kind == LM_BIND_HOST && name && !strcmp(name, one->name);
}

static void fill(list *l) {
    const lm_frag_host *host = l->bindings->host;
    for (int role = 0; role < LM_ROLE_COUNT && !host->guard; role++) {
        const lm_frag_host_input *input = &host->inputs[role];
        if (!input->name || input->is_automatic != l->is_automatic) continue;
        const lm_host_binding *own = lm_binding_named(l->bindings, input->name);
        if (!l->bindings->needs[role] && !(own && own->is_read && is_input(host, own))) continue;
        lm_listing_print(&l->lines, "//     %s %s: %s\n", input->type, input->name, meanings[role]);
    }
    if (l->is_automatic && !host->guard && l->bindings->sizes.text.count)
        lm_listing_print(&l->lines,
                         "//     vec2 NAME%s: the width and height of the sampler NAME\n",
                         host->texture_size + strlen("$n"));
    lm_binding_kind kind = l->is_automatic ? LM_BIND_HOST : LM_BIND_USER;
    LM_EACH_BINDING(one, l->bindings) {
        bool belongs = host->guard ? !l->is_automatic : one->kind == kind && !is_input(host, one);
        if (one->is_read && belongs) add_binding(l, one);
    }
}

void lm_list_uniforms(const lm_host_bindings *bindings, lm_listing *comment) {
    const lm_frag_host *host = bindings->host;
    list manual = {bindings, .is_automatic = false}, automatic = {bindings, .is_automatic = true};
    fill(&manual);
    fill(&automatic);
    lm_listing_print(comment, "// Uniforms to set:%s\n", manual.lines.text.count ? "" : " none");
    lm_listing_append(comment, &manual.lines);
    if (automatic.lines.text.count)
        lm_listing_print(comment, "// Uniforms that %s sets:\n", host->title);
    lm_listing_append(comment, &automatic.lines);
    lm_listing_free(&manual.lines);
    lm_listing_free(&automatic.lines);
}
