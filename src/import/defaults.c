// The defaults of liblimn-import, as symbols.
#define limn_default_importing(...) inline_importing(__VA_ARGS__)
#define limn_default_saving(...) inline_saving(__VA_ARGS__)
#define limn_default_typesetting(...) inline_typesetting(__VA_ARGS__)

#include "base/defaults.h"

#include <limn/artwork.h>
#include <limn/picture.h>
#include <limn/text.h>

LM_EXPORT_PLAIN_DEFAULT(importing, dpi)
LM_EXPORT_PLAIN_DEFAULT(saving, dpi)
LM_EXPORT_PLAIN_DEFAULT(typesetting, line_height)
