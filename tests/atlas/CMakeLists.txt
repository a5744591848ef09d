limn_test(atlases "test-folder;limn-core")
limn_test(textures limn-core)
