// The files of one shader: finding them, reading them, and knowing each by one number.
#pragma once

#include "base/source_map.h"

#include <limn/glsl.h>

#include <limits.h>
#include <sys/types.h>

// The shader's own file is read first.
enum { LM_MAIN_FILE = 0 };

// What makes two paths the same file.
typedef struct lm_file_identity {
    const char *built_in; // its path under glsl/, or NULL
    dev_t device;
    ino_t inode; // 0 for text that is not on disk
} lm_file_identity;

// A zeroed set is empty.
typedef struct lm_files {
    lm_source_map map; // with no runs
    LM_ARRAY(lm_file_identity) identities;
} lm_files;

void lm_files_free(lm_files *files);

static inline const lm_source_file *lm_main_file(const lm_source_map *map) {
    return &map->files.items[LM_MAIN_FILE];
}

// Line 0 stands for the whole file.
static inline lm_place lm_files_place(const lm_files *files, uint32_t file, uint32_t line) {
    return (lm_place){&files->map.files.items[file], line};
}

// Each of these gives the file's number, and reads a file only the first time.
bool lm_files_add_text(lm_files *files, const char *name, const char *bytes, size_t length,
                       uint32_t *file, limn_error *error);
bool lm_files_add_path(lm_files *files, const char *path, uint32_t *file, limn_error *error);
bool lm_files_add_built_in(lm_files *files, const char *name, uint32_t *file, limn_error *error);
// Looks beside the file `from`, then in `folders`, then among the built-in files.
bool lm_files_add_include(lm_files *files, const char *name, uint32_t from,
                          const char *const *folders, uint32_t *file, limn_error *error);

// Looks beside the file `from`, then in `folders`, and tells whether a file is there.
bool lm_files_locate(const lm_files *files, const char *name, uint32_t from,
                     const char *const *folders, char path[PATH_MAX]);

// The text of a built-in file, by its path under glsl/, or NULL.
const char *lm_built_in_text(const char *name);
