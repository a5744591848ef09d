target_sources(limn-import PRIVATE text_options.c)
add_subdirectory(text)
target_sources(limn-import PRIVATE artwork.c)
add_subdirectory(bitmap)
