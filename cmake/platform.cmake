# The compiler's options that differ between systems. The calls that do are in src/base/platform.
add_compile_definitions(_GNU_SOURCE)

if(MINGW)
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
  add_link_options(-static-libgcc) # so that the DLL needs no other
  list(APPEND limn_warnings -Wno-float-conversion) # which its isnan and isfinite set off
  # Windows may overwrite what lies below the stack pointer, whatever a function's convention.
  add_compile_options(-mno-red-zone)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # It does not align the stack for AVX there: https://gcc.gnu.org/bugzilla/show_bug.cgi?id=54412
    add_compile_options(-Wa,-muse-unaligned-vector-move)
    # Otherwise GCC 12 crashes on a function that passes vectors to one of the System V convention.
    add_compile_options(-mno-stackrealign)
  endif()
elseif(EMSCRIPTEN)
  add_compile_options(-msimd128)
  # Emscripten's own limits on the heap and the stack are too low.
  set(limn_emscripten_link_options -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB)
endif()
