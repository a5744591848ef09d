target_sources(limn-core PRIVATE
  atlas_fnt.c atlas_json.c atlas_png.c bake_file.c dxf.c dxf_color.c image.c output_file.c png_picture.c png_reader.c png_writer.c
  sheet_text.c spool.c svg.c text_file.c)
