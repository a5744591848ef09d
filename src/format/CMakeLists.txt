target_sources(limn-core PRIVATE
  bake_file.c dxf.c image.c outline_text.c output_file.c png_picture.c png_reader.c
  png_writer.c spool.c svg.c)
