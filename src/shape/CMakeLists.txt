file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/glsl/limn/*.glsl)
set(library ${CMAKE_CURRENT_BINARY_DIR}/library.inc)
limn_compile_glsl(${library} ${CMAKE_CURRENT_SOURCE_DIR}/library.frag VERSION 330
  OPTIONS -I${PROJECT_SOURCE_DIR}/glsl DEPENDS ${library_files})
add_custom_target(limn-library DEPENDS ${library})
add_dependencies(limn-core limn-library)
target_include_directories(limn-core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_sources(limn-core PRIVATE
  arithmetic.c color.c compile.c layers.c library.c lower.c operations.c paint.c params.c polygon.c
  scene.c shader.c shapes.c stacking.c style.c unstacking.c)
