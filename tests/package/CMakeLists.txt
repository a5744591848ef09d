# A program that links a sanitized library needs the same flags, which no package gives it.
if(LIMN_SANITIZE OR NOT LIMN_INSTALL)
  return()
endif()

# The consumers print what this one does.
add_executable(test-package-reference consumer/shader.c)
target_link_libraries(test-package-reference PRIVATE limn::glsl-static)

include(GNUInstallDirs)
set(environment
  CC=${CMAKE_C_COMPILER} CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND}
  CMAKE_GENERATOR=${CMAKE_GENERATOR}
  LIMN_SOURCE=${PROJECT_SOURCE_DIR} LIMN_BUILD=${PROJECT_BINARY_DIR} LIMN_VERSION=${PROJECT_VERSION}
  LIMN_LIBDIR=${CMAKE_INSTALL_LIBDIR} LIMN_REFERENCE=$<TARGET_FILE:test-package-reference>)
set(names command_help deb fetch_content find_package headers padding pkg_config shared_libraries)
if(TARGET test-shape-examples)
  list(APPEND names released)
  list(APPEND environment LIMN_EXAMPLE_CHECKS=$<TARGET_FILE:test-shape-examples>)
endif()
foreach(name ${names})
  add_test(NAME package/${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(package/${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endforeach()
# The longest test starts first.
set_tests_properties(package/fetch_content PROPERTIES COST 100)
