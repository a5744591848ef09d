target_sources(limn-core PRIVATE
  as_shape.c bake.c batch.c box_tree.c clearance.c contour.c corners.c distance.c dogbone.c
  edge_search.c exact.c fit.c joints.c knots.c lattice.c loops.c miter.c nesting.c offset.c
  outline.c own_edges.c patch.c piece.c placed_paths.c polygons.c refine.c runs.c scanline.c
  separate.c slivers.c span.c tangles.c taper.c tips.c trace.c)
