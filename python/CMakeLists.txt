# Puts the Python package in this folder of the build, as limn/. setup.py takes it from there.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_library(limn-python-glue MODULE points.c watch.c)
target_link_libraries(limn-python-glue PRIVATE limn-core-shared)
target_compile_options(limn-python-glue PRIVATE ${limn_warnings})

set(libraries limn-core-shared limn-import-shared limn-front-shared)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_SONAME_FILE:\\1>" OUTPUT_VARIABLE files)
file(GLOB inputs CONFIGURE_DEPENDS limn/*.py tools/*.py ${PROJECT_SOURCE_DIR}/include/limn/*.h)
add_custom_command(OUTPUT limn/_api.py
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/tools/assemble.py
    ${PROJECT_SOURCE_DIR}/include/limn limn ${files} $<TARGET_FILE:limn-python-glue>
  DEPENDS ${inputs} ${libraries} limn-python-glue
  VERBATIM)
add_custom_target(limn-python ALL DEPENDS limn/_api.py)
