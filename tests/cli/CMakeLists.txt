add_library(test-process STATIC process.c)
target_link_libraries(test-process PUBLIC test-folder)
target_compile_definitions(test-process PUBLIC LIMN_PROGRAM="$<TARGET_FILE:limn>"
  LIMN_SOURCE="${PROJECT_SOURCE_DIR}" LIMN_VERSION="${PROJECT_VERSION}")
add_dependencies(test-process limn)

foreach(name artwork atlas demo errors export export_hosts faults fields formats guides help hosts
    inputs layers limits outputs parts passes pictures probe readers spellings terminal trace
    true_distance video view warnings)
  limn_test(${name} test-process)
endforeach()
set_tests_properties(cli/demo cli/guides cli/limits cli/readers cli/true_distance cli/warnings
  PROPERTIES LABELS long)
target_link_libraries(test-cli-atlas PRIVATE PkgConfig::LIMN_JANSSON)
target_link_libraries(test-cli-probe PRIVATE PkgConfig::LIMN_JANSSON)
target_link_libraries(test-cli-export PRIVATE PkgConfig::LIMN_JANSSON)
target_link_libraries(test-cli-passes PRIVATE PkgConfig::LIMN_JANSSON m)
target_link_libraries(test-cli-readers PRIVATE m)
