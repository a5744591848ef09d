target_sources(limn-import PRIVATE
  atlas_glyphs.c characters.c face.c fallback.c font.c font_match.c font_name.c kerning.c layout.c
  runs.c text.c text_shape.c welds.c)
