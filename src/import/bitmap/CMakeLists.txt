target_sources(limn-import PRIVATE
  bitmap.c borders.c circle.c coverage.c histogram.c ink.c joints.c stretches.c transparency.c)
