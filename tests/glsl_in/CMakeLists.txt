foreach(name diagnostics fields host_table hosts includes numbers other_kinds path_calls
    saved_files scopes)
  limn_test(${name} "test-picture;test-folder")
endforeach()
