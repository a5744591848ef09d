add_library(test-brute-force STATIC brute_force.c)
target_link_libraries(test-brute-force PUBLIC limn-core)

limn_test(measures test-brute-force)
limn_test(faulty_fields test-picture)
limn_test(true_distance "test-brute-force;test-picture")
limn_test(random_trees "test-brute-force;test-picture")
limn_test(fine_features "test-brute-force;test-picture")
limn_test(cusps "test-brute-force;test-picture")
