target_sources(limn-core PRIVATE edge_sides.c edge_tree.c path.c)
target_sources(limn-core PRIVATE angle.c arrangement.c bezier.c dash.c data.c edge.c hierarchy.c
  measures.c pen.c regions.c stroke.c unite.c vertices.c weld.c winding.c)
