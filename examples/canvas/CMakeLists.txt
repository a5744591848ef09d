# Builds canvas.js, and puts index.html beside it. The WebAssembly is inside the script, so the page
# opens from a file, with no server.
add_executable(canvas canvas.c)
target_compile_options(canvas PRIVATE ${limn_warnings})
target_link_libraries(canvas PRIVATE limn::limn)
target_link_options(canvas PRIVATE --no-entry -sSINGLE_FILE -sENVIRONMENT=web -sMODULARIZE
  -sEXPORT_NAME=createCanvasModule -sEXPORTED_FUNCTIONS=_malloc
  -sEXPORTED_RUNTIME_METHODS=UTF8ToString,HEAPU8)
configure_file(index.html index.html COPYONLY)
