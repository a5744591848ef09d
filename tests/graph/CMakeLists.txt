limn_test(building limn-core)
limn_test(linear limn-core)
