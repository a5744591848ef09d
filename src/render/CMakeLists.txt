target_sources(limn-core PRIVATE
  buffer.c canvas.c cpu.c engine.c frame.c inputs.c instance.c mipmap.c paint.c payoff.c picture.c program.c
  samples.c texture.c tiles.c values.c)
