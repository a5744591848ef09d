target_sources(limn-core PRIVATE bounds.c cells.c nan.c query.c sampler.c)
