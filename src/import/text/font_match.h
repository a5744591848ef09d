// Choosing the font that was asked for. Unlike Fontconfig's own matching, these fail where
// they would have to substitute another.
#pragma once

#include <limn/text.h>

#include <fontconfig/fontconfig.h>

// Each returns a pattern for lm_face_open. `written` is the request's properties as the user wrote
// them.
FcPattern *lm_match_installed(FcConfig *config, const FcPattern *request, const char *written,
                              limn_error *error);
FcPattern *lm_match_in_file(const char *path, const FcPattern *request, const char *written,
                            limn_error *error);

// Whether the pattern is that of a font which HarfBuzz reads.
bool lm_is_usable_font(const FcPattern *font);
