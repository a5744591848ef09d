add_library(test-drawing STATIC drawing.c)
target_link_libraries(test-drawing PUBLIC limn-core)

foreach(name data figures fills welded_shapes)
  limn_test(${name} test-drawing)
endforeach()
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
limn_test(strokes "test-drawing;PkgConfig::CAIRO")
limn_test(angles limn-core)
