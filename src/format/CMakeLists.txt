target_sources(limn-core PRIVATE
  bake_file.c dxf.c dxf_color.c image.c output_file.c png_picture.c png_reader.c png_writer.c
  sheet_text.c spool.c svg.c)
