// Any bytes as a list of ranges of characters, and as a text.
#include "cli/character_set.h"
#include "target.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    for (int is_text = 0; is_text < 2; is_text++) {
        lm_characters list = {0};
        limn_error error = {0};
        bool ok = is_text ? lm_add_characters_of(&list, (const char *)data, size, &error)
                          : lm_add_character_ranges(&list, text, &error);
        require(ok || (error.status == LIMN_ERROR_ARGUMENT && *error.message), error.message);
        require(!ok || is_text || list.count > 0, text);
        for (size_t i = 0; i < list.count; i += 1 + list.count / 64)
            require(list.items[i] <= 0x10ffff, text);
        free(list.items);
    }
    free(text);
    return 0;
}
