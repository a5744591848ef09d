limn_test(passes test-picture)
