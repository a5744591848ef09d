// Making a texture of a PNG, or saying why a build without libpng cannot.
#include "format/png_reader.h"

#ifdef LM_WITHOUT_LIBPNG
bool lm_read_png(const lm_image_file *file, lm_image *image, limn_error *error) {
    (void)image;
    return lm_fail_reading(file, "this liblimn was built without libpng (LIMN_PNG is off)", error);
}
#endif

limn_texture *limn_texture_load_png(const char *path, limn_filter filter, limn_wrap wrap,
                                    limn_error *error) {
    limn_texture_options options = {sizeof options, filter, wrap, 0};
    return lm_texture_read(path, lm_read_png, &options, error);
}
