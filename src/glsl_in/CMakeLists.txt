include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

file(GLOB_RECURSE built_in_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/glsl
  ${PROJECT_SOURCE_DIR}/glsl/*.glsl)
limn_embed(limn-front built_in_files.inc ${PROJECT_SOURCE_DIR}/glsl ${built_in_files})

target_sources(limn-front PRIVATE
  assemble.c body.c compile.c declarations.c defaults.c diagnostic.c dialect.c directives.c edits.c
  entry.c files.c glslang.c host_functions.c host_table.c host_uniforms.c hosts.c imports.c
  library_hint.c load_shape.c other_kinds.c path_calls.c path_sources.c program_files.c
  scope_marks.c scopes.c splice.c strings.c text.c token.c token_map.c
  workarounds/macro_limits.c workarounds/names.c workarounds/numbers.c workarounds/size_limits.c
  workarounds/surplus.c)
