// Any bytes give an error that names the file, or opaque pixels whose floats the file had room for.
#include "target.h"

#include "import/picture/readers.h"

#include <ctype.h>
#include <string.h>

// Whether a number has four or five digits, and so may be the side of a huge picture.
static bool may_be_large(const uint8_t *data, size_t size) {
    for (size_t i = 0, digits = 0; i < size; i++) {
        if (isdigit(data[i])) digits += digits || data[i] != '0';
        if (isspace(data[i]) && (digits == 4 || digits == 5)) return true;
        if (!isdigit(data[i])) digits = 0;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || may_be_large(data, size)) return 0;
    lm_image_file file = {"in.pfm", fmemopen((void *)data, size, "rb"), LM_USE_TEXTURE};
    lm_image image = {0};
    limn_error error = {0};
    if (lm_read_pfm(&file, &image, &error)) {
        size_t count = (size_t)image.width * (size_t)image.height;
        require(count > 0 && count * sizeof(float) < size, "more pixels than the file holds");
        for (size_t i = 0; i < count; i++)
            require(((float *)image.pixels)[4 * i + 3] == 1, "a pixel is not opaque");
    } else {
        require(strstr(error.message, file.path), error.message);
    }
    free(image.pixels);
    fclose(file.stream);
    return 0;
}
