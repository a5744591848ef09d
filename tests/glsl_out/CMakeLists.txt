foreach(name spellings writing)
  limn_test(${name} test-picture)
endforeach()
