target_sources(limn-core PRIVATE array.c defaults.c error.c executable.c free.c label.c
  listing.c name_index.c pool.c source_map.c utf8.c version.c wakeup.c work.c)
set_source_files_properties(version.c TARGET_DIRECTORY limn-core
  PROPERTIES COMPILE_DEFINITIONS LM_VERSION="${PROJECT_VERSION}")

if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
target_sources(limn-core PRIVATE
  platform/${system}_files.c platform/${system}_memory.c platform/${system}_threads.c)
