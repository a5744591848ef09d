limn_test(random_graphs limn-core)
limn_test(engine test-picture)
limn_test(values test-picture)
limn_test(golden_scenes limn-core)
limn_test(golden_shaders test-picture)
target_compile_definitions(test-render-golden_shaders PRIVATE
  GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/golden")
limn_test(formats test-picture)
