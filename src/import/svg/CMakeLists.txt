target_sources(limn-import PRIVATE
  cascade.c color.c document.c font_settings.c fonts.c markers.c paint.c part.c selector.c
  shapes.c style.c svg.c text.c transform.c values.c walk.c weld.c xml.c)
