pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Tests reach inside the library, so they see its sources and what those include.
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
link_libraries(PkgConfig::CMOCKA ${core_libraries})
add_compile_options(-Wall $<$<BOOL:${LIMN_WERROR}>:-Werror>)

add_library(test-folder STATIC support/folder.c)
add_library(test-allocator OBJECT support/failing_allocator.c)
foreach(function malloc calloc aligned_alloc realloc strdup strndup vasprintf open_memstream free
    lm_free_aligned)
  target_link_options(test-allocator INTERFACE LINKER:--wrap=${function})
endforeach()
add_library(test-picture STATIC support/driver.c support/picture.c support/random_shader.c)
target_link_libraries(test-picture PUBLIC limn-front PRIVATE PkgConfig::LIMN_EPOXY)

# limn_test(NAME LIBRARY [SOURCE...]) builds NAME.c into the test FOLDER/NAME.
function(limn_test name library)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(target test-${folder}-${name})
  add_executable(${target} ${name}.c ${ARGN})
  target_link_libraries(${target} PRIVATE ${library})
  add_test(NAME ${folder}/${name} COMMAND ${target})
  # For pictures this small, llvmpipe would spend most of its time optimising the shader.
  set_tests_properties(${folder}/${name} PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)
endfunction()

foreach(folder base path graph eval jit spirv render pipeline query shape outline sheet atlas format import probe glsl_in passes glsl_out gl library api cli web fuzz package)
  add_subdirectory(${folder})
endforeach()
if(TARGET limn-python)
  add_subdirectory(python)
endif()
add_test(NAME layers COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)
add_test(NAME library_spirv COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/generate-spirv.py --check)
add_test(NAME manual COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/manual.py $<TARGET_FILE:limn>)
