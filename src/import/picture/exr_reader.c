// Reading an OpenEXR file through OpenEXRCore, which needs no C++ and loads quickly.
#include "import/picture/readers.h"

#include "base/array.h"
#include "base/error.h"
#include "import/picture/exr.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ALPHA = 3, CHANNELS = 4, NONE = -1, CAUSE_BYTES = 256, LISTED_CHANNELS = 12 };

typedef struct reader {
    const lm_image_file *file;
    lm_image *image;
    limn_error *error;
    exr_context_t exr;
    int64_t file_bytes;
    bool is_cut_short;
    char cause[CAUSE_BYTES]; // the library's first complaint
    exr_attr_box2i_t display, data;
    int sources[CHANNELS]; // the file's channel for each of ours, or NONE
    bool is_premultiplied;
    LM_ARRAY(float) planes; // of one chunk: our channels, and one that takes all the others
} reader;

static void on_error(exr_const_context_t exr, exr_result_t code, const char *message) {
    void *user = NULL;
    (void)code, (void)exr_get_user_data(exr, &user);
    reader *in = user;
    if (in && !*in->cause) (void)snprintf(in->cause, sizeof in->cause, "%s", message);
}

static int64_t read_bytes(exr_const_context_t exr, void *user, void *bytes, uint64_t count,
                          uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)exr, (void)report;
    reader *in = user;
    ssize_t got = pread(fileno(in->file->stream), bytes, count, (off_t)offset);
    in->is_cut_short |= got == 0;
    return got;
}

static int64_t file_bytes(exr_const_context_t exr, void *user) {
    (void)exr;
    return ((const reader *)user)->file_bytes;
}

static bool succeeded(reader *in, exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) return true;
    // The library gives this code for data that overruns a buffer too.
    if (result == EXR_ERR_OUT_OF_MEMORY && errno == ENOMEM)
        return lm_fail(in->error, LIMN_ERROR_MEMORY, "out of memory while reading '%s'",
                       in->file->path);
    if (in->is_cut_short)
        return lm_fail_reading(in->file, "the OpenEXR file is cut short", in->error);
    return lm_fail(in->error, LIMN_ERROR_FILE, "cannot read '%s': the OpenEXR file is damaged (%s)",
                   in->file->path, *in->cause ? in->cause : exr_get_default_error_message(result));
}

static bool refuse(const reader *in, const char *feature) {
    return lm_fail(in->error, LIMN_ERROR_UNSUPPORTED,
                   "'%s' is an OpenEXR file with %s, which limn does not read; save it as RGB with "
                   "ZIP or PIZ compression",
                   in->file->path, feature);
}

// ---- Channels ----

// The channel `name` of the layer that is the first `length` bytes of `layer`.
static int find_channel(const exr_attr_chlist_t *list, const char *layer, size_t length,
                        const char *name) {
    for (int i = 0; i < list->num_channels; i++) {
        const char *whole = list->entries[i].name.str;
        if (strncmp(whole, layer, length) == 0 && strcasecmp(whole + length, name) == 0) return i;
    }
    return NONE;
}

static bool take_layer(reader *in, const exr_attr_chlist_t *list, const char *layer,
                       size_t length) {
    static const char *const names[] = {"R", "G", "B", "A"};
    int *sources = in->sources;
    for (int i = 0; i < CHANNELS; i++) sources[i] = find_channel(list, layer, length, names[i]);
    if (sources[0] != NONE || sources[1] != NONE || sources[2] != NONE) return true;
    sources[0] = sources[1] = sources[2] = find_channel(list, layer, length, "Y");
    return sources[0] != NONE;
}

// Blender names its picture "ViewLayer.Combined.R" and so on, among its other passes.
static const char *first_color_channel(const exr_attr_chlist_t *list) {
    const char *found = NULL;
    for (int i = list->num_channels - 1; i >= 0; i--) {
        const char *name = list->entries[i].name.str, *dot = strrchr(name, '.');
        if (!dot || strcasecmp(dot, ".R") != 0) continue;
        if (strstr(name, "Combined.")) return name;
        found = name;
    }
    return found;
}

static bool fail_channels(const reader *in, const exr_attr_chlist_t *list) {
    char names[CAUSE_BYTES] = "";
    size_t length = 0;
    for (int i = 0; i < list->num_channels && i < LISTED_CHANNELS && length < sizeof names; i++)
        length += (size_t)snprintf(names + length, sizeof names - length, " %s",
                                   list->entries[i].name.str);
    return lm_fail(in->error, LIMN_ERROR_UNSUPPORTED,
                   "'%s' has no channel named R, G, B or Y; it has%s", in->file->path, names);
}

static bool choose_channels(reader *in) {
    const exr_attr_chlist_t *list;
    if (!succeeded(in, exr_get_channels(in->exr, 0, &list))) return false;
    for (int i = 0; i < list->num_channels; i++)
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return refuse(in, "subsampled channels");
    const char *red = first_color_channel(list);
    if (list->num_channels == 1) {
        memcpy(in->sources, (int[]){0, 0, 0, NONE}, sizeof in->sources);
    } else if (!take_layer(in, list, "", 0) &&
               !(red && take_layer(in, list, red, strlen(red) - 1))) {
        return fail_channels(in, list);
    }
    const exr_attribute_t *mark;
    in->is_premultiplied =
        exr_get_attribute_by_name(in->exr, 0, LM_EXR_STRAIGHT_ALPHA, &mark) != EXR_ERR_SUCCESS;
    return true;
}

// ---- Pixels ----

static int plane_of(const reader *in, int source) {
    int plane = 0;
    while (plane < CHANNELS && in->sources[plane] != source) plane++;
    return plane;
}

// Every channel gets a plane, since OpenEXR 3.1 mishandles halves that are skipped or reordered.
static bool decode_chunk(reader *in, const exr_chunk_info_t *chunk, size_t plane_floats) {
    if (!LM_RESERVE(in->planes, (CHANNELS + 1) * plane_floats)) return lm_fail_memory(in->error);
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_decoding_initialize(in->exr, 0, chunk, &decoder);
    for (int i = 0; !result && i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        channel->decode_to_ptr =
            (uint8_t *)(in->planes.items + (size_t)plane_of(in, i) * plane_floats);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = chunk->width * (int32_t)sizeof(float);
    }
    if (!result) result = exr_decoding_choose_default_routines(in->exr, 0, &decoder);
    // A chunk of its full size is not compressed, which OpenEXR 3.1 forgets for B44.
    if (chunk->packed_size == chunk->unpacked_size) decoder.decompress_fn = NULL;
    if (!result) result = exr_decoding_run(in->exr, 0, &decoder);
    (void)exr_decoding_destroy(in->exr, &decoder);
    // DWA came to OpenEXRCore after version 3.1.5.
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED) return refuse(in, "DWA compression");
    return succeeded(in, result);
}

// Light with no alpha, such as a glow, keeps its colour.
static void make_straight(float pixel[CHANNELS]) {
    for (int i = 0; i < ALPHA && pixel[ALPHA] > 0 && pixel[ALPHA] < 1; i++)
        pixel[i] /= pixel[ALPHA];
}

// `x` and `y` count from the data window's corner.
static bool read_chunk(reader *in, const exr_chunk_info_t *chunk, int x, int y) {
    if (chunk->packed_size <
        (chunk->compression == EXR_COMPRESSION_NONE ? chunk->unpacked_size : 1))
        return succeeded(in, EXR_ERR_CORRUPT_CHUNK);
    size_t plane_floats = (size_t)chunk->width * (size_t)chunk->height;
    if (!decode_chunk(in, chunk, plane_floats)) return false;
    const float *planes[CHANNELS];
    for (int i = 0; i < CHANNELS; i++)
        planes[i] = in->sources[i] == NONE
                        ? NULL
                        : in->planes.items + (size_t)plane_of(in, in->sources[i]) * plane_floats;
    int64_t left = (int64_t)in->data.min.x + x - in->display.min.x;
    int64_t top = (int64_t)in->data.min.y + y - in->display.min.y;
    const lm_image *image = in->image;
    for (int64_t row = top, at = 0; row < top + chunk->height; row++) {
        for (int64_t column = left; column < left + chunk->width; column++, at++) {
            if (row < 0 || row >= image->height || column < 0 || column >= image->width) continue;
            float *pixel = (float *)image->pixels + CHANNELS * (row * image->width + column);
            for (int i = 0; i < CHANNELS; i++) pixel[i] = planes[i] ? planes[i][at] : 0;
            if (in->is_premultiplied) make_straight(pixel);
        }
    }
    return true;
}

static int64_t width_of(exr_attr_box2i_t box) { return (int64_t)box.max.x - box.min.x + 1; }
static int64_t height_of(exr_attr_box2i_t box) { return (int64_t)box.max.y - box.min.y + 1; }

static bool read_scanlines(reader *in) {
    int32_t rows;
    if (!succeeded(in, exr_get_scanlines_per_chunk(in->exr, 0, &rows))) return false;
    for (int y = 0; y < height_of(in->data); y += rows) {
        exr_chunk_info_t chunk;
        if (!succeeded(in, exr_read_scanline_chunk_info(in->exr, 0, in->data.min.y + y, &chunk)) ||
            !read_chunk(in, &chunk, 0, y))
            return false;
    }
    return true;
}

// Only the largest level is read.
static bool read_tiles(reader *in) {
    int32_t width, height;
    if (!succeeded(in, exr_get_tile_sizes(in->exr, 0, 0, 0, &width, &height))) return false;
    for (int row = 0; (int64_t)row * height < height_of(in->data); row++) {
        for (int column = 0; (int64_t)column * width < width_of(in->data); column++) {
            exr_chunk_info_t chunk;
            if (!succeeded(in, exr_read_tile_chunk_info(in->exr, 0, column, row, 0, 0, &chunk)) ||
                !read_chunk(in, &chunk, column * width, row * height))
                return false;
        }
    }
    return true;
}

static bool read_part(reader *in) {
    exr_storage_t storage;
    if (!succeeded(in, exr_get_storage(in->exr, 0, &storage)) ||
        !succeeded(in, exr_get_display_window(in->exr, 0, &in->display)) ||
        !succeeded(in, exr_get_data_window(in->exr, 0, &in->data)))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return refuse(in, "deep samples");
    lm_image *image = in->image;
    if (!choose_channels(in) ||
        !lm_image_check_size(in->file, width_of(in->data), height_of(in->data), in->error) ||
        !lm_image_allocate(image, in->file, width_of(in->display), height_of(in->display),
                           LIMN_FORMAT_RGBA32F, in->error) ||
        !(storage == EXR_STORAGE_TILED ? read_tiles(in) : read_scanlines(in)))
        return false;
    size_t count = in->sources[ALPHA] == NONE ? (size_t)image->width * (size_t)image->height : 0;
    for (size_t i = 0; i < count; i++) ((float *)image->pixels)[CHANNELS * i + ALPHA] = 1;
    return true;
}

bool lm_read_exr(const lm_image_file *file, lm_image *image, limn_error *error) {
    struct stat status;
    if (fstat(fileno(file->stream), &status) != 0)
        return lm_fail_reading(file, strerror(errno), error);
    if (!S_ISREG(status.st_mode))
        return lm_fail_reading(file, "OpenEXR must come from a file, and not from a pipe", error);
    reader in = {.file = file, .image = image, .error = error, .file_bytes = status.st_size};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_error;
    setup.user_data = &in;
    setup.read_fn = read_bytes;
    setup.size_fn = file_bytes;
    setup.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    errno = 0;
    bool ok = succeeded(&in, exr_start_read(&in.exr, file->path, &setup)) && read_part(&in);
    (void)exr_finish(&in.exr);
    free(in.planes.items);
    return ok;
}
