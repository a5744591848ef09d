# With LIMN_FUZZ these are libFuzzer programs, for scripts/fuzz. Otherwise each is a test that runs
# the files in seeds/NAME.
add_library(fuzz-replay OBJECT replay.c)
add_library(fuzz-disk OBJECT disk.c)
target_link_options(fuzz-disk INTERFACE LINKER:--wrap=stat,--wrap=fopen)

function(limn_fuzzer name)
  add_executable(fuzz-${name} ${name}.c)
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
  if(LIMN_FUZZ)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz-${name} PRIVATE fuzz-replay)
    file(GLOB seeds CONFIGURE_DEPENDS seeds/${name}/*)
    add_test(NAME fuzz/${name} COMMAND fuzz-${name} ${seeds})
  endif()
endfunction()

limn_fuzzer(source fuzz-disk limn-front)
limn_fuzzer(directives fuzz-disk limn-front)
limn_fuzzer(passes fuzz-disk limn-front)
limn_fuzzer(shadertoy fuzz-disk limn-front)
limn_fuzzer(lowering limn-front)
limn_fuzzer(path_data limn-core)
limn_fuzzer(svg limn-import)
limn_fuzzer(lettering limn-import ${import_libraries})
limn_fuzzer(bitmap fuzz-disk limn-import ${core_libraries})
limn_fuzzer(pfm limn-import)
limn_fuzzer(range_comment limn-export)
limn_fuzzer(gif m)
target_sources(fuzz-gif PRIVATE ${PROJECT_SOURCE_DIR}/src/cli/gif_disposal.c)
limn_fuzzer(tracing test-brute-force)
target_link_options(fuzz-tracing PRIVATE LINKER:--wrap=lm_library_parse,--wrap=lm_module_destroy)

foreach(name characters options)
  limn_fuzzer(${name} fuzz-disk $<TARGET_PROPERTY:limn,LINK_LIBRARIES>)
  target_sources(fuzz-${name} PRIVATE "$<FILTER:$<TARGET_OBJECTS:limn>,EXCLUDE,/main[.]c[.]o$>")
endforeach()

# Instrumented kernels would leave the fuzzers few runs. All sets have one source, so the
# baseline checks addresses for them all.
if(LIMN_FUZZ)
  set(kernels ${PROJECT_SOURCE_DIR}/src/eval/kernel)
  set_property(SOURCE ${kernels}/avx2.c ${kernels}/avx512.c TARGET_DIRECTORY limn-core
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
  set_property(SOURCE ${kernels}/baseline.c TARGET_DIRECTORY limn-core
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=undefined,fuzzer-no-link)
endif()
