// limn computes with denormal numbers flushed to zero, as GPUs do, and rounds to nearest.
// Every thread brackets its arithmetic with these two calls, whatever mode its caller was in.
#pragma once

#include <stdint.h>

typedef uint64_t lm_float_mode;

#if defined(__x86_64__)

static inline void lm_float_mode_restore(lm_float_mode mode) {
    uint32_t control = (uint32_t)mode;
    __asm__ volatile("ldmxcsr %0" : : "m"(control) : "memory");
}

static inline lm_float_mode lm_flush_denormals(void) {
    enum { FLUSH_RESULTS = 0x8000, MASK_EXCEPTIONS = 0x1f80, FLUSH_OPERANDS = 0x40 };
    uint32_t before;
    __asm__ volatile("stmxcsr %0" : "=m"(before));
    lm_float_mode_restore(FLUSH_RESULTS | MASK_EXCEPTIONS | FLUSH_OPERANDS);
    return before;
}

#elif defined(__aarch64__)

static inline void lm_float_mode_restore(lm_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

static inline lm_float_mode lm_flush_denormals(void) {
    enum { FLUSH = 1 << 24 };
    lm_float_mode before;
    __asm__ volatile("mrs %0, fpcr" : "=r"(before));
    lm_float_mode_restore(FLUSH);
    return before;
}

#elif defined(__wasm__)

// WebAssembly has one mode, which rounds to nearest and keeps denormals. So each primitive of
// graph/primitives.h flushes its own result.
#define LM_FLUSHES_IN_SOFTWARE

static inline void lm_float_mode_restore(lm_float_mode mode) { (void)mode; }
static inline lm_float_mode lm_flush_denormals(void) { return 0; }

#else
#error "limn knows the floating-point modes of x86-64, AArch64 and WebAssembly only"
#endif

// For a number that may be denormal. Where the processor flushes, it needs nothing more.
static inline float lm_flushed(float a) {
#ifdef LM_FLUSHES_IN_SOFTWARE
    if (__builtin_fabsf(a) < 0x1p-126f) return 0;
#endif
    return a;
}
