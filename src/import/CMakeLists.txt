target_sources(limn-import PRIVATE text_options.c)
