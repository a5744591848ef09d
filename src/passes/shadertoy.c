// A Shadertoy's tabs as the passes of a manifest.
#include "passes/manifest.h"
#include "passes/shadertoy_json.h"

#include <stdio.h>
#include <string.h>

// Shadertoy's own pictures have paths such as "/media/a/0c7b.jpg". A copy lies beside the export,
// under that path or under its last part.
static void locate_picture(lm_manifest *manifest, const lm_listed_pass *pass, const char *path,
                           lm_channel *channel) {
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    const char *const names[] = {path + strspn(path, "/"), base};
    for (size_t i = 0; i < LM_COUNT(names); i++) {
        char found[PATH_MAX];
        if (!lm_files_locate(&pass->body.files, names[i], LM_MAIN_FILE,
                             manifest->shader.include_folders, found))
            continue;
        channel->kind = LM_CHANNEL_PICTURE;
        channel->text = lm_manifest_keep(manifest, strdup(found));
        return;
    }
    channel->text =
        lm_manifest_print(manifest, "the picture %.200s, which is not beside the file", path);
}

static void describe_other(lm_manifest *manifest, const char *type, lm_channel *channel) {
    static const struct {
        const char *type, *what;
        lm_channel_kind kind;
    } others[] = {
        {"music", "sound (music), which limn does not play", LM_CHANNEL_SOUND},
        {"musicstream", "sound (a music stream), which limn does not play", LM_CHANNEL_SOUND},
        {"mic", "sound (a microphone), which limn does not record", LM_CHANNEL_SOUND},
        {"video", "a video, which limn does not play", LM_CHANNEL_ABSENT},
        {"webcam", "video from a webcam, which limn does not record", LM_CHANNEL_ABSENT},
        {"cubemap", "a cube map, which limn does not support", LM_CHANNEL_3D},
        {"volume", "a volume texture, which limn does not support", LM_CHANNEL_3D},
        {"buffer", "a buffer that the file has no tab for", LM_CHANNEL_ABSENT},
        {"keyboard", "", LM_CHANNEL_KEYBOARD},
    };
    for (size_t i = 0; i < LM_COUNT(others); i++) {
        if (strcmp(type, others[i].type) != 0) continue;
        channel->kind = others[i].kind;
        channel->text = others[i].what;
        return;
    }
    channel->text = lm_manifest_print(manifest, "an input of the unknown type '%.40s'", type);
}

static bool connect_inputs(lm_manifest *manifest, const lm_toy_pass *tab, lm_listed_pass *pass) {
    for (int i = 0; i < LM_TOY_CHANNELS; i++) {
        const lm_toy_input *input = &tab->inputs[i];
        if (!input->type) continue;
        lm_channel channel = {.kind = LM_CHANNEL_ABSENT, .options = input->options};
        (void)snprintf(channel.sampler, sizeof channel.sampler, "iChannel%d", i);
        if (input->buffer >= 0) {
            channel.kind = LM_CHANNEL_BUFFER;
            channel.text = manifest->passes[input->buffer]->name;
        } else if (!strcmp(input->type, "texture")) {
            locate_picture(manifest, pass, input->path, &channel);
        } else {
            describe_other(manifest, input->type, &channel);
        }
        if (!lm_manifest_connect(manifest, pass, channel)) return false;
    }
    return true;
}

// Messages give a tab's name where they would a file's, so that a line is counted within the tab.
static bool add_tabs(lm_manifest *manifest, const lm_toy *toy, const char *path) {
    lm_pass_source source = {.host = "shadertoy"};
    if (toy->common &&
        (!(source.common_name = lm_manifest_print(manifest, "%s" LM_COMMON_SUFFIX, path)) ||
         !(source.common_text = lm_manifest_keep(manifest, strdup(toy->common)))))
        return false;
    for (const lm_toy_pass *tab = toy->passes; tab < toy->passes + toy->count; tab++)
        if (!(source.path = lm_manifest_print(manifest, "%s (%s)", path, tab->name)) ||
            !(source.text = lm_manifest_keep(manifest, strdup(tab->code))) ||
            !lm_manifest_add(manifest, tab->name, source, NULL))
            return false;
    for (size_t i = 0; i < toy->count; i++)
        if (!connect_inputs(manifest, &toy->passes[i], manifest->passes[i])) return false;
    return true;
}

static bool warn_of_omissions(lm_manifest *manifest, const lm_toy *toy, const char *path) {
    if (toy->shader_count > 1 &&
        !lm_manifest_warn(manifest,
                          "%s holds %zu shaders, and limn draws the first, '%.100s'; "
                          "save another in a file of its own",
                          path, toy->shader_count, toy->title))
        return false;
    if (toy->has_sound && !lm_manifest_warn(manifest, "%s: limn leaves out the sound pass", path))
        return false;
    return !toy->has_cube_map ||
           lm_manifest_warn(manifest, "%s: limn leaves out the cube map pass", path);
}

bool lm_list_shadertoy(lm_manifest *manifest, const char *path, const char *text) {
    lm_toy toy;
    bool is_listed = lm_toy_read(&toy, path, text, manifest->error) &&
                     add_tabs(manifest, &toy, path) && warn_of_omissions(manifest, &toy, path);
    lm_toy_free(&toy);
    return is_listed;
}
