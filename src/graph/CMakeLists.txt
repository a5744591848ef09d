target_sources(limn-core PRIVATE affine.c gradient.c graph.c linear.c op.c reach.c simplify.c)
