include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
limn_embed(limn-front path_distance.inc ${CMAKE_CURRENT_SOURCE_DIR} path_distance.glsl)

target_sources(limn-front PRIVATE inputs.c names.c path_tables.c paths.c schedule.c spelling.c writer.c)
