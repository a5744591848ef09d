target_sources(limn-front PRIVATE layout.c spelling.c writer.c writer_inputs.c)
