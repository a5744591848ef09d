# Finds what limn is built from, and lists the libraries to link in core_libraries,
# import_libraries and front_libraries. Names in the cache start with LIMN_, since an including
# project shares it. limn-config.cmake.in finds the same libraries for a static link.
find_package(Threads REQUIRED) # before glslang, whose package needs it
find_package(PkgConfig REQUIRED)

find_program(LIMN_GLSLANG_VALIDATOR NAMES glslangValidator glslang REQUIRED)
find_path(LIMN_SPIRV_HEADERS spirv/unified1/spirv.h REQUIRED)
pkg_check_modules(LIMN_CORE REQUIRED IMPORTED_TARGET libisal libpng)
set(core_libraries PkgConfig::LIMN_CORE Threads::Threads m)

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
