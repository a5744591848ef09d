// Choosing the kernels for this processor.
#include "eval/kernels.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

extern const lm_kernels lm_kernels_avx512, lm_kernels_avx2, lm_kernels_baseline;

const lm_kernels *lm_kernels_at(size_t index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && index-- == 0)
        return &lm_kernels_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && index-- == 0)
        return &lm_kernels_avx2;
#endif
    return index == 0 ? &lm_kernels_baseline : NULL;
}

const lm_kernels *lm_kernels_find(const char *name, limn_error *error) {
    char known[64] = "";
    const lm_kernels *kernels;
    for (size_t i = 0; (kernels = lm_kernels_at(i)); i++) {
        if (!name || strcmp(name, kernels->name) == 0) return kernels;
        size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", kernels->name);
    }
    lm_error_set(error, LIMN_ERROR_ARGUMENT,
                 "this processor has no instruction set '%s'; it has %s", name, known);
    return NULL;
}
