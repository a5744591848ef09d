limn_test(text_options limn-import)

pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
find_library(LIMN_POTRACE potrace REQUIRED)
add_library(test-bitmap-samples STATIC bitmap_samples.c)
target_link_libraries(test-bitmap-samples PUBLIC limn-import test-folder PkgConfig::CAIRO ${LIMN_POTRACE})
limn_test(bitmap_edges test-bitmap-samples)

add_library(test-fonts STATIC installed_fonts.c)
target_link_libraries(test-fonts PUBLIC test-process limn-import ${import_libraries})
limn_test(fonts test-fonts)
limn_test(text_layout test-fonts)
limn_test(text_outlines test-fonts)
