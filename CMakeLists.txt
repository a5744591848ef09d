cmake_minimum_required(VERSION 3.21)
project(limn VERSION 0.2.0 DESCRIPTION "Drawing with 2D signed distance fields" LANGUAGES C)

include(CMakeDependentOption)
option(LIMN_GLSL "Build liblimn-glsl and the command, beside liblimn" ON)
# Shaders can hold text and files, so liblimn-glsl always needs it.
cmake_dependent_option(LIMN_IMPORT "Build liblimn-import, beside liblimn" OFF "NOT LIMN_GLSL" ON)
option(LIMN_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(LIMN_EXAMPLES "Build the C examples" ${PROJECT_IS_TOP_LEVEL} LIMN_GLSL OFF)
cmake_dependent_option(LIMN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} LIMN_GLSL OFF)
cmake_dependent_option(LIMN_BENCH "Build the benchmark" OFF LIMN_GLSL OFF)
cmake_dependent_option(LIMN_FUZZ "Link tests/fuzz with libFuzzer, which needs Clang" OFF LIMN_TESTS OFF)
cmake_dependent_option(LIMN_PYTHON "Build the Python package" OFF LIMN_GLSL OFF)
option(LIMN_WERROR "Treat warnings in the source as errors" OFF)
set(LIMN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # Once installed, limn still finds a dependency that lies outside the system's folders.
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON CACHE BOOL "Keep the paths of dependencies on install")
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

# These settings hold for this folder and those below it, and never for a project that includes it.
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # files reuse the names of static functions
set(limn_warnings -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${LIMN_WERROR}>:-Werror>)
# The bytes of a picture must not depend on what the compiler fuses or reorders.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
if(LIMN_SANITIZE)
  add_compile_options(-fsanitize=${LIMN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(LM_SANITIZED)
  add_link_options(-fsanitize=${LIMN_SANITIZE})
endif()
if(LIMN_FUZZ)
  # Clang before 20 objects to NULL + 0, which is the end of every empty array.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow)
endif()

include(cmake/dependencies.cmake)

if(PROJECT_IS_TOP_LEVEL OR LIMN_INSTALL)
  add_subdirectory(src)
else()
  add_subdirectory(src EXCLUDE_FROM_ALL) # the including project builds only what it links
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  set(limn_GLSL_DIR ${PROJECT_SOURCE_DIR}/glsl CACHE INTERNAL "")
elseif(LIMN_INSTALL AND LIMN_GLSL)
  include(cmake/deb.cmake)
endif()

if(LIMN_TESTS)
  enable_testing()
endif()
if(LIMN_EXAMPLES)
  add_subdirectory(examples/c)
endif()
# Python cannot load a library that is sanitized, or built for another system.
if(LIMN_PYTHON OR (LIMN_TESTS AND LIMN_GLSL AND NOT LIMN_SANITIZE AND NOT CMAKE_CROSSCOMPILING))
  add_subdirectory(python)
endif()
if(LIMN_TESTS)
  add_subdirectory(tests)
endif()
if(LIMN_BENCH)
  add_subdirectory(bench)
endif()
