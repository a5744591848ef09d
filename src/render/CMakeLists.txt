target_sources(limn-core PRIVATE
  buffer.c canvas.c cpu.c engine.c evaluator.c format.c frame.c inputs.c instance.c mipmap.c paint.c payoff.c
  picture.c program.c samples.c sampling.c texture.c tiles.c values.c
  layers/bin.c layers/binder.c layers/code_cache.c layers/compositor.c layers/picker.c layers/surface.c
  layers/tile.c layers/worker.c)
