target_sources(limn-core PRIVATE
  crossings.c dogbone.c loops.c miter.c nesting.c offset.c
  as_shape.c bake.c batch.c box_tree.c contour.c corners.c distance.c edge_search.c exact.c fit.c joints.c
  clearance.c lattice.c own_edges.c placed_paths.c
  outline.c patch.c path.c piece.c refine.c runs.c separate.c slivers.c span.c tangles.c taper.c
  polygons.c tips.c trace.c)
