file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/limn/*.h)
add_custom_command(OUTPUT calls.inc DEPENDS calls.awk ${headers}
  COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/calls.awk ${headers} > calls.inc)
limn_test(arguments "test-folder;limn-front" calls.inc)
target_include_directories(test-api-arguments PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

limn_test(lent_threads "test-folder;limn-core")
target_link_options(test-api-lent_threads PRIVATE LINKER:--wrap=pthread_create)

limn_test(defaults "limn-core-shared;${CMAKE_DL_LIBS}")
target_compile_definitions(test-api-defaults PRIVATE SHARED_LIBRARY="$<TARGET_FILE:limn-core-shared>")
