# What cmake --install puts in place. Every file finds the others from where it lies, so the prefix
# can be chosen late, or moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/limn)
set(glsl_folder ${CMAKE_INSTALL_DATADIR}/limn/glsl)

# limn_install(SET TARGET...) installs targets, and SET.cmake to import them.
function(limn_install set)
  install(TARGETS ${ARGN} EXPORT ${set} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${set} NAMESPACE limn:: DESTINATION ${package_folder})
endfunction()

# limn_link_flags(OUTPUT LIBRARY...) spells imported targets and all that they need as -L and -l
# flags. glslang's own .pc files leave libraries out, and differ from one release to the next.
function(limn_link_flags output)
  set(flags "")
  foreach(library IN LISTS ARGN)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" library "${library}")
    set(needs "")
    if(TARGET ${library})
      get_property(needs TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      limn_link_flags(needs ${needs})
      get_target_property(type ${library} TYPE)
      if(type STREQUAL INTERFACE_LIBRARY)
        set(library "")
      else()
        get_target_property(library ${library} LOCATION)
      endif()
    endif()
    if(library MATCHES "^(/.*)/lib([^/]+)\\.(a|so[.0-9]*)$")
      set(library -l${CMAKE_MATCH_2})
      if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        list(PREPEND library -L${CMAKE_MATCH_1})
      endif()
    elseif(library MATCHES "^[^-/]")
      set(library -l${library})
    endif()
    list(APPEND flags ${library} ${needs})
  endforeach()
  # An archive has to follow all of its users, so its last mention is the one to keep.
  list(REVERSE flags)
  list(REMOVE_DUPLICATES flags)
  list(REVERSE flags)
  set(${output} ${flags} PARENT_SCOPE)
endfunction()

# The dependencies go in Libs.private. In Requires.private, even a link to the shared library would
# need their development packages.
function(limn_install_pkg_config name)
  if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    set(prefix ${CMAKE_INSTALL_PREFIX})
  else()
    set(prefix /)
    cmake_path(RELATIVE_PATH prefix BASE_DIRECTORY /${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    string(PREPEND prefix "\${pcfiledir}/")
  endif()
  # An absolute folder takes the prefix's place.
  cmake_path(APPEND libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
  cmake_path(APPEND includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
  cmake_path(APPEND glsldir "\${prefix}" ${glsl_folder})
  limn_link_flags(private_flags ${ARGN})
  list(JOIN private_flags " " private_flags)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The man page is made by running the command, which a cross build can do only in an emulator.
function(limn_install_command_help)
  set(folder ${PROJECT_SOURCE_DIR}/scripts)
  install(FILES ${folder}/completion.bash RENAME limn
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
  endif()
  add_custom_command(OUTPUT limn.1
    COMMAND sh ${folder}/man-page limn.1 ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:limn>
    DEPENDS limn ${folder}/man-page
    VERBATIM)
  add_custom_target(limn-man-page ALL DEPENDS limn.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/limn.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/limn/*.h)
if(TARGET limn-core-shared)
  limn_install(limn-targets limn-core-shared)
endif()
limn_install(limn-static-targets limn-core)
limn_install_pkg_config(limn ${LIMN_CORE_STATIC_LDFLAGS} ${system_libraries})
if(LIMN_IMPORT)
  limn_install(limn-import-targets limn-import-shared)
  limn_install(limn-import-static-targets limn-import)
  limn_install_pkg_config(limn-import ${LIMN_IMPORTERS_STATIC_LDFLAGS})
else()
  list(FILTER headers EXCLUDE REGEX "/(artwork|picture|text)\\.h$")
endif()
if(LIMN_GLSL)
  limn_install(limn-glsl-targets limn-front-shared limn)
  limn_install(limn-glsl-static-targets limn-front)
  limn_install_pkg_config(limn-glsl
    ${glslang_libraries} ${LIMN_EPOXY_STATIC_LDFLAGS} ${LIMN_JANSSON_STATIC_LDFLAGS}
    ${CMAKE_DL_LIBS})
  limn_install_command_help()
else()
  list(FILTER headers EXCLUDE REGEX "/(glsl|probe)\\.h$")
endif()
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/limn)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/glsl/ DESTINATION ${glsl_folder}
  FILES_MATCHING PATTERN *.glsl)
# The pages link to each other and to the examples, so they keep their places.
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/limn)
file(GLOB front_pages ${PROJECT_SOURCE_DIR}/README*.md)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${front_pages} DESTINATION ${doc_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${doc_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc_folder} COMPONENT manual)

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/limn-config.cmake.in limn-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS glsl_folder
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(limn-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/limn-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/limn-config-version.cmake
  DESTINATION ${package_folder})
