// Reading a JPEG's orientation and resolution from its Exif marker, which holds a TIFF structure.
#include "import/picture/readers.h"

#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

enum { ORIENTATION = 0x112, X_RESOLUTION = 0x11a, Y_RESOLUTION = 0x11b, RESOLUTION_UNIT = 0x128 };
enum { ENTRY_BYTES = 12, VALUE_OFFSET = 8, INCHES = 2, CENTIMETRES = 3 };

typedef const struct jpeg_marker_struct marker;

static marker *find_exif(marker *first) {
    while (first && (first->data_length < 4 || memcmp(first->data, "Exif", 4) != 0))
        first = first->next;
    return first;
}

// 0 past the marker's end.
static size_t number_at(marker *exif, size_t at, size_t bytes) {
    const size_t header = sizeof "Exif\0";
    if (exif->data_length < header + bytes || at > exif->data_length - header - bytes) return 0;
    const uint8_t *tiff = exif->data + header;
    size_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number = number << 8 | tiff[at + (tiff[0] == 'M' ? i : bytes - 1 - i)];
    return number;
}

// The value in a tag's entry, or 0 if there is no such entry or no Exif marker.
static size_t value_of(marker *exif, size_t tag, size_t bytes) {
    if (!exif) return 0;
    size_t list = number_at(exif, 4, 4), count = number_at(exif, list, 2);
    for (size_t i = 0, at = list + 2; i < count; i++, at += ENTRY_BYTES)
        if (number_at(exif, at, 2) == tag) return number_at(exif, at + VALUE_OFFSET, bytes);
    return 0;
}

size_t lm_jpeg_orientation(marker *first) {
    size_t orientation = value_of(find_exif(first), ORIENTATION, 2);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

// The entry holds the offset of a fraction. A value outside JFIF's range is taken to be damaged.
static double resolution_of(marker *exif, size_t tag) {
    size_t at = value_of(exif, tag, 4), denominator = at ? number_at(exif, at + 4, 4) : 0;
    double resolution = denominator ? (double)number_at(exif, at, 4) / (double)denominator : 0;
    return resolution >= 1 && resolution <= UINT16_MAX ? resolution : 0;
}

void lm_jpeg_exif_dpi(marker *first, double *dpi_x, double *dpi_y) {
    marker *exif = find_exif(first);
    size_t unit = value_of(exif, RESOLUTION_UNIT, 2);
    double x = resolution_of(exif, X_RESOLUTION), y = resolution_of(exif, Y_RESOLUTION);
    double per_inch = unit == 0 || unit == INCHES ? 1 : unit == CENTIMETRES ? 2.54 : 0;
    *dpi_x = y > 0 ? per_inch * x : 0;
    *dpi_y = x > 0 ? per_inch * y : 0;
}
