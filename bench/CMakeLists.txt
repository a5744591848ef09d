pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
find_library(LIMN_POTRACE potrace REQUIRED)

add_executable(limn-bench
  animation.c baking.c drawings.c glyphs.c inputs.c lettering.c llvmpipe.c main.c measure.c page.c
  points.c polygons.c scenes.c shaders.c tracing.c)
# Cairo is given the glyphs that limn laid out.
target_include_directories(limn-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(limn-bench PRIVATE ${limn_warnings})
target_compile_definitions(limn-bench PRIVATE
  COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
  LIMN_PROGRAM="$<TARGET_FILE:limn>"
  SCENE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scenes"
  SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(limn-bench PRIVATE
  limn-front ${import_libraries} ${LIMN_POTRACE} PkgConfig::CAIRO PkgConfig::LIMN_EPOXY m)
set_target_properties(limn-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(limn-bench limn)
