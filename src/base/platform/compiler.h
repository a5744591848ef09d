// The attributes of functions that differ between systems.
#pragma once

// A function that liblimn-import or liblimn-glsl calls in a library below it. It is exported, but
// only for libraries of the same version.
#define LM_EXPORTED __attribute__((visibility("default")))

// Argument number `at` is a format of C99. To MinGW, `printf` means Microsoft's older one.
#if defined(__MINGW32__) && !defined(__clang__)
#define LM_PRINTF(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define LM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#endif

// Kernels and machine code follow the System V convention on every x86-64 system. Windows' own
// would pass each vector through memory.
#if defined(_WIN32) && defined(__x86_64__)
#define LM_KERNEL_CALL __attribute__((sysv_abi))
#else
#define LM_KERNEL_CALL
#endif
