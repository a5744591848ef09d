// Any pixels give a path that stays near its page, or an error. An input that starts as a JPEG does
// is read as one, for the sake of its Exif data.
#include "disk.h"
#include "target.h"

#include <limn/artwork.h>

#include <png.h>

enum { MAX_SIDE = 72, MAX_JPEG_SIDE_BYTE = 1, MARGIN = 4 };

// Each level lasts for a run of pixels, so that a few bytes make shapes.
static size_t encode_pixels(choices from, uint8_t *file, png_alloc_size_t size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    image.width = 1 + choose(&from, MAX_SIDE);
    image.height = 1 + choose(&from, MAX_SIDE);
    image.format = choose(&from, 2) ? PNG_FORMAT_GA : PNG_FORMAT_GRAY;
    unsigned longest = 1 + choose(&from, 32);
    uint8_t pixels[2 * MAX_SIDE * MAX_SIDE];
    for (size_t at = 0; at < PNG_IMAGE_SIZE(image);) {
        unsigned level = choose(&from, 256), run = 1 + choose(&from, longest);
        while (run-- && at < PNG_IMAGE_SIZE(image)) pixels[at++] = (uint8_t)level;
    }
    require(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL), image.message);
    return size;
}

// Whether any marker for a frame, true or not, gives a side of 512 pixels or more.
static bool may_be_large(const uint8_t *data, size_t size) {
    for (size_t i = 0; i + 8 < size; i++)
        if (data[i] == 0xff && (data[i + 1] & 0xf0) == 0xc0 && data[i + 1] != 0xc4 &&
            (data[i + 5] | data[i + 7]) > MAX_JPEG_SIDE_BYTE)
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t png[4 * MAX_SIDE * MAX_SIDE];
    bool is_jpeg = size > 2 && data[0] == 0xff && data[1] == 0xd8;
    if (is_jpeg && may_be_large(data, size)) return 0;
    disk_file file = {"in.jpg", data, size};
    if (!is_jpeg)
        file = (disk_file){"in.png", png,
                           encode_pixels((choices){data, data + size}, png, sizeof png)};
    limn_importing importing = limn_default_importing();
    importing.dpi = 25.4;
    limn_error error = {0};
    disk_mount(&file, 1);
    limn_artwork *artwork = limn_artwork_load(file.name, &importing, &error);
    disk_unmount();
    require(artwork || is_jpeg || error.status == LIMN_ERROR_EMPTY, error.message);
    limn_bounds page = limn_artwork_page(artwork), b = limn_path_bounds(limn_artwork_path(artwork));
    require(b.x0 >= -MARGIN && b.y0 >= -MARGIN && b.x1 <= page.x1 + MARGIN &&
                b.y1 <= page.y1 + MARGIN,
            "the path leaves its page");
    limn_artwork_destroy(artwork);
    return 0;
}
