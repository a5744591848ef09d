foreach(name corners fills findings order)
  limn_test(${name} "test-brute-force;test-picture")
endforeach()

limn_test(progress "test-brute-force;test-folder;test-picture")
target_link_options(test-sheet-progress PRIVATE LINKER:--wrap=lm_nanoseconds)
