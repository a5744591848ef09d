target_sources(limn-import PRIVATE text_options.c)
target_sources(limn-import PRIVATE artwork.c)
add_subdirectory(bitmap)
