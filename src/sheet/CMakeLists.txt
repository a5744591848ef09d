target_sources(limn-core PRIVATE changes.c hatch.c links.c nearest.c order.c preview.c rings.c sheet.c thin.c)
