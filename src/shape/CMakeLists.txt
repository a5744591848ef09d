target_sources(limn-core PRIVATE
  arithmetic.c color.c compile.c layers.c library.c lower.c operations.c paint.c params.c polygon.c
  scene.c shader.c shapes.c stacking.c style.c terms.c unstacking.c)
