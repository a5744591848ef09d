target_sources(limn-core PRIVATE path.c)
