# Part of the command, and of neither library.
add_library(limn-serve STATIC child.c microhttpd.c request.c revision.c server.c)
target_include_directories(limn-serve PUBLIC ${LIMN_MICROHTTPD_INCLUDE_DIRS})
target_link_libraries(limn-serve PUBLIC limn-front PRIVATE ${CMAKE_DL_LIBS})
