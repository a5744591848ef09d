add_compile_options(${limn_warnings})
include_directories(${CMAKE_CURRENT_SOURCE_DIR})

# Each folder adds its sources to limn-core, limn-import or limn-front. These are the static
# libraries, and the shared ones are linked from the same objects.
add_library(limn-core STATIC)
target_include_directories(limn-core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(limn-core PRIVATE ${core_libraries})
foreach(folder base path graph eval jit spirv render pipeline query shape outline sheet atlas format)
  add_subdirectory(${folder})
endforeach()

if(LIMN_IMPORT)
  add_library(limn-import STATIC)
  target_link_libraries(limn-import PUBLIC limn-core PRIVATE ${core_libraries} ${import_libraries})
  foreach(folder import)
    add_subdirectory(${folder})
  endforeach()
endif()

if(LIMN_GLSL)
  add_library(limn-front STATIC)
  target_link_libraries(limn-front PUBLIC limn-import PRIVATE ${core_libraries} ${front_libraries})
  foreach(folder probe glsl_in passes glsl_out gl export serve cli)
    add_subdirectory(${folder})
  endforeach()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
if(LIMN_INSTALL)
  include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)
endif()
