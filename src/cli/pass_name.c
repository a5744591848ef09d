// Finding a pass by a name as people type it.
#include "cli/pass_name.h"

#include "cli/messages.h"
#include "passes/compiled.h"

#include <limn/glsl.h>

#include <ctype.h>
#include <string.h>

enum { KEY_BYTES = 256 };

// Each step leaves out more of a name than the one before.
typedef enum looseness { FOLDER, SPELLING, EXTENSION, WORD_BUFFER, LOOSENESS_COUNT } looseness;

static void make_key(const char *name, looseness level, char key[KEY_BYTES]) {
    name = basename(name);
    const char *dot = level >= EXTENSION ? strrchr(name, '.') : NULL;
    size_t length = 0;
    for (; *name && name != dot && length + 1 < KEY_BYTES; name++) {
        if (level < SPELLING)
            key[length++] = *name;
        else if (!strchr(" _-", *name))
            key[length++] = (char)tolower((unsigned char)*name);
    }
    key[length] = 0;
    // Old Shadertoys say "Buf A".
    size_t word = strncmp(key, "buffer", 6) == 0 ? 6 : strncmp(key, "buf", 3) == 0 ? 3 : 0;
    if (level >= WORD_BUFFER) memmove(key, key + word, length - word + 1);
}

static bool has_key(const lm_pipeline_pass *pass, looseness level, const char *wanted) {
    char key[KEY_BYTES];
    make_key(pass->info.name, level, key);
    const char *file = pass->is_whole_file ? limn_program_file(pass->info.program, 0) : NULL;
    if (file && strcmp(key, wanted) != 0) make_key(file, level, key);
    return strcmp(key, wanted) == 0;
}

const lm_pipeline_pass *lm_pass_named(const limn_pipeline *pipeline, const char *name,
                                      limn_error *error) {
    const lm_pipeline_pass *found = lm_find_pass(pipeline, name, NULL);
    for (looseness level = FOLDER; !found && level < LOOSENESS_COUNT; level++) {
        char wanted[KEY_BYTES];
        make_key(name, level, wanted);
        for (size_t i = 0; *wanted && i < pipeline->count; i++) {
            const lm_pipeline_pass *pass = pipeline->passes[i];
            if (!has_key(pass, level, wanted) || lm_field_pass_of(pipeline, pass)) continue;
            if (found) {
                lm_error_set(error, LIMN_ERROR_ARGUMENT, "'%s' could be the pass '%s' or '%s'",
                             name, found->info.name, pass->info.name);
                return NULL;
            }
            found = pass;
        }
    }
    return found ? found : lm_find_pass(pipeline, name, error);
}
