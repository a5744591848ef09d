# The target `package` makes one .deb of all that cmake --install puts in place, under /usr.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The limn authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
"limn takes shapes built in C, GLSL fragment shaders, text, SVG files and bitmaps,
and gives pictures, video, outlines and true distances, with no GPU and no
display. This package has the command, the libraries and their headers.")
# Naming src/ keeps install_manifest.txt, which lists the last real installation, as it is.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR}/src ${PROJECT_NAME} ALL /)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Depends comes from what the binaries link, and what limn view loads.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmicrohttpd12 | libmicrohttpd12t64")
# Video and --device gl look for these when they run, and the examples name these fonts.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "ffmpeg, libegl1, libgles2, libopengl0, libgl1-mesa-dri, fonts-lobster, fonts-roboto-unhinted")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
