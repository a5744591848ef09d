foreach(name corners fills findings order)
  limn_test(${name} "test-brute-force;test-picture")
endforeach()
