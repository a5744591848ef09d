target_sources(limn-import PRIVATE
  cascade.c choice.c color.c color_warnings.c css.c declarations.c document.c encoding.c
  font_settings.c fonts.c markers.c paint.c part.c properties.c selector.c shapes.c style.c svg.c
  text.c transform.c values.c walk.c weld.c xml.c)
