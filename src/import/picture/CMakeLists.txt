target_sources(limn-import PRIVATE jpeg_reader.c load.c)
