limn_test(output_file "test-folder;limn-core")
limn_test(png_writer "test-folder;limn-core")
limn_test(png_pictures "test-folder;limn-front")
limn_test(outline_files "test-process;limn-core")
limn_test(bakes "test-folder;test-brute-force")
limn_test(any_system limn-core)
target_compile_definitions(test-format-any_system PRIVATE HAS_LIBPNG=1)

# The PNG writer again, as a build without ISA-L has it.
add_executable(test-format-png_runs png_writer.c ${PROJECT_SOURCE_DIR}/src/format/deflate_runs.c)
target_link_libraries(test-format-png_runs PRIVATE test-folder limn-core)
add_test(NAME format/png_runs COMMAND test-format-png_runs)
