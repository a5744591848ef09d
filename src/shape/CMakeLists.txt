file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/glsl/limn/*.glsl)
set(library ${CMAKE_CURRENT_BINARY_DIR}/library.inc)
# glslang's own preprocessor does not look for <...> includes.
add_custom_command(OUTPUT ${library}
  COMMAND ${CMAKE_C_COMPILER} -E -P -x c -undef -nostdinc -I${PROJECT_SOURCE_DIR}/glsl
    ${CMAKE_CURRENT_SOURCE_DIR}/library.frag -o library.frag
  COMMAND ${LIMN_GLSLANG_VALIDATOR} --quiet -G --glsl-version 330 --keep-uncalled -Od -x -o ${library}
    library.frag
  DEPENDS library.frag ${library_files}
  VERBATIM)
add_custom_target(limn-library DEPENDS ${library})
add_dependencies(limn-core limn-library)
target_include_directories(limn-core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_sources(limn-core PRIVATE
  arithmetic.c color.c compile.c layers.c library.c lower.c operations.c paint.c params.c polygon.c
  scene.c shader.c shapes.c stacking.c style.c unstacking.c)
