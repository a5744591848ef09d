target_sources(limn-front PRIVATE entries.c names.c nan_search.c probe.c scene.c turns.c walk.c)
