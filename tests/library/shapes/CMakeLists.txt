add_library(shape-table STATIC
  boundary.c shader.c table.c
  curve_rows.c figure_rows.c part_rows.c round_rows.c star_rows.c straight_rows.c)
target_link_libraries(shape-table PUBLIC test-picture)

limn_test(blobby_cross shape-table)
limn_test(distance shape-table)
limn_test(opengl shape-table)

limn_test(source "shape-table;glslang::glslang;glslang::glslang-default-resource-limits")
target_compile_definitions(test-shapes-source PRIVATE GLSL_FOLDER="${PROJECT_SOURCE_DIR}/glsl")
