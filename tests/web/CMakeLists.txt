# The sanitizers see the same commands and server in cli/export and cli/view, with no browser.
if(LIMN_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_test(NAME web/tools COMMAND ${PROJECT_SOURCE_DIR}/scripts/install-node-modules)
set_tests_properties(web/tools PROPERTIES FIXTURES_SETUP node_modules LABELS browser)
add_executable(test-web-random_frags random_frags.c)
target_link_libraries(test-web-random_frags PRIVATE test-picture limn-export)
foreach(name atlas controls embed export hosts live passes random sheets view)
  add_test(NAME web/${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${name}.js)
  set_tests_properties(web/${name} PROPERTIES
    FIXTURES_REQUIRED node_modules LABELS browser ENVIRONMENT
    "LIMN_PROGRAM=$<TARGET_FILE:limn>;LIMN_RANDOM_FRAGS=$<TARGET_FILE:test-web-random_frags>")
endforeach()
