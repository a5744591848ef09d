// Hashing the files of the served shader.
#include "serve/revision.h"

#include "glsl_in/body.h"
#include "import/artwork.h"
#include "render/texture.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

static void absorb_texture(uint64_t *hash, const char *value) {
    absorb_status(hash, value, lm_split_sampling(value, &(limn_filter){0}, &(limn_wrap){0}));
}

uint64_t lm_revision(const limn_shader *shader, const char *const *assignments) {
    uint64_t hash = 0xcbf29ce484222325u;
    if (shader->path && lm_is_artwork(shader->path)) {
        absorb_status(&hash, shader->path, lm_artwork_file_length(shader->path));
        return hash;
    }
    lm_body body = {0};
    limn_error error;
    if (!lm_body_read(&body, shader, &error)) absorb_text(&hash, error.message);
    for (size_t i = 0; i < body.files.map.files.count; i++)
        absorb_text(&hash, body.files.map.files.items[i].text);
    lm_body_free(&body);
    for (; assignments && *assignments; assignments++)
        absorb_texture(&hash, strchr(*assignments, '=') + 1);
    return hash;
}
