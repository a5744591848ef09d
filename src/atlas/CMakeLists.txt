target_sources(limn-core PRIVATE
  atlas.c bake.c bake_pixels.c cells.c coloring.c correction.c distances.c packing.c patch.c sides.c)
