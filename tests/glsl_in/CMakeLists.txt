foreach(name diagnostics fields hosts includes numbers saved_files)
  limn_test(${name} "test-picture;test-folder")
endforeach()
