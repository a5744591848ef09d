foreach(name building extents layers like_glsl paths picking)
  limn_test(${name} test-picture)
endforeach()
limn_test(catalogue shape-table)
set_tests_properties(shape/catalogue PROPERTIES LABELS long)

limn_test(threads "test-folder;limn-core")

limn_test(memory "test-folder;limn-front")
foreach(function malloc calloc aligned_alloc realloc strdup strndup vasprintf
    open_memstream free lm_free_aligned lm_library_parse lm_module_destroy lm_nanoseconds)
  target_link_options(test-shape-memory PRIVATE LINKER:--wrap=${function})
endforeach()

if(TARGET example-figures)
  limn_test(examples "test-process;m")
  foreach(name figures carve cut trails)
    string(TOUPPER ${name} macro)
    target_compile_definitions(test-shape-examples PRIVATE ${macro}="$<TARGET_FILE:example-${name}>")
    add_dependencies(test-shape-examples example-${name})
  endforeach()
endif()

if(TARGET example-hud)
  limn_test(hud_example "limn-import;PkgConfig::SDL2")
else()
  add_test(NAME shape/hud_example COMMAND sh -c "exit 77")
  set_tests_properties(shape/hud_example PROPERTIES SKIP_RETURN_CODE 77)
endif()
