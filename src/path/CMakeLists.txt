target_sources(limn-core PRIVATE edge_sides.c edge_tree.c path.c)
