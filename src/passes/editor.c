// Shader files that read each other, as in the Shader Toy extension for Visual Studio Code. A file
// runs after those that it names, and once. So where a cycle closes, it reads the last frame.
#include "glsl_in/text.h"
#include "passes/manifest.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool lm_has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    size_t length = dot ? strlen(dot + 1) : 0;
    for (const char *at = extensions; length && *at; at += strspn(at, " ")) {
        size_t own = strcspn(at, " ");
        if (own == length && !strncasecmp(at, dot + 1, length)) return true;
        at += own;
    }
    return false;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat x, y;
    return a && !stat(a, &x) && !stat(b, &y) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

// The name of the pass that already draws this file, or NULL.
static const char *find_file(const lm_manifest *manifest, const char *path) {
    for (size_t i = 0; i < manifest->count; i++)
        if (manifest->passes[i]->is_whole_file &&
            is_same_file(manifest->passes[i]->source.path, path))
            return manifest->passes[i]->name;
    for (size_t i = 0; manifest->pipeline && i < manifest->pipeline->count; i++) {
        const lm_pipeline_pass *pass = manifest->pipeline->passes[i];
        if (pass->is_whole_file &&
            is_same_file(lm_main_file(&pass->info.program->source.map)->name, path))
            return pass->info.name;
    }
    return NULL;
}

// This and lm_list_directives call each other no deeper than the limit on passes.
const char *lm_list_file(lm_manifest *manifest, const char *path, const lm_listed_pass *before) {
    const char *known = find_file(manifest, path), *slash = strrchr(path, '/');
    if (known) return known;
    lm_pass_source source = {.path = lm_manifest_keep(manifest, strdup(path)), .is_on_disk = true};
    char *text = source.path ? lm_text_read(path, manifest->error) : NULL;
    if (!text || !(source.text = lm_manifest_keep(manifest, text))) return NULL;
    if (lm_text_is_json(text)) {
        lm_fail(manifest->error, LIMN_ERROR_UNSUPPORTED,
                "%s is JSON, and a sampler reads only a shader's own text or a picture", path);
        return NULL;
    }
    lm_listed_pass *pass = lm_manifest_add(manifest, slash ? slash + 1 : path, source, before);
    if (!pass) return NULL;
    pass->is_whole_file = true;
    return lm_list_directives(manifest, pass) ? pass->name : NULL;
}

// A sampler has one filter. MagFilter wins, since it applies to a buffer read at its own size.
static limn_texture_options options_of(const lm_channel_directive *directive) {
    limn_texture_options options = limn_default_texture_options();
    if (directive->has_mipmaps) options.filter = LIMN_FILTER_MIPMAP;
    if (directive->magnifies_nearest) options.filter = LIMN_FILTER_NEAREST;
    options.wrap = directive->wrap;
    return options;
}

static const char *name_of(lm_manifest *manifest, const lm_channel_directive *directive) {
    lm_listing listing = {0};
    lm_read_file_name(&directive->source, &listing);
    const char *name = lm_manifest_keep(manifest, lm_listing_take(&listing));
    return name && !strncmp(name, "file://", strlen("file://")) ? name + strlen("file://") : name;
}

// Describes a source that limn cannot read, and may set its kind. NULL for any other.
static const char *describe_unreadable(const lm_channel_directive *directive, const char *name,
                                       lm_channel_kind *kind) {
    if (directive->is_cube_map) {
        *kind = LM_CHANNEL_3D;
        return "a cube map, which limn does not support";
    }
    if (lm_has_extension(name, "mp3 wav ogg oga flac m4a aac opus")) {
        *kind = LM_CHANNEL_SOUND;
        return "sound, which limn does not play";
    }
    if (lm_has_extension(name, "mp4 webm ogv mov mkv avi"))
        return "a video, which limn does not play";
    return strstr(name, "://") ? "an address that limn does not fetch" : NULL;
}

// As in the extension, a file is a shader unless its name says otherwise.
static bool read_source(lm_manifest *manifest, lm_listed_pass *pass,
                        const lm_channel_directive *directive, const char *name,
                        lm_channel *channel) {
    const char *what = describe_unreadable(directive, name, &channel->kind);
    if (what)
        return (channel->text = lm_manifest_print(manifest, "%.200s: %s", name, what)) != NULL;
    bool is_picture = lm_has_extension(name, "png jpg jpeg jpe jfif exr pfm gif bmp webp avif tif "
                                             "tiff tga dds hdr svg");
    char path[PATH_MAX];
    if (lm_files_locate(&pass->body.files, name, directive->source.file,
                        manifest->shader.include_folders, path)) {
        channel->kind = is_picture ? LM_CHANNEL_PICTURE : LM_CHANNEL_BUFFER;
        channel->text = is_picture ? lm_manifest_keep(manifest, strdup(path))
                                   : lm_list_file(manifest, path, pass);
    } else if (is_picture || directive->is_conditional) {
        channel->text = lm_manifest_print(manifest, "the %s %.200s, which is not beside the file",
                                          is_picture ? "picture" : "shader", name);
    } else {
        lm_place place = lm_files_place(&pass->body.files, directive->source.file, directive->line);
        return lm_fail_at(manifest->error, LIMN_ERROR_FILE, place,
                          "cannot find the shader '%s' beside this file or in an include folder "
                          "(-I)",
                          name);
    }
    return channel->text != NULL;
}

bool lm_list_directives(lm_manifest *manifest, lm_listed_pass *pass) {
    const lm_directives *all = &pass->body.directives;
    for (size_t i = 0; i < all->named_count; i++) {
        const lm_channel_directive *directive = &all->channels[all->named[i]];
        lm_channel channel = {.kind = LM_CHANNEL_ABSENT, .options = options_of(directive)};
        (void)snprintf(channel.sampler, sizeof channel.sampler, "iChannel%d", all->named[i]);
        const char *name = name_of(manifest, directive);
        if (!name) return false;
        if (!strcmp(name, "self")) {
            channel.kind = LM_CHANNEL_BUFFER;
            channel.text = pass->name;
        } else if (!read_source(manifest, pass, directive, name, &channel)) {
            return false;
        }
        if (!lm_manifest_connect(manifest, pass, channel)) return false;
    }
    lm_channel keyboard = {"iKeyboard", LM_CHANNEL_KEYBOARD, lm_nearest_clamped(), NULL};
    return !all->has_keyboard || lm_manifest_connect(manifest, pass, keyboard);
}
