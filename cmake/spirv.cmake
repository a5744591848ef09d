# limn_compile_glsl(OUTPUT SOURCE VERSION N OPTIONS FLAG... DEPENDS FILE...) compiles a fragment
# shader to SPIR-V, with every function kept, as numbers to #include inside the braces of an array.
# The FLAGs go to the C preprocessor, since glslang's own does not look for <...> includes.
function(limn_compile_glsl output source)
  cmake_parse_arguments(PARSE_ARGV 2 given "" VERSION "OPTIONS;DEPENDS")
  get_filename_component(name ${output} NAME_WE)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_C_COMPILER} -E -P -x c -undef -nostdinc ${given_OPTIONS} ${source} -o ${name}.frag
    COMMAND ${LIMN_GLSLANG_VALIDATOR} --quiet -G --glsl-version ${given_VERSION} --keep-uncalled -Od
      --auto-map-locations --auto-map-bindings -x -o ${output} ${name}.frag
    DEPENDS ${source} ${given_DEPENDS}
    VERBATIM)
endfunction()
