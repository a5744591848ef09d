target_sources(limn-core PRIVATE bind.c chain.c code.c fuse.c kernels.c plan.c prune.c)

if(EMSCRIPTEN)
  target_sources(limn-core PRIVATE kernel/wasm.c)
else()
  target_sources(limn-core PRIVATE kernel/baseline.c)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
  target_sources(limn-core PRIVATE kernel/avx2.c kernel/avx512.c)
  set_source_files_properties(kernel/avx2.c TARGET_DIRECTORY limn-core
    PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
  set_source_files_properties(kernel/avx512.c TARGET_DIRECTORY limn-core
    PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq")
endif()
