foreach(name building like_glsl paths)
  limn_test(${name} test-picture)
endforeach()
limn_test(catalogue shape-table)
set_tests_properties(shape/catalogue PROPERTIES LABELS long)

limn_test(threads "test-folder;limn-core")

limn_test(memory "test-folder;limn-front")
foreach(function malloc calloc aligned_alloc realloc reallocarray strdup strndup vasprintf
    open_memstream free lm_library_parse lm_module_destroy lm_nanoseconds)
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
