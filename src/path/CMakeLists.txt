target_sources(limn-core PRIVATE
  angle.c arrangement.c bezier.c dash.c data.c edge.c edge_sides.c edge_tree.c hierarchy.c
  measures.c path.c pen.c regions.c stroke.c sweep.c unite.c vertices.c weld.c winding.c)
