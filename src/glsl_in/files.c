// The files of one shader: finding them, reading them, and knowing each by one number.
#include "glsl_in/files.h"

#include "glsl_in/text.h"
#include "glsl_in/token.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const struct built_in {
    const char *path;
    size_t length;
    const char *bytes;
} built_ins[] = {
#include "built_in_files.inc"
};

void lm_files_free(lm_files *files) {
    lm_source_map_free(&files->map);
    free(files->identities.items);
    *files = (lm_files){0};
}

static lm_file_identity identify(const char *path) {
    struct stat status;
    if (stat(path, &status)) return (lm_file_identity){0};
    return (lm_file_identity){NULL, status.st_dev, status.st_ino};
}

static bool find(const lm_files *files, lm_file_identity wanted, uint32_t *file) {
    if (!wanted.built_in && !wanted.inode) return false;
    for (*file = 0; *file < files->identities.count; ++*file) {
        lm_file_identity known = files->identities.items[*file];
        if (known.built_in == wanted.built_in && known.device == wanted.device &&
            known.inode == wanted.inode)
            return true;
    }
    return false;
}

// Takes over `text`, which is NULL if reading it failed.
static bool add(lm_files *files, const char *name, char *text, bool on_disk,
                lm_file_identity identity, uint32_t *file, limn_error *error) {
    if (!text) return false;
    *file = (uint32_t)files->map.files.count;
    char *copy = strdup(name);
    if (!copy || !LM_RESERVE(files->identities, *file + 1) ||
        !LM_PUSH(files->map.files, (lm_source_file){copy, text, on_disk})) {
        free(copy);
        free(text);
        return lm_fail_memory(error);
    }
    files->identities.items[files->identities.count++] = identity;
    return true;
}

bool lm_files_add_text(lm_files *files, const char *name, const char *bytes, size_t length,
                       uint32_t *file, limn_error *error) {
    char *text = lm_text_decode(bytes, length, name, error);
    return add(files, name, text, false, identify(name), file, error);
}

bool lm_files_add_path(lm_files *files, const char *path, uint32_t *file, limn_error *error) {
    lm_file_identity identity = identify(path);
    return find(files, identity, file) ||
           add(files, path, lm_text_read(path, error), true, identity, file, error);
}

static bool add_built_in(lm_files *files, const struct built_in *built_in, uint32_t *file,
                         limn_error *error) {
    lm_file_identity identity = {.built_in = built_in->path};
    if (find(files, identity, file)) return true;
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "<%s>", built_in->path);
    char *text = lm_text_decode(built_in->bytes, built_in->length, name, error);
    return add(files, name, text, false, identity, file, error);
}

// three.js's chunks that add no text. The functions of the last three are in host_functions.c.
static const char empty_chunks[] =
    "tonemapping_fragment tonemapping_pars_fragment dithering_fragment dithering_pars_fragment "
    "fog_fragment fog_pars_fragment logdepthbuf_fragment logdepthbuf_pars_fragment "
    "clipping_planes_fragment clipping_planes_pars_fragment premultiplied_alpha_fragment "
    "colorspace_pars_fragment encodings_pars_fragment packing";

// three.js includes its chunks by bare names, such as <common>.
static const struct built_in *find_built_in(const char *name) {
    while (!strncmp(name, "./", 2)) name += 2;
    char chunk[PATH_MAX];
    (void)snprintf(chunk, sizeof chunk, "three/%s.glsl",
                   lm_word_in(name, empty_chunks) ? "empty" : name);
    for (size_t i = 0; i < LM_COUNT(built_ins); i++)
        if (!strcmp(built_ins[i].path, name) || !strcmp(built_ins[i].path, chunk))
            return &built_ins[i];
    return NULL;
}

const char *lm_built_in_text(const char *name) {
    const struct built_in *built_in = find_built_in(name);
    return built_in ? built_in->bytes : NULL;
}

bool lm_files_add_built_in(lm_files *files, const char *name, uint32_t *file, limn_error *error) {
    const struct built_in *built_in = find_built_in(name);
    return built_in ? add_built_in(files, built_in, file, error)
                    : lm_fail(error, LIMN_ERROR_FILE, "'%s' is not built in", name);
}

// Joins a folder and a name into `path`, and tells whether an ordinary file is there.
static bool is_in_folder(const char *folder, size_t length, const char *name, char path[PATH_MAX]) {
    if (*name == '/') length = 0;
    const char *slash = length && folder[length - 1] != '/' ? "/" : "";
    struct stat status;
    return snprintf(path, PATH_MAX, "%.*s%s%s", (int)length, folder, slash, name) < PATH_MAX &&
           !stat(path, &status) && S_ISREG(status.st_mode);
}

bool lm_files_locate(const lm_files *files, const char *name, uint32_t from,
                     const char *const *folders, char path[PATH_MAX]) {
    const char *includer = files->map.files.items[from].name, *slash = strrchr(includer, '/');
    bool found = is_in_folder(includer, slash ? (size_t)(slash + 1 - includer) : 0, name, path);
    for (; !found && folders && *folders; folders++)
        found = is_in_folder(*folders, strlen(*folders), name, path);
    return found;
}

bool lm_files_add_include(lm_files *files, const char *name, uint32_t from,
                          const char *const *folders, uint32_t *file, limn_error *error) {
    char path[PATH_MAX];
    // A built-in file names others by their whole path, and never means a user's.
    if (!files->identities.items[from].built_in &&
        lm_files_locate(files, name, from, folders, path))
        return lm_files_add_path(files, path, file, error);
    const struct built_in *built_in = find_built_in(name);
    if (built_in) return add_built_in(files, built_in, file, error);
    return lm_fail(error, LIMN_ERROR_FILE,
                   "cannot find the include '%s' beside this file, in an include folder (-I) or "
                   "among the built-in files",
                   name);
}
