add_library(test-drawing STATIC drawing.c)
target_link_libraries(test-drawing PUBLIC limn-core)

limn_test(fills test-drawing)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
limn_test(strokes "test-drawing;PkgConfig::CAIRO")
