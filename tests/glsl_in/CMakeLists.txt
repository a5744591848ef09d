foreach(name diagnostics fields hosts includes numbers path_calls saved_files scopes)
  limn_test(${name} "test-picture;test-folder")
endforeach()
