# The system's Python comes first, since that is the one for which NumPy and Shapely are packaged.
find_program(LIMN_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

# MALLOC_PERTURB_ makes glibc overwrite what is freed, so that a later use of it shows.
foreach(name binding documents lifetimes long_calls outlines pictures shapes)
  add_test(NAME python/${name}
    COMMAND ${LIMN_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(python/${name} PROPERTIES SKIP_RETURN_CODE 77
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CC=${CMAKE_C_COMPILER};MALLOC_PERTURB_=165")
endforeach()
