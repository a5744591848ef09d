// Exports the inline defaults of the public headers, for bindings.
//
// The symbol has the inline function's name. So before it includes any header, a file renames that
// function with `#define limn_default_NAME(...) inline_NAME(__VA_ARGS__)`.
#pragma once

#include <limn/program.h>

#include <string.h>

// Members that we do not know of become zero.
static inline void lm_write_sized(void *theirs, size_t their_size, const void *ours,
                                  size_t our_size) {
    if (!theirs || their_size < sizeof their_size) return;
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    memcpy(theirs, &their_size, sizeof their_size);
}

// Defines two functions that call the inline one. limn_init_NAME passes it `zeros`, and
// limn_default_NAME passes it `arguments`, which are the names in `parameters`. A binding that
// calls the second has fixed room for the result. So the result ends with the member `last`, even
// after the struct grows. Never change a `last`.
#define LM_EXPORT_DEFAULT(name, last, parameters, arguments, zeros)         \
    void limn_init_##name(limn_##name *theirs, size_t size) {               \
        limn_##name ours = inline_##name zeros;                             \
        lm_write_sized(theirs, size, &ours, sizeof ours);                   \
    }                                                                       \
    typedef struct {                                                        \
        _Alignas(limn_##name) char bytes[offsetof(limn_##name, last) +      \
                                         sizeof(((limn_##name *)0)->last)]; \
    } fixed_##name;                                                         \
    LIMN_API fixed_##name(limn_default_##name) parameters {                 \
        limn_##name ours = inline_##name arguments;                         \
        fixed_##name theirs;                                                \
        lm_write_sized(&theirs, sizeof theirs, &ours, sizeof ours);         \
        return theirs;                                                      \
    }

#define LM_EXPORT_PLAIN_DEFAULT(name, last) LM_EXPORT_DEFAULT(name, last, (void), (), ())
