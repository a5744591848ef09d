target_sources(limn-core PRIVATE
  bake.c batch.c box_tree.c contour.c corners.c distance.c exact.c fit.c lattice.c outline.c
  patch.c piece.c separate.c span.c tangles.c trace.c)
