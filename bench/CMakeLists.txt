pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
find_library(LIMN_POTRACE potrace REQUIRED)

add_library(limn-bench-shared STATIC files.c measure.c prospero.c scenes.c series.c worker.c)
target_include_directories(limn-bench-shared PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_options(limn-bench-shared PUBLIC ${limn_warnings})
target_compile_definitions(limn-bench-shared PUBLIC SCENE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
target_link_libraries(limn-bench-shared PUBLIC m)

set(toy_reader passes/shadertoy_json.c base/error.c base/source_map.c)
list(TRANSFORM toy_reader PREPEND ${PROJECT_SOURCE_DIR}/src/)
add_executable(limn-bench-llvmpipe host.c llvmpipe.c toy.c ${toy_reader})
target_include_directories(limn-bench-llvmpipe PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(limn-bench-llvmpipe PRIVATE
  limn-bench-shared PkgConfig::LIMN_EPOXY PkgConfig::LIMN_JANSSON)

add_executable(limn-bench
  animation.c atlases.c baking.c cairo_painter.c chart.c crowd.c folder.c frames.c glyph_sets.c
  glyphs.c hud.c inputs.c lettering.c limn_painter.c machine.c main.c mesa.c page.c
  plutovg_painter.c points.c polygons.c race.c redraws.c scatter.c starts.c tracing.c)
# Cairo is given the glyphs that limn laid out.
target_include_directories(limn-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(limn-bench PRIVATE
  COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
  LIMN_PROGRAM="$<TARGET_FILE:limn>"
  LLVMPIPE_PROGRAM="$<TARGET_FILE:limn-bench-llvmpipe>"
  MSDFGEN_PEER="${CMAKE_CURRENT_BINARY_DIR}/msdfgen-peer.so"
  SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(limn-bench PRIVATE
  limn-bench-shared limn-front ${import_libraries} ${LIMN_POTRACE} PkgConfig::CAIRO ${CMAKE_DL_LIBS})
set_target_properties(limn-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(limn-bench limn limn-bench-llvmpipe)

set(LIMN_MSDFGEN "" CACHE FILEPATH "The msdfgen command, whose library and headers are installed beside it")
if(LIMN_MSDFGEN)
  enable_language(CXX)
  get_filename_component(prefix ${LIMN_MSDFGEN}/../.. ABSOLUTE)
  add_library(msdfgen-peer MODULE msdfgen_peer.cpp)
  set_target_properties(msdfgen-peer PROPERTIES PREFIX "")
  target_include_directories(msdfgen-peer SYSTEM PRIVATE ${prefix}/include/msdfgen)
  target_link_libraries(msdfgen-peer PRIVATE ${prefix}/lib/libmsdfgen-core.so ${prefix}/lib/libmsdfgen-ext.so)
  add_dependencies(limn-bench msdfgen-peer)
endif()

if(LIMN_TESTS)
  add_test(NAME bench/folder COMMAND sh ${PROJECT_SOURCE_DIR}/tests/bench/folder.sh $<TARGET_FILE:limn-bench>)
  set_tests_properties(bench/folder PROPERTIES LABELS long SKIP_RETURN_CODE 77)
endif()
