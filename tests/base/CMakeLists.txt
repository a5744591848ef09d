limn_test(pool limn-core)
limn_test(source_map limn-core)
limn_test(fused limn-core)
limn_test(label limn-core)
