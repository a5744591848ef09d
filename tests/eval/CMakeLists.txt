limn_test(points limn-core)
limn_test(intervals limn-core)
limn_test(tapes limn-core)
limn_test(paths limn-core)
