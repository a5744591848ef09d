target_sources(limn-core PRIVATE
  access.c arithmetic.c bits.c builtins.c call.c edge.c flow.c function.c geometry.c journal.c
  levels.c loop.c machine.c module.c paths.c picture.c state.c texture.c types.c uniforms.c watch.c)
