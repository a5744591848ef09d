// Fused multiply-add on one float. The fmaf of MinGW and that of Emscripten can round twice.
#pragma once

#include <math.h>
#include <stdint.h>

// The product is exact in a double. The sum is rounded to odd, which keeps enough of what was lost
// for the rounding to a float to be right: see Boldo and Melquiond, "Emulation of a FMA".
static inline float lm_fused_in_doubles(float a, float b, float c) {
    double product = (double)a * b;
    union {
        double value;
        uint64_t bits;
    } sum = {product + c};
    double part = sum.value - product, lost = (product - (sum.value - part)) + (c - part);
    if ((lost < 0 || lost > 0) && sum.bits % 2 == 0)
        sum.bits = (lost > 0) == (sum.value > 0) ? sum.bits + 1 : sum.bits - 1;
    return (float)sum.value;
}

static inline float lm_fused(float a, float b, float c) {
#if defined(_WIN32) || defined(__wasm__)
    return lm_fused_in_doubles(a, b, c);
#else
    return fmaf(a, b, c);
#endif
}
