target_sources(limn-core PRIVATE
  atlas_fnt.c atlas_json.c atlas_png.c bake_file.c dxf.c dxf_color.c image.c output_file.c
  png_picture.c png_texture.c png_writer.c sheet_text.c svg.c text_file.c)

if(LIMN_PNG)
  target_sources(limn-core PRIVATE deflate_isal.c png_reader.c)
else()
  target_sources(limn-core PRIVATE deflate_runs.c)
  set_source_files_properties(png_texture.c TARGET_DIRECTORY limn-core
    PROPERTIES COMPILE_DEFINITIONS LM_WITHOUT_LIBPNG)
endif()
