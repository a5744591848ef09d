// Picture files of every format that limn knows. Link liblimn-import.
#ifndef LIMN_PICTURE_H
#define LIMN_PICTURE_H

#include <limn/program.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reads a PNG or a JPEG, whatever its name, at the file's own depth. `options` may be NULL.
LIMN_API limn_texture *limn_texture_load(const char *path, const limn_texture_options *options,
                                         limn_error *error);

#ifdef __cplusplus
}
#endif

#endif
