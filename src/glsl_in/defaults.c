// The defaults of liblimn-glsl, as symbols.
#define limn_default_probing(...) inline_probing(__VA_ARGS__)
#define limn_default_shader(...) inline_shader(__VA_ARGS__)

#include "base/defaults.h"

#include <limn/glsl.h>
#include <limn/probe.h>

LM_EXPORT_DEFAULT(probing, flags, (int x, int y), (x, y), (0, 0))
LM_EXPORT_DEFAULT(shader, pass, (const char *path), (path), (NULL))
