# Finds what limn is built from, and lists the libraries to link in core_libraries,
# import_libraries and front_libraries. Names in the cache start with LIMN_, since an including
# project shares it. limn-config.cmake.in finds the same libraries for a static link.

set(core_libraries m)
if(NOT WIN32 AND NOT EMSCRIPTEN)
  find_package(Threads REQUIRED) # before glslang, whose package needs it
  list(PREPEND core_libraries Threads::Threads)
endif()
set(system_libraries ${core_libraries})

# A cross build may be given the pkg-config of the system that it runs on, so it does not guess.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING AND NOT DEFINED LIMN_PNG)
  pkg_check_modules(LIMN_CORE QUIET libisal libpng)
endif()
cmake_dependent_option(LIMN_PNG "Read PNG with libpng, and compress it with ISA-L"
  "${LIMN_CORE_FOUND}" "NOT LIMN_IMPORT" ON)
if(LIMN_PNG)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(LIMN_CORE REQUIRED IMPORTED_TARGET libisal libpng)
  list(PREPEND core_libraries PkgConfig::LIMN_CORE)
else()
  set(LIMN_CORE_STATIC_LDFLAGS "")
  message(STATUS "limn: LIMN_PNG is off, so liblimn reads no PNG files, and writes larger ones")
endif()

if(LIMN_IMPORT)
  set(import_modules expat>=2.4 fontconfig fribidi>=1 harfbuzz>=4 libjpeg OpenEXR>=3.1.5 zlib)
  pkg_check_modules(LIMN_IMPORTERS REQUIRED IMPORTED_TARGET ${import_modules})
  set(import_libraries PkgConfig::LIMN_IMPORTERS)
endif()

if(LIMN_GLSL)
  find_package(glslang CONFIG REQUIRED)
  pkg_check_modules(LIMN_EPOXY REQUIRED IMPORTED_TARGET epoxy)
  pkg_check_modules(LIMN_JANSSON REQUIRED IMPORTED_TARGET jansson)
  pkg_check_modules(LIMN_MICROHTTPD REQUIRED libmicrohttpd) # its header; limn view loads the rest
  # Naming the run time lets the C compiler do the link, so no project has to enable C++.
  set(LIMN_CXX_RUNTIME stdc++ CACHE STRING "The C++ library that glslang was built with")
  set(glslang_libraries
    glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits ${LIMN_CXX_RUNTIME})
  set(front_libraries
    ${glslang_libraries} PkgConfig::LIMN_EPOXY PkgConfig::LIMN_JANSSON ${CMAKE_DL_LIBS})
endif()
