# The tests of the other folders that liblimn can pass with nothing beside it, as on Windows and in
# WebAssembly. Their cases that need GLSL are skipped.
set(tests ${PROJECT_SOURCE_DIR}/tests)
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${tests} ${PROJECT_SOURCE_DIR}/src)
add_compile_options(-Wall $<$<BOOL:${LIMN_WERROR}>:-Werror>)
if(EMSCRIPTEN)
  # To optimise each test's link would take longer than to run them all.
  add_link_options(-O1 -sEXIT_RUNTIME -sSINGLE_FILE)
  # The checkout's own package.json would make Node take the programs for modules.
  file(CONFIGURE OUTPUT package.json CONTENT "{ \"type\": \"commonjs\" }\n")
elseif(MINGW)
  add_link_options(LINKER:--stack,8388608) # as on Linux, for the tests' own arrays
endif()

add_library(test-support STATIC cmocka.c no_glsl.c
  ${tests}/outline/brute_force.c ${tests}/path/drawing.c ${tests}/support/picture.c)
target_link_libraries(test-support PUBLIC limn-core ${system_libraries})

foreach(name
    atlas/textures
    base/fused base/pool base/source_map
    core/small_addresses
    eval/blends eval/compositions eval/intervals eval/ordinary eval/paths eval/points eval/tapes
    eval/transcendentals
    format/any_system
    graph/building graph/linear
    jit/routines
    outline/bare_paths outline/measures outline/true_distance
    path/angles path/data path/figures path/fills path/welded_shapes
    render/golden_scenes render/golden_shaders render/random_graphs render/targets
    shape/building shape/extents shape/layers shape/paths shape/picking
    sheet/corners sheet/fills sheet/findings sheet/order)
  string(REPLACE / - target test-${name})
  add_executable(${target} ${tests}/${name}.c)
  target_link_libraries(${target} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
target_compile_definitions(test-format-any_system PRIVATE HAS_LIBPNG=$<BOOL:${LIMN_PNG}>)

# The golden shaders are compiled beforehand, into numbers for an array. C's preprocessor comes
# first, since glslang's own does not look for <...> includes.
find_program(LIMN_GLSLANG_VALIDATOR NAMES glslangValidator glslang REQUIRED)
file(GLOB golden_files ${tests}/render/golden/*)
foreach(name floats ints loops paths textures)
  add_custom_command(OUTPUT ${name}.inc
    COMMAND ${CMAKE_C_COMPILER} -E -P -x c -undef -nostdinc -I${tests}/render/golden
      -DGOLDEN=<${name}.frag> ${CMAKE_CURRENT_SOURCE_DIR}/golden.frag -o ${name}.frag
    COMMAND ${LIMN_GLSLANG_VALIDATOR} --quiet -G --glsl-version 450 --keep-uncalled -Od
      --auto-map-locations --auto-map-bindings -x -o ${name}.inc ${name}.frag
    DEPENDS golden.frag ${golden_files}
    VERBATIM)
  target_sources(test-support PRIVATE ${name}.inc)
endforeach()
target_include_directories(test-support PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(test-render-golden_shaders PRIVATE GOLDEN="")

if(TARGET limn-core-shared)
  add_executable(test-shared-library shared_library.c cmocka.c)
  target_link_libraries(test-shared-library PRIVATE limn::limn)
  # Windows looks for a DLL beside the program.
  set_target_properties(test-shared-library PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/src)
  add_test(NAME shared_library COMMAND test-shared-library)
endif()
