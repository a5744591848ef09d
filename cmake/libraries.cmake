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
  file(CONFIGURE OUTPUT ${target}.c CONTENT "${source}\n")
  add_library(${target} SHARED $<TARGET_OBJECTS:${static}> ${CMAKE_CURRENT_BINARY_DIR}/${target}.c)
  add_dependencies(${target} ${static})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET default
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(APPLE) # its linker has none of these options
    return()
  endif()
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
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

# Of the lm_ names, only those marked LM_EXPORTED are visible. A DLL has no such marks, and no
# library on top of it.
if(WIN32)
  set(exported "limn_*;")
else()
  set(exported "limn_*; lm_*;")
endif()
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: ${exported} local: *; };\n")

limn_publish(limn-core limn-static limn)
if(EMSCRIPTEN) # which links statically
  target_link_options(limn-core INTERFACE ${limn_emscripten_link_options})
  add_library(limn::limn ALIAS limn-core)
  return()
endif()

limn_shared_library(limn-core-shared limn-core "const char ${version_symbol} = 0;")
target_include_directories(limn-core-shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(limn-core-shared PRIVATE ${core_libraries})
limn_publish(limn-core-shared limn limn)

if(NOT LIMN_IMPORT)
  return()
endif()

# limn_upper_library(TARGET STATIC LOWER...) is a shared library on top of those of the LOWER ones.
# It also calls their lm_ functions that are marked LM_EXPORTED.
function(limn_upper_library target static)
  limn_shared_library(${target} ${static}
    "extern const char ${version_symbol}; const char *const core_version = &${version_symbol};")
  target_link_options(${target} PRIVATE LINKER:--undefined=core_version)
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
