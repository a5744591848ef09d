limn_test(engine "test-picture;PkgConfig::LIMN_EPOXY")
limn_test(no_driver test-picture)
limn_test(passes test-picture)
limn_test(no_floats test-picture)
