target_sources(limn-core PRIVATE
  changes.c hatch.c nearest.c order.c overhang.c preview.c rings.c sheet.c spanning_tree.c thin.c)
