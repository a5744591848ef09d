// Shaders that check themselves: they are opaque green where a condition holds.
#pragma once

#include "support/picture.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

#define VERDICT(condition) "vec4(0.0, (" condition ") ? 1.0 : 0.0, 0.0, 1.0)"
#define MAIN(condition) "void main() { gl_FragColor = " VERDICT(condition) "; }\n"
#define MAIN_IMAGE(condition) \
    "void mainImage(out vec4 o, in vec2 at) { o = " VERDICT(condition) "; }\n"

// The message starts with `place` and holds `cause`.
static inline void assert_error(limn_error error, limn_status status, const char *place,
                                const char *cause) {
    char start[256];
    snprintf(start, sizeof start, "%.*s", (int)strlen(place), error.message);
    assert_contains(error.message, cause);
    assert_string_equal(start, place);
    assert_int_equal(error.status, status);
}
