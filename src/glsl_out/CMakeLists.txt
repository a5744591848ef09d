target_sources(limn-front PRIVATE inputs.c names.c schedule.c spelling.c writer.c)
