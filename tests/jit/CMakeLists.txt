limn_test(routines limn-core)
