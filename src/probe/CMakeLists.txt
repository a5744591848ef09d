target_include_directories(limn-front SYSTEM PRIVATE ${LIMN_SPIRV_HEADERS})
target_sources(limn-front PRIVATE entries.c names.c nan_search.c probe.c scene.c turns.c walk.c)
