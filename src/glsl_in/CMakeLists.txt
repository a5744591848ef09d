include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

file(GLOB_RECURSE built_in_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/glsl
  ${PROJECT_SOURCE_DIR}/glsl/*.glsl)
limn_embed(limn-front built_in_files.inc ${PROJECT_SOURCE_DIR}/glsl ${built_in_files})

target_sources(limn-front PRIVATE
  assemble.c body.c compile.c diagnostic.c dialect.c edits.c entry.c files.c globals.c glslang.c
  hosts.c load_shape.c program_files.c roles.c splice.c text.c token.c token_map.c zeroing.c
  workarounds/macro_limits.c workarounds/numbers.c workarounds/size_limits.c workarounds/surplus.c)
