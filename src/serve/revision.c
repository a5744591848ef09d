// Hashing the files of the served shader.
#include "serve/revision.h"

#include "import/artwork.h"
#include "passes/manifest.h"
#include "render/texture.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EMPTY_HASH 0xcbf29ce484222325u

// A step of 64-bit FNV-1a.
static void absorb(uint64_t *hash, uint64_t value) { *hash = (*hash ^ value) * 0x100000001b3u; }

static void absorb_text(uint64_t *hash, const char *text) {
    for (; *text; text++) absorb(hash, (unsigned char)*text);
    absorb(hash, 0);
}

// The file is named by the first `length` bytes of `value`.
static void absorb_status(uint64_t *hash, const char *value, size_t length) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s", (int)length, value);
    struct stat status;
    if (stat(path, &status) != 0) return;
    int64_t marks[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
    for (size_t i = 0; i < LM_COUNT(marks); i++) absorb(hash, (uint64_t)marks[i]);
}

// A name may go on with "#id" for a drawing, or ":bold" for a font.
static void absorb_named(uint64_t *hash, const lm_body *body, const limn_shader *shader,
                         const lm_string *first, const lm_string *second) {
    lm_listing name = {0};
    lm_read_file_name(first, &name);
    if (second) lm_read_file_name(second, &name);
    char path[PATH_MAX], *text = lm_listing_take(&name);
    for (char *end = text ? strchr(text, '\0') : NULL; end > text; end--) {
        if (*end && *end != '#' && *end != ':') continue;
        *end = '\0';
        if (lm_files_locate(&body->files, text, first->file, shader->include_folders, path) ||
            lm_files_locate(&body->files, text, LM_MAIN_FILE, NULL, path))
            absorb_status(hash, path, strlen(path));
    }
    free(text);
}

// The server runs no preprocessor, so any string may name a file. So may any two, joined by a
// macro.
static void absorb_strings(uint64_t *hash, const lm_body *body, const limn_shader *shader) {
    enum { MOST_TO_PAIR = 64 };
    const lm_string *strings = body->strings.items;
    size_t count = body->strings.count;
    for (size_t i = 0; i < count; i++) {
        if (strings[i].length >= PATH_MAX) continue;
        absorb_named(hash, body, shader, &strings[i], NULL);
        for (size_t k = 0; count <= MOST_TO_PAIR && k < count; k++)
            if (memchr(strings[k].text, '.', strings[k].length) && strings[k].length < NAME_MAX)
                absorb_named(hash, body, shader, &strings[i], &strings[k]);
    }
}

// A picture that is missing is looked for each time, and its channel changes once it is there.
static void absorb_pass(uint64_t *hash, const lm_listed_pass *pass, const limn_shader *shader) {
    const lm_source_map *map = &pass->body.files.map;
    for (size_t i = 0; i < map->files.count; i++) absorb_text(hash, map->files.items[i].text);
    absorb_strings(hash, &pass->body, shader);
    for (size_t i = 0; i < pass->channels.count; i++) {
        const lm_channel *channel = &pass->channels.items[i];
        if (channel->kind == LM_CHANNEL_PICTURE)
            absorb_status(hash, channel->text, strlen(channel->text));
    }
}

// A shader file joins the manifest.
static void absorb_assigned(uint64_t *hash, lm_manifest *manifest, const char *value) {
    size_t length = lm_split_sampling(value, &(limn_texture_options){0});
    absorb_status(hash, value, length);
    const char *path = lm_manifest_keep(manifest, strndup(value, length));
    if (path && lm_has_extension(path, LM_SHADER_EXTENSIONS) && !lm_list_file(manifest, path, NULL))
        absorb_text(hash, manifest->error->message);
}

void lm_server_identity(char *const *argv, char identity[LM_HASH_TEXT_SIZE]) {
    uint64_t hash = EMPTY_HASH;
    char folder[PATH_MAX];
    absorb_text(&hash, limn_version());
    absorb_text(&hash, getcwd(folder, sizeof folder) ? folder : "");
    for (; *argv; argv++) absorb_text(&hash, *argv);
    (void)snprintf(identity, LM_HASH_TEXT_SIZE, "%" PRIx64, hash);
}

uint64_t lm_revision(const limn_shader *shader, const char *const *assignments) {
    uint64_t hash = EMPTY_HASH;
    if (shader->path && lm_is_artwork(shader->path)) {
        absorb_status(&hash, shader->path, lm_artwork_file_length(shader->path));
        return hash;
    }
    limn_error error;
    lm_manifest manifest = {*shader, .error = &error};
    if (!lm_list_own_passes(&manifest)) absorb_text(&hash, error.message);
    if (manifest.container) absorb_status(&hash, manifest.container, strlen(manifest.container));
    for (; assignments && *assignments; assignments++)
        absorb_assigned(&hash, &manifest, strchr(*assignments, '=') + 1);
    for (size_t i = 0; i < manifest.count; i++) absorb_pass(&hash, manifest.passes[i], shader);
    lm_manifest_free(&manifest);
    return hash;
}
