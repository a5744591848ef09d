target_sources(limn-import PRIVATE
  face.c fallback.c font.c font_match.c font_name.c layout.c runs.c text.c text_shape.c
  welds.c)
