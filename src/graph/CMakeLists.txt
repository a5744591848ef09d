target_sources(limn-core PRIVATE gradient.c graph.c linear.c op.c reach.c simplify.c)
