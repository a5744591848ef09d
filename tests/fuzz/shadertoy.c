// Any bytes as Shadertoy's JSON. Nothing is compiled, so that the reader gets the runs.
#include "disk.h"
#include "passes/manifest.h"
#include "target.h"

#include "glsl_in/text.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limn_error error = {0};
    char *text = lm_text_decode((const char *)data, size, "toy", NULL);
    if (!text) return 0;
    lm_manifest manifest = {.shader = limn_default_shader("toy"), .error = &error};
    disk_mount(&(disk_file){"a.png", "", 0}, 1);
    bool is_read = lm_list_shadertoy(&manifest, "toy", text);
    disk_unmount();
    if (is_read) {
        require(!strcmp(manifest.passes[manifest.count - 1]->name, LM_PICTURE_PASS), "");
    } else {
        require(error.status != LIMN_OK && error.status != LIMN_ERROR_MEMORY, error.message);
        require(!strncmp(error.message, "toy", 3), error.message);
    }
    lm_manifest_free(&manifest);
    free(text);
    return 0;
}
