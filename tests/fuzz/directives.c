// Any bytes as shader files with the editor's directives and glslViewer's macros. A '$' ends each
// part of the input: the shader, the files a.glsl and b.glsl, and a sampler's value. Nothing is
// compiled, so that the readers get the runs. passes.c takes such files all the way.
#include "disk.h"
#include "passes/manifest.h"
#include "target.h"

#include "render/texture.h"

#include <string.h>

enum { FILES = 3, VALUE = FILES, PARTS };

static void check_manifest(const lm_manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) {
        const lm_listed_pass *pass = manifest->passes[i];
        require(lm_manifest_find(manifest, pass->name) == pass, "two passes have one name");
        for (size_t c = 0; c < pass->channels.count; c++) {
            const lm_channel *channel = &pass->channels.items[c];
            require(channel->kind != LM_CHANNEL_BUFFER || lm_manifest_find(manifest, channel->text),
                    "a channel reads a pass that is not listed");
        }
    }
}

static void split_sampling(disk_file part) {
    char *value = strndup(part.bytes, part.size);
    require(value, "there is memory");
    limn_texture_options options = limn_default_texture_options();
    size_t length = lm_split_sampling(value, &options);
    require(length <= strlen(value) && (!value[length] || value[length] == ','), value);
    free(value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    disk_file parts[PARTS] = {{"shader"}, {"a.glsl"}, {"b.glsl"}};
    disk_split(data, size, parts, PARTS);
    limn_error error = {0};
    lm_manifest manifest = {.shader = limn_default_shader("shader"), .error = &error};
    disk_mount(parts, FILES);
    if (lm_list_own_passes(&manifest))
        check_manifest(&manifest);
    else
        require(error.status != LIMN_OK && error.status != LIMN_ERROR_MEMORY, error.message);
    disk_unmount();
    lm_manifest_free(&manifest);
    split_sampling(parts[VALUE]);
    return 0;
}
