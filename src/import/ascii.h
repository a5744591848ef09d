// The case of ASCII letters. Unlike <ctype.h>, this does not depend on the program's locale.
#pragma once

static inline char lm_ascii_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}
