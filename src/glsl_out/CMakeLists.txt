include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
limn_embed(limn-front path_distance.inc ${CMAKE_CURRENT_SOURCE_DIR}
  path_geometry.glsl path_distance.glsl path_list.glsl)

target_sources(limn-front PRIVATE
  inputs.c names.c path_list.c path_tables.c paths.c schedule.c spelling.c webgl_1.c writer.c)
