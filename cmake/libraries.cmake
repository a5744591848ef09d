# Links the shared libraries, and gives every product the name by which other projects know it.

# limn_publish(TARGET NAME FILE) makes TARGET limn::NAME, here and in the installed package.
function(limn_publish target name file)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME ${file})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(limn::${name} ALIAS ${target})
  else()
    add_library(limn::${name} ALIAS ${target})
  endif()
endfunction()

# limn_shared_library(TARGET STATIC SOURCE) links STATIC's objects and one more line of C.
function(limn_shared_library target static source)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  file(CONFIGURE OUTPUT ${target}.c CONTENT "${source}\n")
  add_library(${target} SHARED $<TARGET_OBJECTS:${static}> ${CMAKE_CURRENT_BINARY_DIR}/${target}.c)
  add_dependencies(${target} ${static})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET default LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${exports},--exclude-libs=ALL LINKER:--gc-sections,--as-needed)
  # Clang leaves a sanitizer's run time for the program to supply.
  if(NOT LIMN_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# The shared libraries know each other's structs, so they must be of one version. liblimn defines
# a symbol named for its version, and the others do not load without it.
string(MAKE_C_IDENTIFIER limn_version_${PROJECT_VERSION} version_symbol)

limn_shared_library(limn-core-shared limn-core "const char ${version_symbol} = 0;")
target_include_directories(limn-core-shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(limn-core-shared PRIVATE ${core_libraries})
limn_publish(limn-core-shared limn limn)
limn_publish(limn-core limn-static limn)

if(NOT LIMN_IMPORT)
  return()
endif()

# A library calls lm_ functions that those below it do not export. They have no mutable globals, so
# a second copy does no harm. It comes from an archive in which the limn_ names are local, which
# leaves those for the shared library to supply. objcopy needs machine code to work on.
function(limn_link_internals target static)
  set(archive ${CMAKE_CURRENT_BINARY_DIR}/${static}-internals$<CONFIG>.a)
  if(NOT TARGET ${static}-internals)
    target_compile_options(${static} PRIVATE -fno-lto -ffunction-sections -fdata-sections)
    set_target_properties(${static} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    add_custom_command(OUTPUT ${archive}
      COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=limn_* $<TARGET_FILE:${static}> ${archive}
      DEPENDS ${static}
      VERBATIM)
    add_custom_target(${static}-internals DEPENDS ${archive})
  endif()
  add_dependencies(${target} ${static}-internals)
  target_link_libraries(${target} PRIVATE ${archive})
endfunction()

# limn_upper_library(TARGET STATIC LOWER...) is a shared library on top of the static LOWER ones.
function(limn_upper_library target static)
  limn_shared_library(${target} ${static}
    "extern const char ${version_symbol}; const char *const lm_core_version = &${version_symbol};")
  target_link_options(${target} PRIVATE LINKER:--undefined=lm_core_version)
  foreach(lower IN LISTS ARGN)
    limn_link_internals(${target} ${lower})
  endforeach()
  list(TRANSFORM ARGN APPEND -shared)
  target_link_libraries(${target} PUBLIC ${ARGN} PRIVATE ${import_libraries} ${core_libraries})
  # A program's own RUNPATH does not reach the libraries that its libraries need.
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
endfunction()

limn_upper_library(limn-import-shared limn-import limn-core)
limn_publish(limn-import-shared import limn-import)
limn_publish(limn-import import-static limn-import)

if(NOT LIMN_GLSL)
  return()
endif()

limn_upper_library(limn-front-shared limn-front limn-import limn-core)
target_link_libraries(limn-front-shared PRIVATE ${front_libraries})
limn_publish(limn-front-shared glsl limn-glsl)
limn_publish(limn-front glsl-static limn-glsl)
limn_publish(limn command limn)
