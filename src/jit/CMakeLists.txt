target_sources(limn-core PRIVATE compile.c expand.c jit.c layout.c record.c registers.c stage.c steps.c x86.c)
